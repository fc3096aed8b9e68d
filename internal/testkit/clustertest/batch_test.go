package clustertest

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
	"albumen/internal/testkit/apptest"
)

func TestTheBatchProgram(t *testing.T) {
	clusterTest(t)
	batch, s := program(t, "storage-batch"), apptest.Start(t)
	u := s.SignUp()

	t.Run("cleans the bucket, and fails while it can't", func(t *testing.T) {
		require.NoError(t, u.Trash(t.Context(), u.Add("a.png", apptest.Noise(), "").ID))
		require.NoError(t, u.EmptyTrash(t.Context()))
		_, err := u.Reserve(t.Context(), "", client.File{Name: "abandoned.mp4", Size: 2 * blob.PartSize, SHA256: id.Digest("")})
		require.NoError(t, err)
		s.Exec("UPDATE uploads SET expires_at = 1")
		unfinished := func() (count int) {
			for _, err := range s.Store.Unfinished(t.Context(), time.Now().Add(time.Hour)) {
				require.NoError(t, err)
				count++
			}
			return count
		}
		require.Equal(t, 1, unfinished())

		endpoint, err := url.Parse(s.Config.S3Endpoint)
		require.NoError(t, err)
		refusing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Has("delete") {
				w.WriteHeader(http.StatusForbidden)
				return
			}
			httputil.NewSingleHostReverseProxy(endpoint).ServeHTTP(w, r)
		}))
		defer refusing.Close()
		output, code := run(t, with(s.Environment, "ALBUMEN_S3_ENDPOINT="+refusing.URL), batch)
		require.Equal(t, 1, code, output)
		require.Contains(t, output, "left for the next pass")
		require.Len(t, s.Objects(), 3)

		output, code = run(t, s.Environment, batch)
		require.Zero(t, code, output)
		require.Empty(t, s.Objects())
		require.Zero(t, unfinished())
	})

	t.Run("lists and replays dead events", func(t *testing.T) {
		broker := channelOn(t, s.Config.RabbitMQURL)
		copies := func() int {
			queue, err := broker.QueueDeclarePassive(s.Broker.DeadQueue(), true, false, false, false, nil)
			require.NoError(t, err)
			return queue.Messages
		}
		// No handler knows the topic, and each event is on its last attempt.
		require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error {
			if err := s.Outbox.Add(tx, outbox.Topic{Name: "test.unknown", Lane: outbox.Background}, u.ID, "one", "other"); err != nil {
				return err
			}
			return tx.Exec("UPDATE outbox SET attempts = ? WHERE topic = 'test.unknown'", s.Outbox.Retries.Attempts-1)
		}))
		eventually(t, func() bool { return copies() == 2 }, "both reach the dead-letter queue")
		output, code := run(t, s.Environment, batch, "dead-letters")
		require.Zero(t, code, output)
		require.Contains(t, output, "no handler for test.unknown")
		require.Contains(t, output, "Dead events: 2.")

		first := s.Number("SELECT MIN(id) FROM outbox")
		s.Exec("UPDATE outbox SET topic = 'media.render_again', payload = '{}'")
		output, code = run(t, s.Environment, batch, "dead-letters", "replay", strconv.FormatInt(first, 10))
		require.Zero(t, code, output)
		s.Drain()
		require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM outbox"))
		eventually(t, func() bool { return copies() == 1 }, "the other copy stays")

		for _, wrong := range [][]string{{}, {"abc"}, {"999999"}} {
			_, code = run(t, s.Environment, batch, append([]string{"dead-letters", "replay"}, wrong...)...)
			require.Equal(t, 1, code, wrong)
		}
		output, code = run(t, s.Environment, batch, "dead-letters", "replay", "--all")
		require.Zero(t, code, output)
		s.Drain()
		require.Zero(t, s.Number("SELECT COUNT(*) FROM outbox"))
		eventually(t, func() bool { return copies() == 0 }, "no copy stays")
	})
}
