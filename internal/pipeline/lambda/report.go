package lambda

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"albumen/internal/media/meta"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/blob"
)

const largestReport = 4 << 20

// stored is a report with the versions that made it, since the Lambda is deployed apart from the servers.
type stored struct {
	meta.Report
	Version         int `json:"version"`
	MetadataVersion int `json:"metadataVersion"`
}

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
	report := stored{Version: 1, MetadataVersion: 1} // the first release named none
	err = json.Unmarshal(text, &report)              // fails where that release gave its failure as a bare sentence
	if err != nil || report.Version != rendition.Version || report.MetadataVersion != rendition.MetadataVersion {
		report.Report = leftToWorkers
	}
	return &report.Report, nil
}

// TakeOver tells the Lambda that a worker renders the medium, so that a late event costs nothing.
func TakeOver(ctx context.Context, store blob.Store, keys blob.Keys) error {
	return write(ctx, store, keys, leftToWorkers)
}

func write(ctx context.Context, store blob.Store, keys blob.Keys, report meta.Report) error {
	text, err := json.Marshal(stored{Report: report, Version: rendition.Version, MetadataVersion: rendition.MetadataVersion})
	if err != nil {
		return err
	}
	return store.Put(ctx, keys.Report(), bytes.NewReader(text), int64(len(text)))
}
