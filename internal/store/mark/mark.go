// Package mark tells a database's own store from any other: an empty mount point, a wrong bucket, an older copy.
//
// The store holds a mark with the installation's ID and an edition, and the database knows the latest edition.
package mark

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"albumen/internal/store/blob"
	"albumen/internal/store/blob/disk"
	"albumen/internal/store/db"
)

// name begins with a dot, so that it outlasts `rm renditions/*`.
const name = ".installation"

// firstEdition is the same for all instances, which may mark a new store at once.
const firstEdition = 1

// Keeper marks one database's store, and recognises it.
type Keeper struct {
	Place string // the store, as its operator calls it

	db        *db.DB
	inventory Inventory
	store     blob.Store
	folders   []string                 // that each hold a mark
	removed   func(folder string) bool // nil for a bucket
	log       *slog.Logger
}

// OnDisk keeps a mark in each folder that may be a disk of its own.
func OnDisk(database *db.DB, inventory Inventory, store *disk.Store, log *slog.Logger) Keeper {
	folders := []string{blob.StatePrefix, blob.OriginalsPrefix, blob.RenditionsPrefix}
	return Keeper{
		Place: store.Folder(), db: database, inventory: inventory, store: store, folders: folders, removed: store.Removed, log: log,
	}
}

// InBucket keeps one mark.
func InBucket(database *db.DB, inventory Inventory, store blob.Store, bucket string, log *slog.Logger) Keeper {
	folders := []string{blob.StatePrefix}
	return Keeper{Place: "the bucket " + bucket, db: database, inventory: inventory, store: store, folders: folders, log: log}
}

// mark is what a store says of itself, or what a database expects of its store.
type mark struct {
	installation string
	edition      int64
}

// Guarded returns the store, wrapped so that it fails unless it is this database's.
func (k Keeper) Guarded() blob.Store { return blob.Guarded{Store: k.store, Confirm: k.Confirm} }

// For returns the keeper of the same store for another database.
func (k Keeper) For(database *db.DB) Keeper {
	k.db = database
	return k
}

// Confirm fails unless the store is this database's. If it is, but has no mark yet, it is marked now.
func (k Keeper) Confirm(ctx context.Context) error {
	// The database is read before the marks and written after them. So its edition is higher only if the store is an older copy.
	want, err := k.expected(ctx)
	if err != nil {
		return err
	}
	unmarked, err := k.compare(ctx, want)
	if err != nil || (len(unmarked) == 0 && want.edition > 0) {
		return err
	}
	want.edition = max(want.edition, firstEdition)
	// A failure to write the mark is tolerated, because on a full disk the clean-up must go on to make room.
	if err := k.write(ctx, want, unmarked, nil); err != nil && ctx.Err() == nil {
		k.log.Warn("can't mark the store as this database's", "error", err)
	}
	return nil
}

// Accept makes the store this database's, whatever it holds.
func (k Keeper) Accept(ctx context.Context) error { return k.advance(ctx, nil) }

// Renew makes every copy of the store count as old from now on, such as one that was left under the mount point.
// Only one process may do so at a time.
func (k Keeper) Renew(ctx context.Context) error {
	had, err := k.expected(ctx)
	if err != nil {
		return err
	}
	if had.edition == 0 {
		return k.Confirm(ctx) // another process may be writing the first edition too
	}
	return k.advance(ctx, k.Confirm)
}

func (k Keeper) advance(ctx context.Context, allowed func(context.Context) error) error {
	next, err := k.expected(ctx)
	if err != nil {
		return err
	}
	// The edition is at least the current time, so that even a restored database overtakes all earlier copies of its store.
	next.edition = max(next.edition+1, time.Now().UnixMilli())
	return k.write(ctx, next, k.folders, allowed)
}

func (k Keeper) expected(ctx context.Context) (want mark, err error) {
	err = k.db.Primary(ctx).Row("SELECT id, edition FROM installation, store_mark").Scan(&want.installation, &want.edition)
	return want, err
}

// compare fails unless the store is the wanted one. It returns the folders that should have a mark, and don't.
func (k Keeper) compare(ctx context.Context, want mark) (unmarked []string, err error) {
	for _, folder := range k.folders {
		found, err := k.read(ctx, folder)
		switch {
		case errors.Is(err, blob.ErrNotFound) && (want.edition == 0 || k.thrownAway(folder)):
			unmarked = append(unmarked, folder)
		case errors.Is(err, blob.ErrNotFound):
			return nil, k.refuse(ErrAbsent, "%s is missing", folder+name)
		case err != nil:
			return nil, k.unreadable(ctx, err)
		case found.installation != want.installation:
			return nil, k.refuse(ErrForeign, "%s names another installation", folder+name)
		case found.edition < want.edition:
			return nil, k.refuse(ErrOutdated, "%s is older than the database knows it", folder+name)
		}
	}
	if want.edition == 0 && len(unmarked) > 0 {
		return unmarked, k.recognise(ctx)
	}
	return unmarked, nil
}

// thrownAway reports whether this is the folder of renditions, and someone has deleted it to have them made again.
func (k Keeper) thrownAway(folder string) bool {
	return folder == blob.RenditionsPrefix && k.removed != nil && k.removed(folder)
}

func (k Keeper) read(ctx context.Context, folder string) (found mark, err error) {
	object, err := k.store.Open(ctx, folder+name)
	if err != nil {
		return found, err
	}
	defer object.Close()
	text, err := io.ReadAll(io.LimitReader(object, 100))
	if err != nil {
		return found, err
	}
	if _, err := fmt.Sscan(string(text), &found.installation, &found.edition); err != nil {
		return found, blob.ErrNotFound // a damaged mark says no more than a missing one
	}
	return found, nil
}

// write marks the folders, and then records the edition in the database. If allowed isn't nil, it must pass before each folder.
func (k Keeper) write(ctx context.Context, m mark, folders []string, allowed func(context.Context) error) error {
	text := fmt.Sprintln(m.installation, m.edition)
	for _, folder := range folders {
		if allowed != nil {
			if err := allowed(ctx); err != nil {
				return err
			}
		}
		if err := k.store.Put(ctx, folder+name, strings.NewReader(text), int64(len(text))); err != nil {
			return fmt.Errorf("write %s in %s: %w", folder+name, k.Place, err)
		}
	}
	_, err := k.db.Exec(ctx, "UPDATE store_mark SET edition = ? WHERE edition < ?", m.edition, m.edition)
	return err
}

// IsIn reports whether another store has this installation's mark: it is the same one under another name, or a copy.
func (k Keeper) IsIn(ctx context.Context, other blob.Store) (bool, error) {
	want, err := k.expected(ctx)
	if err != nil {
		return false, err
	}
	k.store = other
	found, err := k.read(ctx, blob.StatePrefix)
	// A key for backups may be allowed nothing outside its prefix.
	return err == nil && found.installation == want.installation, nil
}
