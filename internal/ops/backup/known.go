package backup

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// The places that have held backups are kept in the database and in the store, so that they outlast the loss of either.

// unnamedPlace stands for wherever backups went before their places were kept.
const unnamedPlace = ""

func (a Archive) digest() string { return id.Digest(a.Name) }

func (a Archive) keyInStore() string { return blob.StatePrefix + "backup-places/" + a.digest() }

// requireBackups fails if a place has lost all its backups, which is how an unmounted disk looks.
func (i Installation) requireBackups(ctx context.Context, archive Archive) error {
	ids, err := archive.IDs(ctx)
	if err != nil || len(ids) > 0 || archive.StartOver {
		return err
	}
	_, err = i.Store.Size(ctx, archive.keyInStore())
	if err != nil && !errors.Is(err, blob.ErrNotFound) {
		return err
	}
	inStore := err == nil
	known, err := db.Column[string](i.DB.Primary(ctx), "SELECT digest FROM backup_places WHERE digest IN (?) ORDER BY digest DESC",
		[]string{archive.digest(), unnamedPlace})
	const advice = "is its disk mounted? If it is a new disk or the backups are gone for good, run this once with --start-over"
	switch {
	case err != nil:
		return err
	case inStore || (len(known) > 0 && known[0] != unnamedPlace):
		return fmt.Errorf("%s once held backups and now holds none: %s", archive.Name, advice)
	case len(known) > 0:
		return fmt.Errorf("this installation has been backed up before, and %s holds no backups: %s", archive.Name, advice)
	default:
		return nil
	}
}

// remember only logs a failure: the backup is made, and a full disk is a good time for one.
func (i Installation) remember(ctx context.Context, archive Archive) {
	inDatabase := notePlace(ctx, i.DB, archive)
	inStore := i.Store.Put(ctx, archive.keyInStore(), strings.NewReader(archive.Name), int64(len(archive.Name)))
	if err := errors.Join(inDatabase, inStore); err != nil {
		i.Log.Warn("can't remember that this place holds backups", "error", err)
	}
}

func notePlace(ctx context.Context, database *db.DB, archive Archive) error {
	return database.Tx(ctx, func(tx *db.Tx) error {
		if err := tx.Exec("DELETE FROM backup_places WHERE digest = ?", unnamedPlace); err != nil {
			return err
		}
		return addPlaces(tx, archive.digest())
	})
}

// keepPlaces adds to the rows that are being restored the places that are known now, and the one that they come from.
func (n *installing) keepPlaces(ctx context.Context) error {
	digests, err := db.Column[string](n.target.DB.Primary(ctx), "SELECT digest FROM backup_places")
	if err != nil {
		return err
	}
	return n.saved.Tx(ctx, func(tx *db.Tx) error { return addPlaces(tx, append(digests, n.from.places...)...) })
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
	key, token := a.Prefix+backupsPrefix+"under-way", id.New()
	if err := a.Store.Put(ctx, key, strings.NewReader(token), int64(len(token))); err != nil {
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
