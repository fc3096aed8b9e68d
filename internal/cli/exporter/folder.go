package exporter

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"albumen/internal/cli/client"
	"albumen/internal/kit/filename"
	"albumen/internal/media/sidecar"
)

const (
	sidecarEnding = ".xmp"
	// unfinishedPrefix begins the name of a file until it is whole.
	unfinishedPrefix = ".albumen-unfinished-"
)

var datedFolder = regexp.MustCompile(`^\d{4}(/\d{4}-\d\d)?$`)

// folder is an export on disk. Its sidecars say which original each name belongs to, so it needs no other state.
// Paths start at the root, and use forward slashes.
type folder struct {
	root      string
	unclaimed map[string][]*exported // by hash; there may be several, because a guest's upload can repeat the owner's file
	byPath    map[string]*exported   // by the filename.Key of the path that it had at the start
	taken     map[string]bool        // by filename.Key
}

// exported is an original that an earlier export wrote, or was about to.
type exported struct {
	path, hash          string
	name                string // of its medium
	uploadedAt, datedAt int64  // when it was uploaded, and when its date was edited

	listed   bool     // a medium on the server has claimed it
	unlisted bool     // no medium has claimed it, though the user hasn't deleted it
	left     []string // the albums that the user took it out of
}

func (f *folder) at(relative string) string {
	return filepath.Join(f.root, filepath.FromSlash(relative))
}

// readFolder learns what earlier exports wrote. With tidy, it removes what an interrupted one left unfinished.
func readFolder(root string, tidy bool) (*folder, error) {
	f := &folder{root: root, unclaimed: map[string][]*exported{}, byPath: map[string]*exported{}, taken: map[string]bool{}}
	err := fs.WalkDir(os.DirFS(root), ".", func(relative string, entry fs.DirEntry, err error) error {
		switch {
		case relative == "." && errors.Is(err, fs.ErrNotExist):
			return fs.SkipAll
		case err != nil:
			return err
		case entry.IsDir() && (relative == "." || datedFolder.MatchString(relative)):
			return nil
		case datedFolder.MatchString(relative) && !entry.Type().IsRegular(): // the files behind it would be unknown, and overwritten
			return fmt.Errorf("%s is a link, which neither an export nor an upload follows; put the folder itself there", f.at(relative))
		case tidy && strings.HasPrefix(entry.Name(), unfinishedPrefix):
			return os.Remove(f.at(relative))
		}
		f.taken[filename.Key(relative)] = true
		if entry.IsDir() {
			return fs.SkipDir
		}
		original, isSidecar := strings.CutSuffix(relative, sidecarEnding)
		if !isSidecar || !entry.Type().IsRegular() {
			return nil
		}
		content, err := os.Open(f.at(relative))
		if err != nil {
			return err
		}
		defer content.Close()
		details, _ := sidecar.ReadXMP(io.LimitReader(content, sidecar.MaxSize)) // a stranger's file is left alone
		if details.Exported != "" {
			f.note(&exported{
				path: original, hash: details.Exported, name: cmp.Or(details.Name, path.Base(original)),
				uploadedAt: details.UploadedAt, datedAt: details.EditedAt[sidecar.TakenDetail],
			})
		}
		return nil
	})
	return f, err
}

// note adds a file to what is known. An interrupted move leaves two sidecars, and the original beside one of them.
func (f *folder) note(file *exported) {
	f.byPath[filename.Key(file.path)] = file
	alone := func(e *exported) bool { return !f.taken[filename.Key(e.path)] }
	twins := f.unclaimed[file.hash]
	switch at := slices.IndexFunc(twins, alone); {
	case at >= 0:
		twins[at] = file
	case len(twins) == 0 || !alone(file):
		f.unclaimed[file.hash] = append(twins, file)
	}
}

// claim returns the file that an earlier export wrote for a medium, or an empty one.
func (f *folder) claim(hash string, uploadedAt int64) *exported {
	twins := f.unclaimed[hash]
	if len(twins) == 0 {
		return &exported{}
	}
	at := max(0, slices.IndexFunc(twins, func(e *exported) bool { return e.uploadedAt == uploadedAt }))
	file := twins[at]
	f.unclaimed[hash] = slices.Delete(twins, at, at+1)
	if len(twins) == 1 {
		delete(f.unclaimed, hash)
	}
	return file
}

// place returns where a medium belongs, and where its original has been so far, if anywhere.
func (f *folder) place(m *client.Medium, claimed, month string) (now, before string) {
	before, dir := claimed, month[:len("2006")]+"/"+month
	if path.Dir(before) == dir {
		return before, before
	}
	name := safeName(m.Name)
	now = path.Join(dir, name)
	if before == "" && f.taken[filename.Key(now)] && !f.taken[filename.Key(now+sidecarEnding)] && f.verify(now, m) == nil {
		f.taken[filename.Key(now+sidecarEnding)] = true
		return now, now // only its sidecar is lost
	}
	for suffix := m.SHA256[:8]; f.taken[filename.Key(now)] || f.taken[filename.Key(now+sidecarEnding)]; suffix += "_" {
		now = path.Join(dir, withSuffix(name, suffix))
	}
	f.taken[filename.Key(now)], f.taken[filename.Key(now+sidecarEnding)] = true, true
	return now, before
}

// verify returns errDamaged if the file at the path is not the medium's original.
func (f *folder) verify(relative string, m *client.Medium) error {
	file, err := os.Open(f.at(relative))
	if err != nil {
		return err
	}
	defer file.Close()
	return copyVerified(io.Discard, file, m)
}

// write puts a whole file at the path, or none.
func (f *folder) write(relative string, fill func(*os.File) error) error {
	dir := filepath.Dir(f.at(relative))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(dir, unfinishedPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = cmp.Or(fill(file), file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), f.at(relative))
	}
	if err != nil {
		_ = os.Remove(file.Name()) // if this fails, the next export removes it
	}
	return err
}

// holds reports whether the file at the path has exactly this content.
func (f *folder) holds(relative string, content []byte) bool {
	current, err := os.ReadFile(f.at(relative))
	return err == nil && bytes.Equal(current, content)
}

func (f *folder) put(relative string, content []byte) error {
	return f.write(relative, func(file *os.File) error {
		_, err := file.Write(content)
		return err
	})
}

// remove deletes an original and its sidecar, as far as they exist.
func (f *folder) remove(original string) error {
	for _, relative := range []string{original, original + sidecarEnding} {
		if err := os.Remove(f.at(relative)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
