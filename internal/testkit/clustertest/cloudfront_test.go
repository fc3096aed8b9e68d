package clustertest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/cloudfront/edgetest"
	"albumen/internal/testkit/apptest"
)

// distribution puts the verifying proxy in front of the installation's bucket, and returns the settings that name it.
func distribution(t *testing.T, environment []string) []string {
	store := apptest.Open(t, environment).Store
	edge := httptest.NewServer(edgetest.Guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		object, err := store.Open(r.Context(), r.URL.Path[1:])
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer object.Close()
		blob.SetHeaders(w.Header(), blob.Download{})
		_, _ = io.Copy(w, object)
	})))
	t.Cleanup(edge.Close)
	return with(environment,
		"ALBUMEN_CLOUDFRONT_URL="+edge.URL, "ALBUMEN_CLOUDFRONT_KEY_ID="+edgetest.KeyID,
		"ALBUMEN_CLOUDFRONT_PRIVATE_KEY="+string(edgetest.PrivateKey()))
}

func TestCloudFrontURLsAreBoundToTheClientThatAProxyNames(t *testing.T) {
	clusterTest(t)
	environment := with(distribution(t, apptest.Environment(t)), "ALBUMEN_BIND_URLS_TO_IP=on")
	direct, proxied := apptest.Join(t, environment), apptest.Join(t, with(environment, "ALBUMEN_TRUSTED_PROXIES=127.0.0.1"))
	u, data := direct.SignUp(), apptest.Noise()
	medium := u.Add("a.png", data, "")
	require.True(t, strings.HasPrefix(medium.TileURL, direct.Config.CloudFrontURL), medium.TileURL)
	require.Equal(t, http.StatusOK, u.Raw(http.MethodGet, medium.TileURL, nil).Status)
	require.Equal(t, data, u.Raw(http.MethodGet, medium.OriginalURL, nil).Body)

	worksHere := func(server *apptest.Server) bool {
		var forwarded client.Medium
		answer := server.Visitor().Raw(http.MethodGet, "/api/v1/media/"+medium.ID, nil,
			"Authorization", "Bearer "+u.Token(), "X-Forwarded-For", "192.0.2.7")
		require.NoError(t, json.Unmarshal(answer.Body, &forwarded))
		require.NotEmpty(t, forwarded.TileURL)
		return u.Raw(http.MethodGet, forwarded.TileURL, nil).Status == http.StatusOK
	}
	require.True(t, worksHere(direct), "the header counts only behind a configured proxy")
	require.False(t, worksHere(proxied))
}
