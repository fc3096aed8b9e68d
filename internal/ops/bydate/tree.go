// Package bydate gives each original on a disk a second name, ACCOUNT/YEAR/DAY/NAME, by which a person finds it without Albumen.
//
// The names are hard links, so they take no room, copy like any file, and can be deleted without harm.
package bydate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"albumen/internal/account"
	"albumen/internal/kit/filename"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/disk"
	"albumen/internal/store/db"
)

// Tree is the names of one store's originals.
type Tree struct {
	store  *disk.Store
	prefix string // of the originals' keys in the store
	root   string
}

// Attach returns the tree in a folder of a store, and has the store take an original's name away with the original.
func Attach(store *disk.Store, prefix, folder string) *Tree {
	tree := &Tree{store: store, prefix: prefix, root: store.Path(folder)}
	store.Deleted = tree.forget
	return tree
}

func (t *Tree) at(name string) string { return filepath.Join(t.root, filepath.FromSlash(name)) }

// original is a medium's file in the store, and the name that it should have.
type original struct {
	medium *library.Medium
	key    string
	file   fs.FileInfo
	wanted string
}

// id tells apart the versions that a backup may have of a file in a connected folder. For any other it is the medium's ID.
func (o original) id() string { return path.Base(o.key) }

// Show names the originals of these media, and renames those whose date, name or account has changed.
func (t *Tree) Show(ctx context.Context, accounts db.Conn, media []library.Medium) error {
	home, err := os.OpenRoot(filepath.Dir(t.root))
	if errors.Is(err, fs.ErrNotExist) {
		return nil // nothing is stored yet
	}
	if err != nil {
		return fmt.Errorf("open the folder of originals: %w", err)
	}
	defer home.Close()
	originals, err := t.originalsOf(accounts, media)
	if err != nil || len(originals) == 0 {
		return err // nothing is made in a folder without originals, which may be a bare mount point
	}
	if err := t.makeFolder(home, "."); err != nil {
		return err
	}
	names, err := t.openIndex(ctx)
	if err != nil {
		return err
	}
	defer names.close()
	known, err := names.of(idsOf(originals))
	if err != nil {
		return err
	}
	var unnamed []original
	for _, o := range originals {
		needsName, err := t.release(ctx, o, known[o.id()])
		if err != nil {
			return fmt.Errorf("rename %s: %w", t.at(known[o.id()].given), err)
		}
		if needsName {
			unnamed = append(unnamed, o)
		}
	}
	// A name is recorded before it is made, so that none can outlast its original.
	given, err := names.give(unnamed, t.isFree)
	if err != nil {
		return err
	}
	for i, o := range unnamed {
		if err := t.link(home, o, given[i]); err != nil {
			return fmt.Errorf("name %s: %w", t.at(given[i]), err)
		}
	}
	return nil
}

func idsOf(originals []original) []string {
	ids := make([]string, len(originals))
	for i, o := range originals {
		ids[i] = o.id()
	}
	return ids
}

// originalsOf leaves out the media that have no original in this store, and those that have no date yet.
func (t *Tree) originalsOf(accounts db.Conn, media []library.Medium) ([]original, error) {
	folders := map[string]string{}
	var originals []original
	for i := range media {
		m := &media[i]
		if m.State != library.Ready && m.State != library.Failed {
			continue
		}
		key := t.prefix + m.LastingKey()
		file, err := os.Lstat(t.store.Path(key))
		if err != nil {
			continue
		}
		if folders[m.UserID] == "" {
			email, err := account.EmailOf(accounts, m.UserID)
			if err != nil {
				return nil, err
			}
			folders[m.UserID] = filename.Safe(email)
		}
		wanted := path.Join(folders[m.UserID], m.Taken().Format("2006/2006-01-02"), filename.Safe(m.Name))
		originals = append(originals, original{medium: m, key: key, file: file, wanted: wanted})
	}
	return originals, nil
}

// release removes an original's name if it is out of date, and reports whether the original needs one.
func (t *Tree) release(ctx context.Context, o original, known name) (needsName bool, err error) {
	if known.given == "" {
		return true, nil
	}
	named, err := os.Lstat(t.at(known.given))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if known.wanted == o.wanted && exists(t.at(known.given)+signpostEnding) {
			return false, nil
		}
	case err != nil:
		return false, err
	case os.SameFile(named, o.file):
		if known.wanted == o.wanted {
			return false, nil
		}
	default:
		// The original was mended, or the store was copied without its links. Then this may be the last good copy.
		err := blob.Check(ctx, t.store, o.key, o.medium.Content(), false)
		if blob.IsLost(err) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
	}
	return true, t.unlink(known.given)
}

// isFree keeps a file that someone else put in the tree from being taken for an original's name.
func (t *Tree) isFree(o original, name string) bool {
	there, err := os.Lstat(t.at(name))
	return err != nil || os.SameFile(there, o.file)
}

// forget removes the names of the originals among these keys. Otherwise they would keep deleted photos on the disk.
func (t *Tree) forget(ctx context.Context, keys []string) error {
	var ids []string
	for _, key := range keys {
		userID, mediaID := path.Base(path.Dir(key)), path.Base(key)
		if key == t.prefix+(blob.Keys{UserID: userID, MediaID: mediaID}).Original() {
			ids = append(ids, mediaID)
		}
	}
	if len(ids) == 0 || !exists(t.at(indexName)) {
		return nil
	}
	names, err := t.openIndex(ctx)
	if err != nil {
		return err
	}
	defer names.close()
	known, err := names.of(ids)
	if err != nil || len(known) == 0 {
		return err
	}
	for _, name := range known {
		if err := t.unlink(name.given); err != nil {
			return fmt.Errorf("remove %s: %w", t.at(name.given), err)
		}
	}
	return names.remove(ids)
}

// DropIndex removes the index of a tree that names nothing any more. Its file may still hold the names that it once had.
func (t *Tree) DropIndex() error {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Remove(t.at(indexName + suffix)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("remove the index of names: %w", err)
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
