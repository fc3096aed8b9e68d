package account

import (
	"cmp"
	"context"
	"crypto/subtle"
	"encoding/base32"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/password"
	"albumen/internal/kit/throttle"
	"albumen/internal/store/db"
)

// Admission is what a new user gives, with a password or through the provider.
type Admission struct {
	TimeZone   string `json:"timeZone,omitempty" doc:"An IANA name; by default UTC"`
	SetupCode  string `json:"setupCode,omitempty" doc:"From the server's log, for the first account of a server that others can reach"`
	Invitation string `json:"invitation,omitempty" doc:"The token of an admin's invitation"`
}

// Registration is a new account with a password.
type Registration struct {
	Email    string `json:"email"`
	Password string `json:"password" doc:"8 to 1,024 characters"`
	Name     string `json:"name,omitempty" doc:"By default, the start of the email address"`
	Admission
}

// SignUp creates an account and signs it in. The first account is the admin.
func (a *Accounts) SignUp(ctx context.Context, r Registration, device Device) (tokens Tokens, err error) {
	user, err := newUser(r.Email, r.Name, r.TimeZone)
	if err := cmp.Or(err, checkPassword(r.Password)); err != nil {
		return tokens, err
	}
	if err := a.byNetwork.Take(throttle.Network(device.Address)); err != nil {
		return tokens, err
	}
	hash, err := password.Hash(ctx, r.Password)
	if err != nil {
		return tokens, err
	}
	err = a.db.Tx(ctx, func(tx *db.Tx) error {
		user.Admin, err = a.admit(tx, r.Admission, device)
		if err != nil {
			return err
		}
		if err := a.create(tx, user, hash); err != nil {
			return err
		}
		tokens, err = a.startSession(tx, user.ID, db.Now(), device)
		return err
	})
	return tokens, err
}

func newUser(email, name, timeZone string) (User, error) {
	user := User{ID: id.New(), Email: foldEmail(email), TimeZone: cmp.Or(timeZone, "UTC")}
	mailbox, _, _ := strings.Cut(user.Email, "@")
	user.Name = cmp.Or(strings.TrimSpace(name), mailbox)
	return user, cmp.Or(checkEmail(user.Email), CheckName(user.Name), checkTimeZone(user.TimeZone))
}

// admit decides whether someone may join, and whether as the first admin.
func (a *Accounts) admit(tx *db.Tx, r Admission, device Device) (first bool, err error) {
	if err := tx.Latch(adminsLatch); err != nil {
		return false, err
	}
	claimed, err := hasAdmin(tx.Conn)
	switch {
	case err != nil:
		return false, err
	case claimed && r.Invitation != "":
		err := spendInvitation(tx, r.Invitation)
		if a.OpenSignUp && fault.From(err) != nil {
			return false, nil // sign-up is open, so a bad invitation doesn't matter
		}
		return false, err
	case claimed && !a.OpenSignUp:
		return false, fault.New(fault.Forbidden, "invitation_required",
			"This server takes new accounts by invitation. Ask its admin for one.")
	case !claimed && a.NeedsSetupCode(device) && !a.isSetupCode(r.SetupCode):
		return false, fault.New(fault.Forbidden, "setup_code_required",
			"The first account needs the setup code that the server wrote to its log.")
	}
	return !claimed, nil
}

func (a *Accounts) create(tx *db.Tx, user User, passwordHash string) error {
	err := tx.Exec("INSERT INTO users (id, email, name, password_hash, admin, time_zone, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
		user.ID, user.Email, user.Name, passwordHash, user.Admin, user.TimeZone, db.Now())
	if db.IsDuplicate(err) {
		return fault.New(fault.Conflict, "email_taken", "This address has an account already. Log in instead.")
	}
	if err != nil {
		return err
	}
	if err := tx.Exec("INSERT INTO revisions (user_id, revision) VALUES (?, 1)", user.ID); err != nil {
		return err
	}
	return a.outbox.Add(tx, SignedUp, user.ID, struct{}{})
}

// HasAdmin reports whether someone has claimed the server.
func (a *Accounts) HasAdmin(ctx context.Context) (bool, error) { return hasAdmin(a.db.Primary(ctx)) }

func hasAdmin(conn db.Conn) (bool, error) { return conn.Exists("SELECT 1 FROM users WHERE admin = 1") }

// NeedsSetupCode reports whether a stranger could make the first account from this device, and so must show the setup code.
func (a *Accounts) NeedsSetupCode(device Device) bool { return a.Exposed || device.Remote }

func (a *Accounts) isSetupCode(typed string) bool {
	typed = strings.ToUpper(strings.TrimSpace(typed))
	return subtle.ConstantTimeCompare([]byte(typed), []byte(a.SetupCode())) == 1
}

// SetupCode proves access to the server's log. Every instance derives the same one.
func (a *Accounts) SetupCode() string {
	code := base32.StdEncoding.EncodeToString(a.setupKeys[0])
	return code[:4] + "-" + code[4:8] + "-" + code[8:12]
}
