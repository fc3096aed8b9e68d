// Package pipeline is the worker: it takes a medium's events through rendering and into the library.
package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"albumen/internal/library"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/blob"
	"albumen/internal/store/mark"
	"albumen/internal/store/outbox"
)

// Worker makes renditions.
type Worker struct {
	Library    *library.Library
	Originals  library.Originals
	Maker      rendition.Maker
	LambdaWait time.Duration // how long a new medium is left to thumbnail-lambda; zero without one
}

// Subscribe makes the worker handle the media's events.
func (w *Worker) Subscribe(events *outbox.Outbox) {
	events.Subscribe(library.Uploaded, w.onMedium(w.renderNew))
	events.Subscribe(library.Rotated, w.onMedium(w.render))
	events.Subscribe(library.RenderAgain, w.onMedium(w.render))
	events.Subscribe(library.PlaybackWanted, w.onMedium(w.makePlayback))
}

func (w *Worker) onMedium(work func(context.Context, *library.Medium) error) outbox.Handler {
	return func(ctx context.Context, event outbox.Event) error {
		var about library.MediumEvent
		if err := json.Unmarshal(event.Payload, &about); err != nil {
			return err
		}
		err := w.workOn(ctx, about.MediaID, work)
		if mark.IsAway(err) {
			return waitForStore(ctx)
		}
		return err
	}
}

func (w *Worker) workOn(ctx context.Context, mediaID string, work func(context.Context, *library.Medium) error) error {
	if err := blob.Confirm(ctx, w.Maker.Store); err != nil {
		return err
	}
	for step := work; ; step = w.render {
		medium, err := w.Library.ForWorker(ctx, mediaID)
		if err != nil || medium == nil || medium.State == library.Corrupt {
			return err
		}
		// Stale renditions may have replaced newer ones, so they are made again even if the medium is ready.
		err = w.Originals.Note(ctx, medium.Keys(), step(ctx, medium))
		if errors.Is(err, library.ErrOriginalLost) {
			return nil // whatever mends the original has it rendered again
		}
		if !errors.Is(err, library.ErrRotatedMeanwhile) {
			return err
		}
	}
}

// waitForStore gives the event back with no attempt counted. The pause keeps a long queue from going round and round.
func waitForStore(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return outbox.Later(0)
}

func (w *Worker) renderNew(ctx context.Context, medium *library.Medium) error {
	if medium.State != library.Processing {
		return nil
	}
	if w.LambdaWait > 0 {
		if done, err := w.fromLambda(ctx, medium); done || err != nil {
			return err
		}
	}
	return w.render(ctx, medium)
}

func (w *Worker) render(ctx context.Context, medium *library.Medium) error {
	began := time.Now()
	report, err := w.Maker.Make(ctx, rendition.Request{Keys: medium.Keys(), SHA256: medium.SHA256, Rotation: medium.Rotation})
	if report.Failure != nil {
		err = blob.Confirm(ctx, w.Maker.Store) // to a decoder, a disk that is pulled out looks like a bad file
	}
	if err != nil {
		return err
	}
	renderSeconds.WithLabelValues(cmp.Or(report.Metadata.MIME, "unknown")).Observe(time.Since(began).Seconds())
	return w.Library.Rendered(ctx, medium, report)
}
