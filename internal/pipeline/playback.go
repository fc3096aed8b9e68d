package pipeline

import (
	"context"
	"errors"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/blob"
	"albumen/internal/store/outbox"
)

const (
	// urgentPatience is how long a video may hold a lane for short work. A file can be far longer than it claims.
	urgentPatience = 30 * time.Second
	// watchInterval is how soon a conversion stops after its video was deleted, on whichever instance.
	watchInterval = time.Second
)

var errUnwanted = errors.New("the video was deleted or put in the trash")

// makePlayback takes one turn at a medium's playback copy. A long video needs many, and other users' videos come between them.
func (w *Worker) makePlayback(ctx context.Context, medium *library.Medium) error {
	if medium.Playback != library.PlayPending {
		return nil
	}
	failure, err := w.convert(ctx, medium)
	if failure != nil {
		err = blob.Confirm(ctx, w.Maker.Store)
	}
	if errors.Is(err, errUnwanted) {
		return nil // restoring it queues it again
	}
	if err != nil {
		return err
	}
	return w.Library.PlaybackMade(ctx, medium, failure)
}

func (w *Worker) convert(ctx context.Context, medium *library.Medium) (*meta.Failure, error) {
	if w.isUnwanted(ctx, medium) {
		return nil, errUnwanted
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go w.stopIfUnwanted(ctx, medium, stop)

	video := rendition.Video{
		Keys: medium.Keys(), Content: medium.Content(), Pixels: medium.FramePixels(), Duration: medium.Duration(),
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
			stop(errUnwanted)
		}
	}
}

// isUnwanted lets the work go on while the database is out of reach.
func (w *Worker) isUnwanted(ctx context.Context, medium *library.Medium) bool {
	inUse, err := w.Library.InUse(ctx, medium.ID)
	return err == nil && !inUse
}
