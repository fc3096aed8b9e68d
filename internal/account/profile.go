package account

import (
	"context"
	"strings"

	"albumen/internal/kit/password"
	"albumen/internal/store/db"
)

// ProfileChange holds the fields to change.
type ProfileChange struct {
	Name         *string `json:"name,omitempty"`
	TimeZone     *string `json:"timeZone,omitempty"`
	HidePresence *bool   `json:"hidePresence,omitempty" doc:"Keep others from seeing when you are active"`
}

// UpdateProfile changes a user's name, time zone or presence.
func (a *Accounts) UpdateProfile(ctx context.Context, userID string, change ProfileChange) error {
	return a.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		if change.Name != nil {
			name := strings.TrimSpace(*change.Name)
			if err := CheckName(name); err != nil {
				return err
			}
			if err := tx.Exec("UPDATE users SET name = ? WHERE id = ?", name, userID); err != nil {
				return err
			}
		}
		if change.HidePresence != nil {
			if err := tx.Exec("UPDATE users SET hide_presence = ? WHERE id = ?", *change.HidePresence, userID); err != nil {
				return err
			}
		}
		if change.TimeZone == nil {
			return nil
		}
		if err := checkTimeZone(*change.TimeZone); err != nil {
			return err
		}
		moved, err := tx.Count("UPDATE users SET time_zone = ? WHERE id = ? AND time_zone <> ?", *change.TimeZone, userID, *change.TimeZone)
		if err != nil || moved == 0 {
			return err
		}
		return a.outbox.Add(tx, TimeZoneChanged, userID, struct{}{})
	})
}

// ChangePassword sets a new password and ends the user's other sessions.
func (a *Accounts) ChangePassword(ctx context.Context, who Principal, current, next string, device Device) error {
	if err := checkPassword(next); err != nil {
		return err
	}
	if err := a.checkOwn(ctx, who, current, device); err != nil {
		return err
	}
	hash, err := password.Hash(ctx, next)
	if err != nil {
		return err
	}
	return a.db.TxFor(ctx, who.UserID, func(tx *db.Tx) error {
		if err := who.stillSignedIn(tx); err != nil {
			return err
		}
		if err := tx.Exec("DELETE FROM password_resets WHERE user_id = ?", who.UserID); err != nil {
			return err
		}
		if err := setPassword(tx, who.UserID, hash); err != nil {
			return err
		}
		return endOtherSessions(tx, who)
	})
}

func setPassword(tx *db.Tx, userID, hash string) error {
	if err := tx.Exec("UPDATE users SET password_hash = ? WHERE id = ?", hash, userID); err != nil {
		return err
	}
	return recordLimits(tx, userID)
}
