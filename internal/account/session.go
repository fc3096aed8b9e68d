package account

import (
	"context"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/text"
	"albumen/internal/store/clock"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

const (
	accessLifetime = 15 * time.Minute
	// SessionLifetime counts from the last refresh.
	SessionLifetime = 90 * 24 * time.Hour
	// Two tabs, or a retry after a lost answer, may present the same refresh token within this time. Later it counts as stolen.
	reuseGrace = 15 * time.Second
)

// ErrSignedOut answers any token that doesn't work, whatever the reason.
var ErrSignedOut = fault.New(fault.Unauthorized, "unauthorized",
	"The token is missing, has expired or was revoked. Refresh it, or log in again.")

// Tokens are the keys to a session.
type Tokens struct {
	UserID       string `json:"userId" doc:"Whose session it is"`
	AccessToken  string `json:"accessToken"`
	ExpiresIn    int    `json:"expiresIn" doc:"Seconds for which the access token works"`
	RefreshToken string `json:"refreshToken,omitempty" doc:"Works once. Absent when it went into the cookie"`
}

// Principal is who made a request.
type Principal struct {
	db.Seen
	SessionID   string // empty for an API token
	TokenID     string // empty for a session
	Scope       Scope  // empty for a session
	Admin       bool
	ConfirmedAt int64 // when the session last proved who is using it
}

// Authenticate reads the row behind an access token or an API token, so that revoking either works at once.
func (a *Accounts) Authenticate(ctx context.Context, accessToken string) (Principal, error) {
	if strings.HasPrefix(accessToken, apiTokenPrefix) {
		return a.authenticateAPIToken(ctx, accessToken)
	}
	var keys jwt.VerificationKeySet
	for _, key := range a.tokenKeys {
		keys.Keys = append(keys.Keys, key)
	}
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(accessToken, &claims, func(*jwt.Token) (any, error) { return keys, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithExpirationRequired())
	if err != nil {
		return Principal{}, ErrSignedOut
	}
	who, found, err := a.sessions.Get(ctx, claims.ID)
	if err == nil && !found {
		err = ErrSignedOut
	}
	return who, err
}

func (a *Accounts) readSessions(ctx context.Context, sessionIDs []string) (map[string]Principal, error) {
	found := make(map[string]Principal, len(sessionIDs))
	return found, a.db.Primary(ctx).Each(func(row db.Scanner) error {
		var who Principal
		err := row.Scan(&who.SessionID, &who.UserID, &who.Admin, &who.Revision, &who.ConfirmedAt)
		found[who.SessionID] = who
		return err
	}, `SELECT s.id, u.id, u.admin, r.revision, s.confirmed_at FROM sessions s
		JOIN users u ON u.id = s.user_id JOIN revisions r ON r.user_id = s.user_id WHERE s.id IN (?)`, sessionIDs)
}

// Refresh trades a refresh token for new tokens. Presenting a spent one ends its session.
func (a *Accounts) Refresh(ctx context.Context, refreshToken string, device Device) (tokens Tokens, err error) {
	digest := id.Digest(refreshToken)
	err = a.db.Tx(ctx, func(tx *db.Tx) error {
		tokens = Tokens{}
		var sessionID, userID string
		var usedAt *int64
		err := tx.Row(`SELECT s.id, s.user_id, t.used_at FROM refresh_tokens t JOIN sessions s ON s.id = t.session_id
			WHERE t.digest = ? AND t.created_at > ?`+tx.ForUpdate(), digest, db.After(-SessionLifetime)).Scan(&sessionID, &userID, &usedAt)
		if db.IsNoRows(err) {
			return ErrSignedOut
		}
		if err != nil {
			return err
		}
		if usedAt != nil {
			movedOn, err := tx.Exists("SELECT 1 FROM refresh_tokens WHERE session_id = ? AND parent = ? AND used_at IS NOT NULL",
				sessionID, digest)
			if err != nil {
				return err
			}
			if movedOn || *usedAt < db.After(-reuseGrace) {
				tx.Announce(hint.User(userID))
				return tx.Exec("DELETE FROM sessions WHERE id = ?", sessionID)
			}
		}
		if err := tx.Exec("UPDATE refresh_tokens SET used_at = ? WHERE digest = ? AND used_at IS NULL", db.Now(), digest); err != nil {
			return err
		}
		err = tx.Exec("UPDATE sessions SET refreshed_at = ?, address = ? WHERE id = ?", db.Now(), device.Address.String(), sessionID)
		if err != nil {
			return err
		}
		tokens, err = a.issue(tx, userID, sessionID, digest)
		return err
	})
	if err == nil && tokens.AccessToken == "" {
		err = ErrSignedOut
	}
	return tokens, err
}

// Session is a device on which a user is logged in.
type Session struct {
	ID        string    `json:"id"`
	UserAgent string    `json:"userAgent"`
	Address   string    `json:"address" doc:"From which it was last refreshed"`
	CreatedAt time.Time `json:"createdAt"`
	UsedAt    time.Time `json:"usedAt" doc:"Its last refresh"`
	Current   bool      `json:"current"`
}

// Sessions lists the caller's 500 most recently used sessions, this one first.
func (a *Accounts) Sessions(ctx context.Context, who Principal) ([]Session, error) {
	return db.All(a.db.Primary(ctx), func(s *Session) []any {
		return []any{&s.ID, &s.UserAgent, &s.Address, db.AsTime(&s.CreatedAt), db.AsTime(&s.UsedAt), &s.Current}
	}, `SELECT id, user_agent, address, created_at, refreshed_at, id = ? AS own FROM sessions
		WHERE user_id = ? AND refreshed_at > ? ORDER BY own DESC, refreshed_at DESC LIMIT 500`,
		who.SessionID, who.UserID, db.After(-SessionLifetime))
}

// EndSession ends one of a user's sessions.
func (a *Accounts) EndSession(ctx context.Context, userID, sessionID string) error {
	defer a.db.Announce(hint.User(userID)) // which ends the session's streams
	return matchedOr(fault.Missing("session"))(a.db.Exec(ctx, "DELETE FROM sessions WHERE id = ? AND user_id = ?", sessionID, userID))
}

// EndOtherSessions logs the caller out everywhere else.
func (a *Accounts) EndOtherSessions(ctx context.Context, who Principal) error {
	return a.db.TxFor(ctx, who.UserID, func(tx *db.Tx) error { return endOtherSessions(tx, who) })
}

func endOtherSessions(tx *db.Tx, who Principal) error {
	return tx.Exec("DELETE FROM sessions WHERE user_id = ? AND id <> ?", who.UserID, who.SessionID)
}

// LogOut ends a session.
func (a *Accounts) LogOut(ctx context.Context, who Principal) error {
	_, err := a.db.Exec(ctx, "DELETE FROM sessions WHERE id = ?", who.SessionID)
	a.db.Announce(hint.User(who.UserID))
	return err
}

// ForgetExpired removes the sessions, tokens and links that no longer work.
func (a *Accounts) ForgetExpired(ctx context.Context, now clock.Reading) error {
	lastUse := now.Passed() - SessionLifetime.Milliseconds()
	if _, err := a.db.Exec(ctx, "DELETE FROM sessions WHERE refreshed_at <= ?", lastUse); err != nil {
		return err
	}
	for _, table := range []string{"invitations", "password_resets", "provider_logins"} {
		if _, err := a.db.Exec(ctx, "DELETE FROM "+table+" WHERE expires_at <= ?", now.Passed()); err != nil {
			return err
		}
	}
	_, err := a.db.Exec(ctx, "DELETE FROM refresh_tokens WHERE created_at <= ?", lastUse)
	return err
}

func (a *Accounts) startSession(tx *db.Tx, userID string, confirmedAt int64, device Device) (Tokens, error) {
	sessionID := id.New()
	err := tx.Exec(`INSERT INTO sessions (id, user_id, user_agent, address, created_at, refreshed_at, confirmed_at)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		sessionID, userID, text.Clip(device.UserAgent, 300), device.Address.String(), db.Now(), db.Now(), confirmedAt)
	if err != nil {
		return Tokens{}, err
	}
	return a.issue(tx, userID, sessionID, "")
}

func (a *Accounts) issue(tx *db.Tx, userID, sessionID, parent string) (Tokens, error) {
	access, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.RegisteredClaims{
		Subject: userID, ID: sessionID, ExpiresAt: jwt.NewNumericDate(time.Now().Add(accessLifetime)),
	}).SignedString(a.tokenKeys[0])
	if err != nil {
		return Tokens{}, err
	}
	tokens := Tokens{UserID: userID, AccessToken: access, ExpiresIn: int(accessLifetime.Seconds()), RefreshToken: id.Secret()}
	return tokens, tx.Exec("INSERT INTO refresh_tokens (digest, session_id, parent, created_at) VALUES (?, ?, ?, ?)",
		id.Digest(tokens.RefreshToken), sessionID, parent, db.Now())
}
