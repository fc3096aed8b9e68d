package pipeline

import (
	"context"
	"time"

	"albumen/internal/library"
	"albumen/internal/pipeline/lambda"
	"albumen/internal/store/outbox"
)

// fromLambda records the Lambda's report on a new medium, or waits for it. If it isn't done, the worker must render.
func (w *Worker) fromLambda(ctx context.Context, medium *library.Medium) (done bool, err error) {
	report, err := lambda.Reported(ctx, w.Maker.Store, medium.Keys())
	waited := time.Since(time.UnixMilli(medium.UploadedAt))
	switch {
	case err != nil:
		return false, err
	case report == nil && waited.Abs() < w.LambdaWait: // a clock that went back mustn't prolong the wait
		return false, outbox.Later(waited.Abs() / 4) // meanwhile this worker is free
	case report == nil:
		return false, lambda.TakeOver(ctx, w.Maker.Store, medium.Keys())
	case report.Failure != nil || medium.Rotation != 0:
		return false, nil
	default:
		return true, w.Library.Rendered(ctx, medium, *report)
	}
}
