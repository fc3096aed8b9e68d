package account

import (
	"context"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/password"
	"albumen/internal/store/db"
)

var errSpentReset = fault.New(fault.Forbidden, "invalid_reset",
	"This link was used, has expired or was replaced. Ask the admin for a new one.")

// Reset lets its holder choose an account's password, once.
type Reset struct {
	Token     string    `json:"token" doc:"Shown only this once. The web app takes it at /reset#TOKEN"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// OfferReset makes a reset link at an admin's request. The second factor stays, so it protects an account from admins too.
func (a *Accounts) OfferReset(ctx context.Context, admin Principal, userID string) (reset Reset, err error) {
	if err := recently(admin.ConfirmedAt); err != nil {
		return reset, err
	}
	err = a.Manage(ctx, admin, userID, func(tx *db.Tx) error {
		reset, err = offerReset(tx, admin.UserID, userID)
		return err
	})
	return reset, err
}

// Rescue makes a reset link for an operator at the server's command line, who may also remove the second factor.
func (a *Accounts) Rescue(ctx context.Context, email string, removeSecondFactor bool) (reset Reset, err error) {
	userID, err := db.Value[string](a.db.Primary(ctx), "SELECT id FROM users WHERE email = ?", foldEmail(email))
	if db.IsNoRows(err) {
		return reset, fault.New(fault.NotFound, "not_found", "No account has the address %q.", email)
	}
	if err != nil {
		return reset, err
	}
	err = a.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		reset, err = offerReset(tx, "", userID)
		if err != nil || !removeSecondFactor {
			return err
		}
		return endFactor(tx, userID)
	})
	return reset, err
}

func offerReset(tx *db.Tx, adminID, userID string) (Reset, error) {
	reset := Reset{Token: id.Secret(), ExpiresAt: db.Time(db.After(day))}
	if err := deleteRows(tx, userID, "password_resets"); err != nil {
		return reset, err
	}
	return reset, tx.Exec("INSERT INTO password_resets (user_id, digest, admin_id, expires_at) VALUES (?, ?, ?, ?)",
		userID, id.Digest(reset.Token), adminID, reset.ExpiresAt.UnixMilli())
}

// CheckReset returns the address of the account that a reset is for, or fails if it can no longer be used.
func (a *Accounts) CheckReset(ctx context.Context, token string) (email string, err error) {
	_, email, err = a.resetOf(ctx, id.Digest(strings.TrimSpace(token)))
	return email, err
}

func (a *Accounts) resetOf(ctx context.Context, digest string) (userID, email string, err error) {
	err = a.db.Primary(ctx).Row(`SELECT u.id, u.email FROM password_resets p JOIN users u ON u.id = p.user_id
		WHERE p.digest = ? AND p.expires_at > ?`, digest, db.Now()).Scan(&userID, &email)
	if db.IsNoRows(err) {
		return "", "", errSpentReset
	}
	return userID, email, err
}

// ResetPassword spends a reset, sets the password and revokes all other access to the account.
// It starts no session, because logging in may need a second factor.
func (a *Accounts) ResetPassword(ctx context.Context, token, next string) (email string, err error) {
	if err := checkPassword(next); err != nil {
		return "", err
	}
	digest := id.Digest(strings.TrimSpace(token))
	userID, email, err := a.resetOf(ctx, digest)
	if err != nil {
		return "", err
	}
	hash, err := password.Hash(ctx, next)
	if err != nil {
		return "", err
	}
	return email, a.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		if err := matchedOr(errSpentReset)(tx.Count("DELETE FROM password_resets WHERE digest = ?", digest)); err != nil {
			return err
		}
		if err := setPassword(tx, userID, hash); err != nil {
			return err
		}
		return revokeAccess(tx, userID)
	})
}
