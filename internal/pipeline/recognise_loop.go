package pipeline

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/store/blob"
	"albumen/internal/store/mark"
)

const (
	// recognitionTurn is how many of one user's media a server takes before it turns to the next user.
	recognitionTurn = 16
	// recognitionInterval finds models that were just installed, and media that another server has made ready.
	recognitionInterval = 2 * time.Second
	// restAfterError is how long a medium is passed over, so that it doesn't hold up those behind it.
	restAfterError = time.Minute
)

// UseModels lets the library count on the models. Call it before any work begins.
func (w *Worker) UseModels() {
	w.readied = make(chan struct{}, 1)
	canDescribe := func() bool { return slices.Contains(w.installed(), recognition.Content) }
	w.Library.Recognition = library.Recognition{Tasks: w.tasksAnywhere, CanDescribe: canDescribe, Describe: w.describe}
}

func (w *Worker) installed() []recognition.Task {
	return slices.Sorted(maps.Keys(w.Recogniser.Installed()))
}

// tasksAnywhere returns the tasks that this server or another one does.
func (w *Worker) tasksAnywhere(ctx context.Context) ([]recognition.Task, error) {
	tasks, err := w.Crew.tasksOfOthers(ctx)
	if w.Crew.Works {
		tasks = append(tasks, w.installed()...)
	}
	return tasks, err
}

// wakeRecognition tells the loop that a medium may have a new preview.
func (w *Worker) wakeRecognition() {
	select {
	case w.readied <- struct{}{}:
	default:
	}
}

// KeepRecognising takes media through the stages whose models this server has, until the context ends. Users take turns, and
// each one's newest media come first. All of its progress is in the media's rows.
func (w *Worker) KeepRecognising(ctx context.Context) {
	var announcing sync.WaitGroup
	defer announcing.Wait()
	announcing.Go(func() { w.Crew.keepAnnouncing(ctx, w.installed, w.Log) })

	round := recognitionRound{Worker: w, failedAt: map[string]time.Time{}}
	for ctx.Err() == nil {
		worked, err := round.run(ctx)
		if err != nil && ctx.Err() == nil && !mark.IsAway(err) && !errors.Is(err, models.ErrNotInstalled) {
			w.Log.Error("can't recognise", "error", err)
		}
		switch {
		case err != nil:
			pause(ctx, recognitionInterval)
		case !worked:
			select {
			case <-ctx.Done():
			case <-w.readied:
			case <-time.After(recognitionInterval):
			}
		}
	}
}

// recognitionRound gives each user a turn.
type recognitionRound struct {
	*Worker
	failedAt map[string]time.Time // by medium
}

func (r recognitionRound) run(ctx context.Context) (worked bool, err error) {
	maps.DeleteFunc(r.failedAt, func(_ string, at time.Time) bool { return time.Since(at) > restAfterError })
	tasks := r.installed()
	if len(tasks) == 0 {
		return false, nil
	}
	for userID := ""; ; {
		share, err := r.Crew.shareOf(ctx, tasks)
		if err != nil {
			return worked, err
		}
		var mediaIDs []string
		userID, mediaIDs, err = r.Library.Unrecognised(ctx, tasks, userID, recognitionTurn*share.servers+len(r.failedAt))
		if err != nil || userID == "" {
			return worked, err
		}
		mediaIDs = slices.DeleteFunc(mediaIDs, func(mediaID string) bool { return !share.has(mediaID) || !r.failedAt[mediaID].IsZero() })
		if err := r.turn(ctx, mediaIDs, tasks); err != nil {
			return worked, err
		}
		worked = worked || len(mediaIDs) > 0
	}
}

func (r recognitionRound) turn(ctx context.Context, mediaIDs []string, tasks []recognition.Task) error {
	for _, mediaID := range mediaIDs {
		r.giveWay(ctx)
		if err := blob.Confirm(ctx, r.Maker.Store); err != nil {
			return err
		}
		err := r.recognise(ctx, mediaID, tasks)
		if err != nil && !errors.Is(err, models.ErrNotInstalled) {
			r.failedAt[mediaID] = time.Now()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
