package account

import (
	"context"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/kit/throttle"
	"albumen/internal/store/db"
)

var (
	errPasswordRequired = fault.New(fault.Unauthorized, "password_required",
		"An account has this address already. Send its password to connect the two.")
	errAddressTaken = fault.New(fault.Conflict, "connect_in_settings",
		"An account has this address already. Log in to it another way, and connect the provider in its settings.")
	errNotAskedAgain = fault.New(fault.Forbidden, "confirmation_required",
		"The provider didn't show that it asked who you are just now. "+
			"Confirm with your password; if you have none, ask an admin for a reset link.")
)

// ProviderLogin ends a visit to the provider. It is sent again, with more, after password_required or totp_required.
type ProviderLogin struct {
	Return
	Admission
	Password string `json:"password,omitempty" doc:"After the answer password_required"`
	TOTP     string `json:"totp,omitempty" maxLength:"100" doc:"After the answer totp_required"`
}

// ProviderTokens start a session after a visit to the provider.
type ProviderTokens struct {
	Tokens
	OfferPassword bool `json:"offerPassword,omitempty" doc:"The account is new and its provider may never confirm, so set a password now"`
}

// pendingLogin is kept between requests, because the provider's code works only once.
type pendingLogin struct {
	digest, userID, identity string
	provedAt                 int64
	offerPassword            bool
}

// LogInByProvider starts a session for the person whom the provider names. If they have no account and may join, it makes one.
func (a *Accounts) LogInByProvider(ctx context.Context, visit Visit, login ProviderLogin, device Device) (ProviderTokens, error) {
	if err := a.byNetwork.Take(throttle.Network(device.Address)); err != nil {
		return ProviderTokens{}, err
	}
	pending := pendingLogin{digest: visit.derive("pending " + login.State)}
	err := a.db.Primary(ctx).Row("SELECT user_id, identity, proved_at FROM provider_logins WHERE digest = ? AND expires_at > ?",
		pending.digest, db.Now()).
		Scan(&pending.userID, &pending.identity, &pending.provedAt)
	if db.IsNoRows(err) {
		err = a.vouch(ctx, visit, login, device, &pending)
	}
	if err != nil {
		return ProviderTokens{}, err
	}
	a.byNetwork.Forgive(throttle.Network(device.Address))
	tokens, err := a.finishLogin(ctx, pending, login, device)
	return ProviderTokens{Tokens: tokens, OfferPassword: pending.offerPassword}, err
}

func (a *Accounts) vouch(ctx context.Context, visit Visit, login ProviderLogin, device Device, pending *pendingLogin) error {
	who, err := a.Provider.identify(ctx, visit, login.Return)
	if err != nil {
		return err
	}
	return a.db.Tx(ctx, func(tx *db.Tx) error {
		userID, err := accountOf(tx, who)
		isNew := db.IsNoRows(err)
		if isNew {
			userID, err = a.join(tx, who, login.Admission, device)
		}
		if err != nil {
			return err
		}
		pending.userID, pending.identity, pending.provedAt = userID, who.digest, who.provedAt
		pending.offerPassword = isNew && who.provedAt == 0
		if pending.offerPassword {
			pending.provedAt = db.Now() // whoever makes an account is its owner
		}
		return tx.Exec(`INSERT INTO provider_logins (digest, user_id, identity, proved_at, expires_at)
			VALUES (?, ?, ?, ?, ?)`+tx.KeepExisting("digest"),
			pending.digest, pending.userID, pending.identity, pending.provedAt, db.After(VisitLifetime))
	})
}

// accountOf finds the account that is connected to an identity. Failing that, it finds the account with the same address,
// which can be connected once its password is given.
func accountOf(tx *db.Tx, who identity) (userID string, err error) {
	userID, err = db.Value[string](tx.Conn, "SELECT user_id FROM identities WHERE digest = ?", who.digest)
	if !db.IsNoRows(err) {
		return userID, err
	}
	var hasPassword bool
	err = tx.Row("SELECT id, password_hash <> '' FROM users WHERE email = ?", foldEmail(who.Email)).Scan(&userID, &hasPassword)
	if err == nil && (!who.emailVerified() || !hasPassword) {
		return "", errAddressTaken
	}
	return userID, err
}

func (a *Accounts) join(tx *db.Tx, who identity, admission Admission, device Device) (userID string, err error) {
	if who.Email == "" {
		return "", fault.New(fault.Forbidden, "provider_gave_no_email", "The provider gave no email address, which a new account needs.")
	}
	user, err := newUser(who.Email, text.ClipRunes(who.Name, 200), admission.TimeZone)
	if err != nil {
		return "", err
	}
	user.Admin, err = a.admit(tx, admission, device)
	if err != nil {
		return "", err
	}
	if err := a.create(tx, user, ""); err != nil {
		return "", err
	}
	return user.ID, connect(tx, user.ID, who.digest)
}

func (a *Accounts) finishLogin(ctx context.Context, pending pendingLogin, login ProviderLogin, device Device) (Tokens, error) {
	connected := func(conn db.Conn, refusal error) error {
		return need(conn, refusal, "SELECT 1 FROM identities WHERE user_id = ? AND digest = ?", pending.userID, pending.identity)
	}
	e := entry{
		userID: pending.userID, totp: login.TOTP, provedAt: pending.provedAt,
		holds: func(tx *db.Tx) error { return connected(tx.Conn, errStrayVisit) },
		then: func(tx *db.Tx) error {
			if err := matchedOr(errStrayVisit)(tx.Count("DELETE FROM provider_logins WHERE digest = ?", pending.digest)); err != nil {
				return err
			}
			return connect(tx, pending.userID, pending.identity)
		},
	}
	if err := connected(a.db.Primary(ctx), errPasswordRequired); err != nil {
		if fault.From(err) == nil || login.Password == "" {
			return Tokens{}, err
		}
		// Sign-up verifies no address, so a stranger may have made this account in order to share it with the address's owner.
		// Asking for the password rules that out.
		hash, err := a.passwordHash(ctx, pending.userID)
		if err != nil {
			return Tokens{}, err
		}
		if err := a.guess(ctx, pending.userID, hash, login.Password, device, errWrongLogin); err != nil {
			return Tokens{}, err
		}
		e.holds, e.provedAt = samePassword(pending.userID, hash), db.Now()
	}
	return a.enter(ctx, e, device)
}

func connect(tx *db.Tx, userID, digest string) error {
	if err := endIdentity(tx, userID, digest); err != nil {
		return err
	}
	err := tx.Exec("INSERT INTO identities (user_id, digest) VALUES (?, ?)", userID, digest)
	if db.IsDuplicate(err) {
		return fault.New(fault.Conflict, "identity_taken", "That login at the provider belongs to another account here.")
	}
	return err
}

// ConnectProvider lets the person whom the provider names log in to the caller's account.
func (a *Accounts) ConnectProvider(ctx context.Context, who Principal, visit Visit, back Return) error {
	// This is checked before the provider's code is spent, so that the request can be sent again after confirming.
	if err := recently(who.ConfirmedAt); err != nil {
		return err
	}
	vouched, err := a.Provider.identify(ctx, visit, back)
	if err != nil {
		return err
	}
	return a.Gravely(ctx, who, func(tx *db.Tx) error { return connect(tx, who.UserID, vouched.digest) })
}

// DisconnectProvider ends logging in through the provider, which leaves only the password.
func (a *Accounts) DisconnectProvider(ctx context.Context, who Principal) error {
	return a.Gravely(ctx, who, func(tx *db.Tx) error {
		lockedOut := fault.New(fault.Conflict, "password_needed", "The provider is your only way in. Set a password first.")
		if err := need(tx.Conn, lockedOut, "SELECT 1 FROM users WHERE id = ? AND password_hash <> ''", who.UserID); err != nil {
			return err
		}
		return endIdentity(tx, who.UserID, "")
	})
}

// ConfirmByProvider is Confirm for someone who has just logged in at the provider again.
func (a *Accounts) ConfirmByProvider(ctx context.Context, who Principal, visit Visit, back Return) error {
	vouched, err := a.Provider.identify(ctx, visit, back)
	if err != nil {
		return err
	}
	someoneElse := fault.New(fault.Forbidden, "wrong_identity", "That login at the provider isn't the one connected to this account.")
	err = need(a.db.Primary(ctx), someoneElse, "SELECT 1 FROM identities WHERE user_id = ? AND digest = ?", who.UserID, vouched.digest)
	if err != nil {
		return err
	}
	if recently(vouched.provedAt) != nil {
		return errNotAskedAgain
	}
	return a.markConfirmed(ctx, who, vouched.provedAt)
}
