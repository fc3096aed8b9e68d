package pipeline

import (
	"context"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/edits"
	"albumen/internal/pipeline/lambda"
	"albumen/internal/store/outbox"
)

// renderNew takes the Lambda's report on a new medium, or waits for it. Where that is of no use, the worker renders.
func (w *Worker) renderNew(ctx context.Context, medium *library.Medium) (Outcome, error) {
	if w.LambdaWait <= 0 || medium.InPlace() { // the Lambda sees only the bucket
		return w.render(ctx, medium)
	}
	report, err := lambda.Reported(ctx, w.Maker.Store, medium.Keys())
	waited := time.Since(time.UnixMilli(medium.UploadedAt))
	switch {
	case err != nil:
		return Outcome{}, err
	case report == nil && waited.Abs() < w.LambdaWait: // a clock that went back mustn't prolong the wait
		return Outcome{}, outbox.Later(waited.Abs() / 4) // meanwhile this worker is free
	case report == nil:
		if err := lambda.TakeOver(ctx, w.Maker.Store, medium.Keys()); err != nil {
			return Outcome{}, err
		}
	case report.Failure == nil && medium.Edits == edits.Edits{}:
		return w.rendered(medium, *report), nil
	}
	return w.render(ctx, medium)
}
