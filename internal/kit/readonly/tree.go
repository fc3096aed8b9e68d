// Package readonly is the only way into the folders that Albumen doesn't own. It has nothing that writes, renames or deletes,
// and no link can lead it out of a folder.
package readonly

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"syscall"
)

// Tree is an open folder. Paths in it are relative, with slashes, and spelt as Spell does.
type Tree struct{ root *os.Root }

// Stamp changes whenever a file does, as far as its file system can tell. It has no inode number, which a new mount may change.
type Stamp struct {
	Size     int64
	Modified int64 // Unix nanoseconds
	Changed  int64 // the same, of the last change of any kind; a program that puts Modified back can't hide from it
}

func stampOf(info fs.FileInfo) Stamp {
	changed, _ := details(info)
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: changed}
}

// Entry is something in a folder. A link is described as a link.
type Entry struct {
	Name   string
	Type   fs.FileMode
	Device uint64 // differs from that of the folder above at a mount point; zero where the system doesn't say
	Stamp
}

func entryOf(info fs.FileInfo) Entry {
	_, device := details(info)
	return Entry{Name: Spell(info.Name()), Type: info.Mode().Type(), Device: device, Stamp: stampOf(info)}
}

// Close lets go of the folder. Files that were opened in it stay open.
func (t *Tree) Close() { _ = t.root.Close() } // nothing was written

// Stat describes what is at a path.
func (t *Tree) Stat(name string) (Entry, error) {
	info, err := t.root.Lstat(onDisk(name))
	if err != nil {
		return Entry{}, err
	}
	return entryOf(info), nil
}

// Names lists all that is in a folder, in no set order.
func (t *Tree) Names(dir string) ([]string, error) {
	opened, err := t.open(dir)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	names, err := opened.Readdirnames(0)
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		names[i] = Spell(name)
	}
	return names, nil
}

// Enter opens a folder in the tree as a tree of its own, in which a name is looked up with one call.
func (t *Tree) Enter(dir string) (*Tree, error) {
	inner, err := t.root.OpenRoot(onDisk(dir) + "/.") // with the dot, a named pipe is refused and not waited for
	if err != nil {
		return nil, err
	}
	return &Tree{inner}, nil
}

// Open opens a plain file for reading, and returns the stamp that it has at that moment.
func (t *Tree) Open(name string) (*os.File, Stamp, error) {
	file, err := t.open(name)
	if err != nil {
		return nil, Stamp{}, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is no plain file", path.Base(name))
	}
	if err != nil {
		return nil, Stamp{}, errors.Join(err, file.Close())
	}
	return file, stampOf(info), nil
}

// open doesn't wait for a writer, as it otherwise would where a named pipe has taken a file's place.
func (t *Tree) open(name string) (*os.File, error) {
	return t.root.OpenFile(onDisk(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Is reports whether a folder in the tree is the one that a path on this machine names.
func (t *Tree) Is(dir, other string) bool {
	inside, err := t.root.Stat(onDisk(dir))
	if err != nil {
		return false
	}
	named, err := os.Stat(other)
	return err == nil && os.SameFile(inside, named)
}

// StillAt reports whether the open folder is still the one at a path. It isn't once its disk has been unmounted.
func (t *Tree) StillAt(folder string) bool { return t.Is(".", onDisk(folder)) }
