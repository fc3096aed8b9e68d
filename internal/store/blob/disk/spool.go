package disk

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"albumen/internal/store/blob"
)

// roomStep is how much a spool writes before it looks at the disk's free space again.
const roomStep = 16 << 20

// spool lies on the originals' file system, so keeping it costs a rename whatever its size.
type spool struct {
	store *Store
	file  *os.File
	room  int64 // how much may be written before the next look
}

// NewSpool makes a spool, if the disk has room for the expected size, which may be 0.
func (s *Store) NewSpool(expected int64) (blob.Spool, error) {
	file, err := s.temporaryFile(s.Path(incomingOriginals), expected, uploadHeadroom)
	if err != nil {
		return nil, err
	}
	return &spool{store: s, file: file, room: roomStep}, nil
}

func (s *spool) Write(data []byte) (int, error) {
	s.room -= int64(len(data))
	if s.room < 0 {
		s.room = roomStep
		if err := checkRoom(filepath.Dir(s.file.Name()), int64(len(data)), uploadHeadroom); err != nil {
			return 0, err
		}
	}
	return s.file.Write(data)
}

func (s *spool) ReadAt(into []byte, offset int64) (int, error) { return s.file.ReadAt(into, offset) }

func (s *spool) Keep(_ context.Context, key string) error {
	return s.store.publish(s.file, s.store.Path(key), os.Rename)
}

func (s *spool) Close() error {
	removed := os.Remove(s.file.Name())
	if errors.Is(removed, os.ErrNotExist) {
		removed = nil // it was kept
	}
	return errors.Join(removed, s.file.Close())
}
