package backup

import (
	"context"
	"fmt"
	"io"

	"albumen/internal/account/revocation"
	"albumen/internal/ops/rollback"
	"albumen/internal/store/db"
)

// revokeAgain applies to the restored rows the revocations that newer databases know of. The store's were applied already.
func (n *installing) revokeAgain(ctx context.Context) error {
	if n.from.later != nil {
		// A failure is only logged: the newest backup may be damaged, which would be why an older one was chosen.
		if err := n.revokeAsInNewest(ctx, *n.from.later); err != nil {
			n.log.Warn("can't learn from the newest backup what was revoked", "error", err)
		}
	}
	return n.revokeAsIn(ctx, n.target.DB)
}

func (n *installing) revokeAsIn(ctx context.Context, newer *db.DB) error {
	records, err := revocation.InDatabase(newer.Primary(ctx))
	if err != nil {
		return err
	}
	return rollback.Revoke(ctx, n.saved, records)
}

// revokeAsInNewest applies the newest backup's revocations. If both database and store are lost, there is no other record of them.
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
	packed := place{a.Store, a.of(manifest).backupKey(manifest.ID, databaseName)}
	return packed.unpack(ctx, manifest.Database, func(database io.Reader) error { return writeFile(path, database) })
}
