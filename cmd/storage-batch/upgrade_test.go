package main

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/media/edits"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/snapshot"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/migrations"
)

var regenerate = flag.Bool("regenerate", false, "write the current schema's installation to testdata")

const (
	firstRelease     = "testdata/installation-0005.zip"
	beforeHouseholds = "testdata/installation-0015.zip"
)

// keepsake goes with a kept installation: how to get in, and what must be seen there.
type keepsake struct {
	Household household
	View      view
	Phone     *keptPhone // the first release had none
}

// keptPhone is a device's login, and the folder that it must find.
type keptPhone struct {
	Username, Password string
	Folder             map[string]apptest.Listed
}

const keptEdits = "an iPhone's edits"

func keepPhone(s *apptest.Server) *keptPhone {
	phone := s.SignUp().NewPhone(nil)
	phone.Put("사진.png", apptest.Noise())
	phone.Put("사진.aae", []byte(keptEdits))
	s.Drain()
	return &keptPhone{Username: phone.Username, Password: phone.Password, Folder: phone.List("")}
}

func (k *keptPhone) require(t *testing.T, s *apptest.Server) {
	if k == nil {
		return
	}
	phone := s.Visitor().PhoneWith("", k.Username, k.Password)
	require.Equal(t, k.Folder, phone.List(""))
	require.Equal(t, keptEdits, string(phone.Want(200, "GET", "사진.aae", nil).Body))
	phone.Want(200, "GET", "사진.png", nil)
}

func keepInstallation(t *testing.T) {
	folder := t.TempDir()
	data := filepath.Join(folder, "data")
	s := apptest.Join(t, embedded(data))
	h, _ := furnish(t, s)
	// The trash must outlast every release.
	s.Exec("UPDATE media SET trashed_at = ? WHERE trashed_at IS NOT NULL", time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli())
	phone := keepPhone(s)
	expected, err := json.MarshalIndent(keepsake{h, h.look(t, s), phone}, "", " ")
	require.NoError(t, err)
	schema, err := s.DB.SchemaVersion(t.Context())
	require.NoError(t, err)
	s.Stop()
	batch(t, 0, s.Environment, "backup", filepath.Join(folder, "backups"))

	var packed bytes.Buffer
	packer := zip.NewWriter(&packed)
	require.NoError(t, errors.Join(
		os.WriteFile(filepath.Join(folder, "expected.json"), expected, 0o600), os.Remove(filepath.Join(data, "secret.key")),
		packer.AddFS(os.DirFS(folder)), packer.Close(), os.MkdirAll("testdata", 0o755),
		os.WriteFile(fmt.Sprintf("testdata/installation-%04d.zip", schema), packed.Bytes(), 0o644),
	))
}

// `make fixture` keeps one for the current schema. Once its schema is released, a kept installation never changes.
func TestKeptInstallationsAndTheirBackupsStillOpen(t *testing.T) {
	t.Parallel()
	if *regenerate {
		keepInstallation(t)
	}
	kept, err := filepath.Glob("testdata/installation-*.zip")
	require.NoError(t, err)
	require.NotEmpty(t, kept)
	for _, path := range kept {
		t.Run(filepath.Base(path), func(t *testing.T) {
			folder, expected := unpackKept(t, path)

			restored := apptest.Environment(t)
			batch(t, 0, restored, "restore", filepath.Join(folder, "backups"))
			for _, environment := range [][]string{embedded(filepath.Join(folder, "data")), restored} {
				s := apptest.Join(t, environment)
				owner := rejoinByToken(s, expected.Household)
				caughtUp := func() bool { return owner.Account().Pending == 0 }
				require.Eventually(t, caughtUp, apptest.Patience, 20*time.Millisecond)
				seen := expected.Household.look(t, s)
				if path <= beforeHouseholds {
					seen.Owner.forgetHouseholdFields(t)
					seen.Member.forgetHouseholdFields(t)
				}
				if path == firstRelease {
					seen.Owner.forgetLaterFields(t)
					seen.Member.forgetLaterFields(t)
				}
				require.Equal(t, expected.View, seen)
				expected.Phone.require(t, s)
				require.Equal(t, "ready", owner.Add("new.png", apptest.Noise(), "").State)
				requireSound(t, environment)
			}
		})
	}
}

// unpackKept makes a folder with the data and the backups of a kept installation.
func unpackKept(t *testing.T, path string) (folder string, expected keepsake) {
	folder = t.TempDir()
	packed, err := zip.OpenReader(path)
	require.NoError(t, err)
	require.NoError(t, errors.Join(os.CopyFS(folder, packed), packed.Close()))
	text, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	require.NoError(t, err)
	// The first release's client wrote an empty text where the API gives nothing.
	text = regexp.MustCompile(`("trashedAt"|"placeholder"): ""`).ReplaceAll(text, []byte("$1: null"))
	require.NoError(t, json.Unmarshal(text, &expected))
	return folder, expected
}

// forgetHouseholdFields empties what no answer held before there were households.
func (c collection) forgetHouseholdFields(t *testing.T) {
	for id, m := range c.Media {
		require.Len(t, m.AddedBy, len(m.AlbumIDs))
		for _, added := range m.AddedBy {
			require.Equal(t, m.OwnerID, added.UserID, "people could add only their own media")
			require.WithinDuration(t, m.UploadedAt, added.At, 0)
		}
		m.AddedBy, m.OwnerName, m.CanEdit, m.CanAddToAlbum = nil, "", false, false
		c.Media[id] = m
	}
}

// forgetLaterFields empties what the first release's client didn't read, and so didn't keep.
func (c collection) forgetLaterFields(t *testing.T) {
	for i := range c.Albums {
		c.Albums[i].OwnerName = ""
		if cover := c.Albums[i].Cover; cover != nil {
			cover.Placeholder = nil
		}
	}
	for id, m := range c.Media {
		require.Equal(t, edits.Edits{Rotation: m.Rotation}, m.Edits, "a turn has become an edit")
		m.Edits, m.Orientation, m.TakenGuessed = edits.Edits{}, 0, false
		m.Place, m.Exposure, m.OriginalType, m.FailureCode = client.Place{}, client.Exposure{}, "", ""
		c.Media[id] = m
	}
}

func rejoinByToken(s *apptest.Server, h household) *apptest.User {
	owner := s.Visitor()
	owner.SetToken(h.Token)
	return owner
}

// withFirstSchema makes a data folder whose database has had the first migration, and then a statement.
func withFirstSchema(t *testing.T, statement string) string {
	data := t.TempDir()
	first, err := sql.Open("sqlite3", filepath.Join(data, app.DatabaseFile))
	require.NoError(t, err)
	files, err := fs.Sub(migrations.Files, "sqlite")
	require.NoError(t, err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, first, files)
	require.NoError(t, err)
	_, err = provider.UpTo(t.Context(), 1)
	require.NoError(t, err)
	_, err = first.ExecContext(t.Context(), statement)
	require.NoError(t, errors.Join(err, first.Close()))
	return data
}

func TestAnUpgradeFirstTakesASnapshotThatRestoresLikeAnyOther(t *testing.T) {
	t.Parallel()
	data := withFirstSchema(t, "INSERT INTO users VALUES ('u', 'early@example.com', 'Early', '', 1, 'UTC', 0, NULL)")
	batch(t, 0, embedded(data))
	batch(t, 0, embedded(data))
	snapshots, err := filepath.Glob(filepath.Join(data, app.SnapshotsFolder, "*"))
	require.NoError(t, err)
	require.Len(t, snapshots, 1)
	target := apptest.Environment(t)
	batch(t, 0, target, "restore", snapshots[0])
	name, err := db.Value[string](apptest.Open(t, target).DB.Primary(t.Context()), "SELECT name FROM users WHERE disabled_at IS NULL")
	require.NoError(t, err)
	require.Equal(t, "Early", name)

	saved, err := db.OpenSQLite(snapshots[0])
	require.NoError(t, err)
	schema, err := saved.SchemaVersion(t.Context())
	require.NoError(t, err)
	require.EqualValues(t, 1, schema)
	_, err = saved.Exec(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)")
	require.NoError(t, errors.Join(err, saved.Seal(t.Context())))
	refused(t, "from a newer Albumen", embedded(t.TempDir()), "restore", snapshots[0])
}

func TestAnUpgradeThatKeepsFailingKeepsTheSnapshotFromBeforeIt(t *testing.T) {
	t.Parallel()
	data := withFirstSchema(t, "CREATE TABLE findings (in_the_way INTEGER)")
	for range 4 {
		refused(t, "findings already exists", embedded(data))
		time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second))) // snapshots are named by the second
	}
	snapshots, err := filepath.Glob(filepath.Join(data, app.SnapshotsFolder, "*"))
	require.NoError(t, err)
	var schemas []int64
	for _, path := range snapshots {
		saved, err := db.OpenSQLite(path)
		require.NoError(t, err)
		schema, err := saved.SchemaVersion(t.Context())
		require.NoError(t, errors.Join(err, saved.Close()))
		schemas = append(schemas, schema)
	}
	require.Equal(t, []int64{1, 4}, schemas)
}

func TestAWeekOfDailySnapshotsIsKept(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, embedded(t.TempDir()))
	s.SignUp()
	keeper, today := s.Snapshots(), time.Now()
	for day := -9; day < -1; day++ {
		_, err := keeper.Take(t.Context(), snapshot.Daily, today.AddDate(0, 0, day))
		require.NoError(t, err)
	}
	names := func() []string {
		found, _ := filepath.Glob(filepath.Join(keeper.Folder, "*"))
		return found
	}
	nameOf := func(day int) string {
		return filepath.Join(keeper.Folder, today.UTC().AddDate(0, 0, day).Format("daily-2006-01-02.db"))
	}
	// The server takes today's by itself.
	s.Exec("DELETE FROM leases")
	s.Stop()
	apptest.Join(t, s.Environment)
	require.Eventually(t, func() bool {
		kept := names()
		return len(kept) == 7 && kept[0] == nameOf(-7) && kept[6] >= nameOf(0)
	}, apptest.Patience, 10*time.Millisecond)
}

func TestADamagedDatabaseIsNeverTakenForAGoodCopy(t *testing.T) {
	t.Parallel()
	s, place := apptest.Join(t, embedded(t.TempDir())), t.TempDir()
	u := s.SignUp()
	u.Add("a.png", apptest.Noise(), "")
	batch(t, 0, s.Environment, "backup", place)
	s.Stop()

	// The address is in the table and in its index, which now disagree.
	path := filepath.Join(s.Config.DataDir, app.DatabaseFile)
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	file[bytes.LastIndex(file, []byte(u.Email))] ^= 1
	require.NoError(t, os.WriteFile(path, file, 0o600))
	refused(t, "the database is damaged", s.Environment, "verify")
	refused(t, "the database is damaged", s.Environment, "backup", place, "--keep", "1")

	require.NoError(t, os.Remove(path))
	require.Zero(t, batchJSON[backup.Made](t, 0, s.Environment, "restore", place).Copied)
	require.Equal(t, []string{"a.png"}, logInAgain(t, apptest.Join(t, s.Environment), u).Names("/media"))
}
