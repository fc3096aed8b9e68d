package clustertest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/pipeline/lambda"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
	"albumen/internal/testkit/localcluster"
)

type function struct{ url, bucket string }

// startLambda runs the real program under AWS's emulator, with the bucket's settings and no others.
func startLambda(t *testing.T, s *apptest.Server) function {
	bucketOnly := slices.DeleteFunc(slices.Clone(s.Environment), func(setting string) bool {
		return !strings.HasPrefix(setting, "ALBUMEN_S3_")
	})
	lambda, err := localcluster.Own(t).StartLambda(t.Context(), program(t, "thumbnail-lambda"), bucketOnly)
	require.NoError(t, err)
	return function{lambda.URL, s.Config.S3Bucket}
}

// renders sends an event for the keys, and returns how many of them the function rendered.
func (f function) renders(t *testing.T, keys ...string) int {
	t.Helper()
	var event events.S3Event
	for _, key := range keys {
		event.Records = append(event.Records, events.S3EventRecord{
			EventName: "ObjectCreated:Put",
			S3:        events.S3Entity{Bucket: events.S3Bucket{Name: f.bucket}, Object: events.S3Object{Key: url.QueryEscape(key)}},
		})
	}
	body, err := json.Marshal(event)
	require.NoError(t, err)
	response, err := http.Post(f.url, "application/json", bytes.NewReader(body))
	require.NoError(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	var result lambda.Result
	require.NoError(t, json.Unmarshal(answer, &result), "%s", answer)
	require.Equal(t, len(keys), result.Rendered+result.Skipped, "%s", answer)
	return result.Rendered
}

// send puts a file in the bucket without completing its upload.
func send(t *testing.T, u *apptest.User, data []byte) blob.Keys {
	items, err := u.Reserve(t.Context(), "", client.FileOf("a.png", data))
	require.NoError(t, err)
	require.NoError(t, u.PutPart(t.Context(), items[0].Parts[0], bytes.NewReader(data)))
	return blob.Keys{UserID: u.ID, MediaID: items[0].UploadID}
}

func complete(t *testing.T, u *apptest.User, keys blob.Keys) {
	items, err := u.Complete(t.Context(), keys.MediaID)
	require.NoError(t, err)
	require.NoError(t, items[0].Err())
}

func TestTheLambdaRendersOnceWhateverTheOrderOfEvents(t *testing.T) {
	clusterTest(t)
	// These workers would wait longer than the test does, so whatever becomes ready was rendered by the Lambda.
	s := apptest.Start(t, "ALBUMEN_LAMBDA_WAIT=1h")
	lambda, u := startLambda(t, s), s.SignUp()
	objectsOf := func(keys blob.Keys) []string {
		return slices.DeleteFunc(s.Objects(), func(key string) bool { return !slices.Contains(keys.All(), key) })
	}

	t.Run("before the client completes, and repeated", func(t *testing.T) {
		keys := send(t, u, apptest.Noise())
		require.Equal(t, 1, lambda.renders(t, keys.Original(), keys.Original()))
		// A worker that rendered again would replace this.
		require.NoError(t, s.Store.Put(t.Context(), keys.Tile(), strings.NewReader("once"), 4))
		complete(t, u, keys)
		medium := u.Processed(keys.MediaID)
		require.Equal(t, []any{"ready", 24, 16, "image/png"}, []any{medium.State, medium.Width, medium.Height, medium.MIME})
		require.NotEmpty(t, medium.Placeholder)
		require.Zero(t, lambda.renders(t, keys.Original()))
		require.Equal(t, "once", string(u.Raw(http.MethodGet, medium.TileURL, nil).Body))
		require.Equal(t, "image/jpeg", http.DetectContentType(u.Raw(http.MethodGet, medium.PreviewURL, nil).Body))
	})

	t.Run("after the client completes", func(t *testing.T) {
		keys := send(t, u, fixture.JPEG(t, fixture.Options{}))
		complete(t, u, keys)
		require.Equal(t, "processing", u.Get(keys.MediaID).State)
		require.Equal(t, 1, lambda.renders(t, keys.Original()))
		require.Equal(t, "ready", u.Processed(keys.MediaID).State)
		require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM fingerprints"), "it comes with the report")
	})

	t.Run("after a rotation", func(t *testing.T) {
		keys := send(t, u, apptest.Noise())
		complete(t, u, keys)
		require.NoError(t, u.Edit(t.Context(), client.Edit{RotateBy: 90}, keys.MediaID))
		medium := u.Processed(keys.MediaID)
		require.Equal(t, 16, medium.Width)
		turned := u.Raw(http.MethodGet, medium.TileURL, nil).Body
		lambda.renders(t, keys.Original())
		s.Drain()
		require.Equal(t, turned, u.Raw(http.MethodGet, medium.TileURL, nil).Body)
	})

	t.Run("around a deletion", func(t *testing.T) {
		early, late := send(t, u, apptest.Noise()), send(t, u, apptest.Noise())
		require.Equal(t, 1, lambda.renders(t, early.Original()))
		require.NoError(t, u.CancelUpload(t.Context(), early.MediaID))
		require.NoError(t, u.CancelUpload(t.Context(), late.MediaID))
		s.Purge()
		// This is what a run of the Lambda leaves if the clean-up overtakes it.
		require.NoError(t, s.Store.Put(t.Context(), late.Tile(), strings.NewReader("orphan"), 6))
		require.Zero(t, lambda.renders(t, early.Original(), late.Original()))
		require.Empty(t, append(objectsOf(early), objectsOf(late)...))
	})

	t.Run("for other bytes than were declared", func(t *testing.T) {
		keys, other := send(t, u, apptest.Noise()), apptest.Noise()
		require.NoError(t, s.Store.Put(t.Context(), keys.Original(), bytes.NewReader(other), int64(len(other))))
		require.Equal(t, 1, lambda.renders(t, keys.Original()))
		complete(t, u, keys)
		require.Equal(t, "corrupt", u.Processed(keys.MediaID).State)
		s.Purge()
		require.Empty(t, objectsOf(keys))
	})

	t.Run("for a file that is no picture", func(t *testing.T) {
		keys := send(t, u, []byte("no picture at all"))
		require.Zero(t, lambda.renders(t, keys.Original()))
		complete(t, u, keys)
		require.Equal(t, "failed", u.Processed(keys.MediaID).State)
	})

	t.Run("for other keys and buckets", func(t *testing.T) {
		keys := send(t, u, apptest.Noise())
		require.Zero(t, lambda.renders(t, keys.Tile(), keys.Original()+".jpg", "notes/a b.txt", blob.OriginalsPrefix))
		require.Zero(t, function{lambda.url, "another"}.renders(t, keys.Original()))
		require.Equal(t, []string{keys.Original()}, objectsOf(keys))
	})

	t.Run("lost, or very late", func(t *testing.T) {
		keys := send(t, u, apptest.Noise())
		complete(t, u, keys)
		s.Exec("UPDATE media SET uploaded_at = uploaded_at - 3600000 WHERE id = ?", keys.MediaID)
		require.Equal(t, "ready", u.Processed(keys.MediaID).State)
		require.Zero(t, lambda.renders(t, keys.Original()))
	})
}
