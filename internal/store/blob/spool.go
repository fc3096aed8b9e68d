package blob

import (
	"context"
	"io"
	"os"

	"albumen/internal/kit/scratch"
)

// Spool holds an original that passes through the server, until it is whole and has a key.
// Unless it was kept, nothing is left of it after Close.
type Spool interface {
	io.Writer
	io.ReaderAt
	io.Closer
	// Keep makes the bytes a durable object. They replace what an earlier try at the same upload left there.
	Keep(ctx context.Context, key string) error
}

// scratchSpool is for a store on another machine.
type scratchSpool struct {
	*os.File
	store Store
}

// NewScratchSpool makes a spool that is a file with no name in a folder, and so vanishes even if the process is killed.
func NewScratchSpool(store Store, folder string) (Spool, error) {
	file, err := scratch.File(folder)
	if err != nil {
		return nil, err
	}
	return scratchSpool{File: file, store: store}, nil
}

func (s scratchSpool) Keep(ctx context.Context, key string) error {
	info, err := s.Stat()
	if err != nil {
		return err
	}
	return Write(ctx, s.store, key, io.NewSectionReader(s.File, 0, info.Size()), info.Size())
}
