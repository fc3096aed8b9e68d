package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// renditions checks the original's hash, and makes the tile and the preview. The same pass over the file reads its metadata.
var renditions = Stage{
	Name:    library.RenditionsStage,
	Version: rendition.Version,
	Applies: func(m *library.Medium) bool { return m.State != library.Corrupt },
	Run:     (*Worker).render,
	GiveUp:  (*Worker).giveUpRendering,

	OnlyRetriesAt: 2, // it shows more formats, and files that lack their last bytes
}

func (w *Worker) render(ctx context.Context, medium *library.Medium) (Outcome, error) {
	began := time.Now()
	request, err := w.requestFor(ctx, medium)
	if err != nil {
		return Outcome{}, err
	}
	report, err := w.Maker.Make(ctx, request)
	if err != nil {
		return Outcome{}, err
	}
	renderSeconds.WithLabelValues(cmp.Or(report.Metadata.MIME, "unknown")).Observe(time.Since(began).Seconds())
	return w.rendered(medium, report), nil
}

func (w *Worker) requestFor(ctx context.Context, medium *library.Medium) (rendition.Request, error) {
	guest, err := w.Library.GuestOf(ctx, medium.ID)
	return rendition.Request{
		Keys: medium.Keys(), Source: w.Originals.SourceOf(medium), SHA256: medium.SHA256, Edits: medium.Edits, Guest: guest,
	}, err
}

func (w *Worker) rendered(was *library.Medium, report meta.Report) Outcome {
	return Outcome{Failure: report.Failure, Save: func(tx *db.Tx, m *library.Medium) error {
		err := w.Library.Rendered(tx, was, m, report)
		if err != nil || report.Failure != nil {
			return err
		}
		m.SetStage(library.MetadataStage, library.StageRecord{Version: rendition.MetadataVersion, State: library.Done})
		return w.recordFingerprint(tx, m, report)
	}}
}

// giveUpRendering still checks the hash: clients take a failed medium for a safe copy of their file.
func (w *Worker) giveUpRendering(ctx context.Context, medium *library.Medium, failure *meta.Failure) (Outcome, error) {
	original, err := blob.OpenChecked(ctx, w.Originals.SourceOf(medium), medium.Keys().Original(), blob.Content{})
	if err != nil {
		return Outcome{}, fmt.Errorf("open the original: %w", err)
	}
	defer original.Close()
	if err := original.Drain(ctx, io.Discard); err != nil {
		return Outcome{}, fmt.Errorf("read the original: %w", err)
	}
	return w.rendered(medium, meta.Report{SHA256: original.Content().SHA256, Failure: failure}), nil
}
