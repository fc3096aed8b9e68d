package app_test

import (
	"context"
	mathrand "math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func TestAcknowledgedUploadsSurviveRepeatedKills(t *testing.T) {
	t.Parallel()
	const kills = 12
	address, environment := apptest.FreeAddress(t), apptest.Environment(t)
	server := apptest.Serve(t, address, environment)
	u := apptest.NewUser(t, server.URL)

	var acknowledged sync.Map
	done := make(chan struct{}, 1000)
	ctx, stop := context.WithTimeout(t.Context(), 2*apptest.Patience)
	defer stop()
	var uploaders sync.WaitGroup
	for _, size := range []int{0, 50_000, 1_000_000, blob.PartSize + 1} {
		uploaders.Go(func() {
			for data := apptest.PaddedNoise(size); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
				// As real clients do, it keeps trying one file until that is in.
				if mediaID, err := u.Upload(ctx, "a.png", data, ""); err == nil {
					acknowledged.Store(mediaID, client.FileOf("", data).SHA256)
					select {
					case done <- struct{}{}:
					default:
					}
					data = apptest.PaddedNoise(size)
				}
			}
		})
	}
	random := mathrand.New(mathrand.NewPCG(1, 2))
	for range kills {
		for range 1 + random.IntN(12) {
			select {
			case <-done:
			case <-ctx.Done():
				require.FailNow(t, "uploads make no progress")
			}
		}
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		server.Kill()
		for range len(done) {
			<-done
		}
		server = apptest.Serve(t, address, environment)
	}
	stop()
	uploaders.Wait()
	require.Zero(t, server.Terminate())

	s := apptest.Join(t, environment)
	session := u.Session()
	u = s.Visitor()
	u.SetSession(session)
	s.Drain()
	s.Exec("UPDATE uploads SET expires_at = 1")
	s.Purge()
	media, err := client.List[client.Medium](t.Context(), u.Client, "/media")
	require.NoError(t, err)
	var sum int64
	hashes := map[any]string{}
	for _, listed := range media {
		medium := u.Get(listed.ID)
		require.Equal(t, "ready", medium.State)
		original := u.Raw("GET", medium.OriginalURL, nil).Body
		require.Equal(t, medium.SHA256, client.FileOf("", original).SHA256)
		for _, url := range []string{medium.TileURL, medium.PreviewURL} {
			require.Equal(t, 200, u.Raw("GET", url, nil).Status)
		}
		hashes[medium.ID], sum = medium.SHA256, sum+int64(len(original))
	}
	for mediaID, hash := range acknowledged.Range {
		require.Equal(t, hash, hashes[mediaID])
	}
	storage := u.Account().Storage
	require.Equal(t, []int64{sum, 0}, []int64{storage.UsedBytes, storage.ReservedBytes})
	require.Len(t, s.Objects(), 3*len(media))
	t.Logf("%d kills, %d media, %d bytes", kills, len(media), sum)
}
