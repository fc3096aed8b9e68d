package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

const (
	// planBatch is how many media one transaction plans.
	planBatch = 100

	behindInterval = 10 * time.Second
	retryInterval  = time.Minute

	// longestGivingWay lets a catch-up creep on during an import that lasts for days.
	longestGivingWay = 5 * time.Second
)

// KeepCatchingUp queues the stages that existing media lack, until the context ends. All of its progress is in the media's rows,
// so it goes on where it stopped, and several servers may run it at once.
func (w *Worker) KeepCatchingUp(ctx context.Context) {
	var retriedAt time.Time
	for ctx.Err() == nil {
		err := w.CatchUp(ctx)
		if time.Since(retriedAt) >= retryInterval {
			err = errors.Join(err, w.RetryBlocked(ctx), w.RequeueStranded(ctx), w.Library.RequeueGrouping(ctx))
			retriedAt = time.Now()
		}
		if err != nil && ctx.Err() == nil {
			w.Log.Error("can't catch up", "error", err)
		}
		pause(ctx, behindInterval)
	}
}

// CatchUp holds every medium that is behind against this release's stages.
// Search terms and places are rewritten at once, and the other stages are queued.
func (w *Worker) CatchUp(ctx context.Context) error {
	for {
		behind, err := w.Library.Behind(ctx, planBatch)
		if err != nil {
			return fmt.Errorf("find the media that are behind: %w", err)
		}
		if len(behind) == 0 {
			return nil
		}
		if err := w.plan(ctx, behind, func(*library.Medium) {}); err != nil {
			return err
		}
		w.giveWay(ctx)
	}
}

// RetryBlocked queues the stages that failed for want of something which this machine may have.
func (w *Worker) RetryBlocked(ctx context.Context) error {
	exists, err := w.Library.AnyInState(ctx, library.Blocked)
	if err != nil || !exists {
		return err // a healthy installation never starts the probe
	}
	here, err := w.machineID(ctx)
	if err != nil {
		return err
	}
	hopeful := func(record library.StageRecord) bool {
		return record.State == library.Blocked && worthRetrying(record, here)
	}
	media, stages := map[string][]string{}, w.recorded()
	err = w.Library.EachInState(ctx, []library.StageState{library.Blocked}, func(m *library.Medium) {
		if slices.ContainsFunc(stages, func(stage Stage) bool { return hopeful(m.Stage(stage.Name)) }) {
			media[m.UserID] = append(media[m.UserID], m.ID)
		}
	})
	if err != nil {
		return err
	}
	return w.plan(ctx, media, w.reopen(hopeful))
}

// RequeueStranded queues the stages again that wait with no event.
func (w *Worker) RequeueStranded(ctx context.Context) error {
	stranded, err := w.Library.Stranded(ctx)
	if err != nil {
		return err
	}
	return w.plan(ctx, stranded, w.reopen(func(record library.StageRecord) bool { return record.State == library.Waiting }))
}

// reopen returns what makes a medium's chosen stages due.
func (w *Worker) reopen(chosen func(library.StageRecord) bool) func(*library.Medium) {
	return func(m *library.Medium) {
		for _, stage := range w.recorded() {
			if chosen(m.Stage(stage.Name)) {
				m.SetStageState(stage.Name, library.Due)
			}
		}
	}
}

// plan prepares each of the media, which are listed by owner, and queues its due stages.
func (w *Worker) plan(ctx context.Context, media map[string][]string, prepare func(*library.Medium)) error {
	step := func(tx *db.Tx, m *library.Medium) error {
		prepare(m)
		return w.queueDue(tx, m, catchUp)
	}
	for userID, ids := range media {
		for batch := range slices.Chunk(ids, planBatch) {
			began := time.Now()
			if err := w.Library.Plan(ctx, userID, batch, step); err != nil {
				return err
			}
			pause(ctx, time.Since(began)) // requests have the database for at least half of the time
		}
	}
	return nil
}

// queueDue writes an event for each stage that the medium needs and hasn't had in this version.
func (w *Worker) queueDue(tx *db.Tx, m *library.Medium, topic outbox.Topic) error {
	for _, stage := range w.stages {
		if stage.Run == nil {
			continue
		}
		record := m.Stage(stage.Name)
		switch {
		case !stage.Applies(m):
			m.DropStage(stage.Name)
		case record.State == library.Waiting || record.State == library.Aside:
		case record.State == library.Due || !stage.stands(record):
			m.SetStageState(stage.Name, library.Waiting)
			event := stageEvent{MediumEvent: library.MediumEvent{MediaID: m.ID}, Stage: stage.Name, Version: stage.Version}
			if err := w.Outbox.Add(tx, topic, m.UserID, event); err != nil {
				return fmt.Errorf("queue the stage %s: %w", stage.Name, err)
			}
		default:
			m.SetStage(stage.Name, record) // it may only have been inferred so far
		}
	}
	return nil
}

// giveWay waits for a while if new uploads are being processed.
func (w *Worker) giveWay(ctx context.Context) {
	for began := time.Now(); time.Since(began) < longestGivingWay && ctx.Err() == nil; {
		busy, err := w.Outbox.Busy(ctx, outbox.Renditions, outbox.LargeFiles, outbox.Remuxes, outbox.Clips)
		if err != nil || !busy {
			return // the work that follows reports a database that is away
		}
		pause(ctx, 200*time.Millisecond)
	}
}
