package account

import (
	"context"

	"albumen/internal/account/revocation"
	"albumen/internal/store/db"
)

// DeleteOwn deletes the account of a user who knows its password.
func (a *Accounts) DeleteOwn(ctx context.Context, who Principal, password string, device Device) error {
	if err := a.checkOwn(ctx, who, password, device); err != nil {
		return err
	}
	return a.db.TxFor(ctx, who.UserID, func(tx *db.Tx) error {
		if err := tx.Latch(adminsLatch); err != nil {
			return err
		}
		// The last admin may leave only if they are the only user. Otherwise anyone could claim a server that holds others' photos.
		others, err := tx.Exists("SELECT 1 FROM users WHERE deleted_at IS NULL AND id <> ?", who.UserID)
		if err == nil && others {
			err = keepAnAdmin(tx, who.UserID)
		}
		if err != nil {
			return err
		}
		return a.end(tx, who.UserID)
	})
}

// end deletes an account at once and frees its address. A clean-up pass removes its other rows and its files.
func (a *Accounts) end(tx *db.Tx, userID string) error {
	if a.OnDelete != nil {
		if err := a.OnDelete(tx, userID); err != nil {
			return err
		}
	}
	err := tx.Exec("UPDATE users SET deleted_at = ?, email = NULL, name = '', password_hash = '', admin = 0 WHERE id = ?", db.Now(), userID)
	if err != nil {
		return err
	}
	if err := withdrawOffers(tx, userID); err != nil {
		return err
	}
	if err := revokeAccess(tx, userID); err != nil {
		return err
	}
	if err := revocation.End(tx, revocation.Account, userID); err != nil {
		return err
	}
	if err := endFactor(tx, userID); err != nil {
		return err
	}
	// Without a revision, no request or handler that is still under way can write for the user.
	return deleteRows(tx, userID, "revisions")
}

// revokeAccess closes every way into an account but its password.
func revokeAccess(tx *db.Tx, userID string) error {
	if _, err := endTokens(tx, "user_id = ?", userID); err != nil {
		return err
	}
	if err := endIdentity(tx, userID, ""); err != nil {
		return err
	}
	return deleteRows(tx, userID, "sessions", "provider_logins", "password_resets")
}

func deleteRows(tx *db.Tx, userID string, tables ...string) error {
	for _, table := range tables {
		if err := tx.Exec("DELETE FROM "+table+" WHERE user_id = ?", userID); err != nil {
			return err
		}
	}
	return nil
}

// Deleted lists the accounts that wait for the clean-up.
func (a *Accounts) Deleted(ctx context.Context) ([]string, error) {
	return db.Column[string](a.db.Primary(ctx), "SELECT id FROM users WHERE deleted_at IS NOT NULL")
}

// Erase removes the last rows of a deleted account, once its media, albums and uploads are gone.
func (a *Accounts) Erase(ctx context.Context, userID string) error {
	if err := a.outbox.Forget(ctx, userID); err != nil {
		return err
	}
	_, err := a.db.Exec(ctx, "DELETE FROM users WHERE id = ? AND deleted_at IS NOT NULL", userID)
	return err
}
