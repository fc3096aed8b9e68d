package cli_test

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
)

func TestLoginIsSavedRenewedAndKeptToItsServer(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d := newDesk(t, server)
	d.Add("a.png", apptest.Noise(), "")
	delete(d.env, "ALBUMEN_URL")
	delete(d.env, "ALBUMEN_TOKEN")
	require.Contains(t, d.run(cli.ExitLogin, "status").err, "albumen login")
	require.Equal(t, cli.ExitLogin, d.runWith(t.Context(), "wrong password\n", "login", server.URL, "--email", d.Email).code)
	login := d.runWith(t.Context(), d.Email+"\r\n"+apptest.Password, "login", strings.TrimPrefix(server.URL, "http://")+"/")
	require.Equal(t, result{out: "Logged in to " + server.URL + " as " + d.Email + ".\n"}, login)

	path := filepath.Join(d.env["ALBUMEN_CONFIG_DIR"], "login.json")
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.EqualValues(t, 0o600, info.Mode().Perm())
	saved := func() (login map[string]string) {
		require.NoError(t, json.Unmarshal(tree(t, filepath.Dir(path))["login.json"], &login))
		return login
	}
	for range 3 { // a spent refresh token would end the session
		expired := saved()
		expired["accessToken"] = "expired"
		content, err := json.Marshal(expired)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, content, 0o600))
		require.Contains(t, d.run(cli.ExitOK, "status").out, "1 in the library, 0 archived")
		require.NotEqual(t, expired["refreshToken"], saved()["refreshToken"])
	}

	d.behind(func(http.ResponseWriter, *http.Request, http.Handler) {
		t.Error("the saved token went to another address")
	})
	d.run(cli.ExitLogin, "status")
	delete(d.env, "ALBUMEN_URL")

	token := saved()["accessToken"]
	d.run(cli.ExitOK, "logout")
	d.run(cli.ExitLogin, "status")
	d.env["ALBUMEN_TOKEN"] = token
	d.run(cli.ExitLogin, "status")
}

func TestLoginAsksForTheSecondFactor(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	delete(d.env, "ALBUMEN_TOKEN")
	code, err := totp.GenerateCode(d.Must(http.MethodPost, "/me/totp", nil)["secret"].(string), time.Now())
	require.NoError(t, err)
	codes := d.Must(http.MethodPost, "/me/totp/enable", apptest.JSON{"code": code})["recoveryCodes"].([]any)
	logIn := func(input string, args ...string) result {
		return d.runWith(t.Context(), apptest.Password+"\n"+input, append([]string{"login", "--email", d.Email}, args...)...)
	}
	require.Contains(t, logIn("").err, "--code")
	require.Equal(t, cli.ExitLogin, logIn("wrong").code)
	require.Equal(t, cli.ExitOK, logIn(codes[0].(string)).code)
	require.Equal(t, cli.ExitOK, logIn("", "--code", codes[1].(string)).code)
	d.run(cli.ExitOK, "albums")
}

func TestNarrowTokensDoTheirOwnJob(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	delete(d.env, "ALBUMEN_TOKEN")
	use := func(scope string) {
		token := d.Must(http.MethodPost, "/me/tokens", apptest.JSON{"name": scope, "scope": scope})["token"].(string)
		require.Equal(t, cli.ExitOK, d.runWith(t.Context(), token+"\n", "login", "--with-token").code)
		d.run(cli.ExitOK, "status")
	}
	dir, folder := write(t, t.TempDir(), files{"a.jpg": photo(t, 1), "a.xmp": xmp(`dc:description="Hello"`)}), t.TempDir()
	use("upload")
	require.Equal(t, [4]int{1, 0, 0, 0}, counts(d.upload(cli.ExitOK, "--album=Phone", dir)))
	require.Equal(t, []string{"Phone: a.jpg"}, d.albums())
	require.Equal(t, "Hello", d.named("a.jpg").Caption)
	require.Contains(t, d.run(cli.ExitLogin, "export", folder).err, "insufficient_scope")

	use("read")
	require.Equal(t, 1, d.export(cli.ExitOK, folder).Downloaded)
	require.NoError(t, d.Trash(t.Context(), d.named("a.jpg").ID))
	require.NoError(t, d.EmptyTrash(t.Context()))
	require.Equal(t, 1, d.export(cli.ExitOK, "--prune", folder).Pruned)
	require.Contains(t, d.run(cli.ExitLogin, "upload", "--keep-deleted=false", dir).err, "insufficient_scope")
}

func TestMistakesGetTheirExitCodeAndCause(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	for args, cause := range map[string]string{
		"uplaod": "upload", "upload": "at least 1 arg", "upload --jobs=0 .": "--jobs", "upload /no/such/folder": "no such file",
		"upload --watch --dry-run .": "don't go together",
		"export --nonsense x":        "unknown flag",
		"login ftp://example.org":    "must look like",
	} {
		require.Contains(t, d.run(cli.ExitUsage, strings.Fields(args)...).err, cause)
	}
	for _, name := range []string{"login", "logout", "upload", "export", "albums", "status"} {
		require.Contains(t, d.run(cli.ExitOK, name, "--help").out, "Examples:\n  albumen "+name)
	}
	d.NewAlbum("Holidays")
	require.Contains(t, d.run(cli.ExitOK, "__complete", "upload", "--album", "Ho").out, "Holidays\n")

	d.behind(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { _, _ = w.Write([]byte("<html>")) })
	require.Contains(t, d.run(cli.ExitUnreachable, "status").err, "doesn't answer like an Albumen server")
	d.behind(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		http.Redirect(w, r, d.BaseURL()+r.URL.Path, http.StatusMovedPermanently)
	})
	require.Contains(t, d.run(cli.ExitFailed, "status").err, "redirects to "+d.BaseURL())
}

func TestNeedsNoCgoOnAnySystem(t *testing.T) {
	t.Parallel()
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps",
			"-f", "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}", "albumen/cmd/albumen")
		list.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1")
		out, err := list.Output()
		require.NoError(t, err)
		require.Empty(t, string(out), system)
	}
}
