package main

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/library"
	"albumen/internal/ops/backup"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// On the cluster profile this is embedded → cluster → embedded.
func TestAMoveThereAndBackKeepsEverything(t *testing.T) {
	t.Parallel()
	home, away, back := embedded(t.TempDir()), apptest.Environment(t), embedded(t.TempDir())
	s := apptest.Join(t, home)
	h, owner := furnish(t, s)
	before, sender := h.look(t, s), s.SignUp()
	lentID, borrowing := owner.Must("GET", "/media", nil)["items"].([]any)[0].(JSON)["id"], sender.NewAlbum("Borrowing")
	owner.ShareLibrary(sender, nil)
	sender.Must("POST", "/albums/"+borrowing+"/media", JSON{"ids": []any{lentID}})
	theirs := sender.Names("/media?household=true")
	sendOnly(t, sender, "unfinished.png", apptest.Noise())
	pendingID := sendOnly(t, sender, "pending.png", apptest.Noise())
	require.EqualValues(t, 6, batchJSON[backup.Result](t, 0, home, "move", "--to", settingsFile(t, away), "--files-only").Copied)
	s.Stop()

	// With no server, this upload's event is still pending at the move.
	quiet := apptest.Open(t, home)
	_, err := quiet.Uploads.Complete(t.Context(), library.Caller{Seen: db.Seen{UserID: sender.ID}}, []string{pendingID})
	require.NoError(t, errors.Join(err, quiet.Close()))
	require.EqualValues(t, 1, batchJSON[backup.Result](t, 0, home, "move", "--to", settingsFile(t, away)).Copied,
		"it goes on where it stopped")
	refused(t, "already has accounts", home, "move", "--to", settingsFile(t, away))
	requireSound(t, home)

	s = apptest.Join(t, away)
	require.Equal(t, before, h.look(t, s))
	owner, sender = rejoin(s, owner), rejoin(s, sender)
	require.Equal(t, h.Owner, owner.Account().Email)
	require.Equal(t, client.StateReady, sender.Get(pendingID).State)
	require.Equal(t, theirs, sender.Names("/media?household=true&withoutMine=true"))
	require.Equal(t, theirs[:1], sender.Names("/media?albumId="+borrowing))
	require.Zero(t, sender.Account().Storage.ReservedBytes)
	require.Zero(t, s.Number("SELECT rewound_at FROM installation"), "nothing was lost, so the trash expires as ever")
	owner.Add("added away.png", apptest.Noise(), "")
	before = h.look(t, s)
	s.Stop()
	requireSound(t, away)

	batch(t, 0, away, "move", "--to", settingsFile(t, back))
	s = apptest.Join(t, back)
	require.Equal(t, before, h.look(t, s))
	require.Equal(t, h.Owner, rejoin(s, owner).Account().Email)
	requireSound(t, back)
}
