package mark

import (
	"context"
	"errors"
	"slices"

	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Examine is Confirm for a database that may be nil, empty or of an earlier release. It changes nothing.
func (k Keeper) Examine(ctx context.Context) (err error) {
	var tables []string
	if k.db != nil {
		if tables, err = k.db.Tables(ctx); err != nil {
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
	media, err := sample(conn, "state <> 'corrupt'")
	if err != nil {
		return err
	}
	if len(media) == 0 {
		return errors.Join(k.holdsNoStrangers(ctx), k.wasUsed(ctx))
	}
	if err := k.holdsMost(ctx, media, blob.Keys.Original, "originals"); err != nil || k.thrownAway(blob.RenditionsPrefix) {
		return err
	}
	rendered, err := sample(conn, "state = 'ready'")
	if err != nil {
		return err
	}
	return k.holdsMost(ctx, rendered, blob.Keys.Tile, "tiles")
}

// sample takes the oldest media and the newest. A bare mount point may hold either: a copy from before the disk was added,
// or what was uploaded while it was away.
func sample(conn db.Conn, condition string) (media []blob.Keys, err error) {
	const fromEachEnd = 10
	for _, order := range []string{"ASC", "DESC"} {
		some, err := db.All(conn, func(k *blob.Keys) []any { return []any{&k.UserID, &k.MediaID} },
			"SELECT user_id, id FROM media WHERE "+condition+" ORDER BY id "+order+" LIMIT ?", fromEachEnd)
		if err != nil {
			return nil, err
		}
		media = append(media, some...)
	}
	return media, nil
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

// holdsNoStrangers looks at one original: with no media, any that isn't an upload or a deleted file is another database's.
func (k Keeper) holdsNoStrangers(ctx context.Context) error {
	for object, err := range k.store.List(ctx, blob.OriginalsPrefix) {
		if err != nil {
			return k.unreadable(ctx, err)
		}
		userID, _, _ := blob.ParseKey(object.Key)
		if len(userID) != id.Length {
			continue
		}
		known := false
		if k.db != nil {
			known, err = k.db.Primary(ctx).Exists("SELECT 1 FROM users WHERE id = ? UNION ALL SELECT 1 FROM deletions WHERE user_id = ?",
				userID, userID)
		}
		if err == nil && !known {
			return k.refuse(ErrForeign, "%s has no owner in the database", object.Key)
		}
		return err
	}
	return nil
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
