package backup

import (
	"context"
	"fmt"
	"io"

	"albumen/internal/db"
	"albumen/internal/revocation"
	"albumen/internal/rewind"
)

// revokeAsIn takes away from the rows that are being restored what a newer database knows to be revoked.
func (n *installing) revokeAsIn(ctx context.Context, newer *db.DB) error {
	records, err := revocation.InDatabase(newer.Primary(ctx))
	if err != nil {
		return err
	}
	return rewind.Revoke(ctx, n.saved, records)
}

// revokeAsInNewest does that by the archive's newest backup, for a machine that has lost all else.
func (n *installing) revokeAsInNewest(ctx context.Context, archive Archive) error {
	manifest, err := archive.Manifest(ctx, "")
	if err != nil {
		return err
	}
	path := n.folder.Path("newest.sqlite")
	if err := archive.fetchDatabase(ctx, manifest, path); err != nil {
		return err
	}
	newest, err := db.OpenSQLite(path)
	if err != nil {
		return err
	}
	defer newest.Close()
	if err := newest.Migrate(ctx, nil); err != nil {
		return fmt.Errorf("open the database of %s: %w", manifest.ID, err)
	}
	return n.revokeAsIn(ctx, newest)
}

func (a Archive) fetchDatabase(ctx context.Context, manifest Manifest, path string) error {
	packed := place{a.Store, a.backupKey(manifest.ID, databaseName)}
	return packed.unpack(ctx, manifest.Database, func(database io.Reader) error { return writeFile(path, database) })
}
