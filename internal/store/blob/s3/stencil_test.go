package s3

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
)

func TestAStencilGivesTheSDKsOwnURLs(t *testing.T) {
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	for _, endpoint := range []string{"", "http://127.0.0.1:7070", "https://s3.example.com:443/under/a/path"} {
		store, err := Open(t.Context(),
			Settings{Bucket: "photos", Region: "eu-west-1", Endpoint: endpoint, AccessKey: "key", SecretKey: "secret"})
		require.NoError(t, err)
		start := time.Now().Truncate(time.Hour)
		for n := range 12 {
			download := blob.Download{Key: blob.Keys{UserID: id.New(), MediaID: id.New()}.Tile(), ContentType: "image/jpeg", Version: n % 2}
			expires := start.Add(time.Duration(1+n%3) * time.Hour)
			want, err := store.signGet(t.Context(), download, start, expires)
			require.NoError(t, err)
			got, err := store.stamp(t.Context(), download, start, expires)
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
		require.Equal(t, 6, store.stencils.Len(), endpoint)
	}
}

// BenchmarkStencilAgainstTheSDK signs a page of 100 tiles both ways. docs/performance.md has the figures.
func BenchmarkStencilAgainstTheSDK(b *testing.B) {
	b.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	store, err := Open(b.Context(), Settings{Bucket: "photos", Region: "eu-west-1", AccessKey: "key", SecretKey: "secret"})
	require.NoError(b, err)
	page := make([]blob.Download, 100)
	for i := range page {
		page[i] = blob.Download{Key: blob.Keys{UserID: id.New(), MediaID: id.New()}.Tile(), ContentType: "image/jpeg", Version: 1}
	}
	start := time.Now().Truncate(time.Hour)
	measure := func(name string, sign func(context.Context, blob.Download, time.Time, time.Time) (string, error)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, download := range page {
					if _, err := sign(b.Context(), download, start, start.Add(time.Hour)); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
	measure("stencil", store.stamp)
	measure("sdk", store.signGet)
}
