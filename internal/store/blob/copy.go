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

// Copy fails with an error that IsLost unless the source has the content, and then leaves the target as it was.
func Copy(ctx context.Context, from Store, fromKey string, to Store, toKey string, want Content) (size int64, err error) {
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

// Interruptible lets a signal end the copying of a long video between two disks.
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
