package nextcloud_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image/jpeg"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

// The phone apps can't run in a test. These tests send the requests that their source code shows, in its order,
// and read each answer as strictly as the app does.

type JSON = apptest.JSON

func TestMain(m *testing.M) { apptest.Main(m) }

// app is a Nextcloud app at a server with one user.
type app struct {
	*apptest.Server
	t     *testing.T
	owner *apptest.User
	agent string
	login *apptest.Phone // nil until it has logged in
}

func newApp(t *testing.T, agent string) *app {
	server := apptest.Start(t)
	return &app{Server: server, t: t, owner: server.SignUp(), agent: agent}
}

func (a *app) logIn(username, password string) { a.login = a.owner.PhoneWith("", username, password) }

// want sends a request that has to get this status.
func (a *app) want(status int, method, address string, body []byte, headers ...string) apptest.Reply {
	a.t.Helper()
	headers = append(headers, "User-Agent", a.agent, "OCS-APIRequest", "true")
	if a.login != nil {
		headers = append(headers, "Authorization", a.login.Authorization())
	}
	reply := a.Visitor().Raw(method, address, body, headers...)
	require.Equal(a.t, status, reply.Status, "%s %s: %.300s", method, address, reply.Body)
	return reply
}

func (a *app) post(status int, address string, form url.Values) apptest.Reply {
	a.t.Helper()
	return a.want(status, "POST", address, []byte(form.Encode()), "Content-Type", "application/x-www-form-urlencoded")
}

func (a *app) get(address string) document {
	a.t.Helper()
	return a.parse(a.want(http.StatusOK, "GET", address, nil))
}

// document is a JSON answer.
type document struct {
	t    *testing.T
	root any
}

func (a *app) parse(reply apptest.Reply) document {
	a.t.Helper()
	parsed := document{t: a.t}
	require.NoError(a.t, json.Unmarshal(reply.Body, &parsed.root))
	return parsed
}

// field reads a value that must be there, with that type. Its path has dots between the keys.
func field[T any](d document, path string) T {
	d.t.Helper()
	value := d.root
	for key := range strings.SplitSeq(path, ".") {
		parent, _ := value.(JSON)
		value = parent[key]
	}
	typed, ok := value.(T)
	require.True(d.t, ok, "%s is %#v, and the app needs a %T", path, value, typed)
	return typed
}

// flow is a login through the browser that has begun.
type flow struct{ secret, endpoint, code string }

func (a *app) beginLogin() flow {
	a.t.Helper()
	begun := a.parse(a.post(http.StatusOK, "/index.php/login/v2", nil))
	page, err := url.Parse(field[string](begun, "login"))
	require.NoError(a.t, err)
	require.Equal(a.t, a.URL+"/connect", page.Scheme+"://"+page.Host+page.Path)
	require.Equal(a.t, a.agent, page.Query().Get("app"))
	return flow{secret: field[string](begun, "poll.token"), endpoint: field[string](begun, "poll.endpoint"), code: page.Query().Get("code")}
}

// grant is what the page in the browser does.
func (a *app) grant(f flow) {
	a.t.Helper()
	a.owner.Must("POST", "/me/devices/grant", JSON{"code": f.code, "name": "Phone"})
}

func (a *app) poll(status int, f flow) apptest.Reply {
	a.t.Helper()
	return a.post(status, f.endpoint, url.Values{"token": {f.secret}})
}

func (a *app) takeLogin(reply apptest.Reply) {
	a.t.Helper()
	login := a.parse(reply)
	require.Equal(a.t, a.URL, field[string](login, "server"))
	a.logIn(field[string](login, "loginName"), field[string](login, "appPassword"))
}

// scanCode reads the QR code of a new device. iOS takes its three parts by position and doesn't decode them, and Android does.
func (a *app) scanCode() {
	a.t.Helper()
	link := a.owner.Must("POST", "/me/devices", JSON{"name": "Scanned"})["nextcloudLink"].(string)
	decoded, err := url.QueryUnescape(link)
	require.NoError(a.t, err)
	require.Equal(a.t, link, decoded)
	parts := strings.Split(link, "&")
	require.Len(a.t, parts, 3)
	require.Equal(a.t, "server:"+a.URL, parts[2])
	a.logIn(strings.TrimPrefix(parts[0], "nc://login/user:"), strings.TrimPrefix(parts[1], "password:"))
}

func (a *app) files(path string) string {
	return (&url.URL{Path: "/remote.php/dav/files/" + a.login.Username + path}).EscapedPath()
}

func (a *app) uploads(path string) string {
	return "/remote.php/dav/uploads/" + a.login.Username + path
}

// listed is one entry of a listing. Its properties are those of the first propstat, named with their prefixes as iOS reads them.
type listed struct {
	href       string
	properties map[string]string
}

func (a *app) propfind(address, depth, properties string) []listed {
	a.t.Helper()
	var asked strings.Builder
	for name := range strings.FieldsSeq(properties) {
		asked.WriteString("<" + name + "/>")
	}
	reply := a.want(http.StatusMultiStatus, "PROPFIND", address, davBody("propfind", "<d:prop>"+asked.String()+"</d:prop>"), "Depth", depth)
	return a.multistatus(reply)
}

func davBody(root, content string) []byte {
	const spaces = `xmlns:d="DAV:" xmlns:oc="http://owncloud.org/ns" xmlns:nc="http://nextcloud.org/ns"`
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?><d:%s %s>%s</d:%[1]s>`, root, spaces, content)
}

func (a *app) multistatus(reply apptest.Reply) []listed {
	a.t.Helper()
	var answer struct {
		XMLName   xml.Name `xml:"d_multistatus"`
		Responses []struct {
			Href      string `xml:"d_href"`
			Propstats []struct {
				Prop struct {
					Any []struct {
						XMLName xml.Name
						Value   string `xml:",innerxml"`
					} `xml:",any"`
				} `xml:"d_prop"`
			} `xml:"d_propstat"`
		} `xml:"d_response"`
	}
	// Making the prefixes a part of the names lets any other prefix fail.
	literal := strings.NewReplacer("<d:", "<d_", "</d:", "</d_", "<oc:", "<oc_", "</oc:", "</oc_", "<nc:", "<nc_", "</nc:", "</nc_")
	require.NoError(a.t, xml.Unmarshal([]byte(literal.Replace(string(reply.Body))), &answer))
	entries := make([]listed, len(answer.Responses))
	for i, response := range answer.Responses {
		entries[i] = listed{href: response.Href, properties: map[string]string{}}
		for _, property := range response.Propstats[0].Prop.Any {
			entries[i].properties[strings.Replace(property.XMLName.Local, "_", ":", 1)] = property.Value
		}
	}
	return entries
}

// requireFile holds a listed file against what was sent, and against the answer to its upload.
func (a *app) requireFile(file listed, content []byte, modified time.Time, uploaded apptest.Reply) {
	a.t.Helper()
	has := file.properties
	require.Equal(a.t, strconv.Itoa(len(content)), has["oc:size"])
	require.Equal(a.t, modified.UTC().Format(http.TimeFormat), has["d:getlastmodified"])
	require.Empty(a.t, has["d:resourcetype"])
	require.Equal(a.t, "true", has["nc:has-preview"])
	require.Contains(a.t, has["oc:permissions"], "W")
	require.NotContains(a.t, has["oc:permissions"], "R", "the app would offer to share it")

	// The apps take a file with another ETag or ID for one that has changed on the server.
	require.Regexp(a.t, `^"\w+"$`, has["d:getetag"])
	require.Equal(a.t, has["d:getetag"], uploaded.Header.Get("ETag"))
	require.Equal(a.t, has["d:getetag"], uploaded.Header.Get("OC-ETag"))
	require.Equal(a.t, has["oc:id"], uploaded.Header.Get("OC-FileId"))
	digits, _, _ := strings.Cut(has["oc:id"], "oc")
	number, err := strconv.ParseInt(digits, 10, 64)
	require.NoError(a.t, err)
	require.Equal(a.t, strconv.FormatInt(number, 10), has["oc:fileid"])
}

func (a *app) requirePicture(address string) {
	a.t.Helper()
	a.Drain()
	_, err := jpeg.DecodeConfig(bytes.NewReader(a.want(http.StatusOK, "GET", address, nil).Body))
	require.NoError(a.t, err)
}

// logOut goes on to what both apps do when a password is refused: they ask whether to wipe the phone's data, and 200 would mean yes.
func (a *app) logOut() {
	a.t.Helper()
	a.want(http.StatusOK, "DELETE", "/ocs/v2.php/core/apppassword", nil)
	a.want(http.StatusUnauthorized, "PROPFIND", a.files("/"), nil)
	a.want(http.StatusUnauthorized, "GET", "/ocs/v2.php/cloud/user", nil)
	a.post(http.StatusNotFound, "/index.php/core/wipe/check", url.Values{"token": {a.login.Password}})
}
