// Package blob says what a store of files must do. Its subpackages are the stores.
package blob

import (
	"context"
	"errors"
	"io"
	"iter"
	"time"
)

// ErrNotFound means that an object, or an upload in parts, isn't in the store.
var ErrNotFound = errors.New("not in the store")

// ErrNoBucket means that the store itself doesn't exist.
var ErrNoBucket = errors.New("there is no such bucket")

// Source is where objects are only read from.
type Source interface {
	// Size returns the length of an object, or ErrNotFound.
	Size(ctx context.Context, key string) (int64, error)
	// Open returns an object, or ErrNotFound. The context covers all later reads.
	Open(ctx context.Context, key string) (Object, error)
}

// Store keeps objects by key. Whatever it acknowledges is durable.
type Store interface {
	Source
	// Put writes exactly size bytes and replaces any object at key; readers see the old or the new, whole.
	Put(ctx context.Context, key string, body io.Reader, size int64) error
	// Delete removes any number of objects and returns those that failed. A missing key counts as removed.
	Delete(ctx context.Context, keys []string) map[string]error
	// List yields the objects under a prefix that ends in "/", in no set order and in flat memory.
	// If an object is unreadable, its Info holds only the key.
	List(ctx context.Context, prefix string) iter.Seq2[Info, error]

	// SignPart lets a client PUT exactly that part. The URL never replaces a finished object.
	// For an upload in one part the store should check the hash, but callers must not rely on it.
	SignPart(ctx context.Context, upload Upload, part Span, lifetime time.Duration) (Target, error)
	// BeginParts starts an upload in several parts and returns its PartsID.
	BeginParts(ctx context.Context, key string) (string, error)
	// StoredParts returns the numbers of the parts that arrived whole, or ErrNotFound once joined or aborted.
	StoredParts(ctx context.Context, upload Upload) (map[int]bool, error)
	// JoinParts turns all the parts into the object. If the object exists, it stays and the call succeeds.
	// ErrNotFound means that the parts are gone and the upload must begin again.
	JoinParts(ctx context.Context, upload Upload) error
	// AbortParts discards an unfinished upload. One that is gone counts as discarded.
	AbortParts(ctx context.Context, key, partsID string) error
	// Unfinished yields the uploads in parts that began before a time and are neither joined nor aborted.
	Unfinished(ctx context.Context, before time.Time) iter.Seq2[Upload, error]
}

// Object is an open object. If the store is on this machine, it is an *os.File.
type Object interface {
	io.ReadSeekCloser
	io.ReaderAt
}

// Info describes a stored object.
type Info struct {
	Key      string
	Size     int64
	Modified time.Time
}
