package pipeline

import (
	"context"
	"errors"
	"slices"
	"time"

	"albumen/internal/kit/text"
	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/mark"
	"albumen/internal/store/outbox"
)

const (
	// quickAttempts is how often an event is tried before a failure that may pass is recorded.
	quickAttempts = 3
	// handOverTime is how long a retry is left to the server that asked for it, by those on which it has failed.
	handOverTime = 10 * time.Minute

	maxCauseBytes = 300
	maxMachines   = 8
)

// task is one event's run of a stage.
type task struct {
	*Worker
	job
	stage Stage
	event outbox.Event
}

func (t task) handle(ctx context.Context, mediaID string) error {
	err := t.workOn(ctx, mediaID)
	if mark.IsAway(err) {
		// No attempt is counted. The pause keeps a long queue from going round and round.
		pause(ctx, time.Second)
		return outbox.Later(0)
	}
	return err
}

func (t task) workOn(ctx context.Context, mediaID string) error {
	if err := blob.Confirm(ctx, t.Maker.Store); err != nil {
		return err
	}
	for {
		medium, err := t.Library.ForWorker(ctx, mediaID)
		if err != nil || medium == nil || !t.wants(medium) {
			return err
		}
		outcome, err := t.run(ctx, medium)
		err = t.Originals.Note(ctx, medium.Keys(), err)
		switch {
		case errors.Is(err, library.ErrOriginalLost), library.IsOutOfReach(err):
			outcome, err = Outcome{Save: func(*db.Tx, *library.Medium) error { return library.ErrSetAside }}, nil
		case errors.Is(err, library.ErrSetAside):
			outcome, err = Outcome{Save: setAsideInTrash}, nil
		}
		if err == nil {
			err = t.record(ctx, medium, outcome)
		}
		if !errors.Is(err, library.ErrRotatedMeanwhile) {
			return err
		}
		// Stale renditions may have replaced newer ones, so they are made again even if the medium is ready.
		t.wanted, t.firstRun = t.stage.Applies, nil
	}
}

func setAsideInTrash(_ *db.Tx, m *library.Medium) error {
	if m.TrashedAt == nil {
		return outbox.Later(time.Second) // it was restored before the stage had stopped
	}
	return library.ErrSetAside
}

func (t task) wants(m *library.Medium) bool {
	if t.wanted != nil {
		return t.wanted(m)
	}
	return m.Stage(t.stage.Name).State == library.Waiting && t.stage.Applies(m)
}

func (t task) run(ctx context.Context, medium *library.Medium) (Outcome, error) {
	if t.event.Crashes >= outbox.MaxCrashes {
		failure := meta.Failuref(meta.ServerDied, "The server died each time that it worked on this file.")
		if t.stage.GiveUp == nil {
			return Outcome{Failure: failure}, nil
		}
		return t.stage.GiveUp(t.Worker, ctx, medium, failure)
	}
	if err := t.leaveToAnotherMachine(ctx, medium); err != nil {
		return Outcome{}, err
	}
	run := t.stage.Run
	if t.firstRun != nil {
		run = t.firstRun
	}
	outcome, err := run(t.Worker, ctx, medium)
	switch {
	case err != nil || outcome.Failure == nil:
		return outcome, err
	case mayPass(outcome.Failure.Code) && t.event.Attempts+1 < quickAttempts:
		return outcome, outcome.Failure
	default:
		return outcome, blob.Confirm(ctx, t.Maker.Store) // to a decoder, a disk that is pulled out looks like a bad file
	}
}

// leaveToAnotherMachine gives back a retry that would fail here as it did before, in a cluster of unlike servers.
func (t task) leaveToAnotherMachine(ctx context.Context, medium *library.Medium) error {
	record := medium.Stage(t.stage.Name)
	isRetry := t.event.Topic == catchUp.Name && len(record.Machines) > 0 && record.Version >= t.stage.Version
	if !isRetry || time.Since(db.Time(t.event.CreatedAt)).Abs() > handOverTime {
		return nil
	}
	here, err := t.machineID(ctx)
	if err != nil || worthRetrying(record, here) {
		return err
	}
	return outbox.Later(2 * time.Second)
}

// record writes the outcome and the stage's record, and queues the stages that can follow, in one transaction.
func (t task) record(ctx context.Context, was *library.Medium, outcome Outcome) error {
	record, err := t.recordOf(ctx, t.stage, was, outcome.Failure)
	if err != nil {
		return err
	}
	return t.Library.AfterWork(ctx, was, func(tx *db.Tx, m *library.Medium) error {
		tx.AfterCommit(t.wakeRecognition)
		var err error
		if outcome.Save != nil {
			err = outcome.Save(tx, m)
		}
		switch {
		case errors.Is(err, library.ErrSetAside):
			m.SetStageState(t.stage.Name, library.Aside)
		case err != nil:
			return err
		default:
			m.SetStage(t.stage.Name, record)
		}
		if was.State == library.Ready {
			return t.queueDue(tx, m, catchUp)
		}
		return t.queueDue(tx, m, stageWanted)
	})
}

func (w *Worker) recordOf(ctx context.Context, stage Stage, was *library.Medium, failure *meta.Failure) (library.StageRecord, error) {
	record := library.StageRecord{Version: stage.Version, State: library.Done}
	if failure == nil {
		return record, nil
	}
	record.State, record.Code, record.Cause = library.Refused, failure.Code, text.Clip(failure.Sentence, maxCauseBytes)
	if !failure.Code.OfMachine() {
		return record, nil
	}
	here, err := w.machineID(ctx)
	machines := slices.Concat(was.Stage(stage.Name).Machines, []string{here})
	record.State, record.Machines, record.FailedAt = library.Blocked, machines[max(len(machines)-maxMachines, 0):], db.Now()
	return record, err
}
