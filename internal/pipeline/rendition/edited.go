package rendition

import (
	"context"
	"fmt"

	"albumen/internal/store/blob"
)

// Picture renders a photo with the request's edits, as a preview or in full, and stores nothing. Its error is a *meta.Failure
// if the photo can't be decoded, or blob.IsLost if the original is missing or not as it was uploaded.
func (m Maker) Picture(ctx context.Context, request Request, inFull bool) ([]byte, error) {
	original, err := m.hash(ctx, request)
	if err != nil {
		return nil, err
	}
	defer original.close()
	if original.content.SHA256 != request.SHA256 {
		return nil, fmt.Errorf("check the original: %w", blob.ErrDamaged)
	}
	result, err := m.Pool.Picture(ctx, request.sender(), original.reader, original.content.Size, request.Edits, inFull)
	switch {
	case err != nil:
		return nil, fmt.Errorf("render a picture: %w", err)
	case result.Failure != nil:
		return nil, result.Failure
	}
	return result.Preview, nil
}
