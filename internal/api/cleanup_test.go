package api_test

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

const day = 24 * time.Hour

func original(u *apptest.User, mediaID string) string {
	return blob.Keys{UserID: u.ID, MediaID: mediaID}.Original()
}

func TestRequestsOnlyMarkAndThePassDeletes(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), apptest.Noise()
	first, second, kept := u.Add("a.png", apptest.Noise(), ""), u.Add("b.png", apptest.Noise(), ""), u.Add("kept.png", data, "")
	u.Must("POST", "/media/trash", ids(first.ID, second.ID))
	requireStorage(t, u, 3*len(data), 0)
	u.Refused(409, "not_in_trash", "POST", "/media/delete", ids(first.ID, kept.ID))
	u.Must("POST", "/media/delete", ids(first.ID))
	requireStorage(t, u, 2*len(data), 0)
	u.Must("DELETE", "/trash", nil)
	requireStorage(t, u, len(data), 0)
	require.Len(t, s.Objects(), 9)

	var passes sync.WaitGroup
	for range 3 {
		passes.Go(func() {
			_, err := s.Purger.Pass(t.Context())
			assert.NoError(t, err)
		})
	}
	passes.Wait()
	require.Len(t, s.Objects(), 3)
	require.Equal(t, data, fetch(t, u, kept.OriginalURL))
}

func TestTrashIsKeptForThirtyDays(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), apptest.Noise()
	old, recent := u.Add("old.png", apptest.Noise(), ""), u.Add("recent.png", apptest.Noise(), "")
	u.Must("POST", "/media/trash", ids(old.ID, recent.ID))
	s.LetPass(2 * time.Hour)
	u.Must("POST", "/media/restore", ids(recent.ID))
	apptest.Tick()
	u.Must("POST", "/media/trash", ids(recent.ID))
	s.LetPass(30*day - time.Hour)
	s.Purge()
	require.Equal(t, []string{"recent.png"}, u.Names("/media?shelf=trash"))
	requireStorage(t, u, len(data), 0)
	require.Len(t, s.Objects(), 3)
}

func TestAbandonedUploadsAreRefundedAndThoseInFlightLeftAlone(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, small, large, live := s.SignUp(), apptest.Noise(), apptest.PaddedNoise(blob.PartSize), apptest.Noise()
	send(t, u, small, reserve(t, u, "", small).Parts...)
	send(t, u, large, reserve(t, u, "", large).Parts[1])
	inFlight := reserve(t, u, "", live)
	send(t, u, live, inFlight.Parts...)
	s.Exec("UPDATE uploads SET expires_at = 1 WHERE id <> ?", inFlight.UploadID)

	s.Purge()
	requireStorage(t, u, 0, len(live))
	require.Equal(t, []string{original(u, inFlight.UploadID)}, s.Objects())
	for upload, err := range s.Store.Unfinished(t.Context(), time.Now().Add(time.Hour)) {
		require.NoError(t, err)
		t.Errorf("the parts of %s are still there", upload.Key)
	}
	require.Equal(t, "ready", u.Processed(complete(t, u, inFlight.UploadID).MediaID).State)
}

func TestADeletionRecordOutlivesWhatCouldStillWriteTheKey(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), apptest.Noise()
	item := reserve(t, u, "", data)
	u.Must("DELETE", "/uploads/"+item.UploadID, nil)
	s.Purge()
	require.Greater(t, s.Number("SELECT keep_until FROM deletions"), db.After(12*time.Hour), "URLs last for 12 hours")

	require.NoError(t, s.Store.Put(t.Context(), original(u, item.UploadID), bytes.NewReader(data), int64(len(data))))
	s.Exec("UPDATE deletions SET due_at = due_at - ?, keep_until = keep_until - ?", (2 * day).Milliseconds(), (2 * day).Milliseconds())
	s.Purge()
	require.Empty(t, s.Objects())
	require.Zero(t, s.Number("SELECT COUNT(*) FROM deletions"))
}

// stubborn is the real store, except that one key can't be removed.
type stubborn struct {
	blob.Store
	key string
}

func (s stubborn) Delete(ctx context.Context, keys []string) map[string]error {
	failed := map[string]error{}
	for _, key := range keys {
		if key == s.key {
			failed[key] = errors.New("permission denied")
		} else if err := s.Store.Delete(ctx, []string{key})[key]; err != nil {
			failed[key] = err
		}
	}
	return failed
}

func TestAWorkerWhoseMediumIsGoneRemovesOnlyWhatWasDeleted(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	deleted, err := s.Library.ForWorker(t.Context(), u.Add("a.png", apptest.Noise(), "").ID)
	require.NoError(t, err)
	u.Must("POST", "/media/trash", ids(deleted.ID))
	u.Must("DELETE", "/trash", nil)
	s.Purge()

	// A promoted replica may never have had the medium, or even its owner.
	unknown, ownerless := *deleted, *deleted
	unknown.ID, ownerless.ID, ownerless.UserID = id.New(), id.New(), id.New()
	for _, key := range []string{deleted.Keys().Tile(), unknown.Keys().Original(), ownerless.Keys().Original()} {
		require.NoError(t, s.Store.Put(t.Context(), key, bytes.NewReader([]byte("x")), 1))
	}
	for _, gone := range []*library.Medium{deleted, &unknown, &ownerless} {
		require.NoError(t, s.Library.AfterWork(t.Context(), gone, nil))
	}
	s.Purge()
	require.ElementsMatch(t, []string{unknown.Keys().Original(), ownerless.Keys().Original()}, s.Objects())
}

func TestOneFailingFileBlocksNoOtherAndIsRetried(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	var all []string
	for range 3 {
		all = append(all, u.Add("a.png", apptest.Noise(), "").ID)
	}
	u.Must("POST", "/media/trash", ids(all...))
	u.Must("DELETE", "/trash", nil)

	hindered := *s.Purger
	hindered.Store = stubborn{s.Store, original(u, all[1])}
	result, err := hindered.Pass(t.Context())
	require.ErrorContains(t, err, "permission denied")
	require.Equal(t, []int{2, 1}, []int{result.RemovedMedia, result.FailedMedia})
	require.Equal(t, []string{original(u, all[1])}, s.Objects())
	apptest.Tick()
	s.Purge()
	require.Empty(t, s.Objects())
}

func TestDeletingAnAccountRemovesAllItsRowsAndFiles(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	admin := s.SignUp()
	admin.Add("kept.png", apptest.Noise(), admin.NewAlbum("Kept"))
	s.Drain()
	rows := func() map[string]int64 {
		tables, err := s.DB.Tables(t.Context())
		require.NoError(t, err)
		counts := map[string]int64{}
		for _, table := range tables {
			if table != "leases" && table != "deletions" {
				counts[table] = s.Number("SELECT COUNT(*) FROM " + table)
			}
		}
		return counts
	}
	rowsBefore, filesBefore := rows(), s.Objects()

	u, unfinished := s.SignUp(), apptest.Noise()
	albumID := u.NewAlbum("Trip")
	u.Must("POST", "/albums", JSON{"title": "Inside", "parentId": albumID})
	edit(u, JSON{"favourite": true, "caption": "At the sea", "lat": 33.5, "lon": 126.5}, u.Add("a.png", apptest.Noise(), albumID).ID)
	u.Must("POST", "/media/trash", ids(u.Add("b.png", apptest.Noise(), albumID).ID))
	send(t, u, unfinished, reserve(t, u, albumID, unfinished).Parts...)
	_, err := u.Upload(t.Context(), "still processing.png", apptest.Noise(), albumID)
	require.NoError(t, err)

	admin.Refused(409, "last_admin", "POST", "/me/delete", JSON{"password": apptest.Password})
	u.Refused(403, "wrong_password", "POST", "/me/delete", JSON{"password": "a guess!"})
	u.Must("POST", "/me/delete", JSON{"password": apptest.Password})
	u.Refused(401, "unauthorized", "GET", "/me", nil)
	s.Drain()
	s.Purge()
	rowsBefore["revocations"]++ // so that no restore lets the account in again
	require.Equal(t, rowsBefore, rows())
	require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM revocations WHERE subject = ? AND limits = ?", u.ID, `{"ended":true}`))
	require.ElementsMatch(t, filesBefore, s.Objects())
	require.NoError(t, u.SignUp(t.Context(), u.Email, apptest.Password, "Again"))
}
