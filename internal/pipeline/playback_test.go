package pipeline_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/ops/verify"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// threePieces is the length of a small video that is converted in three pieces.
const threePieces = 6 * time.Minute

// pieceGate is a worker's store at which each piece waits for leave, so that a test acts in the middle of a conversion.
type pieceGate struct {
	blob.Store
	leave       chan struct{} // one piece passes for each value, and all once it is closed
	waiting     chan string   // gets the medium of each piece that arrives
	interrupted chan string   // gets the medium of each piece whose worker gave up

	mu     sync.Mutex
	copies []string // the media whose playback copies were stored, in order
}

func gatePieces(s *apptest.Server) *pieceGate {
	const plenty = 100
	gate := &pieceGate{
		Store: s.Store, leave: make(chan struct{}), waiting: make(chan string, plenty), interrupted: make(chan string, plenty),
	}
	s.Worker.Maker.Store = gate
	return gate
}

func (g *pieceGate) Put(ctx context.Context, key string, body io.Reader, size int64) error {
	if strings.HasPrefix(key, blob.PiecesPrefix) {
		g.waiting <- blob.MediumOfPiece(key)
		select {
		case <-g.leave:
		case <-ctx.Done():
			g.interrupted <- blob.MediumOfPiece(key)
			return ctx.Err()
		}
	}
	if strings.HasSuffix(key, ".playback.mp4") {
		_, mediaID, _ := blob.ParseKey(key)
		g.mu.Lock()
		g.copies = append(g.copies, mediaID)
		g.mu.Unlock()
	}
	return g.Store.Put(ctx, key, body, size)
}

func requireNext(t *testing.T, media <-chan string, mediaID string) {
	t.Helper()
	select {
	case got := <-media:
		require.Equal(t, mediaID, got)
	case <-time.After(apptest.Patience):
		require.FailNow(t, "the conversion didn't get there")
	}
}

// halfConverted uploads a long video, and returns when its first piece is stored and its second is at the gate.
func halfConverted(t *testing.T, gate *pieceGate, u *apptest.User) (mediaID string) {
	t.Helper()
	mediaID = u.Add("long.mp4", fixture.LongVideo(t, threePieces, 0), "").ID
	requireNext(t, gate.waiting, mediaID)
	gate.leave <- struct{}{}
	requireNext(t, gate.waiting, mediaID)
	return mediaID
}

func storedPieces(s *apptest.Server) []string {
	return slices.DeleteFunc(s.Objects(), func(key string) bool { return !strings.HasPrefix(key, blob.PiecesPrefix) })
}

func awaitCopy(t *testing.T, u *apptest.User, mediaID string) []byte {
	t.Helper()
	require.Eventually(t, func() bool { return u.Get(mediaID).PlaybackURL != "" }, apptest.Patience, 20*time.Millisecond)
	reply := u.Raw(http.MethodGet, u.Get(mediaID).PlaybackURL, nil)
	require.Equal(t, http.StatusOK, reply.Status)
	return reply.Body
}

func TestShortVideosPassALongOneAndUsersTakeTurns(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	gate, importer, other := gatePieces(s), s.SignUp(), s.SignUp()
	halfConverted(t, gate, importer)
	importer.Add("second.mp4", fixture.LongVideo(t, threePieces, 1), "")
	importer.Add("third.mp4", fixture.LongVideo(t, threePieces, 2), "")
	last := other.Add("last.mp4", fixture.LongVideo(t, 90*time.Second, 3), "")

	awaitCopy(t, other, other.Add("remux.mkv", fixture.Video(t, fixture.Options{Seconds: 70}, "matroska"), "").ID)
	awaitCopy(t, other, other.Add("clip.mov", fixture.Video(t, fixture.Options{Codec: "hevc"}, "mov"), "").ID)
	require.Empty(t, other.Get(last.ID).PlaybackURL, "it is too long to pass")

	close(gate.leave)
	s.Drain()
	require.Len(t, gate.copies, 6)
	require.Less(t, slices.Index(gate.copies, last.ID), 5, "it came last, and doesn't wait for all of the import")
}

func TestAVideoInTheTrashStopsAndGoesOnWhenRestored(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	gate, u := gatePieces(s), s.SignUp()
	mediaID := halfConverted(t, gate, u)

	u.Must(http.MethodPost, "/media/trash", apptest.JSON{"ids": []string{mediaID}})
	requireNext(t, gate.interrupted, mediaID)
	s.Drain()
	s.Purge()
	require.Len(t, storedPieces(s), 1)

	close(gate.leave)
	u.Must(http.MethodPost, "/media/restore", apptest.JSON{"ids": []string{mediaID}})
	awaitCopy(t, u, mediaID)
	require.Len(t, gate.waiting, 2, "the first piece isn't made again")
}

func TestDeletionStopsAConversionAndRemovesItsPieces(t *testing.T) {
	for name, remove := range map[string]func(admin, owner *apptest.User, mediaID string){
		"of the video": func(_, owner *apptest.User, mediaID string) {
			owner.Must(http.MethodPost, "/media/trash", apptest.JSON{"ids": []string{mediaID}})
			owner.Must(http.MethodPost, "/media/delete", apptest.JSON{"ids": []string{mediaID}})
		},
		"of the account": func(admin, owner *apptest.User, _ string) {
			admin.Must(http.MethodDelete, "/admin/users/"+owner.ID, nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Start(t)
			gate, admin, owner := gatePieces(s), s.SignUp(), s.SignUp()
			mediaID := halfConverted(t, gate, owner)
			remove(admin, owner, mediaID)
			requireNext(t, gate.interrupted, mediaID)
			s.Drain()
			s.Purge()
			require.Empty(t, s.Objects())
		})
	}
}

func TestAConversionGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	gate, u := gatePieces(s), s.SignUp()
	mediaID := halfConverted(t, gate, u)
	keys := blob.Keys{UserID: u.ID, MediaID: mediaID}

	report, err := s.Verifier().Run(t.Context(), verify.Options{Repair: true})
	require.NoError(t, err)
	require.Empty(t, report.Findings)
	archive, err := app.OpenArchive(t.Context(), s.Config, t.TempDir(), true)
	require.NoError(t, err)
	_, err = s.Installation().Backup(t.Context(), archive, false)
	require.NoError(t, err)

	// A piece that was made again would lose this mark, which takes the place of the encoder's name.
	const mark = "kept - over"
	first := storedPieces(s)[0]
	marked := bytes.Replace(read(t, s.Store, first), []byte("x264 - core"), []byte(mark), 1)
	require.NoError(t, s.Store.Put(t.Context(), first, bytes.NewReader(marked), int64(len(marked))))
	s.Stop()

	s = apptest.Join(t, s.Environment)
	s.Drain()
	require.Contains(t, string(read(t, s.Store, keys.Playback())), mark)
	s.Purge()
	require.ElementsMatch(t, []string{keys.Original(), keys.Tile(), keys.Preview(), keys.Playback()}, s.Objects())
}

func read(t *testing.T, store blob.Store, key string) []byte {
	t.Helper()
	object, err := store.Open(t.Context(), key)
	require.NoError(t, err)
	defer object.Close()
	data, err := io.ReadAll(object)
	require.NoError(t, err)
	return data
}

// S3 takes 5 GiB at most in one request. Parts begin far below that, which lets this test reach them.
func TestALargeCopyIsStoredInParts(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	noise := fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", "color=gray:size=640x480:duration=0.04,noise=alls=100",
		"-c:v", "libx264", "-preset", "ultrafast", "-qp", "1", "-f", "mp4", "OUT")
	repeats := 5 * blob.PartSize / 2 / len(noise)
	film := fixture.FFmpeg(t, noise, "-stream_loop", strconv.Itoa(repeats), "-i", "IN", "-c", "copy", "-f", "mp4", "OUT")
	mediaID := u.Add("large.mp4", film, "").ID

	require.Greater(t, len(awaitCopy(t, u, mediaID)), 2*blob.PartSize)
	if apptest.OnCluster() {
		reply := u.Raw(http.MethodGet, u.Get(mediaID).PlaybackURL, nil, "Range", "bytes=0-0")
		require.Regexp(t, `-3"$`, reply.Header.Get("ETag"), "S3's tag ends in the number of parts")
	}
}
