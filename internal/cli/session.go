package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"albumen/internal/cli/client"
)

// A connection on which no byte moves for this long is given up, even if it is still open.
const longestSilence = 2 * time.Minute

var errLoggedOut = exitError{errors.New("not logged in: run `albumen login URL`, or set ALBUMEN_URL and ALBUMEN_TOKEN"), ExitLogin}

// savedLogin is what `albumen login` keeps.
type savedLogin struct {
	URL    string `json:"url"`
	UserID string `json:"userId"`
	client.Session
}

// configPath is the place of one of the client's own files.
func (c *command) configPath(name string) (string, error) {
	if dir := c.Getenv("ALBUMEN_CONFIG_DIR"); dir != "" {
		return filepath.Join(dir, name), nil
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w: set ALBUMEN_CONFIG_DIR", err)
	}
	return filepath.Join(dir, "albumen", name), nil
}

const loginFile = "login.json"

// readLogin returns a zero login if none is saved.
func (c *command) readLogin() (saved savedLogin, err error) {
	path, err := c.configPath(loginFile)
	if err != nil {
		return saved, err
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	}
	if err == nil && json.Unmarshal(content, &saved) != nil {
		err = exitError{fmt.Errorf("%s is damaged: run `albumen login URL`", path), ExitLogin}
	}
	return saved, err
}

func (c *command) saveLogin(login savedLogin) error {
	path, err := c.configPath(loginFile)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), loginFile) // only the user can read it
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(json.NewEncoder(file).Encode(login), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// serverURL tidies an address as people type or paste it.
func serverURL(typed string) (string, error) {
	address := strings.TrimSpace(typed)
	if !strings.Contains(address, "://") {
		address = "https://" + address
		if isLoopback(hostOf(address)) {
			address = "http://" + strings.TrimSpace(typed)
		}
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.User != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return "", usageError("the server's address must look like https://photos.example.org")
	}
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host) + strings.TrimSuffix(strings.TrimRight(parsed.Path, "/"), "/api/v1"), nil
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

func newClient(address string) *client.Client {
	api := client.New(address)
	api.DropSilentConnections(longestSilence)
	api.HTTP.CheckRedirect = func(request *http.Request, via []*http.Request) error {
		if !strings.HasPrefix(via[0].URL.String(), address+"/api/") && len(via) < 10 {
			return nil // a redirect by the store is followed
		}
		// Following would turn a POST into a GET, or hand a password to another host.
		target := request.URL.Scheme + "://" + request.URL.Host
		return &client.Error{Status: request.Response.StatusCode, Detail: "the server redirects to " + target + ": use that address"}
	}
	return api
}

// connect finds the server and the token, and makes sure that they work.
func (c *command) connect(ctx context.Context) (*client.Client, client.Me, error) {
	api, err := c.configuredClient()
	if err != nil {
		return nil, client.Me{}, err
	}
	me, err := whoAmI(ctx, api)
	return api, me, err
}

func whoAmI(ctx context.Context, api *client.Client) (client.Me, error) {
	me, err := api.Me(ctx)
	return me, explainStranger(api, err)
}

// explainStranger names the likely cause when an answer is not one of the API's.
func explainStranger(api *client.Client, err error) error {
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	if notJSON || (client.StatusOf(err) == http.StatusNotFound && client.CodeOf(err) == "") {
		return exitError{fmt.Errorf("%s doesn't answer like an Albumen server; check the address", api.BaseURL()), ExitUnreachable}
	}
	return err
}

func (c *command) configuredClient() (*client.Client, error) {
	address, token := c.Getenv("ALBUMEN_URL"), strings.TrimSpace(c.Getenv("ALBUMEN_TOKEN"))
	var saved savedLogin
	var err error
	if address == "" || token == "" {
		saved, err = c.readLogin()
		if err != nil {
			return nil, err
		}
	}
	address = cmp.Or(address, saved.URL)
	if address == "" {
		return nil, errLoggedOut
	}
	address, err = serverURL(address)
	if err != nil {
		return nil, err
	}
	api := newClient(address)
	switch {
	case token != "":
		api.SetToken(token)
	case address == saved.URL && saved.AccessToken != "": // a saved token goes to no other server
		c.useSaved(api, saved)
	default:
		return nil, errLoggedOut
	}
	return api, nil
}

// useSaved shares the saved session with other albumen processes. A refresh token works once,
// so they take turns, and each spends the one that was saved last.
func (c *command) useSaved(api *client.Client, saved savedLogin) {
	api.SetSession(saved.Session)
	api.Renew = func(ctx context.Context, expired client.Session) (client.Session, error) {
		path, err := c.configPath("login.lock")
		if err != nil {
			return expired, err
		}
		lock := flock.New(path)
		if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
			return expired, err
		}
		defer func() { _ = lock.Unlock() }()
		current, err := c.readLogin()
		if err != nil {
			return expired, err
		}
		if current.URL != saved.URL || current.UserID != saved.UserID || current.RefreshToken == "" {
			return expired, errLoggedOut
		}
		// Ctrl-C mustn't fall between spending the token and saving the next.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
		defer cancel()
		current.Session, err = api.Refresh(ctx, current.Session)
		if err != nil {
			return expired, err
		}
		return current.Session, c.saveLogin(current)
	}
}
