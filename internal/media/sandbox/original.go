package sandbox

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// original is the file of a child's job. It remembers a fault of the disk, which decoders would report as damage.
type original struct {
	io.ReaderAt
	file   *os.File // nil if it is read through the parent
	mapped []byte
	err    error
}

func (o *original) ReadAt(p []byte, offset int64) (int, error) {
	n, err := o.ReaderAt.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		o.err = err
	}
	return n, err
}

// Map makes an original a decode.Mapper.
func (o *original) Map(size int64) []byte {
	if o.file != nil && o.mapped == nil {
		o.mapped, _ = syscall.Mmap(int(o.file.Fd()), 0, int(size), syscall.PROT_READ, syscall.MAP_SHARED) // some file systems can't
	}
	return o.mapped
}

func (o *original) close() {
	if o.mapped != nil {
		_ = syscall.Munmap(o.mapped)
	}
	if o.file != nil {
		_ = o.file.Close()
	}
}
