package app_test

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestLogsAreJSONWithRequestIDsAndNoSecrets(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "log")
	file, err := os.Create(path)
	require.NoError(t, err)
	defer file.Close()
	server := apptest.Serve(apptest.LoggingTo(t, file), apptest.FreeAddress(t), apptest.Environment(t, "ALBUMEN_LOG_LEVEL=debug"))
	u := apptest.NewUser(t, server.URL)
	albumID := u.NewAlbum("Trip")
	tile, err := url.Parse(u.Add("a.png", apptest.Noise(), albumID).TileURL)
	require.NoError(t, err)
	link := u.Must("POST", "/albums/"+albumID+"/links", apptest.JSON{})["token"].(string)
	api := "/api/v1/links/" + link
	for _, address := range []string{tile.String(), "/s/" + link, api + "/media", api + "/nothing"} {
		u.Raw("GET", address, nil, "X-Request-Id", "from-the-proxy")
	}
	u.Refused(422, "invalid_request", "POST", "/auth/login", apptest.JSON{"password": apptest.Password})
	requestID := u.Raw("GET", "/api/v1/me", nil, "X-Request-Id", "not \"plain\"").Header.Get("X-Request-Id")
	require.Zero(t, server.Terminate())

	log, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range strings.Lines(string(log)) {
		require.True(t, json.Valid([]byte(line)), line)
	}
	for _, wanted := range []string{
		`"requestId":"` + requestID + `"`, `"requestId":"from-the-proxy"`, `"route":"/api/v1/links/{token}/media"`,
	} {
		require.Contains(t, string(log), wanted)
	}
	signature := tile.Query().Get("s") + tile.Query().Get("X-Amz-Signature")
	for _, secret := range []string{apptest.Password, u.Token(), u.Session().RefreshToken, link, signature, "plain"} {
		require.NotContains(t, string(log), secret)
	}
}
