package client

import (
	"context"
	"net/http"
)

// Session is the pair of tokens that logging in gives. An API token has no refresh token.
type Session struct {
	AccessToken  string `json:"accessToken"`
	RefreshToken string `json:"refreshToken,omitempty"`
}

// Credentials prove who a user is. TOTP is the current code of an authenticator app, if the account has one.
type Credentials struct {
	Email    string `json:"email"`
	Password string `json:"password"`
	TOTP     string `json:"totp,omitempty"`
}

// Me is the user's own account.
type Me struct {
	ID       string  `json:"id"`
	Email    string  `json:"email"`
	Name     string  `json:"name"`
	Admin    bool    `json:"admin"`
	TimeZone string  `json:"timeZone"`
	Storage  Storage `json:"storage"`
	Revision int64   `json:"revision"`
}

// Storage is an account's quota.
type Storage struct {
	LimitBytes    int64 `json:"limitBytes"`
	UsedBytes     int64 `json:"usedBytes"`
	ReservedBytes int64 `json:"reservedBytes"`
}

// Session returns the tokens in use.
func (c *Client) Session() Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session
}

// SetSession uses these tokens from now on.
func (c *Client) SetSession(session Session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session = session
}

// Token is the access token or API token in use.
func (c *Client) Token() string { return c.Session().AccessToken }

// SetToken uses an access token or an API token, which is never renewed.
func (c *Client) SetToken(token string) { c.SetSession(Session{AccessToken: token}) }

// SignUp creates an account and logs in to it.
func (c *Client) SignUp(ctx context.Context, email, password, name string) error {
	return c.startSession(ctx, "/auth/signup", map[string]string{"email": email, "password": password, "name": name})
}

// LogIn starts a session, which renews itself.
func (c *Client) LogIn(ctx context.Context, email, password string) error {
	return c.LogInWith(ctx, Credentials{Email: email, Password: password})
}

// LogInWith is LogIn with a second factor.
func (c *Client) LogInWith(ctx context.Context, credentials Credentials) error {
	return c.startSession(ctx, "/auth/login", credentials)
}

func (c *Client) startSession(ctx context.Context, path string, in any) error {
	var session Session
	if err := c.call(ctx, "", http.MethodPost, path, in, &session); err != nil {
		return err
	}
	c.SetSession(session)
	return nil
}

// Refresh trades a session for a new one, which it returns without starting to use it.
func (c *Client) Refresh(ctx context.Context, old Session) (Session, error) {
	var session Session
	err := c.call(ctx, "", http.MethodPost, "/auth/refresh", map[string]string{"refreshToken": old.RefreshToken}, &session)
	return session, err
}

func (c *Client) renew(ctx context.Context, expired Session) error {
	c.renewing.Lock()
	defer c.renewing.Unlock()
	if c.Session() != expired {
		return nil // another request got here first
	}
	session, err := c.Renew(ctx, expired)
	if err == nil {
		c.SetSession(session)
	}
	return err
}

// LogOut ends the session on the server.
func (c *Client) LogOut(ctx context.Context) error {
	return c.Do(ctx, http.MethodPost, "/auth/logout", nil, nil)
}

// Me returns the user's account.
func (c *Client) Me(ctx context.Context) (Me, error) {
	return answer[Me](ctx, c, http.MethodGet, "/me", nil)
}
