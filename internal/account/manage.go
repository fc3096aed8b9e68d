package account

import (
	"context"
	"errors"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// adminsLatch guards the rules on how many admins there are.
const adminsLatch = "admins"

// ErrNotAdmin refuses an admin's operation to anyone else.
var ErrNotAdmin = fault.New(fault.Forbidden, "admin_required", "Only an admin can do this.")

// Standing is what an admin may change about an account.
type Standing struct {
	Admin    *bool `json:"admin,omitempty" doc:"Granting it needs a recent confirmation"`
	Disabled *bool `json:"disabled,omitempty" doc:"Ends the sessions, and suspends the API tokens and share links"`

	Email *string `json:"email,omitempty" doc:"Changing it needs a recent confirmation"`
}

// Manage runs an admin's change to a user, in that user's transaction.
func (a *Accounts) Manage(ctx context.Context, admin Principal, userID string, change func(*db.Tx) error) error {
	err := a.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		if err := admin.stillAdmin(tx); err != nil {
			return err
		}
		return change(tx)
	})
	if errors.Is(err, db.ErrUserGone) {
		return fault.Missing("user")
	}
	return err
}

// stillAdmin fails unless the caller is an admin. It takes the admins' latch, so two admins can't remove each other at once.
func (who Principal) stillAdmin(tx *db.Tx) error {
	if err := tx.Latch(adminsLatch); err != nil {
		return err
	}
	return need(tx.Conn, ErrNotAdmin, "SELECT 1 FROM users WHERE id = ? AND admin = 1 AND disabled_at IS NULL", who.UserID)
}

// Apply makes the change within Manage.
func (s Standing) Apply(tx *db.Tx, admin Principal, userID string) error {
	if (s.Admin != nil && !*s.Admin) || (s.Disabled != nil && *s.Disabled) {
		if err := keepAnAdmin(tx, userID); err != nil {
			return err
		}
		if err := withdrawOffers(tx, userID); err != nil {
			return err
		}
	}
	if s.Email != nil {
		if err := recently(admin.ConfirmedAt); err != nil {
			return err
		}
		if err := setEmail(tx, userID, *s.Email); err != nil {
			return err
		}
	}
	if s.Admin != nil {
		if err := recently(admin.ConfirmedAt); err != nil && *s.Admin {
			return err
		}
		if err := tx.Exec("UPDATE users SET admin = ? WHERE id = ?", *s.Admin, userID); err != nil {
			return err
		}
	}
	if s.Disabled != nil {
		if err := setDisabled(tx, userID, *s.Disabled); err != nil {
			return err
		}
	}
	if s.Admin == nil && s.Disabled == nil {
		return nil
	}
	return recordLimits(tx, userID)
}

func setDisabled(tx *db.Tx, userID string, disabled bool) error {
	if !disabled {
		return tx.Exec("UPDATE users SET disabled_at = NULL WHERE id = ?", userID)
	}
	if err := tx.Exec("UPDATE users SET disabled_at = COALESCE(disabled_at, ?) WHERE id = ?", db.Now(), userID); err != nil {
		return err
	}
	return deleteRows(tx, userID, "sessions", "password_resets")
}

// Delete is an admin's deletion of an account.
func (a *Accounts) Delete(ctx context.Context, admin Principal, userID string) error {
	if err := recently(admin.ConfirmedAt); err != nil {
		return err
	}
	return a.Manage(ctx, admin, userID, func(tx *db.Tx) error {
		if err := keepAnAdmin(tx, userID); err != nil {
			return err
		}
		return a.end(tx, userID)
	})
}

// keepAnAdmin refuses to let the last admin go. The transaction must hold the admins' latch.
func keepAnAdmin(tx *db.Tx, leaving string) error {
	return need(tx.Conn, fault.New(fault.Conflict, "last_admin", "This is the only admin. Make someone else an admin first."),
		"SELECT 1 FROM users WHERE admin = 1 AND disabled_at IS NULL AND id <> ?", leaving)
}

// withdrawOffers ends the invitations and reset links that an admin made, so that a former admin can't use them to get back in.
func withdrawOffers(tx *db.Tx, adminID string) error {
	if err := tx.Exec("DELETE FROM invitations WHERE admin_id = ?", adminID); err != nil {
		return err
	}
	return tx.Exec("DELETE FROM password_resets WHERE admin_id = ?", adminID)
}
