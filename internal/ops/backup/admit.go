package backup

import (
	"context"
	"errors"
	"strings"

	"albumen/internal/store/db"
)

// ErrForeign refuses a place that another installation backs up to.
var ErrForeign = errors.New("that place holds the backups of another installation: restore from it, or choose another place")

// Admit fails if a backup to the archive would be refused, or couldn't write there. It doesn't wait for one that is under way.
func (i Installation) Admit(ctx context.Context, archive Archive) error {
	installationID, err := db.Value[string](i.DB.Primary(ctx), "SELECT id FROM installation")
	if err != nil {
		return err
	}
	if err := archive.refuseForeign(ctx, installationID); err != nil {
		return err
	}
	if err := i.requireBackups(ctx, archive); err != nil {
		return err
	}
	key := archive.Prefix + backupsPrefix + "trial"
	if err := archive.Store.Put(ctx, key, strings.NewReader("\n"), 1); err != nil {
		return err
	}
	archive.Store.Delete(ctx, []string{key}) // one that stays does no harm
	return nil
}

// refuseForeign matters because nightly backups go on after the database was lost.
// Those of a new, empty installation must not push out the real ones.
func (a Archive) refuseForeign(ctx context.Context, installationID string) error {
	newest, err := a.Manifest(ctx, "")
	if errors.Is(err, ErrEmpty) {
		return nil
	}
	if err == nil && newest.Installation != installationID {
		return ErrForeign
	}
	return err
}
