package apptest

import (
	"encoding/base64"
	"encoding/xml"
	"net/http"
	"net/url"
	"strings"

	"github.com/stretchr/testify/require"
)

// Phone is a backup device, as its app sees the server.
type Phone struct {
	ID, Username, Password string
	via                    *User
}

// NewPhone sets up a device. Its settings need no name.
func (u *User) NewPhone(settings JSON) *Phone {
	u.t.Helper()
	if settings == nil {
		settings = JSON{}
	}
	if settings["name"] == nil {
		settings["name"] = "Phone"
	}
	login := u.Must(http.MethodPost, "/me/devices", settings)
	return u.PhoneWith(login["id"].(string), login["username"].(string), login["password"].(string))
}

// PhoneWith is a device that has this login, at the user's server.
func (u *User) PhoneWith(id, username, password string) *Phone {
	return &Phone{ID: id, Username: username, Password: password, via: u}
}

// Authorization is the value of the header by which the phone logs in.
func (p *Phone) Authorization() string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(p.Username+":"+p.Password))
}

// Ask sends a request to a URL. Headers are pairs of name and value.
func (p *Phone) Ask(method, url string, body []byte, headers ...string) Reply {
	p.via.t.Helper()
	return p.via.Raw(method, url, body, append(headers, "Authorization", p.Authorization())...)
}

// DAV is the URL of a path in a device's folder.
func DAV(path string) string { return (&url.URL{Path: "/dav/" + path}).EscapedPath() }

// Want sends a request about a path in the phone's folder, which has to get this status.
func (p *Phone) Want(status int, method, path string, body []byte, headers ...string) Reply {
	p.via.t.Helper()
	reply := p.Ask(method, DAV(path), body, headers...)
	require.Equal(p.via.t, status, reply.Status, "%s %s: %.300s", method, path, reply.Body)
	return reply
}

// Put sends a file to a new path.
func (p *Phone) Put(path string, data []byte, headers ...string) Reply {
	p.via.t.Helper()
	return p.Want(http.StatusCreated, http.MethodPut, path, data, headers...)
}

// Listed is what a listing says of one path.
type Listed struct {
	Href     string `xml:"href"`
	Size     int64  `xml:"propstat>prop>getcontentlength"`
	Modified string `xml:"propstat>prop>getlastmodified"`
	ETag     string `xml:"propstat>prop>getetag"`
	FileID   string `xml:"propstat>prop>fileid"`
}

// List returns what is in a subfolder, by name. The names of subfolders end in a slash.
func (p *Phone) List(path string) map[string]Listed {
	p.via.t.Helper()
	var answer struct {
		Responses []Listed `xml:"response"`
	}
	reply := p.Want(http.StatusMultiStatus, "PROPFIND", path, nil, "Depth", "1")
	require.NoError(p.via.t, xml.Unmarshal(reply.Body, &answer))
	inside := map[string]Listed{}
	for _, listed := range answer.Responses[1:] {
		name, err := url.PathUnescape(strings.TrimPrefix(listed.Href, answer.Responses[0].Href))
		require.NoError(p.via.t, err)
		inside[name] = listed
	}
	return inside
}
