package account

import (
	"context"
	"fmt"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// A backup device's secrets are rows among the API tokens, so whatever revokes those revokes them too.
// Their scopes open no operation of the API.
const (
	devicePasswordScope Scope = "device"
	deviceLoginScope    Scope = "device-login" // is traded once for a password

	isAPIToken = "scope IN ('read', 'upload', 'full')"

	// DeviceLoginLifetime is how long an app has to fetch the password that it was granted.
	DeviceLoginLifetime = 20 * time.Minute
)

var errGrantedAlready = fault.New(fault.Conflict, "already_granted", "This app has been let in already. Go back to it.")

// IssueDevicePassword makes a password of 128 random bits, which is why a quick digest is enough to keep it.
func IssueDevicePassword(tx *db.Tx, userID string) (tokenID, password string, err error) {
	password = strings.ToLower(id.Secret())
	tokenID, err = insertDeviceSecret(tx, userID, devicePasswordScope, id.Digest(password), nil)
	return tokenID, password, err
}

// GrantDeviceLogin lets the app that knows the secret behind a digest fetch a password.
func GrantDeviceLogin(tx *db.Tx, userID, digest string) (tokenID string, err error) {
	tokenID, err = insertDeviceSecret(tx, userID, deviceLoginScope, digest, new(db.After(DeviceLoginLifetime)))
	if db.IsDuplicate(err) {
		return "", errGrantedAlready
	}
	return tokenID, err
}

func insertDeviceSecret(tx *db.Tx, userID string, scope Scope, digest string, expiresAt *int64) (tokenID string, err error) {
	tokenID = id.New()
	err = tx.Exec("INSERT INTO api_tokens (id, user_id, digest, name, scope, created_at, expires_at) VALUES (?, ?, ?, '', ?, ?, ?)",
		tokenID, userID, digest, scope, db.Now(), expiresAt)
	if err != nil {
		return "", fmt.Errorf("keep a device's secret: %w", err)
	}
	return tokenID, nil
}

// EndDeviceSecret revokes a device's password or login, and reports whether it was still there.
func EndDeviceSecret(tx *db.Tx, tokenID string) (bool, error) {
	ended, err := endTokens(tx, "id = ?", tokenID)
	return ended > 0, err
}

// ByDevicePassword finds whose password this is, or fails with ErrSignedOut.
func (a *Accounts) ByDevicePassword(ctx context.Context, password string) (Principal, error) {
	// Phones' keyboards add a space at the end, and a capital at the start.
	return a.byDeviceSecret(ctx, strings.ToLower(strings.TrimSpace(password)), devicePasswordScope)
}

// ByDeviceLogin finds who has granted a login, or fails with ErrSignedOut.
func (a *Accounts) ByDeviceLogin(ctx context.Context, secret string) (Principal, error) {
	return a.byDeviceSecret(ctx, secret, deviceLoginScope)
}

func (a *Accounts) byDeviceSecret(ctx context.Context, secret string, scope Scope) (Principal, error) {
	who, _, err := a.findToken(ctx, secret, "scope = '"+string(scope)+"'")
	return who, err
}

// LiveDeviceSecrets returns the IDs of the user's device passwords, and of the logins that can still be traded for one.
func LiveDeviceSecrets(conn db.Conn, userID string) ([]string, error) {
	return db.Column[string](conn,
		"SELECT id FROM api_tokens WHERE user_id = ? AND NOT "+isAPIToken+" AND (expires_at IS NULL OR expires_at > ?)", userID, db.Now())
}
