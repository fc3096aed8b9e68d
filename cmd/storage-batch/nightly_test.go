package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/nightly"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// tended is a server whose nightly work happens only at its start, on request, and when the test says.
type tended struct {
	*apptest.Server
	admin *apptest.User
	t     *testing.T
}

func tend(t *testing.T, environment []string, admin *apptest.User) tended {
	s := apptest.Join(t, environment, func(a *app.App) { a.Nightly.Every = time.Hour })
	if admin == nil {
		return tended{s, s.SignUp(), t}
	}
	return tended{s, rejoin(s, admin), t}
}

// settle does whatever is due, and returns how the backups then stand.
func (s tended) settle() (status nightly.BackupStatus) {
	s.t.Helper()
	_ = s.Nightly.BackUpIfDue(s.t.Context()) // the status has the failure
	require.NoError(s.t, s.Nightly.Mend(s.t.Context()))
	require.NoError(s.t, s.Nightly.Notify(s.t.Context()))
	require.NoError(s.t, s.admin.Do(s.t.Context(), "GET", "/admin/backup", nil, &status))
	return status
}

func (s tended) backUpNow() nightly.BackupStatus {
	s.t.Helper()
	s.admin.Must("POST", "/admin/backup/run", apptest.JSON{})
	return s.settle()
}

func (s tended) choose(choice apptest.JSON) nightly.BackupStatus {
	s.t.Helper()
	s.admin.Must("PUT", "/admin/backup/place", choice)
	return s.settle()
}

func (s tended) age(by time.Duration) {
	s.Exec("UPDATE backup_records SET made_at = made_at - ?", by.Milliseconds())
}

func (s tended) backupsIn(place string) []string {
	archive, err := s.OpenBackups(s.t.Context(), place)
	require.NoError(s.t, err)
	ids, err := archive.IDs(s.t.Context())
	require.NoError(s.t, err)
	return ids
}

func (s tended) isWhole(m client.Medium) bool {
	return blob.Check(s.t.Context(), s.Store, keysOf(m).Original(), blob.Content{Size: m.Size, SHA256: m.SHA256}, false) == nil
}

// listenForNotifications returns a URL, and a function that gives the codes that it has got since the last call.
func listenForNotifications(t *testing.T) (url string, heard func() []string) {
	var mu sync.Mutex
	var codes []string
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var sent struct{ Code, Message string }
		if json.NewDecoder(r.Body).Decode(&sent) != nil || sent.Message == "" || r.URL.Path != "/secret-topic" {
			http.Error(w, "what the service says", http.StatusBadRequest)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		codes = append(codes, sent.Code)
	}))
	t.Cleanup(hook.Close)
	return hook.URL + "/secret-topic", func() (since []string) {
		mu.Lock()
		defer mu.Unlock()
		since, codes = codes, nil
		return since
	}
}

func TestTheServerLooksAfterItsBackups(t *testing.T) {
	root, place := t.TempDir(), filepath.Join(t.TempDir(), "backups")
	s := tend(t, apptest.Environment(t, apptest.FolderSettings(root)...), nil)
	admin := s.admin
	content := apptest.Noise()
	photo, trashed := admin.Add("a.png", content, ""), admin.Add("trashed.png", apptest.Noise(), "")
	folder := admin.NewFolder(filepath.Join(root, "photos"))
	folder.Write("in place.png", apptest.Noise())
	folder.Connect(admin)
	s.Drain()
	summary := func() apptest.JSON { return admin.Must("GET", "/admin/overview", nil)["backup"].(apptest.JSON) }
	require.Contains(t, summary(), "lastAt")
	require.Nil(t, summary()["lastAt"])
	admin.Refused(409, "no_backup_place", "POST", "/admin/backup/run", apptest.JSON{})

	t.Log("The command's backups count, and may be late.")
	byHand := batchJSON[backup.Made](t, 0, s.Environment, "backup", place).ID
	require.NotNil(t, summary()["lastAt"])
	s.age(7 * 24 * time.Hour)
	require.Empty(t, s.settle().Problems)
	s.age(2 * 24 * time.Hour)
	require.Equal(t, []any{"backup_late"}, admin.Must("GET", "/me", nil)["problems"])
	require.NotContains(t, s.SignUp().Must("GET", "/me", nil), "problems")

	t.Log("A choice needs a confirmation and a fit place.")
	url, heard := listenForNotifications(t)
	s.Exec("UPDATE sessions SET confirmed_at = 0")
	admin.Refused(403, "confirmation_required", "PUT", "/admin/backup/place", apptest.JSON{"place": place})
	admin.Refused(403, "confirmation_required", "PUT", "/admin/notifications", apptest.JSON{"url": url})
	admin.Must("POST", "/me/confirm", apptest.JSON{"password": apptest.Password})
	unfit := map[string]apptest.JSON{
		"invalid_backup_place":   {"place": "backups"},
		"backup_in_folder_roots": {"place": filepath.Join(root, "backups")},
		"invalid_backup_bucket":  {"place": "s3://backups", "endpoint": s.URL},
		"short_passphrase":       {"place": place, "passphrase": "short"},
		"backup_place_own":       {"place": filepath.Join(s.Config.DataDir, "backups")},
	}
	if apptest.OnCluster() {
		unfit["backup_place_own"] = apptest.JSON{"place": "s3://" + s.Config.S3Bucket + "/backups"}
	}
	for code, choice := range unfit {
		admin.Refused(422, code, "PUT", "/admin/backup/place", choice)
	}

	t.Log("A problem is sent once.")
	admin.Must("PUT", "/admin/notifications", apptest.JSON{"url": url + "-mistyped"})
	require.NotRegexp(t, "secret|says", admin.Refused(409, "notification_failed", "POST", "/admin/notifications/test", nil).Detail)
	admin.Must("PUT", "/admin/notifications", apptest.JSON{"url": url})
	admin.Must("POST", "/admin/notifications/test", nil)
	s.settle()
	s.settle()
	require.Equal(t, []string{"test", "backup_late"}, heard())

	t.Log("Choosing a place makes a backup and tests it. The next waits for the night, and a missed night is caught up.")
	status := s.choose(apptest.JSON{"place": place})
	require.NotNil(t, status.TestedAt)
	require.Empty(t, status.Problems)
	require.False(t, status.Running)
	require.Equal(t, !apptest.OnCluster(), status.Exposure == nightly.SameDisk)
	s.settle()
	require.Len(t, s.backupsIn(place), 2)
	s.age(25 * time.Hour)
	require.Equal(t, status.TestedAt, s.settle().TestedAt, "a test is weekly")
	made := s.backupsIn(place)
	require.Len(t, made, 3)

	t.Log("The test replaces what has rotted in the backup.")
	copied := filepath.Join(place, "objects", keysOf(photo).Original())
	require.NoError(t, os.Remove(copied))
	require.NoError(t, os.WriteFile(copied, flipped(content), 0o600))
	require.Empty(t, s.backUpNow().Problems)
	replaced, err := os.ReadFile(copied)
	require.NoError(t, err)
	require.Equal(t, content, replaced)

	t.Log("Pruning waits while the clock isn't believed, and spares the command's backup and the day's first.")
	s.Exec("UPDATE clock SET shown_at = shown_at - 86400000, believed_at = believed_at - 86400000")
	s.backUpNow()
	s.backUpNow()
	require.Len(t, s.backupsIn(place), 6)
	s.Exec("UPDATE clock SET believed_at = shown_at")
	s.backUpNow()
	kept := s.backupsIn(place)
	require.Equal(t, []string{byHand, made[1]}, kept[:2])
	require.Less(t, len(kept), 7)

	t.Log("A place that has gone fails once, and is left alone until an admin starts over.")
	require.NoError(t, os.Rename(place, place+".away"))
	status = s.backUpNow()
	require.Equal(t, []string{"backup_failed"}, status.Problems)
	require.Equal(t, "backup_place_away", status.Failure.Code)
	s.age(25 * time.Hour)
	require.Equal(t, status.Failure.At, s.settle().Failure.At, "it rests before the next try")
	require.Equal(t, []string{"backup_failed"}, heard())
	require.NoDirExists(t, place)
	admin.Must("POST", "/admin/backup/run", apptest.JSON{"startOver": true})
	require.Empty(t, s.settle().Problems)

	t.Log("What the rolling check finds is mended, but not in the trash, in a folder, or in a store that isn't the database's.")
	admin.Must("POST", "/media/trash", apptest.JSON{"ids": []string{trashed.ID}})
	put(t, s.Store, keysOf(photo).Original(), flipped(content))
	drop(t, s.Store, keysOf(trashed).Original())
	_, err = s.Verifier().Step(t.Context(), false)
	require.NoError(t, err)
	s.Exec(`INSERT INTO findings (kind, subject, user_id, media_id, seen_at)
		SELECT 'damaged_original', id, user_id, id, 1 FROM media WHERE whereabouts <> ''`)
	s.Exec("UPDATE store_mark SET edition = edition + 1")
	require.Zero(t, s.settle().Mended)
	require.Equal(t, []string{"original_lost"}, heard())
	s.Exec("UPDATE store_mark SET edition = edition - 1")
	require.EqualValues(t, 1, s.settle().Mended)
	require.True(t, s.isWhole(photo))
	require.False(t, s.isWhole(trashed))
	require.EqualValues(t, 2, s.Number("SELECT COUNT(*) FROM findings"))
	require.Equal(t, []string{"original_mended"}, heard())
	s.Exec("DELETE FROM findings WHERE seen_at = 1")
	require.Empty(t, s.settle().Problems)

	t.Log("An older database backs up nowhere until an admin says so, and doesn't bring back what may have been deleted since.")
	admin.Must("POST", "/media/restore", apptest.JSON{"ids": []string{trashed.ID}})
	s.Exec("UPDATE installation SET rewound_at = ?", db.Now())
	require.Equal(t, []string{"original_lost", "backup_paused"}, s.settle().Problems)
	admin.Refused(409, "backup_paused", "POST", "/admin/backup/run", apptest.JSON{})
	require.Equal(t, []string{"original_lost"}, s.choose(apptest.JSON{"place": place}).Problems)
	require.False(t, s.isWhole(trashed))
	s.Exec("UPDATE backup_plan SET checked_rewind = chosen_rewind")
	require.Empty(t, s.settle().Problems)
	require.True(t, s.isWhole(trashed))

	t.Log("Turning backups off ends the one that is under way.")
	admin.Add("new.png", apptest.Noise(), "")
	before, copying := s.backupsIn(place), make(chan struct{})
	s.Nightly.InUse = func(ctx context.Context) bool {
		close(copying)
		<-ctx.Done()
		return false
	}
	admin.Must("POST", "/admin/backup/run", apptest.JSON{})
	<-copying
	status = s.choose(apptest.JSON{})
	require.False(t, status.Scheduled)
	require.Empty(t, status.Problems)
	require.Equal(t, before, s.backupsIn(place))
}

func TestTheSecretsOfBackupsStaySecretAndTheSettingsWin(t *testing.T) {
	const oldKey, newKey = "an old key of more than 32 characters", "a new key of more than 32 characters"
	const passphrase = "seven silver spoons"
	environment := apptest.Environment(t)
	with := func(settings ...string) []string { return slices.Concat(environment, settings) }
	s := tend(t, with("ALBUMEN_SECRET_KEYS="+oldKey), nil)
	restart := func(settings ...string) {
		s.Stop()
		email := s.admin.Email
		s = tend(t, with(settings...), s.admin)
		require.NoError(t, s.admin.LogIn(t.Context(), email, apptest.Password))
	}
	place := filepath.Join(t.TempDir(), "backups")
	choice := apptest.JSON{"place": place, "passphrase": passphrase}
	secrets := []string{passphrase}
	if apptest.OnCluster() {
		own := s.Config.Bucket()
		place = "s3://" + apptest.Open(t, apptest.Environment(t)).Config.S3Bucket + "/nightly"
		choice["place"], choice["endpoint"], choice["accessKey"], choice["secretKey"] = place, own.Endpoint, own.AccessKey, own.SecretKey
		secrets = append(secrets, own.SecretKey)
	}
	status := s.choose(choice)
	require.True(t, status.Encrypted)
	require.NotNil(t, status.TestedAt)
	stored, err := db.Column[string](s.DB.Primary(t.Context()),
		"SELECT passphrase FROM backup_plan UNION SELECT bucket_keys FROM backup_plan")
	require.NoError(t, err)
	for _, secret := range secrets {
		require.NotContains(t, fmt.Sprint(stored, s.admin.Must("GET", "/admin/backup", nil)), secret)
	}

	restart("ALBUMEN_SECRET_KEYS=" + newKey)
	require.Equal(t, "backup_secrets_lost", s.settle().Failure.Code)
	refused(t, "keys have changed", s.Environment, "backup", t.TempDir())

	restart("ALBUMEN_SECRET_KEYS=" + newKey + "," + oldKey)
	require.Eventually(t, func() bool {
		return s.Number("SELECT COUNT(*) FROM backup_plan WHERE passphrase IN (?) OR (bucket_keys <> '' AND bucket_keys IN (?))",
			stored, stored) == 0
	}, apptest.Patience, 10*time.Millisecond, "they are sealed again")

	fixed := filepath.Join(t.TempDir(), "fixed")
	restart("ALBUMEN_SECRET_KEYS="+newKey, "ALBUMEN_BACKUP_TO="+fixed)
	require.Eventually(t, func() bool { return s.Number("SELECT COUNT(*) FROM backup_records WHERE tested_at > 0") == 2 },
		apptest.Patience, 10*time.Millisecond, "the first backup follows the start")
	require.Equal(t, []string{"place"}, s.settle().Fixed)
	s.admin.Refused(409, "fixed_by_settings", "PUT", "/admin/backup/place", choice)
	require.Len(t, s.backupsIn(fixed), 1)
	require.Len(t, s.backupsIn(place), 1)
}
