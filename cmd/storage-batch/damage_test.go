package main

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/intake/upload"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func requireOnRecord(t *testing.T, s *apptest.Server, admin *apptest.User, kind string) {
	t.Helper()
	s.Drain()
	require.Equal(t, map[string]int{kind: 1}, adminFindings(t, admin).Counts)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM outbox"), "nothing is tried again")
}

func TestTheWorkerRecordsALossAndCatchesUpOnceItIsMended(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{library.DamagedOriginal, library.MissingOriginal} {
		for _, way := range []string{"an upload", "verify", "a restore"} {
			t.Run(kind+" mended by "+way, func(t *testing.T) {
				t.Parallel()
				s, place := apptest.Start(t), t.TempDir()
				u, picture := s.SignUp(), apptest.Noise()
				m := u.Add("a.png", picture, "")
				upright := served(t, u, m.TileURL)
				batch(t, 0, s.Environment, "backup", place)
				put(t, s.Store, keysOf(m).Original(), flipped(picture))
				if kind == library.MissingOriginal {
					drop(t, s.Store, keysOf(m).Original())
				}
				require.NoError(t, u.Edit(t.Context(), client.Edit{RotateBy: 90}, m.ID))
				requireOnRecord(t, s, u, kind)

				switch way {
				case "an upload":
					require.Equal(t, m.ID, u.Add("a.png", picture, "").ID)
				case "verify":
					batch(t, 0, s.Environment, "verify", "--from", place)
				default:
					batch(t, 0, s.Environment, "backup", place)
					target := apptest.Environment(t)
					batch(t, 0, target, "restore", place)
					s = apptest.Join(t, target)
					u = logInAgain(t, s, u)
				}
				s.Drain()
				require.NotEqual(t, upright, served(t, u, u.Get(m.ID).TileURL))
				requireSound(t, s.Environment)
			})
		}
	}
}

func TestNoPlaybackCopyIsMadeOfADamagedVideo(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, film := s.SignUp(), fixture.MP4(t, fixture.Options{Codec: "mpeg4"})
	m := u.Add("a.mp4", film, "")
	s.Drain()
	put(t, s.Store, keysOf(m).Original(), flipped(film))
	drop(t, s.Store, keysOf(m).Playback())
	require.NoError(t, s.Library.Remake(t.Context(), []library.Loss{{Keys: keysOf(m), Key: keysOf(m).Playback()}}))
	requireOnRecord(t, s, u, library.DamagedOriginal)
	require.NotContains(t, s.Objects(), keysOf(m).Playback())

	u.Add("a.mp4", film, "")
	s.Drain()
	require.Contains(t, s.Objects(), keysOf(m).Playback())
}

func TestAZipNeverHoldsADamagedOriginal(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, good, bad := s.SignUp(), apptest.Noise(), apptest.Noise()
	album := u.NewAlbum("Trip")
	u.Add("good.png", good, album)
	put(t, s.Store, keysOf(u.Add("bad.png", bad, album)).Original(), flipped(bad))
	url := u.Must("POST", "/downloads", JSON{"albumId": album})["url"].(string)

	u.HTTP.CloseIdleConnections() // or the client would ask again by itself
	_, err := u.Fetch(t.Context(), url)
	require.Error(t, err)
	requireOnRecord(t, s, u, library.DamagedOriginal)

	packed, err := u.Fetch(t.Context(), url)
	require.NoError(t, err)
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	require.NoError(t, err)
	names, err := fs.Glob(archive, "*")
	require.NoError(t, err)
	require.Equal(t, []string{"About these files.txt", "good.png"}, names)
	note, err := fs.ReadFile(archive, names[0])
	require.NoError(t, err)
	require.Contains(t, string(note), "uploading the file again:\r\nbad.png")
}

func TestADownloadFromDiskIsCheckedAndWhatRemainsSaysSo(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, embedded(t.TempDir()))
	u, picture := s.SignUp(), apptest.PaddedNoise(1<<20)
	m := u.Add("a.png", picture, "")
	require.Equal(t, picture[10:], u.Raw("GET", m.OriginalURL, nil, "Range", "bytes=10-").Body)
	put(t, s.Store, keysOf(m).Original(), flipped(picture))

	_, err := u.Fetch(t.Context(), m.OriginalURL)
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	requireOnRecord(t, s, u, library.DamagedOriginal)
	require.Equal(t, 409, u.Raw("GET", m.OriginalURL, nil, "Range", "bytes=1000000-").Status, "a browser can't finish it")
	remains := u.Raw("GET", m.OriginalURL, nil)
	require.Equal(t, flipped(picture), remains.Body)
	require.Equal(t, "attachment; filename=damaged-a.png", remains.Header.Get("Content-Disposition"))
}

func TestADownloadWithoutItsPositionIsChecked(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, visitor, photo := s.SignUp(), s.Visitor(), fixture.JPEG(t, fixture.Options{Width: 800, Height: 600, Lat: 33.5, Lon: 126.5})
	album := u.NewAlbum("Trip")
	m := u.Add("a.jpg", photo, album)
	link := u.Must("POST", "/albums/"+album+"/links", JSON{})["token"].(string)
	url := visitor.Must("GET", "/links/"+link+"/media", nil)["items"].([]any)[0].(JSON)["originalUrl"].(string)
	require.Len(t, visitor.Raw("GET", url, nil).Body, len(photo))
	put(t, s.Store, keysOf(m).Original(), flipped(photo))

	_, err := visitor.Fetch(t.Context(), url)
	require.Error(t, err)
	requireOnRecord(t, s, u, library.DamagedOriginal)
	_, err = visitor.Fetch(t.Context(), url)
	require.Equal(t, "original_lost", client.CodeOf(err))
}

func TestAFileIsNoDuplicateOfAnOriginalWithAFlippedBit(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, picture := s.SignUp(), apptest.Noise()
	m := u.Add("a.png", picture, "")
	require.Equal(t, m.ID, u.Add("a.png", picture, "").ID, "that it was sound then says nothing later")
	put(t, s.Store, keysOf(m).Original(), flipped(picture))
	require.Equal(t, m.ID, u.Add("a.png", picture, "").ID)
	s.Drain()
	requireSound(t, s.Environment)
}

func TestARepeatedRequestGoesOnWithTheRehashThatOutlastedTheFirst(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, picture := s.SignUp(), apptest.Noise()
	m := u.Add("a.png", picture, "")
	impatient, giveUp := context.WithCancel(t.Context())
	var reads atomic.Int64
	gaveUp := make(chan struct{})
	slow := watched{s.Store, func(string) {
		reads.Add(1)
		giveUp()
		select {
		case <-gaveUp:
		case <-time.After(apptest.Patience):
		}
	}}
	uploads := &upload.Uploads{DB: s.DB, Store: slow, Locker: s.Locker, Library: s.Library}
	caller, files := library.Caller{Seen: db.Seen{UserID: u.ID}}, []upload.File{{Name: "a.png", Size: m.Size, SHA256: m.SHA256}}

	_, err := uploads.Reserve(impatient, caller, "", files)
	require.ErrorIs(t, err, context.Canceled)
	close(gaveUp)
	items, err := uploads.Reserve(t.Context(), caller, "", files)
	require.NoError(t, err)
	require.Equal(t, []any{client.StatusDuplicate, int64(1)}, []any{items[0].Status, reads.Load()})
}
