package main

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/ops/backup"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

// churn uploads, turns, deletes and purges until it is stopped. Kept lists the uploads so far that it never deletes.
func churn(t *testing.T, s *apptest.Server, u *apptest.User) (kept func() []string, stop func()) {
	const mostRounds = 3000
	var mu sync.Mutex
	var keptIDs []string
	running, cancel := context.WithCancel(t.Context())
	var load errgroup.Group
	repeat := func(pause time.Duration, step func(context.Context) error) {
		load.Go(func() (err error) {
			for round := 0; err == nil && running.Err() == nil && round < mostRounds; round++ {
				err = step(t.Context())
				time.Sleep(pause)
			}
			return err
		})
	}
	repeat(40*time.Millisecond, func(ctx context.Context) error {
		mediaID, err := u.Upload(ctx, "kept.png", apptest.Noise(), "")
		mu.Lock()
		keptIDs = append(keptIDs, mediaID)
		mu.Unlock()
		return errors.Join(err, u.Edit(ctx, client.Edit{RotateBy: 90}, mediaID))
	})
	var doomed []string
	repeat(10*time.Millisecond, func(ctx context.Context) error {
		mediaID, err := u.Upload(ctx, "doomed.png", apptest.Noise(), "")
		doomed = append(doomed, mediaID)
		if err != nil || len(doomed) < 5 {
			return err
		}
		mediaID, doomed = doomed[0], doomed[1:]
		return errors.Join(u.Trash(ctx, mediaID), u.EmptyTrash(ctx))
	})
	repeat(20*time.Millisecond, func(ctx context.Context) error { _, err := s.Purger.Pass(ctx); return err })
	stop = sync.OnceFunc(func() { cancel(); require.NoError(t, load.Wait()) })
	t.Cleanup(stop)
	return func() []string { mu.Lock(); defer mu.Unlock(); return keptIDs }, stop
}

func TestABackupUnderLoadRestoresToTheSameLibrary(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	h, owner := furnish(t, s)
	before, busy := h.look(t, s), s.SignUp()
	_, err := busy.Reserve(t.Context(), "", client.File{Name: "never sent.mp4", Size: 3 * blob.PartSize, SHA256: strings.Repeat("a", 64)})
	require.NoError(t, err)

	kept, stop := churn(t, s, busy)
	require.Eventually(t, func() bool { return len(kept()) > 5 }, apptest.Patience, 10*time.Millisecond)
	var acknowledged []string
	for range 2 {
		requireSound(t, s.Environment)
		acknowledged = kept()
		batch(t, 0, s.Environment, "backup", place, "--keep", "1")
	}
	stop()
	s.Stop()

	target := apptest.Environment(t)
	batch(t, 0, target, "restore", place)
	restored := apptest.Join(t, target)
	require.Equal(t, before, h.look(t, restored))
	rejoin(restored, owner).Refused(401, "unauthorized", "GET", "/me", nil) // nobody knows whether it was ended since
	busy = logInAgain(t, restored, busy)
	for _, mediaID := range acknowledged {
		require.Equal(t, client.StateReady, busy.Get(mediaID).State)
	}
	require.Zero(t, busy.Account().Storage.ReservedBytes)
	require.Zero(t, restored.Number("SELECT COUNT(*) FROM outbox"))
	requireSound(t, target)
}

// watched is the real store, with something happening just before a medium's file is opened.
type watched struct {
	blob.Store
	before func(key string)
}

func (w watched) Open(ctx context.Context, key string) (blob.Object, error) {
	if !strings.HasPrefix(key, blob.StatePrefix) {
		w.before(key)
	}
	return w.Store.Open(ctx, key)
}

func TestWhatIsPurgedOrTurnedDuringABackupLeavesItWhole(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	u := s.SignUp()
	purged, turned := u.Add("purged.png", apptest.Noise(), u.NewAlbum("Trip")), u.Add("turned.png", apptest.Noise(), "")
	upright := served(t, u, turned.TileURL)
	archive, err := app.OpenArchive(t.Context(), s.Config, place, true)
	require.NoError(t, err)

	source := s.Installation()
	meanwhile := sync.OnceValue(func() error {
		err := errors.Join(
			u.Trash(t.Context(), purged.ID),
			u.EmptyTrash(t.Context()),
			u.Edit(t.Context(), client.Edit{RotateBy: 90}, turned.ID),
			s.Outbox.Drain(t.Context()))
		_, failure := s.Purger.Pass(t.Context())
		return errors.Join(err, failure)
	})
	source.Store = watched{s.Store, func(string) { _ = meanwhile() }}
	made, err := source.Backup(t.Context(), archive, false)
	require.NoError(t, errors.Join(err, meanwhile()))
	require.Equal(t, backup.Result{Media: 1, Bytes: turned.Size, Copied: 1, CopiedBytes: turned.Size, Lost: []backup.Fault{}}, made.Result)

	target := apptest.Environment(t)
	batch(t, 0, target, "restore", place)
	restored := apptest.Join(t, target)
	restored.Drain()
	u = logInAgain(t, restored, u)
	require.Equal(t, []string{"turned.png"}, u.Names("/media"))
	require.Equal(t, upright, served(t, u, u.Get(turned.ID).TileURL))
	requireSound(t, target)
}

func TestRotNeverReplacesAGoodCopy(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	u, early, late := s.SignUp(), apptest.Noise(), apptest.Noise()
	saved := keysOf(u.Add("saved.png", early, ""))
	inArchive := filepath.Join(place, "objects", saved.Original())
	require.EqualValues(t, 1, batchJSON[backup.Made](t, 0, s.Environment, "backup", place).Copied)

	require.NoError(t, os.WriteFile(inArchive, flipped(early), 0o600))
	require.Zero(t, batchJSON[backup.Made](t, 0, s.Environment, "backup", place).Copied)
	require.Len(t, batchJSON[backup.Made](t, 1, embedded(t.TempDir()), "restore", place).Lost, 1)
	require.EqualValues(t, 1, batchJSON[backup.Made](t, 0, s.Environment, "backup", place, "--rehash").Copied)

	unsaved := keysOf(u.Add("unsaved.png", late, ""))
	put(t, s.Store, saved.Original(), flipped(early))
	put(t, s.Store, unsaved.Original(), flipped(late))
	made := batchJSON[backup.Made](t, 1, s.Environment, "backup", place, "--rehash", "--keep", "1")
	require.Equal(t, []backup.Fault{{Key: unsaved.Original(), Detail: "damaged: its SHA-256 has changed"}}, made.Lost)

	target := apptest.Environment(t)
	require.Len(t, batchJSON[backup.Made](t, 1, target, "restore", place).Lost, 1)
	u = logInAgain(t, apptest.Join(t, target), u)
	require.Equal(t, early, u.Raw("GET", u.Get(saved.MediaID).OriginalURL, nil).Body)
	require.Equal(t, flipped(late), u.Raw("GET", u.Get(unsaved.MediaID).OriginalURL, nil).Body, "what is left of it is kept")
}

// interrupt runs a copy that is cancelled when it gets to an original.
func interrupt(t *testing.T, store blob.Store, at client.Medium, copyFrom func(context.Context, blob.Store) error) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	require.ErrorIs(t, copyFrom(ctx, watched{store, func(key string) {
		if strings.HasSuffix(key, keysOf(at).Original()) {
			cancel()
		}
	}}), context.Canceled)
}

func TestInterruptedCopiesSpoilNothingAndOldBackupsArePruned(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	u := s.SignUp()
	old := u.Add("old.png", apptest.Noise(), "")
	first := batchJSON[backup.Made](t, 0, s.Environment, "backup", place)
	require.NoError(t, errors.Join(u.Trash(t.Context(), old.ID), u.EmptyTrash(t.Context())))
	young := u.Add("young.png", apptest.Noise(), "")
	archive, err := app.OpenArchive(t.Context(), s.Config, place, false)
	require.NoError(t, err)

	interrupt(t, s.Store, young, func(ctx context.Context, store blob.Store) error {
		source := s.Installation()
		source.Store = store
		_, err := source.Backup(ctx, archive, false)
		return err
	})
	require.Len(t, batchJSON[[]backup.Manifest](t, 0, nil, "backup", "list", place), 1)
	batch(t, 0, s.Environment, "backup", place)

	target := apptest.Environment(t)
	empty := apptest.Open(t, target)
	interrupt(t, archive.Store, old, func(ctx context.Context, store blob.Store) error {
		_, err := empty.Installation().Restore(ctx, backup.Archive{Store: store}, first.ID, backup.Options{})
		return err
	})
	require.NoError(t, empty.Close())
	batch(t, 0, target, "restore", place, "--backup", first.ID)
	require.Equal(t, []string{"old.png"}, logInAgain(t, apptest.Join(t, target), u).Names("/media"))

	foreign := filepath.Join(place, "backups", "taxes.pdf")
	require.NoError(t, os.WriteFile(foreign, nil, 0o600))
	require.Equal(t, 1, batchJSON[backup.Pruned](t, 0, s.Environment, "backup", "prune", place, "--keep", "1").Backups)
	require.NoFileExists(t, filepath.Join(place, "objects", keysOf(old).Original()))
	require.NoDirExists(t, filepath.Join(place, "backups", first.ID))
	require.FileExists(t, foreign)
	require.EqualValues(t, 1, batchJSON[backup.Made](t, 0, embedded(t.TempDir()), "restore", place).Copied)
}

func TestAccidentsAreRefused(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	refused(t, "has no accounts", s.Environment, "backup", place)
	refused(t, "no finished backup", s.Environment, "restore", place)
	u := s.SignUp()
	made := batchJSON[backup.Made](t, 0, s.Environment, "backup", place)
	u.Add("newer.png", apptest.Noise(), "")

	refused(t, "already has accounts", s.Environment, "restore", place)
	refused(t, "a server is running", s.Environment, "restore", place, "--overwrite")
	refused(t, "a server is running", s.Environment, "move", "--to", settingsFile(t, embedded(t.TempDir())))
	refused(t, "must say where the files go", s.Environment, "move", "--to", settingsFile(t, []string{"ALBUMEN_SIGNUP=open"}))
	elsewhere := embedded(t.TempDir())
	refused(t, "there is no installation", elsewhere)
	refused(t, "there is no installation", elsewhere, "verify")
	refused(t, "there is no installation", elsewhere, "backup", "prune", place, "--keep", "1")
	refused(t, "there is no installation", elsewhere, "backup", place)
	refused(t, "usage: storage-batch backup list PLACE", elsewhere, "backup", "list")
	require.NoError(t, apptest.Open(t, elsewhere).Close())
	refused(t, "another installation", elsewhere, "backup", place, "--keep", "1")
	refused(t, "at least one", s.Environment, "backup", "prune", place, "--keep", "0")
	refused(t, "no backup \"yesterday\"", s.Environment, "restore", place, "--backup", "yesterday")
	s.Stop()

	refused(t, "no database of Albumen's", s.Environment, "restore", settingsFile(t, nil), "--overwrite")
	database := filepath.Join(place, "backups", made.ID, "database.sqlite.gz")
	packed, err := os.ReadFile(database)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(database, flipped(packed), 0o600))
	refused(t, "database.sqlite.gz", s.Environment, "restore", place, "--overwrite")
	require.Equal(t, []string{"newer.png"}, logInAgain(t, apptest.Join(t, s.Environment), u).Names("/media"))
}

func TestABucketTakesLargeOriginalsAndRefusesRottedOnes(t *testing.T) {
	t.Parallel()
	localcluster.Only(t)
	s, elsewhere := apptest.Join(t, embedded(t.TempDir())), apptest.Open(t, apptest.Environment(t))
	place, access := "s3://"+elsewhere.Config.S3Bucket+"/family/", []string{
		"ALBUMEN_BACKUP_S3_ENDPOINT=" + elsewhere.Config.S3Endpoint,
		"ALBUMEN_BACKUP_S3_ACCESS_KEY=" + elsewhere.Config.S3AccessKey, "ALBUMEN_BACKUP_S3_SECRET_KEY=" + elsewhere.Config.S3SecretKey,
	}
	source := append(access, s.Environment...)
	u, small, large := s.SignUp(), apptest.Noise(), make([]byte, 2*blob.PartSize+5)
	rand.Read(large)
	files := map[string][]byte{
		keysOf(u.Add("small.png", small, "")).Original(): small, keysOf(u.Add("large.mp4", large, "")).Original(): large,
	}

	for key, content := range files {
		put(t, s.Store, key, flipped(content))
	}
	require.Len(t, batchJSON[backup.Made](t, 1, source, "backup", place).Lost, 2)
	for key, content := range files {
		_, err := elsewhere.Store.Size(t.Context(), "family/objects/"+key)
		require.ErrorIs(t, err, blob.ErrNotFound)
		put(t, s.Store, key, content)
	}
	require.EqualValues(t, 2, batchJSON[backup.Made](t, 0, source, "backup", place, "--keep", "1").Copied)
	require.Zero(t, batchJSON[backup.Made](t, 0, source, "backup", place).Copied)

	target := apptest.Environment(t)
	require.EqualValues(t, 2, batchJSON[backup.Made](t, 0, target, "restore", place).Copied)
	requireSound(t, target)
	refused(t, "must exist", source, "backup", "s3://no-such-bucket")

	require.EqualValues(t, 2, batchJSON[backup.Made](t, 0, withPassphrase(source, herons), "backup", place, "--keep", "1").Copied)
	fresh := withPassphrase(append(embedded(t.TempDir()), access...), herons)
	require.EqualValues(t, 2, batchJSON[backup.Made](t, 0, fresh, "restore", place).Copied)
}

func TestTheLastBackupIsTheNewestThoughTheClockWentBack(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	u := s.SignUp()
	first := batchJSON[backup.Made](t, 0, s.Environment, "backup", place)
	require.NoError(t, os.Rename(filepath.Join(place, "backups", first.ID), filepath.Join(place, "backups", "2999-01-01-000000.000")))
	u.Add("later.png", apptest.Noise(), "")

	last := batchJSON[backup.Made](t, 0, s.Environment, "backup", place, "--keep", "1")
	restored := batchJSON[backup.Made](t, 0, embedded(t.TempDir()), "restore", place)
	require.Equal(t, []any{last.ID, int64(1)}, []any{restored.ID, restored.Copied})
}

func TestNoCleanUpRemovesWhatARestoreHasPutBack(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	u := s.SignUp()
	regretted := u.Add("regretted.png", apptest.Noise(), "")
	batch(t, 0, s.Environment, "backup", place)
	require.NoError(t, errors.Join(u.Trash(t.Context(), regretted.ID), u.EmptyTrash(t.Context())))
	s.Stop()

	a := apptest.Open(t, s.Environment)
	archive, err := app.OpenArchive(t.Context(), a.Config, place, false)
	require.NoError(t, err)
	target := a.Installation()
	// This runs between the files and the rows, as a pass from cron might.
	target.Preserve = func(ctx context.Context) error {
		_, resting := a.DB.Exec(ctx, "UPDATE leases SET rests_until = 0")
		_, marking := a.DB.Exec(ctx, "UPDATE deletions SET due_at = 0")
		_, err := a.Leases.Try(ctx, a.Purger.Job())
		return errors.Join(resting, marking, err)
	}
	made, err := target.Restore(t.Context(), archive, "", backup.Options{Overwrite: true})
	require.NoError(t, errors.Join(err, a.Close()))
	require.EqualValues(t, 1, made.Media)
	requireSound(t, s.Environment)
	batch(t, 0, s.Environment)
}
