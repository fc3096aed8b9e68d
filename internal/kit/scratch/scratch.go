// Package scratch gives a job a private folder for large working files.
package scratch

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	prefix   = "albumen-scratch-"
	lockName = "lock"
)

// Folder is removed when it is closed.
type Folder struct {
	path  string
	inUse *flock.Flock
}

// New makes a folder under parent, or else under TMPDIR, and removes those that killed processes left there.
func New(parent string) (*Folder, error) {
	parent, err := filepath.Abs(cmp.Or(parent, os.TempDir()))
	if err != nil {
		return nil, err
	}
	removeAbandoned(parent)
	path, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, fmt.Errorf("make a folder for working files (TMPDIR chooses where): %w", err)
	}
	f := &Folder{path: path, inUse: flock.New(filepath.Join(path, lockName))}
	if err := f.inUse.Lock(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Path names a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.path, name) }

// Close removes the folder.
func (f *Folder) Close() error { return errors.Join(f.inUse.Close(), os.RemoveAll(f.path)) }

func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent) // making the new folder fails for the same reason
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) || !entry.IsDir() {
			continue
		}
		// A new one may not be locked yet.
		if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		left := Folder{path: filepath.Join(parent, entry.Name())}
		left.inUse = flock.New(left.Path(lockName))
		if free, _ := left.inUse.TryLock(); free {
			_ = left.Close() // it may be another user's
		}
	}
}
