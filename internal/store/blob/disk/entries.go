package disk

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"time"

	"albumen/internal/store/blob"
)

// entry is one thing in a folder. An unreadable one has no size and no time.
type entry struct {
	name     string
	isFolder bool
	size     int64
	modified time.Time
}

// entries yields what a folder holds, without reading it all at once. A missing folder holds nothing.
func entries(ctx context.Context, path string) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		folder, err := os.Open(path)
		if err == nil {
			defer folder.Close()
		}
		for err == nil {
			var batch []fs.DirEntry
			batch, err = folder.ReadDir(512)
			for _, listed := range batch {
				found, err := measure(listed)
				if errors.Is(err, fs.ErrNotExist) {
					continue // removed since it was listed
				}
				if !yield(found, err) || err != nil {
					return
				}
			}
			if err == nil {
				err = ctx.Err()
			}
		}
		if !errors.Is(err, io.EOF) && !errors.Is(err, fs.ErrNotExist) {
			yield(entry{}, err)
		}
	}
}

func measure(listed fs.DirEntry) (entry, error) {
	found := entry{name: listed.Name(), isFolder: listed.IsDir()}
	info, err := listed.Info()
	if err == nil {
		found.size, found.modified = info.Size(), info.ModTime()
	} else if errors.Is(blob.Unreadable(err), blob.ErrDamaged) {
		err = nil
	}
	return found, err
}
