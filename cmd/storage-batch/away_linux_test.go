package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/config"
	"albumen/internal/ops/doctor"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

// drive is a file system that keeps its files while it is unmounted.
type drive struct {
	t           *testing.T
	home, point string
}

func mountDrive(t *testing.T, point, size string) drive {
	d := drive{t, t.TempDir(), point}
	require.NoError(t, errors.Join(os.MkdirAll(point, 0o700), syscall.Mount("tmpfs", d.home, "tmpfs", 0, "size="+size)))
	t.Cleanup(func() {
		_ = syscall.Unmount(d.point, syscall.MNT_DETACH) // the test may have done so
		require.NoError(t, syscall.Unmount(d.home, syscall.MNT_DETACH))
	})
	d.mount()
	return d
}

func (d drive) mount()   { require.NoError(d.t, syscall.Mount(d.home, d.point, "", syscall.MS_BIND, "")) }
func (d drive) unmount() { require.NoError(d.t, syscall.Unmount(d.point, syscall.MNT_DETACH)) }

// contents lists all that is under a folder.
func contents(t *testing.T, folder string) (paths []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths[1:]
}

// onDisk is an installation with its files in the data folder, and its rows wherever the profile has them.
func onDisk(t *testing.T) (environment []string, files string) {
	data := t.TempDir()
	environment = apptest.Environment(t, "ALBUMEN_DATA_DIR="+data)
	environment = slices.DeleteFunc(environment, func(setting string) bool { return strings.HasPrefix(setting, "ALBUMEN_S3_") })
	return environment, filepath.Join(data, app.FilesFolder)
}

// unpackReleased makes a folder with the data and the backups of a release that marked no store.
func unpackReleased(t *testing.T) string {
	folder := t.TempDir()
	packed, err := zip.OpenReader(firstRelease)
	require.NoError(t, err)
	require.NoError(t, errors.Join(os.CopyFS(folder, packed), packed.Close()))
	return folder
}

// serveUnready is a server that needn't get ready.
func serveUnready(t *testing.T, environment []string, u *apptest.User) (again *apptest.User, stop func()) {
	address := apptest.FreeAddress(t)
	process := apptest.Spawn(t, apptest.AsServer, slices.Concat(environment, []string{"ALBUMEN_LISTEN=" + address}))
	probe := client.New("http://" + address)
	alive := func() bool {
		_, err := probe.Fetch(t.Context(), "/healthz")
		return err == nil
	}
	require.Eventually(t, alive, apptest.Patience, 10*time.Millisecond)
	moved := *u
	moved.Client = probe
	moved.SetSession(u.Session())
	return &moved, func() { probe.HTTP.CloseIdleConnections(); require.Zero(t, process.Terminate()) }
}

func examine(t *testing.T, environment []string) (output string, err error) {
	// The shared replica may lag under the other tests.
	settings, err := config.Load(slices.Concat(environment, []string{"ALBUMEN_MYSQL_REPLICA_DSN="}))
	require.NoError(t, err)
	var printed strings.Builder
	err = doctor.Examine(t.Context(), settings, &printed)
	return printed.String(), err
}

// requireStopped checks that all who ask are told the cause.
func requireStopped(t *testing.T, cause string, environment []string, u *apptest.User) {
	t.Helper()
	ready := u.Raw("GET", "/readyz", nil)
	require.Equal(t, 503, ready.Status)
	require.Contains(t, string(ready.Body), cause)
	problem := u.Refused(503, "store_away", "POST", "/uploads", JSON{"files": []client.File{client.FileOf("new.png", apptest.Noise())}})
	require.Contains(t, problem.Detail, cause)
	output, err := examine(t, environment)
	require.Error(t, err)
	require.Contains(t, output, cause)
	for _, command := range [][]string{{}, {"verify"}, {"backup", t.TempDir()}} {
		refused(t, cause, environment, command...)
	}
}

func TestWhileADiskIsUnmountedNothingIsTakenOrLostAndThenWorkGoesOn(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	for _, folder := range []string{"", "originals", "renditions"} {
		t.Run("files/"+folder, func(t *testing.T) {
			environment, files := onDisk(t)
			disk := mountDrive(t, filepath.Join(files, folder), "200m")
			s := apptest.Join(t, environment)
			u, early, late := s.SignUp(), apptest.Noise(), apptest.Noise()
			kept, deleted := u.Add("kept.png", early, ""), u.Add("deleted.png", apptest.Noise(), "")
			require.Equal(t, client.StateReady, u.Add("in parts.png", apptest.PaddedNoise(blob.PartSize+1), "").State)
			upright, sentID := served(t, u, kept.TileURL), sendOnly(t, u, "sent.png", apptest.Noise())
			reserved, err := u.Reserve(t.Context(), "", client.FileOf("late.png", late))
			require.NoError(t, errors.Join(err, u.Trash(t.Context(), deleted.ID), u.EmptyTrash(t.Context())))
			s.Drain()

			disk.unmount()
			require.NoError(t, u.Edit(t.Context(), client.Edit{RotateBy: 90}, kept.ID))
			requireStopped(t, "isn't mounted", environment, u)
			require.Equal(t, "store_away", client.CodeOf(u.PutPart(t.Context(), reserved[0].Parts[0], bytes.NewReader(late))))
			u.Refused(503, "store_away", "POST", "/uploads/complete", JSON{"uploadIds": []string{sentID}})
			u.Refused(503, "store_away", "POST", "/uploads", JSON{"files": []client.File{client.FileOf("kept.png", early)}})
			u.Refused(503, "store_away", "POST", "/uploads/check", JSON{"sha256s": []string{kept.SHA256}})
			require.Equal(t, 503, max(u.Raw("GET", kept.OriginalURL, nil).Status, u.Raw("GET", kept.TileURL, nil).Status))
			_, err = s.Verifier().Step(t.Context(), true)
			require.ErrorContains(t, err, "isn't mounted")
			require.Zero(t, s.Number("SELECT COUNT(*) FROM findings")+s.Number("SELECT COUNT(*) FROM outbox WHERE attempts > 0"))
			require.Empty(t, contents(t, disk.point), "nothing is written underneath")

			disk.mount()
			require.Equal(t, 200, u.Raw("GET", "/readyz", nil).Status)
			u.Must("POST", "/uploads/complete", JSON{"uploadIds": []string{sentID}})
			u.Add("late.png", late, "")
			s.Drain()
			require.NotEqual(t, upright, served(t, u, u.Get(kept.ID).TileURL))
			s.Purge()
			require.Len(t, s.Objects(), 4*3)
			requireSound(t, environment)
		})
	}
}

func TestAnUpgradeWhileUnmountedWaitsForTheDisk(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	for _, folder := range []string{"", "originals", "renditions"} {
		t.Run("files/"+folder, func(t *testing.T) {
			released := unpackReleased(t)
			environment, point := embedded(filepath.Join(released, "data")), filepath.Join(released, "data", app.FilesFolder, folder)
			aside := filepath.Join(released, "aside")
			require.NoError(t, os.Rename(point, aside))
			disk := mountDrive(t, point, "200m")
			require.NoError(t, os.CopyFS(point, os.DirFS(aside)))
			output, err := examine(t, environment)
			require.NoError(t, err, output)

			disk.unmount()
			output, _ = examine(t, environment)
			require.Contains(t, output, "isn't mounted")
			refused(t, "isn't mounted", environment)
			require.Empty(t, contents(t, point))
			disk.mount()
			batch(t, 0, environment)
			requireSound(t, environment)
		})
	}
}

func TestACopyLeftUnderTheMountPointIsNotTheStore(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	environment, files := onDisk(t)
	s := apptest.Join(t, environment)
	u := s.SignUp()
	u.Add("before.png", apptest.Noise(), "")
	s.Stop()
	old := t.TempDir()
	require.NoError(t, os.CopyFS(old, os.DirFS(files)))
	disk := mountDrive(t, files, "200m")
	require.NoError(t, os.CopyFS(files, os.DirFS(old)))

	u = rejoin(apptest.Join(t, environment), u)
	u.Add("after.png", apptest.Noise(), "")
	disk.unmount()
	requireStopped(t, "an older copy", environment, u)
	disk.mount()
}

func TestAfterARealLossOneCommandGoesOn(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	u, later := s.SignUp(), apptest.Noise()
	u.Add("backed up.png", apptest.Noise(), "")
	batch(t, 0, s.Environment, "backup", place)
	lost := u.Add("later.png", later, "")
	require.False(t, batchJSON[accepted](t, 0, s.Environment, "accept-store").Changed)
	s.Stop()

	// An empty bucket, or an empty folder.
	emptied := s.Environment
	if apptest.OnCluster() {
		emptied = slices.Concat(emptied, []string{"ALBUMEN_S3_BUCKET=" + s.Config.S3Bucket + "-new"})
	} else {
		require.NoError(t, os.RemoveAll(filepath.Join(s.Config.DataDir, app.FilesFolder)))
	}
	refused(t, "accept-store", emptied, "restore", place, "--overwrite")
	u, stop := serveUnready(t, emptied, u)
	defer stop()
	requireStopped(t, "is missing", emptied, u)

	require.Equal(t, accepted{Changed: true, Media: 2, Lost: 2}, batchJSON[accepted](t, 0, emptied, "accept-store"))
	require.Equal(t, 200, u.Raw("GET", "/readyz", nil).Status)
	require.Equal(t, lost.ID, u.Add("later.png", later, "").ID)
	batch(t, 0, emptied, "verify", "--repair", "--from", place)
}

// withNewDatabase has the installation's files, and none of its rows.
func withNewDatabase(t *testing.T, s *apptest.Server) []string {
	if apptest.OnCluster() {
		return apptest.Environment(t, "ALBUMEN_S3_BUCKET="+s.Config.S3Bucket)
	}
	require.NoError(t, os.Remove(filepath.Join(s.Config.DataDir, app.DatabaseFile)))
	return s.Environment
}

func TestANewDatabaseLeavesAFullStoreAloneUntilItsOwnIsRestored(t *testing.T) {
	t.Parallel()
	s, place, other, others := apptest.Start(t), t.TempDir(), apptest.Start(t), t.TempDir()
	u := s.SignUp()
	u.Add("a.png", apptest.Noise(), "")
	other.SignUp()
	batch(t, 0, s.Environment, "backup", place)
	batch(t, 0, other.Environment, "backup", others)
	s.Stop()

	environment := withNewDatabase(t, s)
	output, _ := examine(t, environment)
	require.Contains(t, output, "belongs to another database")
	refused(t, "belongs to another database", environment, "restore", others)
	refused(t, "belongs to another database", environment)

	batch(t, 0, environment, "restore", place)
	apptest.Join(t, environment)
	requireSound(t, environment)
}

func TestANewDatabaseLeavesTheStoreOfAnEarlierReleaseAlone(t *testing.T) {
	t.Parallel()
	released := unpackReleased(t)
	environment := embedded(filepath.Join(released, "data"))
	require.NoError(t, os.Truncate(filepath.Join(released, "data", app.DatabaseFile), 0))
	refused(t, "belongs to another database", environment)
	batch(t, 0, environment, "restore", filepath.Join(released, "backups"))
	requireSound(t, environment)
}

func TestASnapshotIsRestoredOnlyOverItsOwnFiles(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, embedded(t.TempDir()))
	s.SignUp().Add("a.png", apptest.Noise(), "")
	path := snapshotOf(t, s)
	s.Stop()
	refused(t, "isn't mounted", embedded(t.TempDir()), "restore", path)

	require.NoError(t, os.Truncate(filepath.Join(s.Config.DataDir, app.DatabaseFile), 0))
	batch(t, 0, s.Environment, "restore", path)
	requireSound(t, s.Environment)
}

func TestRenditionsCanBeThrownAwayAndMadeAgain(t *testing.T) {
	t.Parallel()
	environment, files := onDisk(t)
	s := apptest.Join(t, environment)
	s.SignUp().Add("a.png", apptest.Noise(), "")
	require.NoError(t, os.RemoveAll(filepath.Join(files, "renditions")))
	batch(t, 0, environment, "verify", "--repair")
	s.Drain()
	requireSound(t, environment)
}

func TestWhatRootMakesBelongsToTheServersUser(t *testing.T) {
	t.Parallel()
	const serverUser = 65534
	environment, files := onDisk(t)
	data := filepath.Dir(files)
	if err := os.Chown(data, serverUser, serverUser); err != nil {
		t.Skipf("only root can give files away: %v", err)
	}
	s, place := apptest.Start(t), t.TempDir()
	s.SignUp().Add("a.png", apptest.Noise(), "")
	batch(t, 0, s.Environment, "backup", place)

	for _, command := range [][]string{{"restore", place}, {"restore", place, "--overwrite"}, {}, {"verify"}} {
		batch(t, 0, environment, command...)
		for _, path := range contents(t, data) {
			info, err := os.Lstat(filepath.Join(data, path))
			require.NoError(t, err)
			require.EqualValues(t, serverUser, info.Sys().(*syscall.Stat_t).Uid, "%s after %v", path, command)
		}
	}
}
