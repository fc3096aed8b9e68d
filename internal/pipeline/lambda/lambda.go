// Package lambda is the Lambda that renders new originals, and the report by which it tells the workers.
// The report lies in the private bucket, where only the Lambda's and the servers' credentials can write it.
package lambda

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/aws/aws-lambda-go/events"

	"albumen/internal/media/sandbox"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/s3"
)

// largestOriginal is what a Lambda hashes and renders well within its time.
const largestOriginal = 2 << 30

// Function handles a bucket's events. They may be repeated, late or out of order.
type Function struct {
	bucket string
	maker  rendition.Maker
	log    *slog.Logger
}

// New returns the function for one bucket. It replaces no object, so a late event can't undo a worker's rotation.
func New(bucket string, store *s3.Store, pool *sandbox.Pool, log *slog.Logger) *Function {
	return &Function{bucket: bucket, maker: rendition.Maker{Store: store.NeverReplacing(), Pool: pool}, log: log}
}

// Result counts an event's records.
type Result struct {
	Rendered int `json:"rendered"`
	Skipped  int `json:"skipped"`
}

// Handle renders the originals that an event names. An error makes AWS send the event again.
func (f *Function) Handle(ctx context.Context, event events.S3Event) (result Result, failures error) {
	for _, record := range event.Records {
		key, rendered := record.S3.Object.URLDecodedKey, false
		userID, mediaID, ok := blob.ParseKey(key)
		if keys := (blob.Keys{UserID: userID, MediaID: mediaID}); ok && key == keys.Original() && record.S3.Bucket.Name == f.bucket {
			var err error
			rendered, err = f.render(ctx, keys)
			if err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", key, err))
				continue
			}
		}
		f.log.InfoContext(ctx, "event", "key", key, "rendered", rendered)
		if rendered {
			result.Rendered++
		} else {
			result.Skipped++
		}
	}
	return result, failures
}

func (f *Function) render(ctx context.Context, keys blob.Keys) (rendered bool, err error) {
	store := f.maker.Store
	if _, err := store.Size(ctx, keys.Report()); !errors.Is(err, blob.ErrNotFound) {
		return false, err // an earlier event or a worker has it
	}
	size, err := store.Size(ctx, keys.Original())
	if err != nil {
		return false, f.tidyUp(ctx, keys, err)
	}
	report := leftToWorkers
	if size <= largestOriginal {
		report, err = f.maker.Make(ctx, rendition.Request{Keys: keys})
	}
	if err == nil {
		err = write(ctx, store, keys, report)
	}
	return err == nil && report.Failure == nil, f.tidyUp(ctx, keys, err)
}

// tidyUp removes what was made of an original that the clean-up took meanwhile. Otherwise it returns the outcome.
func (f *Function) tidyUp(ctx context.Context, keys blob.Keys, outcome error) error {
	if _, err := f.maker.Store.Size(ctx, keys.Original()); !errors.Is(err, blob.ErrNotFound) {
		return errors.Join(outcome, err)
	}
	for _, err := range f.maker.Store.Delete(ctx, []string{keys.Tile(), keys.Preview(), keys.Report()}) {
		return err
	}
	return nil
}
