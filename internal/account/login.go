package account

import (
	"cmp"
	"context"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/password"
	"albumen/internal/kit/throttle"
	"albumen/internal/store/db"
)

var (
	errWrongLogin = fault.New(fault.Unauthorized, "invalid_credentials", "The email address or the password is wrong.")
	errDisabled   = fault.New(fault.Forbidden, "account_disabled", "This account is disabled. Ask the server's admin.")
)

// Credentials are what a user logs in with.
type Credentials struct {
	Email    string `json:"email"`
	Password string `json:"password"`

	TOTP string `json:"totp,omitempty" maxLength:"100" doc:"After totp_required: the authenticator app's code, or a recovery code"`
}

// LogIn starts a session. An unknown address gets the same answer as a wrong password, in the same time.
func (a *Accounts) LogIn(ctx context.Context, c Credentials, device Device) (Tokens, error) {
	email := foldEmail(c.Email)
	var userID, hash string
	err := a.db.Primary(ctx).Row("SELECT id, password_hash FROM users WHERE email = ?", email).Scan(&userID, &hash)
	if err != nil && !db.IsNoRows(err) {
		return Tokens{}, err
	}
	if err := a.guess(ctx, email, hash, c.Password, device, errWrongLogin); err != nil {
		return Tokens{}, err
	}
	return a.enter(ctx, entry{userID: userID, totp: c.TOTP, provedAt: db.Now(), holds: samePassword(userID, hash)}, device)
}

// samePassword returns a check that the password is unchanged, so that a login that began before a change fails after it.
func samePassword(userID, hash string) func(*db.Tx) error {
	return func(tx *db.Tx) error {
		return need(tx.Conn, errWrongLogin, "SELECT 1 FROM users WHERE id = ? AND password_hash = ?", userID, hash)
	}
}

// entry is a login whose first factor was right.
type entry struct {
	userID, totp string
	provedAt     int64
	holds        func(*db.Tx) error // checks that the first factor is still good
	then         func(*db.Tx) error // optional: runs once the user is let in
}

// enter is the only way into an existing account, so nothing gets past disabling or the second factor.
func (a *Accounts) enter(ctx context.Context, e entry, device Device) (tokens Tokens, err error) {
	var refusal error
	err = a.db.TxFor(ctx, e.userID, func(tx *db.Tx) error {
		if err := e.holds(tx); err != nil {
			return err
		}
		if err := need(tx.Conn, errDisabled, "SELECT 1 FROM users WHERE id = ? AND disabled_at IS NULL", e.userID); err != nil {
			return err
		}
		twoStep, err := hasSecondFactor(tx, e.userID)
		if err != nil {
			return err
		}
		if twoStep {
			refusal, err = spendCode(tx, e.userID, e.totp, fault.Unauthorized)
			if err != nil || refusal != nil {
				return err
			}
			e.provedAt = db.Now() // by the code, whatever the provider said
		}
		tokens, err = a.startSession(tx, e.userID, e.provedAt, device)
		if err != nil || e.then == nil {
			return err
		}
		return e.then(tx)
	})
	return tokens, cmp.Or(err, refusal)
}

// guess checks a password within the limits on guessing at an account.
func (a *Accounts) guess(ctx context.Context, account, hash, given string, device Device, wrong error) error {
	// The count is kept under the password's hash, so a new password starts with no guesses against it, on every instance.
	forgive, err := a.countGuess(hash+" "+account, device)
	if err != nil {
		return err
	}
	right, err := password.Matches(ctx, hash, given)
	if err != nil {
		return err
	}
	if !right {
		return wrong
	}
	forgive()
	return nil
}

// countGuess counts an attempt on an account before it is checked. If the attempt was right, the caller calls forgive.
func (a *Accounts) countGuess(account string, device Device) (forgive func(), err error) {
	network, account := throttle.Network(device.Address), id.Digest(account)
	if err := a.byNetwork.Take(network); err != nil {
		return nil, err
	}
	if err := a.byBoth.Take(network + account); err != nil {
		return nil, err
	}
	return func() {
		a.byNetwork.Forgive(network)
		a.byBoth.Forgive(network + account)
		a.byEmail.Forgive(account)
	}, a.byEmail.Take(account)
}
