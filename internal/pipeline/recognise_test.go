package pipeline_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/library"
	"albumen/internal/library/search"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/catalogue"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
	"albumen/internal/testkit/modeltest"
)

func found(u *apptest.User, words string) []string {
	return u.Names("/search?order=relevance&q=" + url.QueryEscape(words))
}

func pendingOf(u *apptest.User) any { return u.Must(http.MethodGet, "/me", nil)["pending"] }

func TestRecognitionCatchesUpWhenModelsAppearAndRestsWhenTheyVanish(t *testing.T) {
	t.Parallel()
	installed, models := modeltest.Folder(t), filepath.Join(t.TempDir(), "models")
	s := apptest.Start(t, "ALBUMEN_MODELS_DIR="+models)
	u := s.SignUp()
	portrait := u.Add("a.jpg", fixture.Scene{Portraits: []fixture.Portrait{{Of: fixture.Collins, X: 80, Size: 480}}}.JPEG(t), "")
	writing := fixture.Writing{Text: "Harbour Bakery\n오늘의 영수증", X: 60, Y: 150}
	sign := u.Add("b.jpg", fixture.Scene{Seed: 2, Writings: []fixture.Writing{writing}}.JPEG(t), "")
	lost := u.Add("c.png", apptest.Noise(), "")
	require.NoError(t, u.Trash(t.Context(), u.Add("d.png", apptest.Noise(), "").ID))
	caughtUp(t, u)
	require.Empty(t, found(u, "astronaut"))
	require.Empty(t, s.Store.Delete(t.Context(), []string{stored(t, s, lost.ID).Keys().Preview()}))

	require.NoError(t, os.Symlink(installed, models))
	caughtUp(t, u)
	for _, stage := range library.RecognitionStages {
		require.Equal(t, done(stage.Version), stored(t, s, portrait.ID).Stage(string(stage.Task)))
		require.Equal(t, library.Aside, stored(t, s, lost.ID).Stage(string(stage.Task)).State)
	}
	for words, want := range map[string]string{"An astronaut": "a.jpg", "우주비행사": "a.jpg", "bakery": "b.jpg", "영수증": "b.jpg"} {
		require.Equal(t, []string{want}, found(u, words), words)
	}
	require.Empty(t, u.Names("/search?q=bakery"), "only a search by relevance reads pictures")
	lines := u.Must(http.MethodGet, "/media/"+sign.ID+"/text", nil)["items"].([]any)
	require.Equal(t, "Harbour Bakery", lines[0].(apptest.JSON)["text"])
	require.Equal(t, apptest.JSON{"content": true, "text": true}, u.Must(http.MethodGet, "/media/"+sign.ID, nil)["recognised"])
	require.Equal(t, []any{"content", "faces", "text"}, u.Must(http.MethodGet, "/me", nil)["recognition"])

	// Without the models, what is known stays and nothing waits, not even a photo that has a new preview.
	require.NoError(t, os.Remove(models))
	require.Equal(t, []any{}, u.Must(http.MethodGet, "/me", nil)["recognition"])
	require.Equal(t, []string{"b.jpg"}, found(u, "bakery"))
	require.NoError(t, u.Trash(t.Context(), sign.ID))
	require.Empty(t, found(u, "bakery"))
	u.Must(http.MethodPost, "/media/restore", apptest.JSON{"ids": []string{sign.ID}})
	require.Equal(t, []string{"b.jpg"}, found(u, "bakery"))
	u.Must(http.MethodPost, "/media/edit", apptest.JSON{"ids": []string{sign.ID}, "rotateBy": 180})
	s.Drain()
	require.Equal(t, 0.0, pendingOf(u))
	require.Equal(t, library.Due, stored(t, s, sign.ID).Stage("text").State)

	// An instance that does no work yet counts the photo as soon as it sees the models.
	s.Stop()
	idle := apptest.Open(t, slices.Concat(s.Environment, []string{"ALBUMEN_MODELS_DIR=" + installed}))
	pending, err := idle.Library.Pending(t.Context(), u.ID)
	require.NoError(t, err)
	require.EqualValues(t, 1, pending)
}

func TestTheNewestMediaAreRecognisedFirst(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	var ids []string
	for _, year := range []string{"2011", "2013", "2012"} {
		ids = append(ids, u.Add(year+".png", apptest.Noise(), "").ID)
		require.NoError(t, u.Edit(t.Context(), client.Edit{TakenLocal: year + "-01-01T00:00:00"}, ids[len(ids)-1]))
	}
	s.Drain()
	content := []recognition.Task{recognition.Content}
	userID, due, err := s.Library.Unrecognised(t.Context(), content, "", 2)
	require.NoError(t, err)
	require.Equal(t, []string{u.ID, ids[1], ids[2]}, append([]string{userID}, due...))
	userID, _, err = s.Library.Unrecognised(t.Context(), content, u.ID, 2)
	require.NoError(t, err)
	require.Empty(t, userID)

	s.Exec("DELETE FROM revisions WHERE user_id = ?", u.ID)
	_, due, err = s.Library.Unrecognised(t.Context(), content, "", 2)
	require.NoError(t, err)
	require.Empty(t, due, "a deleted account's media are passed over")
}

func TestAServerWithoutModelsCountsOnOneThatHasThem(t *testing.T) {
	if !apptest.OnCluster() {
		t.Skip("only a cluster has several servers")
	}
	t.Parallel()
	bare := apptest.Start(t)
	u := bare.SignUp()
	photo := u.Add("a.png", apptest.Noise(), "")
	bare.Drain()
	bare.Exec("INSERT INTO recognisers (id, tasks, expires_at) VALUES ('other', '[\"text\"]', " + bare.DB.Clock() + " + 50000)")
	require.Equal(t, 1.0, pendingOf(u))
	bare.Exec("UPDATE recognisers SET expires_at = 1")
	require.Equal(t, 0.0, pendingOf(u), "a server that has gone silent is no longer waited for")

	equipped := apptest.Join(t, slices.Concat(bare.Environment, []string{"ALBUMEN_MODELS_DIR=" + modeltest.Folder(t)}))
	caughtUp(t, at(equipped, u))
	require.Equal(t, done(search.ContentVersion), stored(t, bare, photo.ID).Stage("content"))
	announced := func() bool { return bare.Number("SELECT COUNT(*) FROM recognisers WHERE id <> 'other'") == 1 }
	require.Eventually(t, announced, apptest.Patience, 10*time.Millisecond)
	equipped.Stop()
	require.Zero(t, bare.Number("SELECT COUNT(*) FROM recognisers"))
}

func TestANewModelGetsANewVersionOfItsStage(t *testing.T) {
	versions := map[string]int{"siglip2-base-1": 1, "yunet-sface-1": 1, "pp-ocr6-small-1": 1}
	for _, stage := range library.RecognitionStages {
		require.Equal(t, versions[catalogue.For(stage.Task).ID], stage.Version, "raise the version of %s, and add it here", stage.Task)
	}
}
