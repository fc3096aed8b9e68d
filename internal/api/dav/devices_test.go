package dav_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/ops/backup"
	"albumen/internal/testkit/apptest"
)

func TestAPasswordIsForgivingToTypeAndGuessingIsLimited(t *testing.T) {
	t.Parallel()
	h := newHome(t, "ALBUMEN_RATE_LIMIT=on")
	typed := h.user.PhoneWith("", "P"+h.phone.Username[1:]+" ", strings.ToUpper(h.phone.Password[:1])+h.phone.Password[1:]+" ")
	for range 30 {
		typed.List("")
		require.Equal(t, http.StatusUnauthorized, h.user.Raw("PROPFIND", "/dav/", nil).Status, "asking without a password is no guess")
	}
	other := h.user.NewPhone(nil)
	guesser := h.user.PhoneWith("", h.phone.Username, other.Password)
	for range 10 {
		guesser.Want(http.StatusUnauthorized, "PROPFIND", "", nil)
	}
	require.NotEmpty(t, guesser.Want(http.StatusTooManyRequests, "PROPFIND", "", nil).Header.Get("Retry-After"))
	h.phone.Want(http.StatusTooManyRequests, "PROPFIND", "", nil)
	other.List("")
}

func TestANewPasswordKeepsTheFolder(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	admin := h.user
	h.user = h.SignUp()
	h.phone = h.user.NewPhone(nil)
	h.phone.Put("a.png", apptest.Noise())
	require.Empty(t, h.user.Must("GET", "/me/tokens", nil)["items"])

	admin.Must("PATCH", "/admin/users/"+h.user.ID, JSON{"disabled": true})
	h.phone.Want(http.StatusUnauthorized, "PROPFIND", "", nil)
	admin.Must("PATCH", "/admin/users/"+h.user.ID, JSON{"disabled": false})
	h.phone.List("")

	// Whoever had the account's old password may have set up a phone.
	reset := admin.Must("POST", "/admin/users/"+h.user.ID+"/reset", nil)
	h.Visitor().Must("POST", "/auth/reset", JSON{"token": reset["token"], "password": apptest.Password})
	h.phone.Want(http.StatusUnauthorized, "PROPFIND", "", nil)
	require.NoError(t, h.user.LogIn(t.Context(), h.user.Email, apptest.Password))
	require.Equal(t, true, h.device()["loggedOut"])

	for range 2 {
		old := *h.phone
		h.phone.Password = h.user.Must("POST", "/me/devices/"+h.phone.ID+"/password", nil)["password"].(string)
		old.Want(http.StatusUnauthorized, "PROPFIND", "", nil)
		require.Equal(t, []string{"a.png"}, h.paths(""))
	}
	require.Equal(t, false, h.device()["loggedOut"])
}

func TestADevicesAlbumGetsWhatItSendsButNothingBack(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	album := h.user.NewAlbum("Phone")
	phone := h.user.NewPhone(JSON{"albumId": album})
	known, takenOut := apptest.Noise(), apptest.Noise()
	h.user.Add("known.png", known, "")
	phone.Put("duplicate.png", known)
	phone.Put("out.png", takenOut)
	h.user.Must("POST", "/albums/"+album+"/media/remove", JSON{"ids": []string{h.named("out.png").ID}})
	phone.Put("again.png", takenOut)
	require.Equal(t, []string{"known.png"}, h.user.Names("/media?albumId="+album))

	h.user.Must("DELETE", "/albums/"+album, nil)
	phone.Put("later.png", apptest.Noise())
	h.named("later.png")
}

func TestTheOwnerIsToldOfADeviceThatHasGoneSilent(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.user.NewPhone(nil) // it never sent anything
	silentAfter := func(span time.Duration) any {
		h.Exec("UPDATE devices SET last_upload_at = last_upload_at - ?, created_at = created_at - ?",
			span.Milliseconds(), span.Milliseconds())
		return h.user.Must("GET", "/me", nil)["silentDevices"]
	}
	const day = 24 * time.Hour
	h.phone.Put("a.png", apptest.Noise())
	require.EqualValues(t, 0, silentAfter(6*day))
	h.phone.Put("probe.txt", []byte("a probe is no sign that photos arrive"))
	require.EqualValues(t, 1, silentAfter(2*day))
	h.user.Must("PATCH", "/me/devices/"+h.phone.ID, JSON{"hush": true})
	require.EqualValues(t, 0, silentAfter(30*day))
	h.phone.Put("b.png", apptest.Noise())
	require.EqualValues(t, 1, silentAfter(8*day))
}

func TestDevicesAreInBackupsAndARevokedOneStaysSo(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.phone.Put("제주/a.png", apptest.Noise(), "X-NC-WebDAV-Auto-Mkcol", "1")
	h.phone.Put("제주/a.aae", []byte{0, 0xff})
	lost := h.user.NewPhone(nil)
	listed := h.phone.List("제주")
	fingerprint := func() string {
		ask := `<propfind xmlns="DAV:"><prop><data-fingerprint xmlns="http://owncloud.org/ns"/></prop></propfind>`
		return string(h.phone.Want(http.StatusMultiStatus, "PROPFIND", "", []byte(ask), "Depth", "0").Body)
	}
	before := fingerprint()
	h.Drain()
	archive, err := app.OpenArchive(t.Context(), h.Config, filepath.Join(t.TempDir(), "backups"), true)
	require.NoError(t, err)
	first, err := h.Installation().Backup(t.Context(), archive, false)
	require.NoError(t, err)
	h.user.Must("DELETE", "/me/devices/"+lost.ID, nil)
	time.Sleep(time.Second) // backups are named by the second
	_, err = h.Installation().Backup(t.Context(), archive, false)
	require.NoError(t, err)

	environment := apptest.Environment(t)
	empty := apptest.Open(t, environment)
	_, err = empty.Installation().Restore(t.Context(), archive, first.ID, backup.Options{})
	require.NoError(t, err)
	require.NoError(t, empty.Close())
	restored := apptest.Join(t, environment).Visitor()
	h.phone = restored.PhoneWith(h.phone.ID, h.phone.Username, h.phone.Password)
	require.Equal(t, listed, h.phone.List("제주"))
	require.Equal(t, []byte{0, 0xff}, h.phone.Want(http.StatusOK, "GET", "제주/a.aae", nil).Body)
	require.NotEqual(t, before, fingerprint(), "a two-way client must learn that what is missing wasn't deleted")
	restored.PhoneWith(lost.ID, lost.Username, lost.Password).Want(http.StatusUnauthorized, "PROPFIND", "", nil)
}

func TestDevicesGoWithTheirAccount(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.phone.Put("a.png", apptest.Noise())
	h.phone.Put("a.aae", []byte("edits"))
	h.chunks(http.StatusCreated, "MKCOL", "", nil)
	h.chunks(http.StatusCreated, "PUT", "/1", []byte("a part"))
	h.Drain()
	h.user.Must("POST", "/me/delete", JSON{"password": apptest.Password})
	h.phone.Want(http.StatusUnauthorized, "PROPFIND", "", nil)
	h.Purge()
	for _, table := range []string{"devices", "device_entries", "device_pieces", "device_transfers", "device_chunks"} {
		assert.Zero(t, h.Number("SELECT COUNT(*) FROM "+table), table)
	}
	require.Zero(t, h.chunksInStore())
}
