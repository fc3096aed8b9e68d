package bydate

import (
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"
)

// signpostEnding follows the name of the page that stands for an original on a file system without links, such as exFAT.
const signpostEnding = ".html"

const signpost = `<!doctype html><meta charset="utf-8"><title>%[1]s</title>
<p>%[1]s is the file <a href="%[2]s">%[2]s</a>. Copy it, and give the copy this name.</p>
<%[3]s src="%[2]s" controls style="max-width: 100%%">
`

// makeFolder makes a folder of the tree through the open folder that holds the tree.
// So if its disk has just been unmounted, nothing is made on the one underneath.
func (t *Tree) makeFolder(home *os.Root, folder string) error {
	if exists(t.at(folder)) {
		return nil
	}
	if folder != "." {
		if err := t.makeFolder(home, path.Dir(folder)); err != nil {
			return err
		}
	}
	err := home.Mkdir(path.Join(filepath.Base(t.root), folder), 0o700)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("make %s: %w", t.at(folder), err)
	}
	return t.store.Owner.Give(t.at(folder))
}

func (t *Tree) link(home *os.Root, o original, name string) error {
	if err := t.makeFolder(home, path.Dir(name)); err != nil {
		return err
	}
	from, to := t.store.Path(o.key), t.at(name)
	err := os.Link(from, to)
	switch {
	case err == nil, errors.Is(err, fs.ErrExist):
		// A viewer that saves a turned photo in place would change the original. Not every file system has modes.
		_ = os.Chmod(to, 0o400)
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return nil // it was deleted meanwhile
	case errors.Is(err, syscall.EPERM), errors.Is(err, syscall.EXDEV), errors.Is(err, errors.ErrUnsupported):
		return t.writeSignpost(o, from, to+signpostEnding)
	default:
		return err
	}
}

func (t *Tree) writeSignpost(o original, from, to string) error {
	way, err := filepath.Rel(filepath.Dir(to), from)
	if err != nil {
		return err
	}
	element := "img"
	if o.medium.Kind == "video" {
		element = "video"
	}
	page := fmt.Appendf(nil, signpost, html.EscapeString(o.medium.Name), html.EscapeString(way), element)
	if err := os.WriteFile(to, page, 0o600); err != nil {
		return err
	}
	return t.store.Owner.Give(to)
}

// unlink removes a name, and the folders that are then empty.
func (t *Tree) unlink(name string) error {
	for _, file := range []string{name, name + signpostEnding} {
		if err := os.Remove(t.at(file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		_ = os.Remove(t.at(folder)) // succeeds only if nothing is left in it
	}
	return nil
}
