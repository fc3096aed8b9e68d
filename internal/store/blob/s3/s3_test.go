package s3

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/blobtest"
	"albumen/internal/testkit/localcluster"
)

func bucketOn(t *testing.T, cluster *localcluster.Cluster, endpoint string) *Store {
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	store, err := Open(t.Context(), Settings{
		Bucket: "test-" + id.New(), Endpoint: endpoint, PublicEndpoint: strings.Replace(cluster.S3.URL, "127.0.0.1", "localhost", 1),
		AccessKey: localcluster.User, SecretKey: cluster.Secret,
	})
	require.NoError(t, err)
	require.NoError(t, store.CreateBucket(t.Context()))
	require.NoError(t, store.CreateBucket(t.Context()), "each instance does so at its start")
	return store
}

func TestOnVersity(t *testing.T) {
	cluster := localcluster.Own(t, (*localcluster.Cluster).StartVersity)
	blobtest.Run(t, blobtest.Subject{Store: bucketOn(t, cluster, cluster.S3.URL)})
}

func TestOnSeaweedFS(t *testing.T) {
	cluster := localcluster.Own(t, (*localcluster.Cluster).StartSeaweedFS)
	blobtest.Run(t, blobtest.Subject{Store: bucketOn(t, cluster, cluster.S3.URL), IgnoresHash: true})
}

func TestDeleteAsksInThousandsAndAgainForRefusedKeys(t *testing.T) {
	cluster := localcluster.Own(t, (*localcluster.Cluster).StartVersity)
	server, err := url.Parse(cluster.S3.URL)
	require.NoError(t, err)
	// No server refuses single keys on demand, so a proxy writes S3's answer: one key fails once, one always.
	var sizes []int
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("delete") {
			httputil.NewSingleHostReverseProxy(server).ServeHTTP(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		sizes = append(sizes, strings.Count(string(body), "<Key>"))
		var refusals string
		for key, refused := range map[string]bool{"key-1": len(sizes) == 1, "key-2": true} {
			if refused && strings.Contains(string(body), ">"+key+"<") {
				refusals += "<Error><Key>" + key + "</Key><Code>InternalError</Code></Error>"
			}
		}
		fmt.Fprint(w, "<DeleteResult>"+refusals+"</DeleteResult>")
	}))
	defer proxy.Close()

	keys := make([]string, 2500)
	for i := range keys {
		keys[i] = fmt.Sprint("key-", i)
	}
	failed := bucketOn(t, cluster, proxy.URL).Delete(t.Context(), keys)
	require.Len(t, failed, 1)
	require.ErrorContains(t, failed["key-2"], "InternalError")
	require.Equal(t, []int{1000, 2, 1, 1000, 500}, sizes)
}

func offline(t testing.TB) *Store {
	store, err := Open(context.Background(), Settings{Bucket: "photos", Region: "eu-west-1", AccessKey: "key", SecretKey: "secret"})
	require.NoError(t, err)
	return store
}

func TestURLsOnAWSNameTheBucketsHost(t *testing.T) {
	signed, err := offline(t).SignGet(t.Context(), blob.Viewer{}, blob.Download{Key: "originals/a/b"})
	require.NoError(t, err)
	require.True(t, strings.HasPrefix(signed, "https://photos.s3.eu-west-1.amazonaws.com/originals/a/b?"), signed)
}

func BenchmarkSignAPageOf100(b *testing.B) {
	store, keys := offline(b), blob.Keys{UserID: id.New(), MediaID: id.New()}
	for b.Loop() {
		for range 100 {
			tile := blob.Download{Key: keys.Tile(), ContentType: "image/jpeg"}
			if _, err := store.SignGet(b.Context(), blob.Viewer{UserID: keys.UserID}, tile); err != nil {
				b.Fatal(err)
			}
		}
	}
}
