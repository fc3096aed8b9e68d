package sandbox

import (
	"context"
	"io"

	"albumen/internal/media/decode"
)

// Describe is Render for the metadata alone. It reads as little of the file as the extent allows.
func (p *Pool) Describe(ctx context.Context, owner string, original io.ReaderAt, size int64, extent decode.Extent) (Result, error) {
	return p.run(ctx, p.ordinary, p.options.Timeout, job{Size: size, Extent: extent, owner: owner}, original)
}
