package readonly

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// ErrOutside means that a path isn't under any of the roots.
var ErrOutside = errors.New("it is under none of ALBUMEN_FOLDER_ROOTS")

// Roots are the absolute paths under which folders may be opened.
type Roots []string

// Open opens a folder through the root that it is under, so that no link in its path can lead elsewhere.
func (r Roots) Open(folder string) (*Tree, error) {
	for _, root := range r {
		relative, inside := Within(root, onDisk(folder))
		if !inside {
			continue
		}
		outer, err := os.OpenRoot(root)
		if err != nil {
			return nil, err
		}
		defer outer.Close()
		return (&Tree{outer}).Enter(Spell(relative))
	}
	return nil, ErrOutside
}

// Resolve returns the one path by which a folder is known, whichever links within its root the given one takes.
func (r Roots) Resolve(folder string) (string, error) {
	if !r.Cover(folder) {
		return "", ErrOutside
	}
	target, err := filepath.EvalSymlinks(onDisk(folder))
	if err != nil {
		return "", fmt.Errorf("find the folder: %w", err)
	}
	for _, root := range r {
		resolved, err := filepath.EvalSymlinks(root)
		if relative, inside := Within(resolved, target); err == nil && inside {
			return Spell(filepath.Join(root, relative)), nil
		}
	}
	return "", ErrOutside
}

// Cover reports whether a path begins with one of the roots. It looks at no disk.
func (r Roots) Cover(folder string) bool {
	for _, root := range r {
		if _, inside := Within(root, folder); inside {
			return true
		}
	}
	return false
}

// Within returns a path relative to a folder, and whether it is that folder or lies in it. It looks at no disk.
func Within(folder, path string) (relative string, inside bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}
