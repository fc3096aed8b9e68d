package client

import (
	"context"
	"net/http"
)

// Session is the pair of tokens that a client holds. An API token has no refresh token.
type Session struct {
	AccessToken  string `json:"accessToken"`
	RefreshToken string `json:"refreshToken,omitempty"`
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
	return c.startSession(ctx, "/auth/signup", SignUpRequest{Email: email, Password: password, Name: name})
}

// LogIn starts a session, which renews itself.
func (c *Client) LogIn(ctx context.Context, email, password string) error {
	return c.LogInWith(ctx, LogInRequest{Email: email, Password: password})
}

// LogInWith is LogIn with a second factor.
func (c *Client) LogInWith(ctx context.Context, credentials LogInRequest) error {
	return c.startSession(ctx, "/auth/login", credentials)
}

func (c *Client) startSession(ctx context.Context, path string, in any) error {
	session, err := c.askForTokens(ctx, path, in)
	if err == nil {
		c.SetSession(session)
	}
	return err
}

// Refresh trades a session for a new one, which it returns without starting to use it.
func (c *Client) Refresh(ctx context.Context, old Session) (Session, error) {
	return c.askForTokens(ctx, "/auth/refresh", RefreshRequest{RefreshToken: old.RefreshToken})
}

func (c *Client) askForTokens(ctx context.Context, path string, in any) (Session, error) {
	var tokens Tokens
	err := c.call(ctx, "", http.MethodPost, path, in, &tokens)
	return Session{AccessToken: tokens.AccessToken, RefreshToken: tokens.RefreshToken}, err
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

// Room is how many more bytes the account can take. What is reserved counts as free: it is most likely an upload that will be resumed.
func (me Me) Room() int64 {
	if me.DiskFreeBytes != nil {
		return *me.DiskFreeBytes
	}
	return me.Storage.LimitBytes - me.Storage.UsedBytes
}
