package backup

import (
	"context"
	"errors"
	"fmt"
	"os"

	"albumen/internal/library"
	"albumen/internal/library/deletion"
	"albumen/internal/ops/rollback"
	"albumen/internal/store/db"
)

// Restore fills the installation from the backup with that ID, or with none the newest. It removes no file.
func (i Installation) Restore(ctx context.Context, archive Archive, id string, options Options) (Made, error) {
	manifest, err := archive.Manifest(ctx, id)
	if err != nil {
		return Made{}, err
	}
	archive = archive.of(manifest)
	from := origin{
		rendition: archive.rendition, hasFolders: true,
		originals: func(m *library.Medium) (good, remains place) { return archive.original(m), archive.remains(m) },
		places:    []string{archive.digest()},
	}
	if manifest.Schema < firstSchemaWithPlaces {
		from.places = append(from.places, unnamedPlace)
	}
	if id != "" {
		from.later = &archive
	}
	result, err := i.restore(ctx, from, options, func(path string) error { return archive.fetchDatabase(ctx, manifest, path) })
	return Made{ID: manifest.ID, Result: result}, err
}

// RestoreSnapshot puts a snapshot's rows back over the files that the installation has.
func (i Installation) RestoreSnapshot(ctx context.Context, snapshot string, options Options) (Result, error) {
	return i.restore(ctx, origin{inTarget: true}, options, func(path string) error {
		if journal, err := os.Stat(snapshot + "-wal"); err == nil && journal.Size() > 0 {
			return fmt.Errorf("%s is no snapshot, but a database that is open or wasn't closed: part of it is in its -wal file", snapshot)
		}
		file, err := os.Open(snapshot)
		if err != nil {
			return err
		}
		defer file.Close()
		return writeFile(path, file)
	})
}

func (i Installation) restore(ctx context.Context, from origin, options Options, fetch func(path string) error) (Result, error) {
	if err := options.admit(ctx, i); err != nil {
		return Result{}, err
	}
	w, err := i.newWork()
	if err != nil {
		return Result{}, err
	}
	defer w.close()
	if err := fetch(w.folder.Path(savedName)); err != nil {
		return Result{}, err
	}
	n := &installing{work: w, Options: options, from: from, target: i}
	err = n.run(ctx, n.upgrade, n.findStore, n.letGo, n.copyFiles, n.protect, n.revokeAgain, n.keepPlaces, n.loadRows)
	return w.result, err
}

// upgrade opens a saved database, and brings it from the release that saved it up to this one.
func (n *installing) upgrade(ctx context.Context) (err error) {
	n.saved, err = db.OpenSQLite(n.folder.Path(savedName))
	if err == nil {
		_, err = n.saved.SchemaVersion(ctx)
	}
	if err != nil {
		return fmt.Errorf("that is no database of Albumen's: %w", err)
	}
	if err := n.saved.CheckIntegrity(ctx); err != nil {
		return err
	}
	return n.saved.Migrate(ctx, nil)
}

// protect takes from the old rows everything that would make a clean-up delete a file, even one that is copied in later.
func (n *installing) protect(ctx context.Context) error {
	if err := errors.Join(rollback.Mark(ctx, n.saved), n.guard(n.target).Protect(ctx)); err != nil {
		return err
	}
	if err := n.cancelUploads(ctx); err != nil {
		return err
	}
	return n.saved.Tx(ctx, deletion.ForgetAll)
}
