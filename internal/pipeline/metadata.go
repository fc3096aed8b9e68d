package pipeline

import (
	"context"

	"albumen/internal/library"
	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/db"
)

// metadata runs only to catch up, since the renditions bring it along. It keeps their files, and so browsers' caches and backups.
var metadata = Stage{
	Name:    library.MetadataStage,
	Version: rendition.MetadataVersion,
	Applies: isReady,
	Run:     (*Worker).reread,
}

func (w *Worker) reread(ctx context.Context, was *library.Medium) (Outcome, error) {
	request, err := w.requestFor(ctx, was)
	if err != nil {
		return Outcome{}, err
	}
	isPhoto := was.Kind == meta.Photo
	reading := rendition.Reading{Size: was.Size, Extent: decode.OnlyMetadata, Essence: isPhoto && was.Essence == ""}
	if isPhoto && was.Playback != meta.PlayNothing {
		reading.Extent = decode.MetadataAndClip
	}
	report, err := w.Maker.Describe(ctx, request, reading)
	save := func(tx *db.Tx, m *library.Medium) error { return w.Library.Reread(tx, was, m, report) }
	return Outcome{Failure: report.Failure, Save: save}, err
}
