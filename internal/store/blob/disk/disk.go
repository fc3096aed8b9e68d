// Package disk stores objects as files, behind signed URLs that clients use as they would S3's.
package disk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/keyring"
	"albumen/internal/kit/owner"
	"albumen/internal/store/blob"
)

// Files that aren't whole yet wait in one of these folders, on the file system where they will stay,
// because a rename can't cross to another.
const (
	incoming           = "incoming"
	incomingOriginals  = blob.OriginalsPrefix + ".incoming"
	incomingRenditions = blob.RenditionsPrefix + ".incoming"
)

// ByDate holds no objects, but second names for the originals. It lies among them, because a link can't cross to another file system.
const ByDate = blob.OriginalsPrefix + "by-date"

var allIncoming = []string{incoming, incomingOriginals, incomingRenditions}

func incomingFor(key string) string {
	switch {
	case strings.HasPrefix(key, blob.OriginalsPrefix):
		return incomingOriginals
	case strings.HasPrefix(key, blob.RenditionsPrefix):
		return incomingRenditions
	default:
		return incoming
	}
}

// Store is a folder of objects. It is also their blob.Signer, and the http.Handler of its URLs.
type Store struct {
	// Wanted, if set, says whether a client may still write a key. It keeps cancelled uploads off the disk.
	Wanted func(ctx context.Context, key string) (bool, error)
	// Confirm, if set, fails while another folder is in the store's place. URLs then accept no upload, and report no file as missing.
	Confirm func(context.Context) error
	// OpenOriginal, if set, opens the originals that URLs ask for, so that they are checked on their way out.
	OpenOriginal func(context.Context, blob.Keys) (*blob.Checked, error)
	// Deleted, if set, is told of the keys that Delete has removed. If it fails, they count as not removed.
	Deleted func(ctx context.Context, keys []string) error
	// Owner gets the files and folders that are made.
	Owner owner.Owner
	// Full is the error of a write for which the disk has no room.
	Full error

	root      string
	keys      keyring.Ring
	signature func(message string) string
}

// New returns the store in a folder. It creates nothing until something is stored, since the folder may be a bare mount point.
func New(root string, keys keyring.Ring) *Store {
	keys = keys.For("files")
	full := fmt.Errorf("%s has no room: %w", root, fault.ErrStorageFull)
	return &Store{Full: full, root: root, keys: keys, signature: keys.Signer()}
}

// Folder is where the store is.
func (s *Store) Folder() string { return s.root }

// Removed reports whether a folder was deleted. An unmounted disk doesn't count, because it leaves its mount point or a link.
func (s *Store) Removed(folder string) bool {
	_, err := os.Lstat(s.Path(folder))
	return errors.Is(err, fs.ErrNotExist)
}

// Path is where the object or the folder with that key lies.
func (s *Store) Path(key string) string {
	return filepath.Join(s.root, filepath.Clean("/"+key))
}

// Size implements blob.Store.
func (s *Store) Size(_ context.Context, key string) (int64, error) {
	info, err := os.Stat(s.Path(key))
	if err != nil {
		return 0, notFound(err)
	}
	return info.Size(), nil
}

// Open implements blob.Store.
func (s *Store) Open(_ context.Context, key string) (blob.Object, error) {
	file, err := os.Open(s.Path(key))
	if err != nil {
		return nil, notFound(err)
	}
	return file, nil
}

// Put implements blob.Store.
func (s *Store) Put(_ context.Context, key string, body io.Reader, size int64) error {
	return s.receive(key, body, size, ownHeadroom, func(file *os.File) error {
		return s.publish(file, s.Path(key), os.Rename)
	})
}

// Delete implements blob.Store.
func (s *Store) Delete(ctx context.Context, keys []string) map[string]error {
	failed := map[string]error{}
	emptied := map[string][]string{}
	for _, key := range keys {
		switch err := os.Remove(s.Path(key)); {
		case err == nil:
			folder := filepath.Dir(s.Path(key))
			emptied[folder] = append(emptied[folder], key)
		case !errors.Is(err, fs.ErrNotExist):
			failed[key] = err
		}
	}
	for folder, removed := range emptied {
		if err := syncFolder(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			for _, key := range removed {
				failed[key] = err
			}
		}
		if folder != s.root {
			_ = os.Remove(folder) // succeeds only if nothing is left in it
		}
	}
	s.tellDeleted(ctx, keys, failed)
	return failed
}

func (s *Store) tellDeleted(ctx context.Context, keys []string, failed map[string]error) {
	if s.Deleted == nil {
		return
	}
	gone := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return failed[key] != nil })
	if err := s.Deleted(ctx, gone); err != nil {
		for _, key := range gone {
			failed[key] = err
		}
	}
}

// List implements blob.Store.
func (s *Store) List(ctx context.Context, prefix string) iter.Seq2[blob.Info, error] {
	return func(yield func(blob.Info, error) bool) { s.list(ctx, prefix, yield) }
}

func (s *Store) list(ctx context.Context, prefix string, yield func(blob.Info, error) bool) bool {
	for info, err := range entries(ctx, s.Path(prefix)) {
		switch {
		case err != nil:
			yield(blob.Info{}, err)
			return false
		case strings.HasPrefix(info.name, "."), info.name == "lost+found": // which only root may open
		case !info.isFolder:
			if !yield(blob.Info{Key: prefix + info.name, Size: info.size, Modified: info.modified}, nil) {
				return false
			}
		case prefix+info.name == incoming, prefix+info.name == ByDate:
		case !s.list(ctx, prefix+info.name+"/", yield):
			return false
		}
	}
	return true
}

// DiscardTemporary removes what a killed process was in the middle of writing.
func (s *Store) DiscardTemporary(ctx context.Context) error {
	for _, folder := range allIncoming {
		for info, err := range entries(ctx, s.Path(folder)) {
			if err == nil && strings.HasPrefix(info.name, temporaryPrefix) {
				err = os.RemoveAll(s.Path(folder + "/" + info.name))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func notFound(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return blob.ErrNotFound
	}
	return err
}
