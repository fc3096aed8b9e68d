// Package encrypted keeps some of a store's objects in the format of age, which its own tool opens too.
package encrypted

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"filippo.io/age"

	"albumen/internal/store/blob"
)

// Suffix ends the keys whose objects are encrypted.
const Suffix = ".age"

// After its header, an age file is chunks of this size, each followed by a tag. The last may be shorter, and is empty only if the file is.
const (
	chunkSize = 64 << 10
	tagSize   = 16
)

// Store encrypts the objects whose keys end in Suffix, and passes the others on. All sizes are those before encryption.
// It is for the server's own reading and writing: it doesn't encrypt what a client sends to a signed URL.
type Store struct {
	blob.Store
	identity   *age.X25519Identity
	headerSize int64
}

// New returns a store that encrypts to an identity.
func New(inner blob.Store, identity *age.X25519Identity) (*Store, error) {
	// For one recipient of this kind, every header has the same size.
	var header bytes.Buffer
	if _, err := age.Encrypt(&header, identity.Recipient()); err != nil {
		return nil, fmt.Errorf("measure an encrypted file's header: %w", err)
	}
	return &Store{Store: inner, identity: identity, headerSize: int64(header.Len())}, nil
}

func chunksIn(size, each int64) int64 { return max(1, (size+each-1)/each) }

func (s *Store) storedSize(plain int64) int64 {
	return s.headerSize + plain + chunksIn(plain, chunkSize)*tagSize
}

func (s *Store) plainSize(key string, stored int64) int64 {
	if !strings.HasSuffix(key, Suffix) {
		return stored
	}
	payload := stored - s.headerSize
	return max(0, payload-chunksIn(payload, chunkSize+tagSize)*tagSize)
}

// Put implements blob.Store, for objects of any size.
func (s *Store) Put(ctx context.Context, key string, body io.Reader, size int64) error {
	if !strings.HasSuffix(key, Suffix) {
		return blob.Write(ctx, s.Store, key, body, size)
	}
	sealed, err := age.EncryptReader(io.LimitReader(body, size), s.identity.Recipient())
	if err != nil {
		return fmt.Errorf("encrypt %s: %w", key, err)
	}
	return blob.Write(ctx, s.Store, key, sealed, s.storedSize(size))
}

// Size implements blob.Store.
func (s *Store) Size(ctx context.Context, key string) (int64, error) {
	stored, err := s.Store.Size(ctx, key)
	return s.plainSize(key, stored), err
}

// List implements blob.Store.
func (s *Store) List(ctx context.Context, prefix string) iter.Seq2[blob.Info, error] {
	return func(yield func(blob.Info, error) bool) {
		for info, err := range s.Store.List(ctx, prefix) {
			info.Size = s.plainSize(info.Key, info.Size)
			if !yield(info, err) {
				return
			}
		}
	}
}

// Open implements blob.Store. An encrypted object can be read only from its start to its end, and a changed byte is blob.ErrDamaged.
func (s *Store) Open(ctx context.Context, key string) (blob.Object, error) {
	stored, err := s.Store.Open(ctx, key)
	if err != nil || !strings.HasSuffix(key, Suffix) {
		return stored, err
	}
	opened, err := s.decrypt(key, stored)
	if err != nil {
		_ = stored.Close() // it was only read
		return nil, err
	}
	return opened, nil
}
