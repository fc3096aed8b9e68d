package blob

import (
	"context"
	"io"
	"iter"
	"time"
)

// Guarded wraps a store that something else may replace, as the folder underneath does when a disk is unmounted.
// While the right store isn't in place, Guarded writes nothing and reports nothing as missing. It fails with Confirm's error.
//
// A medium's file that is found is returned without confirming: its key can't be guessed, and photos should show while they can.
type Guarded struct {
	Store
	Confirm func(context.Context) error // fails unless the right store is in place
}

// Vouching is a source whose objects may seem lost when they aren't.
type Vouching interface {
	// Vouch fails unless what was read from the source can be believed.
	Vouch(context.Context) error
}

// Vouch implements Vouching.
func (g Guarded) Vouch(ctx context.Context) error { return g.Confirm(ctx) }

// Confirm fails if the store is Guarded, and not in place. Call it before trusting what the store has, or has lost.
func Confirm(ctx context.Context, store Source) error {
	if vouching, ok := store.(Vouching); ok {
		return vouching.Vouch(ctx)
	}
	return nil
}

// Together runs several writes with one confirmation before them and one after, where each would have its own two.
func Together(ctx context.Context, store Store, write func(Store) error) error {
	if guarded, ok := store.(Guarded); ok {
		return guarded.around(ctx, func() error { return write(guarded.Store) })
	}
	return write(store)
}

// around confirms the store before and after a step, since it may go at any moment.
func (g Guarded) around(ctx context.Context, step func() error) error {
	if err := g.Confirm(ctx); err != nil {
		return err
	}
	outcome := step()
	if err := g.Confirm(ctx); err != nil {
		return err
	}
	return outcome
}

// read looks a key up. After a miss it confirms the store and tries again, because the store may have come back meanwhile.
func read[T any](ctx context.Context, g Guarded, key string, try func(context.Context, string) (T, error)) (found T, err error) {
	if _, _, ofMedium := ParseKey(key); ofMedium {
		found, err = try(ctx, key)
		if err == nil {
			return found, nil
		}
	}
	if err := g.Confirm(ctx); err != nil {
		return found, err
	}
	found, err = try(ctx, key)
	if err == nil {
		return found, nil
	}
	if away := g.Confirm(ctx); away != nil {
		return found, away
	}
	return found, err
}

// Size implements Store.
func (g Guarded) Size(ctx context.Context, key string) (int64, error) {
	return read(ctx, g, key, g.Store.Size)
}

// Open implements Store.
func (g Guarded) Open(ctx context.Context, key string) (Object, error) {
	return read(ctx, g, key, g.Store.Open)
}

// Put implements Store.
func (g Guarded) Put(ctx context.Context, key string, body io.Reader, size int64) error {
	return g.around(ctx, func() error { return g.Store.Put(ctx, key, body, size) })
}

// PutInParts passes large objects on to the wrapped store, in parts if that needs them.
func (g Guarded) PutInParts(ctx context.Context, key string, body io.Reader, size int64) error {
	return g.around(ctx, func() error { return Write(ctx, g.Store, key, body, size) })
}

// Delete implements Store.
func (g Guarded) Delete(ctx context.Context, keys []string) (failed map[string]error) {
	away := g.around(ctx, func() error {
		failed = g.Store.Delete(ctx, keys)
		return nil
	})
	if away != nil {
		failed = map[string]error{}
		for _, key := range keys {
			failed[key] = away
		}
	}
	return failed
}

// List implements Store.
func (g Guarded) List(ctx context.Context, prefix string) iter.Seq2[Info, error] {
	return listing(ctx, g, g.Store.List(ctx, prefix))
}

// Unfinished implements Store.
func (g Guarded) Unfinished(ctx context.Context, before time.Time) iter.Seq2[Upload, error] {
	return listing(ctx, g, g.Store.Unfinished(ctx, before))
}

func listing[T any](ctx context.Context, g Guarded, items iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		wanted := true
		away := g.around(ctx, func() error {
			items(func(item T, err error) bool {
				wanted = yield(item, err)
				return wanted
			})
			return nil
		})
		if away != nil && wanted {
			var none T
			yield(none, away)
		}
	}
}

// BeginParts implements Store.
func (g Guarded) BeginParts(ctx context.Context, key string) (partsID string, err error) {
	err = g.around(ctx, func() (err error) {
		partsID, err = g.Store.BeginParts(ctx, key)
		return err
	})
	return partsID, err
}

// StoredParts implements Store.
func (g Guarded) StoredParts(ctx context.Context, upload Upload) (map[int]bool, error) {
	return read(ctx, g, upload.Key, func(ctx context.Context, _ string) (map[int]bool, error) { return g.Store.StoredParts(ctx, upload) })
}

// JoinParts implements Store.
func (g Guarded) JoinParts(ctx context.Context, upload Upload) error {
	return g.around(ctx, func() error { return g.Store.JoinParts(ctx, upload) })
}

// AbortParts implements Store.
func (g Guarded) AbortParts(ctx context.Context, key, partsID string) error {
	return g.around(ctx, func() error { return g.Store.AbortParts(ctx, key, partsID) })
}
