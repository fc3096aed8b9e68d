package blob

import (
	"context"
	"fmt"
	"io"
)

// largeObject is the size above which a bucket gets an object in parts, each of which can be sent again.
const largeObject = 2 * PartSize

// partsPutter is a store whose Put has a limit.
type partsPutter interface {
	PutInParts(ctx context.Context, key string, body io.Reader, size int64) error
}

// Write is Store.Put for an object of any size. It ends when the context does.
func Write(ctx context.Context, store Store, key string, body io.Reader, size int64) error {
	put := store.Put
	if bucket, ok := store.(partsPutter); ok && size > largeObject {
		put = bucket.PutInParts
	}
	return put(ctx, key, Interruptible(ctx, body), size)
}

// Copy copies an object between stores. If the source lacks the wanted content, the target stays as it was and IsLost is true
// of the error.
func Copy(ctx context.Context, from Source, fromKey string, to Store, toKey string, want Content) (size int64, err error) {
	source, err := OpenChecked(ctx, from, fromKey, want)
	if err != nil {
		return 0, err
	}
	defer source.Close()
	err = Write(ctx, to, toKey, source, source.Size)
	if err != nil && source.Failure != nil {
		return 0, source.Failure
	}
	if err != nil {
		return 0, fmt.Errorf("write %s: %w", toKey, err)
	}
	return source.Size, nil
}

// Interruptible returns a reader that fails once the context ends, so that a signal can stop a long copy between two disks.
func Interruptible(ctx context.Context, reader io.Reader) io.Reader {
	return interruptible{ctx, reader}
}

type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(into)
}
