package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"albumen/internal/kit/fault"
	"albumen/internal/store/blob"
)

const (
	temporaryPrefix = "tmp-"
	// Uploads leave room on the disk for their renditions, and renditions leave room for the database to record a deletion.
	uploadHeadroom = 512 << 20
	ownHeadroom    = 128 << 20
	// On a disk smaller than this, headrooms shrink in proportion.
	smallDisk = 5 << 30
)

// receive writes size bytes for a key to a temporary file, and hands it to keep. Whatever keep leaves is removed.
func (s *Store) receive(key string, body io.Reader, size, headroom int64, keep func(*os.File) error) error {
	err := s.receiveIn(s.Path(incomingFor(key)), body, size, headroom, keep)
	if fault.Is(err, fault.NoSpace) {
		return s.Full
	}
	return err
}

// temporaryFile makes an empty file in a folder, if the disk has room for that size and the headroom.
func (s *Store) temporaryFile(folder string, size, headroom int64) (*os.File, error) {
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		if err := s.makeFolder(folder); err != nil {
			return nil, err
		}
	}
	if err := checkRoom(folder, size, headroom); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(folder, temporaryPrefix)
	if err != nil {
		return nil, err
	}
	if err := s.Owner.Give(file.Name()); err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()), file.Close())
	}
	return file, nil
}

func (s *Store) receiveIn(folder string, body io.Reader, size, headroom int64, keep func(*os.File) error) error {
	file, err := s.temporaryFile(folder, size, headroom)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()

	written, err := blob.CopyInBlocks(file, io.LimitReader(body, size))
	if err != nil {
		return err
	}
	if written != size {
		return fmt.Errorf("got %d of %d bytes: %w", written, size, io.ErrUnexpectedEOF)
	}
	return keep(file)
}

func checkRoom(folder string, size, headroom int64) error {
	room, err := roomIn(folder, headroom)
	if err == nil && size > room {
		return fault.ErrStorageFull
	}
	return err
}

// roomIn says how many bytes fit on a folder's disk before only the headroom is left. It is negative if less is left already.
func roomIn(folder string, headroom int64) (int64, error) {
	var disk syscall.Statfs_t
	if err := syscall.Statfs(folder, &disk); err != nil {
		return 0, err
	}
	block := int64(disk.Bsize) //nolint:unconvert // its type differs between systems
	free, total := int64(disk.Bavail)*block, int64(disk.Blocks)*block
	if total == 0 {
		return unknownRoom, nil
	}
	return free - min(headroom, total/(smallDisk/headroom)), nil
}

// unknownRoom stands for the room on a file system that states no size, as some network drives don't.
const unknownRoom = 1 << 50

// RoomForUploads says how many more bytes of uploads the disk takes.
func (s *Store) RoomForUploads() (int64, error) {
	room, err := roomIn(s.root, uploadHeadroom)
	return max(room, 0), err
}

// publish gives a file its final name, in the order that survives a power cut.
func (s *Store) publish(file *os.File, path string, move func(from, to string) error) error {
	if err := file.Sync(); err != nil {
		return err
	}
	err := move(file.Name(), path)
	// A clean-up pass may remove the folder again while it is empty.
	for try := 0; errors.Is(err, fs.ErrNotExist) && try < 3; try++ {
		if _, err := os.Lstat(file.Name()); err != nil {
			return err // its disk has gone, and no folder must be made on the one underneath
		}
		err = s.makeFolder(filepath.Dir(path))
		if err == nil {
			err = move(file.Name(), path)
		}
	}
	if err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

var naming sync.Mutex

// moveUnlessTaken never replaces a file. A hard link would do that atomically, but the file systems of many external drives
// have none. Only one server writes originals, so a mutex is enough.
func moveUnlessTaken(from, to string) error {
	naming.Lock()
	defer naming.Unlock()
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(from, to)
}

func (s *Store) makeFolder(path string) error {
	err := os.Mkdir(path, 0o700)
	if errors.Is(err, fs.ErrNotExist) {
		err = s.makeFolder(filepath.Dir(path))
		if err == nil {
			err = os.Mkdir(path, 0o700)
		}
	}
	if err == nil {
		err = s.Owner.Give(path)
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
