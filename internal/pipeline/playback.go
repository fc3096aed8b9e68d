package pipeline

import (
	"context"

	"albumen/internal/library"
	"albumen/internal/store/blob"
)

func (w *Worker) makePlayback(ctx context.Context, medium *library.Medium) error {
	if medium.Playback != library.PlayPending {
		return nil
	}
	failure, err := w.Maker.MakePlayback(ctx, medium.Keys(), medium.Content())
	if failure != nil {
		err = blob.Confirm(ctx, w.Maker.Store)
	}
	if err != nil {
		return err
	}
	return w.Library.PlaybackMade(ctx, medium, failure)
}
