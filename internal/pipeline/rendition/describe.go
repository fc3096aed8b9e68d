package rendition

import (
	"context"
	"fmt"
	"io"

	"albumen/internal/media/decode"
	"albumen/internal/media/essence"
	"albumen/internal/media/meta"
	"albumen/internal/store/blob"
)

// Reading says what Describe needs of an original that has been rendered before.
type Reading struct {
	Size    int64
	Extent  decode.Extent
	Essence bool // it takes all of the file
}

// Describe reads an original's metadata again, and stores nothing. It checks the size and not the hash,
// so that a library catches up without each of its videos being read from end to end.
func (m Maker) Describe(ctx context.Context, request Request, reading Reading) (meta.Report, error) {
	want := blob.Content{SHA256: request.SHA256, Size: reading.Size}
	object, err := blob.OpenChecked(ctx, m.storeOr(request.Source), request.Keys.Original(), want)
	if err != nil {
		return meta.Report{}, fmt.Errorf("open the original: %w", err)
	}
	defer object.Close()

	original := io.ReaderAt(object)
	if file := object.File(); file != nil {
		original = file
	} else if reading.Essence && m.worthFetching(object, object.Size) {
		fetched, err := m.Pool.Scratch()
		if err != nil {
			return meta.Report{}, err
		}
		defer fetched.Close()
		if err := object.Drain(ctx, fetched); err != nil {
			return meta.Report{}, fmt.Errorf("read the original: %w", err)
		}
		original = fetched
	}
	result, err := m.Pool.Describe(ctx, request.sender(), original, object.Size, reading.Extent)
	if err != nil {
		return meta.Report{}, err
	}
	report := meta.Report{SHA256: request.SHA256, Metadata: result.Metadata, Failure: result.Failure}
	if reading.Essence {
		report.Essence = essence.Of(original, object.Size)
	}
	return report, nil
}
