package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

func TestCheckAndDescribeUploads(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	user, stranger := server.SignUp(), server.SignUp()
	ctx := t.Context()

	t.Run("checking changes nothing and shows only one's own", func(t *testing.T) {
		albumID := user.NewAlbum("Trip")
		m := user.Add("a.png", apptest.Noise(), albumID)
		require.NoError(t, user.Trash(ctx, m.ID))
		held, err := user.Check(ctx, m.SHA256, "unknown")
		require.NoError(t, err)
		require.Equal(t, map[string]client.Held{
			m.SHA256: {HeldMedium: client.HeldMedium{
				SHA256: m.SHA256, MediaID: m.ID, State: "ready", Trashed: true, AlbumIDs: []string{albumID},
			}},
		}, held)
		require.NotEmpty(t, user.Get(m.ID).TrashedAt)

		held, err = stranger.Check(ctx, m.SHA256)
		require.NoError(t, err)
		require.Empty(t, held)
		require.Equal(t, 404, client.StatusOf(stranger.Describe(ctx, client.Description{ID: m.ID, Caption: "mine"})))
	})

	t.Run("a sidecar yields to the user's edits unless it is newer", func(t *testing.T) {
		m := user.Add("b.png", apptest.Noise(), "")
		require.NoError(t, user.Edit(ctx, client.Edit{Caption: new("typed"), TakenLocal: "2001-02-03T04:05:06"}, m.ID))
		sidecar := client.Description{ID: m.ID, Caption: "sidecar", Taken: "1999", Lat: 1.5, Rotation: 90}
		require.NoError(t, user.Describe(ctx, sidecar, sidecar))
		m = user.Get(m.ID)
		require.Equal(t, []any{"typed", "2001-02-03T04:05:06", 1.5, 90}, []any{m.Caption, m.TakenLocal, *m.Lat, m.Rotation})

		sidecar.Override = true
		require.NoError(t, user.Describe(ctx, sidecar))
		m = user.Get(m.ID)
		require.Equal(t, []any{"sidecar", "1999-01-01T00:00:00", 90}, []any{m.Caption, m.TakenLocal, m.Rotation})
		sidecar.Taken = "yesterday"
		require.Equal(t, "invalid_date", client.CodeOf(user.Describe(ctx, sidecar)))
	})

	t.Run("a date keeps what it agrees with", func(t *testing.T) {
		utc := func(hour, minute int) time.Time { return time.Date(2020, 5, 6, hour, minute, 0, 0, time.UTC) }
		for _, c := range []struct {
			offset  string
			sidecar client.Description
			want    string
		}{
			{"+09:00", client.Description{TakenUTC: utc(3, 0)}, "2020-05-06T12:00:00+09:00"},
			{"+09:00", client.Description{TakenUTC: utc(4, 7)}, "2020-05-06T13:07:00+09:00"},
			{"", client.Description{TakenUTC: utc(6, 15)}, "2020-05-06T12:00:00"},
			{"", client.Description{TakenUTC: utc(6, 20)}, "2020-05-06T06:20:00+00:00"},
			{"+09:00", client.Description{Taken: "2020-05"}, "2020-05-06T12:00:00+09:00"},
			{"+09:00", client.Description{Taken: "2020-05-06T12:00:00"}, "2020-05-06T12:00:00+09:00"},
			{"+09:00", client.Description{Taken: "2020-05-06T12:00:00", Whole: true}, "2020-05-06T12:00:00"},
			{"", client.Description{Taken: "2020-05-06T12:00:00-03:30"}, "2020-05-06T12:00:00-03:30"},
		} {
			m := user.Add("c.png", apptest.Noise(), "")
			require.NoError(t, user.Edit(ctx, client.Edit{TakenLocal: "2020-05-06T12:00:00", UTCOffset: c.offset}, m.ID))
			c.sidecar.ID, c.sidecar.Override = m.ID, true
			require.NoError(t, user.Describe(ctx, c.sidecar))
			m = user.Get(m.ID)
			require.Equal(t, c.want, m.TakenLocal+m.UTCOffset, "%+v", c)
		}
	})
}
