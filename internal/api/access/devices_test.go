package access_test

import (
	"encoding/base64"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

// Backup apps call routes that aren't in the OpenAPI document, and log in with a device's password alone.
func TestOnlyADevicesOwnPasswordReachesItsFolder(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, other := s.SignUp(), s.SignUp()
	phone, sibling, strangers, removed := owner.NewPhone(nil), owner.NewPhone(nil), other.NewPhone(nil), owner.NewPhone(nil)
	owner.Must("DELETE", "/me/devices/"+removed.ID, nil)
	token := owner.Must("POST", "/me/tokens", JSON{"name": "Script", "scope": "full"})["token"].(string)
	phone.Put("secret.png", apptest.Noise())
	files, uploads := "/remote.php/dav/files/"+phone.Username, "/remote.php/dav/uploads/"+phone.Username
	require.Equal(t, http.StatusCreated, phone.Ask("MKCOL", uploads+"/t", nil).Status)
	s.Drain()
	before := phone.List("")

	basic := func(username, password string) string {
		return "Basic " + base64.StdEncoding.EncodeToString([]byte(username+":"+password))
	}
	refused := map[string]int{
		"":                                      http.StatusUnauthorized,
		"Bearer " + owner.Token():               http.StatusUnauthorized,
		basic(owner.Email, apptest.Password):    http.StatusUnauthorized,
		basic(phone.Username, token):            http.StatusUnauthorized,
		basic(phone.Username, sibling.Password): http.StatusUnauthorized,
		removed.Authorization():                 http.StatusUnauthorized,
		sibling.Authorization():                 http.StatusNotFound,
		strangers.Authorization():               http.StatusNotFound,
	}
	requests := []string{
		"GET /dav/secret.png", "HEAD /remote.php/webdav/secret.png", "PROPFIND " + files, "PROPPATCH " + files + "/secret.png",
		"GET /index.php/core/preview?fileId=" + before["secret.png"].FileID, "GET /index.php/core/preview.png?file=/secret.png",
		"GET /index.php/apps/files/api/v1/thumbnail/64/64/secret.png", "GET /ocs/v2.php/cloud/users/" + phone.Username,
		"PUT " + files + "/new.png", "MKCOL " + files + "/new", "COPY " + files + "/secret.png", "MOVE " + files + "/new.png",
		"PROPFIND " + uploads + "/t", "PUT " + uploads + "/t/1", "MOVE " + uploads + "/t/.file", "MKCOL " + uploads + "/u",
		"DELETE " + uploads + "/u", "DELETE " + files + "/secret.png",
	}
	send := func(request, authorization string) int {
		method, url, _ := strings.Cut(request, " ")
		var body []byte
		if method == "PUT" {
			body = apptest.Noise()
		}
		return owner.Raw(method, url, body, "Authorization", authorization, "Destination", "/dav/copy.png").Status
	}
	for _, request := range requests {
		for authorization, status := range refused {
			assert.Equal(t, status, send(request, authorization), "%s with %q", request, authorization)
		}
	}
	require.Equal(t, before, phone.List(""))
	require.Equal(t, http.StatusBadRequest, phone.Ask("COPY", "/dav/secret.png", nil,
		"Destination", "/remote.php/dav/files/"+sibling.Username+"/a.png").Status)
	require.Empty(t, sibling.List(""))
	for _, request := range requests {
		assert.Less(t, send(request, phone.Authorization()), 300, request)
	}
}
