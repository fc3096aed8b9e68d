// Package account keeps users and the ways in which they prove who they are.
package account

import (
	"context"
	"net/mail"
	"net/netip"
	"strings"
	"time"
	_ "time/tzdata" // small systems ship no zones
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/coalesce"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/keyring"
	"albumen/internal/kit/throttle"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// The events of an account. They have no payload: the event names the user.
var (
	SignedUp        = outbox.Topic{Name: "account.signed_up", Lane: outbox.Accounts}
	TimeZoneChanged = outbox.Topic{Name: "account.time_zone_changed", Lane: outbox.Accounts}
)

// Options are the operator's choices.
type Options struct {
	OpenSignUp bool
	Exposed    bool // the server listens beyond loopback
	RateLimit  bool
	Provider   *Provider // nil without one
}

// Accounts is the users of an installation.
type Accounts struct {
	Options
	// OnDelete runs in the transaction that deletes an account. It removes what other people must stop seeing at once.
	OnDelete func(tx *db.Tx, userID string) error

	db        *db.DB
	outbox    *outbox.Outbox
	tokenKeys keyring.Ring
	setupKeys keyring.Ring
	sessions  *coalesce.Lookup[string, Principal] // read at every request

	byNetwork, byEmail, byBoth, emailChanges *throttle.Limit
}

// New returns the accounts in a database.
func New(database *db.DB, events *outbox.Outbox, keys keyring.Ring, options Options) *Accounts {
	a := &Accounts{
		Options: options, db: database, outbox: events,
		tokenKeys: keys.For("access tokens"), setupKeys: keys.For("setup code"),
		byNetwork: throttle.New(options.RateLimit, 30, 2*time.Second),
		// This limit is looser than byBoth, so that one stranger can't lock the owner out.
		byEmail: throttle.New(options.RateLimit, 50, 15*time.Second),
		byBoth:  throttle.New(options.RateLimit, 10, time.Minute),

		emailChanges: throttle.New(options.RateLimit, 10, 10*time.Minute),
	}
	a.sessions = coalesce.New(a.readSessions)
	return a
}

// Device is where a request comes from.
type Device struct {
	Address   netip.Addr
	UserAgent string
	Remote    bool // the request came from another machine, or used a public host name
}

// User is an account.
type User struct {
	ID       string `json:"id"`
	Email    string `json:"email"`
	Name     string `json:"name"`
	Admin    bool   `json:"admin"`
	TimeZone string `json:"timeZone" doc:"An IANA name, in which files that know only UTC are shown"`

	HidePresence bool `json:"hidePresence"`
	HasPassword  bool `json:"hasPassword" doc:"False for an account that logs in only through the provider"`
}

// User reads an account.
func (a *Accounts) User(ctx context.Context, userID string) (user User, err error) {
	err = a.db.Primary(ctx).Row(`SELECT id, email, name, admin, time_zone, hide_presence, password_hash <> ''
		FROM users WHERE id = ? AND deleted_at IS NULL`, userID).
		Scan(&user.ID, &user.Email, &user.Name, &user.Admin, &user.TimeZone, &user.HidePresence, &user.HasPassword)
	if db.IsNoRows(err) {
		err = db.ErrUserGone
	}
	return user, err
}

// Zone returns a user's time zone.
func Zone(conn db.Conn, userID string) (*time.Location, error) {
	name, err := db.Value[string](conn, "SELECT time_zone FROM users WHERE id = ?", userID)
	if err != nil {
		return nil, err
	}
	return time.LoadLocation(name)
}

func foldEmail(email string) string {
	return norm.NFC.String(strings.ToLower(strings.TrimSpace(email)))
}

func checkEmail(email string) error {
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email || len(email) > 254 {
		return fault.New(fault.Invalid, "invalid_email", "That isn't an email address. It should look like name@example.com.")
	}
	return nil
}

// CheckName fails unless a name suits a person, a token or a device.
func CheckName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > 200 {
		return fault.New(fault.Invalid, "invalid_name", "A name needs 1 to 200 characters.")
	}
	return nil
}

func checkPassword(password string) error {
	if length := utf8.RuneCountInString(password); length < 8 || length > 1024 {
		return fault.New(fault.Invalid, "invalid_password", "A password needs 8 to 1,024 characters.")
	}
	return nil
}

func checkTimeZone(name string) error {
	if _, err := time.LoadLocation(name); err != nil || name == "" || name == "Local" || len(name) > 64 {
		return fault.New(fault.Invalid, "invalid_time_zone", "That time zone is unknown. Use a name such as Asia/Seoul.")
	}
	return nil
}

// need returns the refusal unless the query finds a row.
func need(conn db.Conn, refusal error, query string, args ...any) error {
	found, err := conn.Exists(query, args...)
	if err == nil && !found {
		return refusal
	}
	return err
}

// matchedOr returns the refusal if a statement matched no row.
func matchedOr(refusal error) func(matched int64, err error) error {
	return func(matched int64, err error) error {
		if err == nil && matched == 0 {
			return refusal
		}
		return err
	}
}
