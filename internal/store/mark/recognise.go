package mark

import (
	"context"
	"errors"
	"slices"

	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Inventory reads from a database what its store should hold. The library supplies it, since the tables are the library's.
type Inventory struct {
	// Sample returns a few of the media that should have an original, or only of those that should have a tile too.
	Sample func(conn db.Conn, onlyRendered bool) ([]blob.Keys, error)
	// HasDeletions reports whether any of a user's files are marked for deletion.
	HasDeletions func(conn db.Conn, userID string) (bool, error)
}

// Examine is Confirm for a database that may be nil, empty or of an earlier release. It changes nothing.
func (k Keeper) Examine(ctx context.Context) (err error) {
	var tables []string
	if k.db != nil {
		tables, err = k.db.Tables(ctx)
		if err != nil {
			return err
		}
	}
	var want mark
	switch {
	case slices.Contains(tables, "store_mark"):
		want, err = k.expected(ctx)
	case slices.Contains(tables, "installation"):
		want.installation, err = db.Value[string](k.db.Primary(ctx), "SELECT id FROM installation")
	default:
		k.db = nil
	}
	if err != nil {
		return err
	}
	_, err = k.compare(ctx, want)
	return err
}

// recognise judges a store by its files, for a database that has never marked one: a new one, or one of an earlier release.
func (k Keeper) recognise(ctx context.Context) error {
	if k.db == nil {
		return k.holdsNoStrangers(ctx)
	}
	conn := k.db.Primary(ctx)
	media, err := k.inventory.Sample(conn, false)
	if err != nil {
		return err
	}
	if len(media) == 0 {
		return errors.Join(k.holdsNoStrangers(ctx), k.wasUsed(ctx))
	}
	if err := k.holdsMost(ctx, media, blob.Keys.Original, "originals"); err != nil || k.thrownAway(blob.RenditionsPrefix) {
		return err
	}
	rendered, err := k.inventory.Sample(conn, true)
	if err != nil {
		return err
	}
	return k.holdsMost(ctx, rendered, blob.Keys.Tile, "tiles")
}

func (k Keeper) holdsMost(ctx context.Context, media []blob.Keys, keyOf func(blob.Keys) string, what string) error {
	missing := 0
	for _, keys := range media {
		_, err := blob.Measure(ctx, k.store, keyOf(keys))
		if errors.Is(err, blob.ErrNotFound) {
			missing++
		} else if err != nil && !errors.Is(err, blob.ErrDamaged) {
			return k.unreadable(ctx, err)
		}
	}
	if missing > 0 && 2*missing >= len(media) {
		return k.refuse(ErrAbsent, "half or more of the oldest and newest %s are missing", what)
	}
	return nil
}

// holdsNoStrangers checks one original of the store, for a database with no media.
// Unless it is an upload or a deleted file of this database, the store belongs to another.
func (k Keeper) holdsNoStrangers(ctx context.Context) error {
	for object, err := range k.store.List(ctx, blob.OriginalsPrefix) {
		if err != nil {
			return k.unreadable(ctx, err)
		}
		userID, _, _ := blob.ParseKey(object.Key)
		if len(userID) != id.Length {
			continue
		}
		known, err := k.knowsUser(ctx, userID)
		if err == nil && !known {
			return k.refuse(ErrForeign, "%s has no owner in the database", object.Key)
		}
		return err
	}
	return nil
}

// knowsUser reports whether the database has an account, or has recorded the deletion of its files.
func (k Keeper) knowsUser(ctx context.Context, userID string) (bool, error) {
	if k.db == nil {
		return false, nil
	}
	conn := k.db.Primary(ctx)
	exists, err := conn.Exists("SELECT 1 FROM users WHERE id = ?", userID)
	if err != nil || exists {
		return exists, err
	}
	return k.inventory.HasDeletions(conn, userID)
}

// wasUsed fails if the database has counted clean-up passes in a store, and this one shows none.
func (k Keeper) wasUsed(ctx context.Context) error {
	counted, err := db.Value[bool](k.db.Primary(ctx), "SELECT clean_ups > 0 FROM installation")
	if err != nil || !counted {
		return err
	}
	for _, err := range k.store.List(ctx, blob.StatePrefix) {
		if err != nil {
			return k.unreadable(ctx, err)
		}
		return nil
	}
	return k.refuse(ErrAbsent, "%s is missing", blob.StatePrefix)
}
