package apptest

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
)

// Password is every test user's.
const Password = "correct horse battery staple"

// JSON is a request's body, or an answer that needs no type of its own.
type JSON = map[string]any

// User is a client whose helpers fail the test.
type User struct {
	*client.Client
	ID, Email string
	t         testing.TB
}

// SignUp creates an account. A server's first is its admin.
func (s *Server) SignUp() *User {
	s.t.Helper()
	u := s.Visitor()
	u.Email = id.New() + "@example.com"
	require.NoError(s.t, u.SignUp(s.t.Context(), u.Email, Password, "Test"))
	u.ID = u.Account().ID
	return u
}

// Must sends a request that has to succeed, and returns its answer.
func (u *User) Must(method, path string, in any) JSON {
	u.t.Helper()
	var out JSON
	require.NoError(u.t, u.Do(u.t.Context(), method, path, in, &out), "%s %s", method, path)
	return out
}

// Refused sends a request that has to fail with this status and code.
func (u *User) Refused(status int, code, method, path string, in any) *client.Error {
	u.t.Helper()
	err := u.Do(u.t.Context(), method, path, in, nil)
	problem, ok := errors.AsType[*client.Error](err)
	require.True(u.t, ok, "%s %s gave %v", method, path, err)
	require.Equal(u.t, []any{status, code}, []any{problem.Status, problem.Code}, "%s %s: %s", method, path, problem.Detail)
	return problem
}

// Account reads the user's account.
func (u *User) Account() client.Me {
	u.t.Helper()
	me, err := u.Me(u.t.Context())
	require.NoError(u.t, err)
	return me
}

// NewAlbum creates an album and returns its ID.
func (u *User) NewAlbum(title string) string {
	u.t.Helper()
	return u.Must(http.MethodPost, "/albums", JSON{"title": title})["id"].(string)
}

// Add uploads a file, into an album if one is named, and waits until it has been processed.
func (u *User) Add(name string, data []byte, albumID string) client.Medium {
	u.t.Helper()
	mediaID, err := u.Upload(u.t.Context(), name, data, albumID)
	require.NoError(u.t, err)
	return u.Processed(mediaID)
}

// Get reads a medium.
func (u *User) Get(mediaID string) client.Medium {
	u.t.Helper()
	medium, err := u.Medium(u.t.Context(), mediaID)
	require.NoError(u.t, err)
	return medium
}

// Processed waits until a medium has left the state processing.
func (u *User) Processed(mediaID string) client.Medium {
	u.t.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(10 * time.Millisecond) {
		if medium := u.Get(mediaID); medium.State != client.StateProcessing {
			return medium
		}
		require.True(u.t, time.Now().Before(deadline), "%s is still processing", mediaID)
	}
}

// Names pages through a list of media, such as /media?shelf=trash, and returns their names.
func (u *User) Names(path string) []string {
	u.t.Helper()
	names := []string{}
	for medium, err := range client.All[client.Medium](u.t.Context(), u.Client, path) {
		require.NoError(u.t, err)
		names = append(names, medium.Name)
	}
	return names
}

// Reply is a whole HTTP response.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Raw sends a request to a URL, signed or not, with no token. Headers are pairs of name and value.
func (u *User) Raw(method, url string, body []byte, headers ...string) Reply {
	u.t.Helper()
	request, err := http.NewRequestWithContext(u.t.Context(), method, u.Resolve(url), bytes.NewReader(body))
	require.NoError(u.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := u.HTTP.Do(request)
	require.NoError(u.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(u.t, err)
	return Reply{Status: response.StatusCode, Header: response.Header, Body: content}
}
