package account

import (
	"context"
	"fmt"
	"time"

	"albumen/internal/account/revocation"
	"albumen/internal/store/db"
)

// recordLimits follows a change of an account's password or standing.
func recordLimits(tx *db.Tx, userID string) error {
	var limits revocation.Limits
	err := tx.Row("SELECT password_hash, disabled_at IS NOT NULL, admin = 0 FROM users WHERE id = ?", userID).
		Scan(&limits.PasswordHash, &limits.Disabled, &limits.NotAdmin)
	if err != nil {
		return fmt.Errorf("read the account's standing: %w", err)
	}
	return revocation.Limit(tx, revocation.Account, limits, userID)
}

// recordFactor follows a change of the second factor or of its recovery codes.
func recordFactor(tx *db.Tx, userID string) error {
	secret, err := db.Value[string](tx.Conn, "SELECT secret FROM second_factors WHERE user_id = ? AND enabled = 1", userID)
	if err != nil {
		return fmt.Errorf("read the second factor: %w", err)
	}
	digests, err := db.Column[string](tx.Conn, "SELECT digest FROM recovery_codes WHERE user_id = ?", userID)
	if err != nil {
		return fmt.Errorf("read the recovery codes: %w", err)
	}
	return revocation.Limit(tx, revocation.Factor, revocation.Limits{FactorSecret: secret, RecoveryDigests: digests}, userID)
}

// endFactor turns two-step login off, so that no restore asks for an app that the user has since emptied.
func endFactor(tx *db.Tx, userID string) error {
	if err := revocation.Lift(tx, revocation.Factor, userID); err != nil {
		return err
	}
	return deleteRows(tx, userID, "second_factors")
}

// endTokens revokes the API tokens that match, and returns how many.
func endTokens(tx *db.Tx, where string, args ...any) (int64, error) {
	tokenIDs, err := db.Column[string](tx.Conn, "SELECT id FROM api_tokens WHERE "+where, args...)
	if err != nil {
		return 0, fmt.Errorf("find the tokens: %w", err)
	}
	if err := revocation.End(tx, revocation.Token, tokenIDs...); err != nil {
		return 0, err
	}
	return tx.Count("DELETE FROM api_tokens WHERE id IN (?)", tokenIDs)
}

// endIdentity disconnects a user from the provider. An identity that is only replaced by itself isn't recorded as revoked.
func endIdentity(tx *db.Tx, userID, replacement string) error {
	digests, err := db.Column[string](tx.Conn, "SELECT digest FROM identities WHERE user_id = ? AND digest <> ?", userID, replacement)
	if err != nil {
		return fmt.Errorf("find the identity: %w", err)
	}
	if err := revocation.End(tx, revocation.Identity, digests...); err != nil {
		return err
	}
	return deleteRows(tx, userID, "identities")
}

// Enforce applies the record of a token, an identity, a second factor or an account to a database that is older than it.
func Enforce(tx *db.Tx, record revocation.Record) error {
	switch record.Kind {
	case revocation.Token:
		return tx.Exec("DELETE FROM api_tokens WHERE id = ?", record.Subject)
	case revocation.Identity:
		return tx.Exec("DELETE FROM identities WHERE digest = ?", record.Subject)
	case revocation.Factor:
		return enforceFactor(tx, record.Subject, record.Limits)
	case revocation.Account:
		return enforceOnAccount(tx, record.Subject, record.Limits)
	}
	return nil
}

func enforceFactor(tx *db.Tx, userID string, limits revocation.Limits) error {
	known, err := tx.Exists("SELECT 1 FROM users WHERE id = ? AND deleted_at IS NULL", userID)
	if err != nil || !known || limits.FactorSecret == "" {
		return err
	}
	if err := deleteRows(tx, userID, "second_factors"); err != nil {
		return err
	}
	if err := insertFactor(tx, userID, limits.FactorSecret, true); err != nil {
		return err
	}
	rows := make([][]any, len(limits.RecoveryDigests))
	for i, digest := range limits.RecoveryDigests {
		rows[i] = []any{userID, digest}
	}
	return tx.Insert("recovery_codes (user_id, digest)", rows, "")
}

func enforceOnAccount(tx *db.Tx, userID string, limits revocation.Limits) error {
	if limits.PasswordHash != "" {
		err := tx.Exec("UPDATE users SET password_hash = ? WHERE id = ? AND deleted_at IS NULL", limits.PasswordHash, userID)
		if err != nil {
			return err
		}
	}
	// This database may not know the admin who took over, and someone must be able to run the server.
	hasOtherAdmin, err := tx.Exists("SELECT 1 FROM users WHERE admin = 1 AND disabled_at IS NULL AND id <> ?", userID)
	if err != nil || !hasOtherAdmin {
		return err
	}
	if limits.NotAdmin {
		if err := tx.Exec("UPDATE users SET admin = 0 WHERE id = ?", userID); err != nil {
			return err
		}
	}
	// A deleted account is only disabled: undoing that deletion may be what the restore is for.
	if limits.Disabled || limits.Ended {
		return tx.Exec("UPDATE users SET disabled_at = COALESCE(disabled_at, ?) WHERE id = ?", db.Now(), userID)
	}
	return nil
}

// StartAfresh is for an older database that was put back. It ends the ways in that are quickly made again,
// and asks every user to look over the others.
func StartAfresh(tx *db.Tx) error {
	for _, table := range []string{"sessions", "invitations", "password_resets", "provider_logins", "access_reviews"} {
		if err := tx.Exec("DELETE FROM " + table); err != nil {
			return fmt.Errorf("empty %s: %w", table, err)
		}
	}
	return tx.Exec("INSERT INTO access_reviews (user_id) SELECT id FROM users WHERE deleted_at IS NULL")
}

// RestoredAt is when an older database was put back, if the user hasn't reviewed their access since.
func (a *Accounts) RestoredAt(ctx context.Context, userID string) (at *time.Time, err error) {
	err = a.db.Primary(ctx).Row("SELECT i.rewound_at FROM access_reviews r, installation i WHERE r.user_id = ?", userID).
		Scan(db.AsOptionalTime(&at))
	if db.IsNoRows(err) {
		return nil, nil
	}
	return at, err
}

// Rewound is when an older database was last put back, in Unix milliseconds, or 0.
func Rewound(conn db.Conn) (int64, error) {
	at, err := db.Value[int64](conn, "SELECT rewound_at FROM installation")
	if err != nil {
		return 0, fmt.Errorf("read when the database was restored: %w", err)
	}
	return at, nil
}

// FinishReview notes that the user has looked over their links, members and tokens.
func (a *Accounts) FinishReview(ctx context.Context, userID string) error {
	return a.db.TxFor(ctx, userID, func(tx *db.Tx) error { return deleteRows(tx, userID, "access_reviews") })
}
