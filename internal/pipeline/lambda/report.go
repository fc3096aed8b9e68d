package lambda

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"albumen/internal/media/meta"
	"albumen/internal/store/blob"
)

const largestReport = 4 << 20

var leftToWorkers = meta.Report{Failure: meta.Failuref(meta.TooSlow, "This file is left to the workers.")}

// Reported returns the report on a medium, or nil if there is none yet.
// One with a Failure settles nothing: a worker, with more time and memory, has the last word.
func Reported(ctx context.Context, store blob.Store, keys blob.Keys) (*meta.Report, error) {
	object, err := store.Open(ctx, keys.Report())
	if errors.Is(err, blob.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer object.Close()
	text, err := io.ReadAll(io.LimitReader(object, largestReport))
	if err != nil {
		return nil, err
	}
	var report meta.Report
	if json.Unmarshal(text, &report) != nil { // as when an earlier release gave its failure as a bare sentence
		report = leftToWorkers
	}
	return &report, nil
}

// TakeOver tells the Lambda that a worker renders the medium, so that a late event costs nothing.
func TakeOver(ctx context.Context, store blob.Store, keys blob.Keys) error {
	return write(ctx, store, keys, leftToWorkers)
}

func write(ctx context.Context, store blob.Store, keys blob.Keys, report meta.Report) error {
	text, err := json.Marshal(report)
	if err != nil {
		return err
	}
	return store.Put(ctx, keys.Report(), bytes.NewReader(text), int64(len(text)))
}
