package main

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/library"
	"albumen/internal/ops/snapshot"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// Each way saves the database of a running server, and returns how to put that back once it has stopped.
var waysBack = map[string]func(t *testing.T, s *apptest.Server) (putBack func()){
	"a backup": func(t *testing.T, s *apptest.Server) func() {
		place := t.TempDir()
		batch(t, 0, s.Environment, "backup", place)
		return func() { batch(t, 0, s.Environment, "restore", place, "--overwrite") }
	},
	"a snapshot": func(t *testing.T, s *apptest.Server) func() {
		path := snapshotOf(t, s)
		return func() { batch(t, 0, s.Environment, "restore", path, "--overwrite") }
	},
	"a snapshot by hand, with the store's count lost": func(t *testing.T, s *apptest.Server) func() {
		path := snapshotOf(t, s)
		return func() { byHand(t, s, path, "state/clean-ups") }
	},
	"a dump by another tool": func(t *testing.T, s *apptest.Server) func() {
		path := filepath.Join(t.TempDir(), "dump.db")
		dump, err := s.DB.SaveAs(t.Context(), path)
		require.NoError(t, errors.Join(err, dump.Seal(t.Context())))
		return func() { byHand(t, s, path) }
	},
}

func snapshotOf(t *testing.T, s *apptest.Server) (path string) {
	path, err := s.Snapshots().Take(t.Context(), snapshot.BeforeRestore, time.Now())
	require.NoError(t, err)
	return path
}

// waysBackOnProfile leaves out the snapshots on the cluster profile, because only SQLite has them.
func waysBackOnProfile() map[string]func(*testing.T, *apptest.Server) func() {
	ways := maps.Clone(waysBack)
	maps.DeleteFunc(ways, func(name string, _ func(*testing.T, *apptest.Server) func()) bool {
		return apptest.OnCluster() && strings.Contains(name, "snapshot")
	})
	return ways
}

// byHand replaces the database as cp or the mysql program would, behind Albumen's back.
func byHand(t *testing.T, s *apptest.Server, path string, lostKeys ...string) {
	a := apptest.Open(t, s.Environment)
	drop(t, a.Store, lostKeys...)
	if a.DB.Dialect == db.SQLite {
		require.NoError(t, errors.Join(a.Close(), os.Rename(path, filepath.Join(a.Config.DataDir, app.DatabaseFile))))
		return
	}
	dump, err := db.OpenSQLite(path)
	require.NoError(t, err)
	require.NoError(t, errors.Join(a.DB.ReplaceWith(t.Context(), dump, func(db.Conn) error { return nil }), dump.Close(), a.Close()))
}

func TestAnOlderDatabaseDestroysNothingThatCameAfterIt(t *testing.T) {
	t.Parallel()
	for name, save := range waysBackOnProfile() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			environment := embedded(t.TempDir())
			if !strings.Contains(name, "snapshot") { // MySQL has none
				environment = apptest.Environment(t)
			}
			s := apptest.Join(t, environment)
			u, visitor := s.SignUp(), s.Visitor()
			rescued := u.Add("rescued.png", apptest.Noise(), "")
			require.NoError(t, u.Trash(t.Context(), rescued.ID))
			uploadID := sendOnly(t, u, "completed.png", apptest.Noise())
			_, err := u.Reserve(t.Context(), "", client.FileOf("never sent.png", apptest.Noise()))
			require.NoError(t, err)
			link := "/links/" + u.Must("POST", "/albums/"+u.NewAlbum("Party")+"/links", JSON{"uploadCapBytes": 1 << 20})["token"].(string)
			var granted client.Page[client.UploadItem]
			gift := apptest.Noise()
			declared := JSON{"files": []client.File{client.FileOf("gift.png", gift)}}
			require.NoError(t, visitor.Do(t.Context(), "POST", link+"/uploads", declared, &granted))
			require.NoError(t, visitor.PutPart(t.Context(), granted.Items[0].Parts[0], bytes.NewReader(gift)))
			// By the time that they are put back, the saved rows are all overdue.
			s.Exec("UPDATE uploads SET expires_at = 1")
			s.LetPass(library.TrashLifetime)
			s.Exec("INSERT INTO deletions (media_id, user_id, parts_id, due_at, keep_until) VALUES (?, ?, '', 0, 0)", rescued.ID, u.ID)
			putBack := save(t, s)

			s.Exec("DELETE FROM deletions")
			u.Must("POST", "/media/restore", JSON{"ids": []string{rescued.ID}})
			u.Must("POST", "/uploads/complete", JSON{"uploadIds": []string{uploadID}})
			visitor.Must("POST", link+"/uploads/complete", JSON{"uploadIds": []string{granted.Items[0].UploadID}})
			newer := u.Add("newer.png", apptest.Noise(), "")
			s.Drain()
			files := s.Objects()
			s.Stop()
			putBack()

			batch(t, 0, s.Environment)
			s = apptest.Join(t, s.Environment)
			s.Drain()
			s.Purge()
			u = logInAgain(t, s, u)
			require.ElementsMatch(t, files, s.Objects())
			require.ElementsMatch(t, []string{"completed.png", "gift.png"}, u.Names("/media"))
			require.Equal(t, []string{"rescued.png"}, u.Names("/media?shelf=trash"))
			require.Zero(t, u.Account().Storage.ReservedBytes)
			require.Equal(t, []string{"unknown_original " + keysOf(newer).Original()}, findings(t, 1, s.Environment, "--repair"))

			// What is trashed from now on expires as ever.
			require.NoError(t, u.Trash(t.Context(), uploadID))
			s.LetPass(library.TrashLifetime)
			require.Equal(t, 1, s.Purge().OldTrash)
		})
	}
}

func TestASnapshotTurnsBackWhatWasTurnedSince(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, embedded(t.TempDir()))
	u := s.SignUp()
	photo := u.Add("turned.png", apptest.Noise(), "")
	upright, putBack := served(t, u, photo.TileURL), waysBack["a snapshot"](t, s)
	require.NoError(t, u.Edit(t.Context(), client.Edit{RotateBy: 90}, photo.ID))
	s.Drain()
	s.Stop()
	putBack()

	s = apptest.Join(t, s.Environment)
	s.Drain()
	u = logInAgain(t, s, u)
	require.Equal(t, upright, served(t, u, u.Get(photo.ID).TileURL))
}
