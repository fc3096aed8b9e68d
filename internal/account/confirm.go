package account

import (
	"cmp"
	"context"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

const (
	// A session may change the account's credentials for this long after its user last proved who they are.
	confirmedFor = 10 * time.Minute
	// Instances' clocks may differ by this much. A time further ahead was written by a clock that was wrong.
	clockSkew = time.Minute
)

var (
	errWrongPassword = fault.New(fault.Forbidden, "wrong_password", "That isn't your current password.")
	errUnconfirmed   = fault.New(fault.Forbidden, "confirmation_required",
		"Confirm that it is you, with your password or through the provider, then try again.")
)

// Proof shows that a session is in its owner's hands.
type Proof struct {
	Password string `json:"password,omitempty"`
	TOTP     string `json:"totp,omitempty" maxLength:"100" doc:"Only for an account with no password: the app's code, or a recovery code"`
}

// Confirm checks a proof, and then lets the session change the account's credentials for a while.
func (a *Accounts) Confirm(ctx context.Context, who Principal, proof Proof, device Device) error {
	hash, err := a.passwordHash(ctx, who.UserID)
	if err != nil {
		return err
	}
	if hash == "" && proof.TOTP != "" {
		err = a.checkCode(ctx, who.UserID, proof.TOTP)
	} else {
		err = a.guess(ctx, who.UserID, hash, proof.Password, device, errWrongPassword)
	}
	if err != nil {
		return err
	}
	return a.markConfirmed(ctx, who, db.Now())
}

func (a *Accounts) checkCode(ctx context.Context, userID, code string) error {
	var refusal error
	err := a.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		twoStep, err := hasSecondFactor(tx, userID)
		if err != nil || !twoStep {
			return cmp.Or[error](err, errTOTPIsOff)
		}
		refusal, err = spendCode(tx, userID, code, fault.Forbidden)
		return err
	})
	return cmp.Or(err, refusal)
}

func (a *Accounts) markConfirmed(ctx context.Context, who Principal, at int64) error {
	_, err := a.db.Exec(ctx, "UPDATE sessions SET confirmed_at = ? WHERE id = ?", at, who.SessionID)
	return err
}

// checkOwn guards the changes that always ask for the password. If the account has none, its session must be recently confirmed.
func (a *Accounts) checkOwn(ctx context.Context, who Principal, password string, device Device) error {
	hash, err := a.passwordHash(ctx, who.UserID)
	if err != nil {
		return err
	}
	if hash == "" {
		return recently(who.ConfirmedAt)
	}
	return a.guess(ctx, who.UserID, hash, password, device, errWrongPassword)
}

// Gravely runs a change to a user's credentials, which only a recently confirmed session may make.
func (a *Accounts) Gravely(ctx context.Context, who Principal, change func(*db.Tx) error) error {
	if err := recently(who.ConfirmedAt); err != nil {
		return err
	}
	return a.WhileSignedIn(ctx, who, change)
}

// WhileSignedIn runs a change that leaves a credential behind, unless a reset has ended the session meanwhile.
func (a *Accounts) WhileSignedIn(ctx context.Context, who Principal, change func(*db.Tx) error) error {
	return a.db.TxFor(ctx, who.UserID, func(tx *db.Tx) error {
		if err := who.stillSignedIn(tx); err != nil {
			return err
		}
		return change(tx)
	})
}

func recently(confirmedAt int64) error {
	if confirmedAt < db.After(-confirmedFor) || confirmedAt > db.After(clockSkew) {
		return errUnconfirmed
	}
	return nil
}

// stillSignedIn fails if the session has ended since the request began. Otherwise a request that races with a password reset
// could add a credential that survives the reset.
func (who Principal) stillSignedIn(tx *db.Tx) error {
	return need(tx.Conn, ErrSignedOut, "SELECT 1 FROM sessions WHERE id = ?", who.SessionID)
}

func (a *Accounts) passwordHash(ctx context.Context, userID string) (string, error) {
	return db.Value[string](a.db.Primary(ctx), "SELECT password_hash FROM users WHERE id = ?", userID)
}

// Security is how an account is protected.
type Security struct {
	TOTP              bool `json:"totp"`
	RecoveryCodesLeft int  `json:"recoveryCodesLeft"`
	Connected         bool `json:"connected" doc:"To the OpenID Connect provider"`
}

// Security reads how an account is protected.
func (a *Accounts) Security(ctx context.Context, userID string) (s Security, err error) {
	err = a.db.Primary(ctx).Row(`SELECT EXISTS (SELECT 1 FROM second_factors WHERE user_id = ? AND enabled = 1),
		(SELECT COUNT(*) FROM recovery_codes WHERE user_id = ?), EXISTS (SELECT 1 FROM identities WHERE user_id = ?)`,
		userID, userID, userID).Scan(&s.TOTP, &s.RecoveryCodesLeft, &s.Connected)
	return s, err
}
