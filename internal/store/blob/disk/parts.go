package disk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/store/lock"
)

// An upload in parts is a folder. Each part is copied to its place in one file and then leaves
// an empty file named by its number, so joining costs a rename, whatever the size.
const (
	assembledName = "assembled"
	keyName       = "key"
)

var assembling lock.Memory

func (s *Store) partsPath(partsID, name string) string {
	return filepath.Join(s.Path(incomingOriginals), filepath.Clean("/"+partsID), name)
}

// BeginParts implements blob.Store.
func (s *Store) BeginParts(_ context.Context, key string) (string, error) {
	partsID := id.New()
	if err := s.makeFolder(s.partsPath(partsID, "")); err != nil {
		return "", err
	}
	return partsID, errors.Join(
		os.WriteFile(s.partsPath(partsID, keyName), []byte(key), 0o600),
		os.WriteFile(s.partsPath(partsID, assembledName), nil, 0o600),
		s.Owner.Give(s.partsPath(partsID, keyName)),
		s.Owner.Give(s.partsPath(partsID, assembledName)),
	)
}

// placePart copies a part to its place. The part has arrived whole already, so a stalled client never holds the lock.
func (s *Store) placePart(ctx context.Context, partsID string, part blob.Span, received *os.File) error {
	unlock, err := assembling.Lock(ctx, partsID)
	if err != nil {
		return err
	}
	defer unlock()
	assembled, err := os.OpenFile(s.partsPath(partsID, assembledName), os.O_WRONLY, 0)
	if err != nil {
		return notFound(err)
	}
	defer assembled.Close()

	marker := s.partsPath(partsID, strconv.Itoa(part.Number))
	if os.Remove(marker) == nil {
		if err := syncFolder(filepath.Dir(marker)); err != nil {
			return err
		}
	}
	if _, err := received.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if _, err := assembled.Seek(part.Offset, io.SeekStart); err != nil {
		return err
	}
	if _, err := io.Copy(assembled, received); err != nil {
		return err
	}
	if err := assembled.Sync(); err != nil {
		return err
	}
	if err := os.WriteFile(marker, nil, 0o600); err != nil {
		return notFound(err)
	}
	return syncFolder(filepath.Dir(marker))
}

// StoredParts implements blob.Store.
func (s *Store) StoredParts(_ context.Context, upload blob.Upload) (map[int]bool, error) {
	files, err := os.ReadDir(s.partsPath(upload.PartsID, ""))
	if err != nil {
		return nil, notFound(err)
	}
	stored, unjoined := map[int]bool{}, false
	for _, file := range files {
		if number, err := strconv.Atoi(file.Name()); err == nil {
			stored[number] = true
		}
		unjoined = unjoined || file.Name() == assembledName
	}
	if !unjoined {
		return nil, blob.ErrNotFound
	}
	return stored, nil
}

// JoinParts implements blob.Store.
func (s *Store) JoinParts(ctx context.Context, upload blob.Upload) error {
	unlock, err := assembling.Lock(ctx, upload.PartsID)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := s.Size(ctx, upload.Key); err == nil {
		return s.AbortParts(ctx, upload.Key, upload.PartsID)
	}
	stored, err := s.StoredParts(ctx, upload)
	if err != nil {
		return err
	}
	if want := blob.PartCount(upload.Size); len(stored) != want {
		return fmt.Errorf("only %d of %d parts have arrived", len(stored), want)
	}
	assembled, err := os.OpenFile(s.partsPath(upload.PartsID, assembledName), os.O_WRONLY, 0)
	if err != nil {
		return notFound(err)
	}
	defer assembled.Close()
	if err := s.publish(assembled, s.Path(upload.Key), moveUnlessTaken); err != nil {
		return err
	}
	return s.AbortParts(ctx, upload.Key, upload.PartsID)
}

// AbortParts implements blob.Store.
func (s *Store) AbortParts(_ context.Context, _, partsID string) error {
	name := filepath.Clean("/" + partsID)
	if name == "/" {
		return nil
	}
	var failures error
	for _, folder := range allIncoming {
		failures = errors.Join(failures, os.RemoveAll(s.Path(folder+name)))
	}
	return failures
}

// Unfinished implements blob.Store. A stray temporary file counts as an upload with no key.
func (s *Store) Unfinished(ctx context.Context, before time.Time) iter.Seq2[blob.Upload, error] {
	return func(yield func(blob.Upload, error) bool) {
		for _, folder := range allIncoming {
			for info, err := range entries(ctx, s.Path(folder)) {
				if err != nil {
					yield(blob.Upload{}, err)
					return
				}
				if !info.modified.Before(before) {
					continue
				}
				key, _ := os.ReadFile(s.partsPath(info.name, keyName))
				if !yield(blob.Upload{Key: string(key), PartsID: info.name}, nil) {
					return
				}
			}
		}
	}
}
