package backup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"albumen/internal/kit/id"
	"albumen/internal/kit/mount"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// The places that have held backups are kept in the database and in the store, so that they outlast the loss of either.

// unnamedPlace stands for wherever backups went before their places were recorded. It is never removed: there may have been several.
const unnamedPlace = ""

const firstSchemaWithPlaces = 6

const placesPrefix = blob.StatePrefix + "backup-places/"

// ErrLooksUnmounted ends each refusal that Archive.StartOver overrides.
//
//nolint:staticcheck // it follows a full stop
var ErrLooksUnmounted = errors.New("If it is a new disk or the backups are gone for good, run this once with --start-over")

// knownPlace is what the store remembers of a place.
type knownPlace struct {
	Name       string `json:"name"`
	MountPoint string `json:"mountPoint,omitempty"`
}

func (k knownPlace) unmounted() error {
	return fmt.Errorf("%s was on a disk at %s, and none is mounted there. %w", k.Name, k.MountPoint, ErrLooksUnmounted)
}

func (a Archive) digest() string { return id.Digest(a.Name) }

func (a Archive) keyInStore() string { return placesPrefix + a.digest() }

// requireBackups fails if a place's disk is unmounted, or if the place has lost all its backups, which looks the same.
func (i Installation) requireBackups(ctx context.Context, archive Archive) error {
	if archive.StartOver {
		return nil
	}
	last, inStore, err := i.recall(ctx, archive.keyInStore())
	if err != nil {
		return err
	}
	ids, err := archive.IDs(ctx)
	if err != nil {
		return err
	}
	if len(ids) > 0 {
		// If the disk is unmounted, the backups that are found may be old ones in the folder underneath its mount point.
		if mount.Gone(last.MountPoint) {
			return last.unmounted()
		}
		return nil
	}
	known, err := db.Column[string](i.DB.Primary(ctx), "SELECT digest FROM backup_places")
	switch {
	case err != nil:
		return fmt.Errorf("read the places of backups: %w", err)
	case inStore || slices.Contains(known, archive.digest()):
		return fmt.Errorf("%s once held backups and now holds none: is its disk mounted? %w", archive.Name, ErrLooksUnmounted)
	case slices.Contains(known, unnamedPlace):
		return fmt.Errorf("this installation has been backed up before, and %s holds no backups: is its disk mounted? %w",
			archive.Name, ErrLooksUnmounted)
	default:
		return i.requireKnownDisks(ctx, archive)
	}
}

// requireKnownDisks fails if a new place is on the disk of another, and that disk is unmounted.
func (i Installation) requireKnownDisks(ctx context.Context, archive Archive) error {
	if !filepath.IsAbs(archive.Name) {
		return nil // it is a bucket
	}
	for record, err := range i.Store.List(ctx, placesPrefix) {
		if err != nil {
			return fmt.Errorf("list the places of backups: %w", err)
		}
		other, _, err := i.recall(ctx, record.Key)
		if err != nil {
			return err
		}
		if mount.Gone(other.MountPoint) && mount.Under(other.MountPoint, archive.Name) {
			return other.unmounted()
		}
	}
	return nil
}

// recall reads the store's record of a place. A damaged one still shows that the place was used.
func (i Installation) recall(ctx context.Context, key string) (last knownPlace, found bool, err error) {
	record, err := i.Store.Open(ctx, key)
	if errors.Is(err, blob.ErrNotFound) {
		return last, false, nil
	}
	if err != nil {
		return last, false, fmt.Errorf("read %s: %w", key, err)
	}
	defer record.Close()
	_ = json.NewDecoder(record).Decode(&last)
	return last, true, nil
}

// remember records a place. It only logs a failure, because the backup is made, and a full disk must not fail it.
func (i Installation) remember(ctx context.Context, archive Archive) {
	known := knownPlace{Name: archive.Name}
	if filepath.IsAbs(archive.Name) {
		known.MountPoint = mount.PointOf(archive.Name)
	}
	record, _ := json.Marshal(known) // two strings can't fail
	inDatabase := notePlace(ctx, i.DB, archive)
	inStore := i.Store.Put(ctx, archive.keyInStore(), bytes.NewReader(record), int64(len(record)))
	if err := errors.Join(inDatabase, inStore); err != nil {
		i.Log.Warn("can't remember that this place holds backups", "error", err)
	}
}

func notePlace(ctx context.Context, database *db.DB, archive Archive) error {
	return database.Tx(ctx, func(tx *db.Tx) error { return addPlaces(tx, archive.digest()) })
}

// keepPlaces adds to the rows that are being restored the places that are known now, and the one that they come from.
func (n *installing) keepPlaces(ctx context.Context) error {
	digests, err := db.Column[string](n.target.DB.Primary(ctx), "SELECT digest FROM backup_places")
	if err != nil {
		return err
	}
	return n.saved.Tx(ctx, func(tx *db.Tx) error { return addPlaces(tx, slices.Concat(digests, n.from.places)...) })
}

func addPlaces(tx *db.Tx, digests ...string) error {
	rows := make([][]any, len(digests))
	for i, digest := range digests {
		rows[i] = []any{digest}
	}
	return tx.Insert("backup_places (digest)", rows, tx.KeepExisting("digest"))
}

// pin returns the archive with a store that fails once its disk is unmounted, instead of going on with the one underneath.
func (a Archive) pin(ctx context.Context) (pinned Archive, unpin func(), err error) {
	key := a.Prefix + backupsPrefix + "under-way"
	if err := a.Store.Put(ctx, key, strings.NewReader("\n"), 1); err != nil {
		return pinned, nil, err
	}
	pinned = a
	pinned.Store = blob.Guarded{Store: a.Store, Confirm: func(ctx context.Context) error {
		_, err := a.Store.Size(ctx, key)
		if errors.Is(err, blob.ErrNotFound) {
			return fmt.Errorf("%s went away during the backup: was its disk unmounted?", a.Name)
		}
		return err
	}}
	unpin = func() { a.Store.Delete(context.WithoutCancel(ctx), []string{key}) } // one that stays does no harm
	return pinned, unpin, nil
}
