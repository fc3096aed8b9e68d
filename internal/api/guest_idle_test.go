package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

// keepSilent makes it as if nobody had asked after any upload for that long.
func keepSilent(s *apptest.Server, span time.Duration) {
	s.Exec("UPDATE uploads SET expires_at = expires_at - ?", span.Milliseconds())
}

func TestAGuestWhoHasGoneGivesWayAndOneWhoStillSendsDoesNot(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor, size := s.SignUp(), s.Visitor(), len(apptest.Noise())
	albumID := owner.NewAlbum("Wedding")
	link := owner.NewLink(albumID, JSON{"uploadCapBytes": 2 * size})
	gone, slow, late := asGuest(t, visitor, link, "gone"), asGuest(t, visitor, link, "slow"), asGuest(t, visitor, link, "late")
	slowFile := apptest.Noise()
	abandoned, underWay := gone.reserve(apptest.Noise()), slow.reserve(slowFile)
	left := func() any { return visitor.Must("GET", link.Path, nil)["uploadBytesLeft"] }

	keepSilent(s, 25*time.Minute)
	require.Equal(t, "link_full", late.reserve(apptest.Noise()).Code)
	require.Equal(t, 200, slow.do("GET", "/uploads/"+underWay.UploadID, nil).Status)
	keepSilent(s, 25*time.Minute)
	require.EqualValues(t, size, left())
	require.Equal(t, []any{1.0}, column(owner.Must("GET", "/albums/"+albumID+"/links", nil), "uploadsUnderWay"))
	late.upload(apptest.Noise())
	require.Equal(t, "link_full", late.reserve(apptest.Noise()).Code)
	require.Equal(t, "not_found", gone.complete(abandoned.UploadID).Code)

	// As long as nobody needs the room, a guest may be silent for hours.
	keepSilent(s, 10*time.Hour)
	s.Purge()
	send(t, visitor, slowFile, underWay.Parts...)
	require.Equal(t, "done", slow.complete(underWay.UploadID).Status)
	require.EqualValues(t, 0, left())
	requireStorage(t, owner, 2*size, 0)
}

func TestAGuestWhoClosesTheTabGivesWayAtOnce(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor, data := s.SignUp(), s.Visitor(), apptest.Noise()
	link := owner.NewLink(owner.NewAlbum("Wedding"), JSON{"uploadCapBytes": len(data)})
	one, two := asGuest(t, visitor, link, "one"), asGuest(t, visitor, link, "two")
	first := one.reserve(data)
	leave := func(guest testGuest) {
		require.Equal(t, 204, guest.do("POST", "/uploads/pause", JSON{"uploadIds": []string{first.UploadID}}).Status)
	}
	leave(two)
	require.Equal(t, "link_full", two.reserve(data).Code, "nobody can pause another's upload")

	// The guest comes back with one more file, which mustn't push out the one that they resume.
	leave(one)
	files := []client.File{client.FileOf("more.png", apptest.Noise()), client.FileOf("first.png", data)}
	require.Equal(t, "link_full", one.item("/uploads", JSON{"files": files}).Code)
	require.Equal(t, "link_full", two.reserve(data).Code)
	require.Equal(t, first.UploadID, one.reserve(data).UploadID)

	leave(one)
	two.upload(data)
	requireStorage(t, owner, len(data), 0)
}

func TestAGuestWhoHasGoneDoesNotFillTheOwnersStorage(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=100000")
	owner, data := s.SignUp(), make([]byte, 60_000)
	guest := asGuest(t, s.Visitor(), owner.NewLink(owner.NewAlbum("Wedding"), JSON{"uploadCapBytes": 1 << 20}), "one")
	require.Equal(t, "upload", guest.reserve(data).Status)
	require.Equal(t, "quota_exceeded", reserve(t, owner, "", data).Code)
	keepSilent(s, time.Hour)
	require.Equal(t, "upload", reserve(t, owner, "", data).Status)

	keepSilent(s, time.Hour)
	require.Equal(t, "link_full", guest.reserve(data).Code, "the owner's own uploads never give way")
	requireStorage(t, owner, 0, len(data))
}
