package pipeline_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/library"
	"albumen/internal/library/search"
	"albumen/internal/media/meta"
	"albumen/internal/ops/admin"
	"albumen/internal/pipeline"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// release starts a server whose stages are this release's with some changes. Each raised name gets the next version.
func release(t *testing.T, environment []string, raised []string, added ...pipeline.Stage) *apptest.Server {
	stages := slices.Concat(pipeline.Stages, added)
	for i := range stages {
		if slices.Contains(raised, stages[i].Name) {
			stages[i].Version++
		}
	}
	return apptest.Join(t, environment, func(a *app.App) { a.Worker.Use(stages) })
}

// at is the same user at another server of the installation.
func at(s *apptest.Server, u *apptest.User) *apptest.User {
	moved := s.Visitor()
	moved.ID = u.ID
	moved.SetToken(u.Token())
	return moved
}

func caughtUp(t *testing.T, u *apptest.User) {
	t.Helper()
	isDone := func() bool { return u.Must("GET", "/me", nil)["pending"] == 0.0 }
	require.Eventually(t, isDone, apptest.Patience, 20*time.Millisecond)
}

func stored(t *testing.T, s *apptest.Server, mediaID string) *library.Medium {
	t.Helper()
	m, err := s.Library.ForWorker(t.Context(), mediaID)
	require.NoError(t, err)
	return m
}

func done(version int) library.StageRecord {
	return library.StageRecord{Version: version, State: library.Done}
}

// versionOf returns a stage's version in this release.
func versionOf(name string) int {
	return pipeline.Stages[slices.IndexFunc(pipeline.Stages, func(s pipeline.Stage) bool { return s.Name == name })].Version
}

// videoToConvert is in a container that no browser plays.
func videoToConvert(t *testing.T) []byte { return fixture.Video(t, fixture.Options{}, "avi") }

const asBeforeStages = "UPDATE media SET stages = '{}', stages_state = 'done', stages_edition = 0"

// colours is a stage that a later release might add. It fails as the function says.
func colours(runs *atomic.Int64, fail func() *meta.Failure) pipeline.Stage {
	return pipeline.Stage{
		Name: "colours", Version: 1,
		Applies: func(m *library.Medium) bool { return m.State == library.Ready },
		Run: func(*pipeline.Worker, context.Context, *library.Medium) (pipeline.Outcome, error) {
			runs.Add(1)
			return pipeline.Outcome{Failure: fail()}, nil
		},
	}
}

func never() *meta.Failure { return nil }

func TestAFilesFailureHasACodeAndIsFinal(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	good, bad := u.Add("a.png", apptest.Noise(), ""), u.Add("b.jpg", []byte("<html>no picture</html>"), "")
	caughtUp(t, u)
	for _, name := range []string{library.RenditionsStage, library.MetadataStage, library.SearchStage, library.PlaceStage} {
		require.Equal(t, done(versionOf(name)), stored(t, s, good.ID).Stage(name), name)
	}
	require.Equal(t, "not_media", u.Must("GET", "/media/"+bad.ID, nil)["failureCode"])
	receipts, err := s.Library.Receipts(t.Context(), library.Caller{Seen: db.Seen{UserID: u.ID}}, []string{bad.ID})
	require.NoError(t, err)
	require.Equal(t, meta.NotMedia, receipts[0].FailureCode)
	s.Drain()
	s.Stop()

	s = release(t, s.Environment, []string{library.SearchStage})
	caughtUp(t, at(s, u))
	s.Drain()
	require.Zero(t, s.Outbox.Handled.Load())
}

func TestARaisedVersionCatchesUpAndKeepsEdits(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	photo := u.Add("a.png", apptest.Noise(), "")
	u.Must("POST", "/media/edit", apptest.JSON{
		"ids": []string{photo.ID}, "caption": "mine", "lat": 33.5, "lon": 126.5, "rotateBy": 90, "takenLocal": "2019-12-31T23:30:00",
	})
	caughtUp(t, u)
	s.Drain()
	before := stored(t, s, photo.ID)

	for _, raised := range []struct {
		stages  []string
		renders int
	}{
		{[]string{library.MetadataStage}, 0},
		{[]string{library.MetadataStage, library.RenditionsStage}, 1},
	} {
		s.Exec("UPDATE media SET make = 'misread'")
		s.Stop()
		s = release(t, s.Environment, raised.stages)
		caughtUp(t, at(s, u))
		after := stored(t, s, photo.ID)
		require.Equal(t, before.Version+raised.renders, after.Version)
		require.Equal(t,
			[]any{before.Make, "mine", 33.5, before.TakenLocal, before.Width},
			[]any{after.Make, after.Caption, *after.Lat, after.TakenLocal, after.Width})
		for _, name := range raised.stages {
			require.Equal(t, done(versionOf(name)+1), after.Stage(name))
		}
	}
}

func TestANewStageReachesOldAndNewMediaOnceAndOutlivesARestart(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	old := u.Add("old.png", apptest.Noise(), "")
	s.Stop()

	var runs atomic.Int64
	unready := colours(&runs, never)
	unready.Run = func(*pipeline.Worker, context.Context, *library.Medium) (pipeline.Outcome, error) {
		return pipeline.Outcome{}, outbox.Later(100 * time.Millisecond)
	}
	s = release(t, s.Environment, nil, unready)
	require.EqualValues(t, 1, at(s, u).Must("GET", "/me", nil)["pending"])
	require.EqualValues(t, 0, s.SignUp().Must("GET", "/me", nil)["pending"])
	require.NoError(t, s.Worker.CatchUp(t.Context()))
	var overview admin.Overview
	require.NoError(t, at(s, u).Do(t.Context(), "GET", "/admin/overview", nil, &overview))
	require.EqualValues(t, 1, overview.Pending)
	require.Contains(t, overview.Stages, pipeline.Progress{Name: "colours", Version: 1, Waiting: 1})
	s.Stop()

	s = release(t, s.Environment, nil, colours(&runs, never))
	fresh := at(s, u).Add("new.png", apptest.Noise(), "")
	caughtUp(t, at(s, u))
	require.EqualValues(t, 2, runs.Load())
	require.Equal(t, done(1), stored(t, s, old.ID).Stage("colours"))
	require.Equal(t, done(1), stored(t, s, fresh.ID).Stage("colours"))
}

func TestAnOlderServerLeavesANewerStageAlone(t *testing.T) {
	t.Parallel()
	older := apptest.Start(t)
	u := older.SignUp()
	photo := u.Add("a.png", apptest.Noise(), "")
	version := stored(t, older, photo.ID).Version

	newer, stages := apptest.Open(t, older.Environment), slices.Clone(pipeline.Stages)
	stages[0].Version++
	newer.Worker.Use(stages)
	require.NoError(t, newer.Worker.CatchUp(t.Context()))
	require.Eventually(t, func() bool { return older.Outbox.Failed.Load() > 0 }, apptest.Patience, 10*time.Millisecond)
	require.NoError(t, older.Worker.CatchUp(t.Context()))
	require.Equal(t, version, stored(t, older, photo.ID).Version)
	older.Stop()

	s := release(t, older.Environment, []string{stages[0].Name})
	caughtUp(t, at(s, u))
	require.Equal(t, version+1, stored(t, s, photo.ID).Version)
}

func TestMediaFromBeforeStagesAreNotRenderedAgainUnlessTheyHadFailed(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	film := videoToConvert(t)
	photo, failed := u.Add("a.png", apptest.Noise(), ""), u.Add("b.png", apptest.Noise(), "")
	playing, silent := u.Add("c.avi", film, ""), u.Add("d.avi", append(film, 0, 0), "")
	caughtUp(t, u)
	s.Drain()
	s.Stop()
	idle := apptest.Open(t, s.Environment).DB
	for _, statement := range []string{
		asBeforeStages,
		"UPDATE media SET state = 'failed', failure = 'libvips is not installed' WHERE id = '" + failed.ID + "'",
		"UPDATE media SET playback = '', failure = 'This AVI file is damaged.' WHERE id = '" + silent.ID + "'",
	} {
		_, err := idle.Exec(t.Context(), statement)
		require.NoError(t, err)
	}

	s = apptest.Join(t, s.Environment)
	u = at(s, u)
	caughtUp(t, u)
	s.Drain()
	require.EqualValues(t, 2+3, s.Outbox.Handled.Load(), "two have another try, and three are read again")
	require.Equal(t, "ready", u.Get(failed.ID).State)
	require.Empty(t, u.Get(silent.ID).Failure)
	require.Equal(t, meta.PlayCopy, stored(t, s, silent.ID).Playback)
	require.Equal(t, 1, stored(t, s, photo.ID).Version)
	require.Equal(t, done(1), stored(t, s, playing.ID).Stage(library.PlaybackStage))
}

func TestWhatAnEarlierVersionMisreadOrRefusedCatchesUp(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	clip := fixture.MP4(t, fixture.Options{})
	moving := u.Add("a.jpg", slices.Concat(fixture.JPEG(t, fixture.Options{Caption: "SONY DSC", Lat: -33.5, Lon: -70.25}), clip), "")
	refused := u.Add("b.psd", fixture.PSD(t, fixture.Options{}), "")
	caughtUp(t, u)
	s.Drain()
	s.Stop()
	const earlier = `UPDATE media SET stages_edition = 0, stages = ?, state = ?, caption = 'SONY DSC', lat = 33.5, lon = 70.25 WHERE id = ?`
	idle := apptest.Open(t, s.Environment).DB
	for _, values := range [][]any{
		{`{}`, library.Ready, moving.ID}, {`{"renditions":{"version":1,"state":"refused","code":"not_media"}}`, library.Failed, refused.ID},
	} {
		_, err := idle.Exec(t.Context(), earlier, values...)
		require.NoError(t, err)
	}

	s = apptest.Join(t, s.Environment)
	caughtUp(t, at(s, u))
	m := stored(t, s, moving.ID)
	require.Equal(t, []any{"", -33.5, 1, meta.PlayCopy, moving.Width}, []any{m.Caption, *m.Lat, m.Version, m.Playback, m.Width})
	require.Equal(t, library.Ready, stored(t, s, refused.ID).State)
}

func TestAVideoUploadedWithoutFFmpegPlaysOnceItIsInstalled(t *testing.T) {
	t.Parallel()
	environment, address := apptest.Environment(t), apptest.FreeAddress(t)
	lacking := apptest.Serve(t, address, append(slices.Clone(environment), "PATH="+t.TempDir()))
	u := apptest.NewUser(t, lacking.URL)
	video := u.Add("a.avi", videoToConvert(t), "")
	caughtUp(t, u)
	require.Equal(t, "missing_decoder", u.Must("GET", "/media/"+video.ID, nil)["failureCode"])
	var failures struct{ Items []pipeline.Failure }
	require.NoError(t, u.Do(t.Context(), "GET", "/admin/failures", nil, &failures))
	require.Len(t, failures.Items, 1)
	listed := failures.Items[0]
	require.Equal(t, []any{"playback", meta.MissingDecoder, true}, []any{listed.Stage, listed.Code, listed.Blocked})
	lacking.Terminate()

	s := apptest.Join(t, environment)
	require.NoError(t, s.Worker.RetryBlocked(t.Context()))
	caughtUp(t, at(s, u))
	require.Equal(t, meta.PlayCopy, stored(t, s, video.ID).Playback)
	require.NotContains(t, at(s, u).Must("GET", "/media/"+video.ID, nil), "failureCode")
}

func TestAMachinesFailureWaitsForAChangeOrForTheAdmin(t *testing.T) {
	t.Parallel()
	var runs atomic.Int64
	var mended atomic.Bool
	s := release(t, apptest.Environment(t), nil, colours(&runs, func() *meta.Failure {
		if mended.Load() {
			return nil
		}
		return meta.Failuref(meta.OutOfMemory, "There is too little memory.")
	}))
	u := s.SignUp()
	photo := u.Add("a.png", apptest.Noise(), "")
	caughtUp(t, u)
	require.NoError(t, s.Worker.RetryBlocked(t.Context()))
	s.Drain()
	require.EqualValues(t, 1, runs.Load())
	require.Equal(t, library.Blocked, stored(t, s, photo.ID).Stage("colours").State)

	mended.Store(true)
	require.EqualValues(t, 1, u.Must("POST", "/admin/render", apptest.JSON{"media": "failed"})["queued"])
	s.Drain()
	require.Equal(t, done(1), stored(t, s, photo.ID).Stage("colours"))
}

func TestAChildThatIsKilledOnceCostsNothing(t *testing.T) {
	t.Parallel()
	var runs atomic.Int64
	s := release(t, apptest.Environment(t), nil, colours(&runs, func() *meta.Failure {
		if runs.Load() > 1 {
			return nil
		}
		return meta.Failuref(meta.Killed, "It was killed.")
	}))
	u := s.SignUp()
	photo := u.Add("a.png", apptest.Noise(), "")
	caughtUp(t, u)
	require.Equal(t, done(1), stored(t, s, photo.ID).Stage("colours"))
}

// unserved admits a photo to an installation whose events nobody handles, and runs a statement.
func unserved(t *testing.T, statement string, args ...any) (environment []string, u *apptest.User, mediaID string) {
	s := apptest.Start(t)
	u = s.SignUp()
	mediaID = u.Add("a.png", apptest.Noise(), "").ID
	s.Drain()
	m := stored(t, s, mediaID)
	s.Stop()
	a := apptest.Open(t, s.Environment)
	require.NoError(t, a.DB.TxFor(t.Context(), u.ID, func(tx *db.Tx) error {
		return a.Outbox.Add(tx, library.Uploaded, u.ID, library.MediumEvent{MediaID: mediaID})
	}))
	require.NoError(t, a.Library.AfterWork(t.Context(), m, func(_ *db.Tx, m *library.Medium) error {
		m.State = library.Processing
		m.DropStage(library.RenditionsStage)
		return nil
	}))
	_, err := a.DB.Exec(t.Context(), statement, args...)
	require.NoError(t, err)
	return s.Environment, u, mediaID
}

func TestAFileThatKeepsKillingTheServerIsGivenUp(t *testing.T) {
	t.Parallel()
	environment, u, mediaID := unserved(t, "UPDATE outbox SET claim = 'dead', running = 1, due_at = 0, crashes = ?", outbox.MaxCrashes-1)
	s := apptest.Join(t, environment)
	caughtUp(t, at(s, u))
	require.NoError(t, s.Worker.RetryBlocked(t.Context()))
	s.Drain()
	medium := at(s, u).Must("GET", "/media/"+mediaID, nil)
	require.Equal(t, []any{"failed", "server_died"}, []any{medium["state"], medium["failureCode"]})
}

func TestAMediumWhoseEventIsGoneIsQueuedAgain(t *testing.T) {
	t.Parallel()
	environment, u, mediaID := unserved(t, "DELETE FROM outbox")
	s := apptest.Join(t, environment)
	caughtUp(t, at(s, u))
	require.Equal(t, "ready", at(s, u).Get(mediaID).State)
}

func TestALostOriginalDoesNotStayPending(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	photo := u.Add("a.png", apptest.Noise(), "")
	require.Empty(t, s.Store.Delete(t.Context(), []string{stored(t, s, photo.ID).Keys().Original()}))
	s.Stop()

	s = release(t, s.Environment, []string{library.RenditionsStage})
	caughtUp(t, at(s, u))
	m := stored(t, s, photo.ID)
	require.Equal(t, []any{library.Ready, library.Aside}, []any{m.State, m.Stage(library.RenditionsStage).State})
}

func TestADeletedAccountDoesNotHoldUpTheCatchUp(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	stays, leaves := s.SignUp(), s.SignUp()
	stays.Add("a.png", apptest.Noise(), "")
	leaves.Add("b.png", apptest.Noise(), "")
	stays.Must("DELETE", "/admin/users/"+leaves.ID, nil)
	s.Exec(asBeforeStages)
	require.NoError(t, s.Worker.CatchUp(t.Context()))
	s.Drain() // a photo is pending until it has been grouped
	require.EqualValues(t, 0, stays.Must("GET", "/admin/overview", nil)["pending"])
}

func TestAnotherVersionsTermsAndPlacesAreReplacedWhole(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	names := []string{"kept.png", "trashed.png", "neighbour.png"}
	var ids []string
	for _, name := range names {
		ids = append(ids, u.Add(name, apptest.Noise(), "").ID)
	}
	u.Must("POST", "/media/edit", apptest.JSON{"ids": ids, "lat": 33.5, "lon": 126.5})
	s.Drain()
	// An earlier tokeniser gave each a term that this one doesn't, and an earlier gazetteer another place.
	s.Exec("UPDATE search_terms SET term = 'stale' WHERE term = 'png'")
	s.Exec("UPDATE map_pins SET place_id = 7")
	s.Exec("UPDATE map_places SET place_id = 7")
	s.Exec(`UPDATE media SET stages = '{"search": {"version": 0}, "place": {"version": 0}}'`)
	require.Len(t, u.Names("/search?q=stale"), 3)

	// The next upload takes the slot that the trashed one leaves.
	u.Must("POST", "/media/trash", apptest.JSON{"ids": ids[1:2]})
	u.Add("unrelated.png", apptest.Noise(), "")
	require.ElementsMatch(t, []string{names[0], names[2]}, u.Names("/search?q=stale"))

	newer := apptest.Open(t, s.Environment).Worker
	newer.Use(slices.Concat(pipeline.Stages, []pipeline.Stage{{Name: "later", Version: 1}}))
	progress, err := newer.Progress(t.Context())
	require.NoError(t, err)
	require.Contains(t, progress, pipeline.Progress{Name: library.SearchStage, Version: search.Version, Waiting: 2})

	s.Exec("UPDATE media SET stages_edition = 0")
	require.NoError(t, s.Worker.CatchUp(t.Context()))
	require.Empty(t, u.Names("/search?q=stale"))
	require.Len(t, u.Names("/search?q=png"), 3)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM map_places WHERE place_id = 7"))
	require.EqualValues(t, 2, s.Number("SELECT total FROM map_places"))
}
