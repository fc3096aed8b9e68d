package main

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/nightly"
	"albumen/internal/testkit/apptest"
)

func TestAPlaceThatHasLostItsBackupsNeedsAYes(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	s, disk := apptest.Start(t), mountDrive(t, t.TempDir(), "50m")
	u, place := s.SignUp(), filepath.Join(disk.point, "albumen")
	u.Add("a.png", apptest.Noise(), "")
	batch(t, 0, s.Environment, "backup", place)

	disk.unmount()
	refused(t, "once held backups", s.Environment, "backup", place+"/", "--keep", "1")
	require.Empty(t, contents(t, disk.point))
	disk.mount()
	require.Zero(t, batchJSON[backup.Made](t, 0, s.Environment, "backup", place).Copied)

	u.Add("b.png", apptest.Noise(), "")
	archive, err := s.OpenDestination(t.Context(), nightly.Place{Name: place})
	require.NoError(t, err)
	source, unmount := s.Installation(), sync.OnceFunc(disk.unmount)
	source.Store = watched{s.Store, func(string) { unmount() }}
	_, err = source.Backup(t.Context(), archive, false)
	require.ErrorContains(t, err, "went away during the backup")
	require.Empty(t, contents(t, disk.point))

	mountDrive(t, disk.point, "50m")
	require.EqualValues(t, 2, batchJSON[backup.Made](t, 0, s.Environment, "backup", place, "--start-over").Copied)
	batch(t, 0, s.Environment, "backup", place)
}

func TestPlacesAreRememberedThroughLossesAndRestores(t *testing.T) {
	t.Parallel()
	s, first, second, third := apptest.Start(t), t.TempDir(), t.TempDir(), t.TempDir()
	s.SignUp()
	for _, place := range []string{first, second, third} {
		batch(t, 0, s.Environment, "backup", place)
	}
	s.Stop()
	require.NoError(t, errors.Join(os.RemoveAll(first), os.RemoveAll(third)))

	elsewhere := apptest.Environment(t)
	batch(t, 0, elsewhere, "restore", second)
	refused(t, "once held backups", elsewhere, "backup", first)

	// The restored rows don't know the third place: first the store does, and then only the rows that are replaced.
	rowsLost := withNewDatabase(t, s)
	batch(t, 0, rowsLost, "restore", second)
	refused(t, "once held backups", rowsLost, "backup", third)
	batch(t, 0, elsewhere, "backup", third)
	archive, err := app.OpenArchive(t.Context(), s.Config, third, false)
	require.NoError(t, errors.Join(err, os.RemoveAll(archive.Name)))
	a := apptest.Open(t, elsewhere)
	for record, err := range a.Store.List(t.Context(), "state/backup-places/") {
		require.NoError(t, err)
		drop(t, a.Store, record.Key)
	}
	batch(t, 0, elsewhere, "restore", second, "--overwrite")
	refused(t, "once held backups", elsewhere, "backup", third)
}

func TestThePlaceOfAnEarlierReleaseGoesOnAndIsNotTakenForNew(t *testing.T) {
	t.Parallel()
	released := unpackReleased(t)
	environment, place := embedded(filepath.Join(released, "data")), filepath.Join(released, "backups")
	restored := apptest.Environment(t)
	batch(t, 0, restored, "restore", place)

	require.NoError(t, os.Rename(place, place+" aside"))
	refused(t, "has been backed up before", environment, "backup", place)
	refused(t, "once held backups", restored, "backup", place)
	require.NoError(t, os.Rename(place+" aside", place))
	require.Zero(t, batchJSON[backup.Made](t, 0, environment, "backup", place).Copied)

	// That release may have had a second place, whose disk is away just now.
	for _, upgraded := range [][]string{environment, restored} {
		second := t.TempDir()
		refused(t, "has been backed up before", upgraded, "backup", second)
		batch(t, 0, upgraded, "backup", second, "--start-over")
		batch(t, 0, upgraded, "backup", second)
	}
}

func TestBackupsUnderTheMountPointAreNotTakenForTheDisk(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	s, point := apptest.Start(t), t.TempDir()
	s.SignUp()
	place := filepath.Join(point, "albumen")
	batch(t, 0, s.Environment, "backup", place)
	disk := mountDrive(t, point, "50m")
	batch(t, 0, s.Environment, "backup", place, "--start-over")

	disk.unmount()
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(point, link))
	for _, underneath := range []string{place, filepath.Join(point, "another", "folder"), filepath.Join(link, "new")} {
		refused(t, "none is mounted there", s.Environment, "backup", underneath)
	}
	batch(t, 0, s.Environment, "backup", t.TempDir())
	disk.mount()
	batch(t, 0, s.Environment, "backup", place)
}

func TestAFullPlaceIsNamedAndKeepsItsBackups(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	s, place := apptest.Start(t), mountDrive(t, t.TempDir(), "4m").point
	u := s.SignUp()
	batch(t, 0, s.Environment, "backup", place)
	u.Add("large.png", apptest.PaddedNoise(5<<20), "")
	_, complained := batch(t, 1, s.Environment, "backup", place, "--keep", "1")
	require.Contains(t, complained, place+" has no room")
	require.NotContains(t, complained, "server's disk")
	batch(t, 0, embedded(t.TempDir()), "restore", place)
}

func TestTheInstallationItselfIsNoPlaceForABackup(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	if apptest.OnCluster() {
		s := apptest.Start(t)
		s.SignUp()
		refused(t, "own bucket", s.Environment, "backup", "s3://"+s.Config.S3Bucket+"/backups")
		batch(t, 0, s.Environment, "backup", "s3://"+apptest.Open(t, apptest.Environment(t)).Config.S3Bucket)
	}
	environment, files := onDisk(t)
	data, link := filepath.Dir(files), filepath.Join(t.TempDir(), "link")
	originals := mountDrive(t, filepath.Join(files, "originals"), "50m")
	apptest.Join(t, environment).SignUp()
	require.NoError(t, os.Symlink(files, link))
	for _, place := range []string{data, filepath.Join(data, "backups", "new"), filepath.Join(link, "backups"), originals.home} {
		refused(t, "would be no backup", environment, "backup", place)
	}
	batch(t, 0, environment, "backup", mountDrive(t, filepath.Join(data, "usb"), "50m").point)
}
