package pipeline

import (
	"context"
	"errors"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

const (
	// urgentPatience is how long a video may hold a lane for short work. A file can be far longer than it claims.
	urgentPatience = 30 * time.Second
	// watchInterval is how soon a conversion stops after its video was deleted, on whichever instance.
	watchInterval = time.Second
)

// playback makes the copy that browsers play in place of a video or a motion photo.
var playback = Stage{
	Name:    library.PlaybackStage,
	Version: 1,
	Applies: needsCopy,
	Run:     (*Worker).makePlayback,
	GiveUp: func(_ *Worker, _ context.Context, _ *library.Medium, failure *meta.Failure) (Outcome, error) {
		return playbackMade(failure), nil
	},
}

// needsCopy is true while the copy is to come, once it is there, and after it has failed. Nothing else gives a ready medium a Failure.
func needsCopy(m *library.Medium) bool {
	return isReady(m) && (m.Playback == library.PlayPending || m.Playback == meta.PlayCopy || m.Failure != "")
}

// makePlayback takes one turn at a medium's playback copy. A long video needs many, and other users' videos come between them.
// One that is deleted or put in the trash is set aside.
func (w *Worker) makePlayback(ctx context.Context, medium *library.Medium) (Outcome, error) {
	failure, err := w.convert(ctx, medium)
	return playbackMade(failure), err
}

func playbackMade(failure *meta.Failure) Outcome {
	return Outcome{Failure: failure, Save: func(_ *db.Tx, m *library.Medium) error {
		m.PlaybackMade(failure)
		return nil
	}}
}

func (w *Worker) convert(ctx context.Context, medium *library.Medium) (*meta.Failure, error) {
	if w.isUnwanted(ctx, medium) {
		return nil, library.ErrSetAside
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go w.stopIfUnwanted(ctx, medium, stop)

	video := rendition.Video{
		Keys: medium.Keys(), Content: medium.Content(), Pixels: medium.FramePixels(), Duration: medium.Duration(),
		Source: w.Originals.SourceOf(medium),
		Remux:  medium.NeedsOnlyRemux(),
		Urgent: outbox.RunsIn(ctx, outbox.Remuxes) || outbox.RunsIn(ctx, outbox.Clips),
	}
	if video.Urgent {
		overdue := time.AfterFunc(urgentPatience, func() { stop(outbox.MoveTo(outbox.Playback)) })
		defer overdue.Stop()
	}
	failure, err := w.Maker.MakePlayback(ctx, video)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, rendition.ErrUnfinished) && video.Urgent:
		return nil, outbox.MoveTo(outbox.Playback)
	case errors.Is(err, rendition.ErrUnfinished):
		return nil, outbox.Later(0)
	}
	return failure, err
}

func (w *Worker) stopIfUnwanted(ctx context.Context, medium *library.Medium, stop context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchInterval):
		}
		if w.isUnwanted(ctx, medium) {
			stop(library.ErrSetAside)
		}
	}
}

// isUnwanted lets the work go on while the database is out of reach.
func (w *Worker) isUnwanted(ctx context.Context, medium *library.Medium) bool {
	inUse, err := w.Library.InUse(ctx, medium.ID)
	return err == nil && !inUse
}
