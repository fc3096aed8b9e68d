package account

import (
	"context"
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

var errEmailInUse = fault.New(fault.Conflict, "email_in_use", "Another account has that address.")

// ChangeEmail corrects the address with which the caller logs in.
func (a *Accounts) ChangeEmail(ctx context.Context, who Principal, email string) error {
	// Changes are limited, because a refusal reveals that an address has an account.
	if err := a.emailChanges.Take(who.UserID); err != nil {
		return err
	}
	return a.Gravely(ctx, who, func(tx *db.Tx) error { return setEmail(tx, who.UserID, email) })
}

// setEmail changes a user's address. The provider stays connected, because it is matched by its own ID for the user, not by address.
func setEmail(tx *db.Tx, userID, email string) error {
	email = foldEmail(email)
	if err := checkEmail(email); err != nil {
		return err
	}
	changed, err := tx.Count("UPDATE users SET email = ? WHERE id = ? AND email <> ?", email, userID, email)
	switch {
	case db.IsDuplicate(err):
		return errEmailInUse
	case err != nil:
		return fmt.Errorf("changing the address: %w", err)
	case changed == 0:
		return nil
	}
	// A reset link may have been sent to the wrong address, and a login at the provider may have matched it.
	return deleteRows(tx, userID, "password_resets", "provider_logins")
}
