package account

import (
	"context"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// Scope is what an API token is for.
type Scope string

// The scopes.
const (
	ReadScope   Scope = "read"
	UploadScope Scope = "upload"
	FullScope   Scope = "full"
)

const (
	apiTokenPrefix = "albumen_" // lets a secret scanner, and a person, know what it is
	maxAPITokens   = 100
	noteUseEvery   = 10 * time.Minute
	day            = 24 * time.Hour
)

// TokenRequest describes a new API token.
type TokenRequest struct {
	Name          string `json:"name"`
	Scope         Scope  `json:"scope" enum:"read,upload,full"`
	ExpiresInDays int    `json:"expiresInDays,omitempty" minimum:"1" maximum:"3650" doc:"By default it never expires"`
}

// APIToken lets a program act for a user.
type APIToken struct {
	ID        string     `json:"id"`
	Name      string     `json:"name"`
	Scope     Scope      `json:"scope" enum:"read,upload,full"`
	CreatedAt time.Time  `json:"createdAt"`
	ExpiresAt *time.Time `json:"expiresAt,omitempty"`
	UsedAt    *time.Time `json:"usedAt,omitempty" doc:"To within ten minutes"`
}

// IssuedToken is an API token with its secret.
type IssuedToken struct {
	APIToken
	Token string `json:"token" doc:"Shown only this once"`
}

// CreateToken issues an API token, of which only a digest is kept.
func (a *Accounts) CreateToken(ctx context.Context, who Principal, r TokenRequest) (IssuedToken, error) {
	issued := IssuedToken{
		APIToken: APIToken{ID: id.New(), Name: strings.TrimSpace(r.Name), Scope: r.Scope, CreatedAt: db.Time(db.Now())},
		Token:    apiTokenPrefix + id.Secret(),
	}
	if err := CheckName(issued.Name); err != nil {
		return issued, err
	}
	var expiresAt *int64
	if r.ExpiresInDays > 0 {
		expiresAt = new(db.After(time.Duration(r.ExpiresInDays) * day))
		issued.ExpiresAt = new(db.Time(*expiresAt))
	}
	return issued, a.Gravely(ctx, who, func(tx *db.Tx) error {
		count, err := db.Value[int](tx.Conn, "SELECT COUNT(*) FROM api_tokens WHERE user_id = ? AND "+isAPIToken, who.UserID)
		if err != nil {
			return err
		}
		if count >= maxAPITokens {
			return fault.New(fault.Conflict, "too_many_tokens", "An account can have %d API tokens. Revoke one first.", maxAPITokens)
		}
		return tx.Exec("INSERT INTO api_tokens (id, user_id, digest, name, scope, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
			issued.ID, who.UserID, id.Digest(issued.Token), issued.Name, issued.Scope, issued.CreatedAt.UnixMilli(), expiresAt)
	})
}

// APITokens lists a user's tokens, newest first. Expired ones stay, to explain why a program stopped working.
func (a *Accounts) APITokens(ctx context.Context, userID string) ([]APIToken, error) {
	return db.All(a.db.Primary(ctx), func(t *APIToken) []any {
		return []any{&t.ID, &t.Name, &t.Scope, db.AsTime(&t.CreatedAt), db.AsOptionalTime(&t.ExpiresAt), db.AsOptionalTime(&t.UsedAt)}
	}, "SELECT id, name, scope, created_at, expires_at, used_at FROM api_tokens WHERE user_id = ? AND "+isAPIToken+
		" ORDER BY created_at DESC, id", userID)
}

// RevokeToken ends one of a user's API tokens.
func (a *Accounts) RevokeToken(ctx context.Context, userID, tokenID string) error {
	return a.db.Tx(ctx, func(tx *db.Tx) error {
		tx.Announce(hint.User(userID))
		return matchedOr(fault.Missing("token"))(endTokens(tx, "id = ? AND user_id = ?", tokenID, userID))
	})
}

func (a *Accounts) authenticateAPIToken(ctx context.Context, token string) (Principal, error) {
	who, usedAt, err := a.findToken(ctx, token, isAPIToken)
	if err == nil && usedAt < db.After(-noteUseEvery) {
		// A full disk mustn't stop an export, so a failure to note the use is ignored.
		_, _ = a.db.Exec(ctx, "UPDATE api_tokens SET used_at = ? WHERE id = ?", db.Now(), who.TokenID)
	}
	return who, err
}

// findToken fails with ErrSignedOut unless a token of that kind is good, and its account is too.
func (a *Accounts) findToken(ctx context.Context, token, kind string) (who Principal, usedAt int64, err error) {
	err = a.db.Primary(ctx).Row(`SELECT t.id, t.scope, COALESCE(t.used_at, 0), u.id, u.admin, r.revision FROM api_tokens t
		JOIN users u ON u.id = t.user_id JOIN revisions r ON r.user_id = t.user_id
		WHERE t.digest = ? AND u.disabled_at IS NULL AND (t.expires_at IS NULL OR t.expires_at > ?) AND `+kind, id.Digest(token), db.Now()).
		Scan(&who.TokenID, &who.Scope, &usedAt, &who.UserID, &who.Admin, &who.Revision)
	if db.IsNoRows(err) {
		return Principal{}, 0, ErrSignedOut
	}
	return who, usedAt, err
}
