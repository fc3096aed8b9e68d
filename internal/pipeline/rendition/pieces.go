package rendition

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"albumen/internal/media/sandbox"
	"albumen/internal/store/blob"
)

const (
	// pieceWork is 8 seconds of 1080p, in pixels times seconds.
	// One core converts that within a minute, even in HDR at 60 frames a second.
	pieceWork = 1920 * 1080 * 8
	// Each piece decodes again from the key frame before it, which would outweigh the work of a shorter one.
	shortestPiece = 4 * time.Second
	longestPiece  = 2 * time.Minute
	// The clock of a piece goes round after 26 hours.
	longestInPieces = 24 * time.Hour
)

// cut returns the pieces in which a video is converted, or none if it is converted whole. Every worker cuts the same.
func cut(video Video) []sandbox.Piece {
	length := time.Duration(pieceWork/max(video.Pixels, 1)) * time.Second
	length = min(max(length, shortestPiece), longestPiece)
	count := int(video.Duration.Round(length) / length)
	if count < 2 || video.Duration > longestInPieces {
		return nil
	}
	pieces := make([]sandbox.Piece, count)
	for i := 1; i < count; i++ {
		pieces[i].From = time.Duration(i) * length
		pieces[i-1].To = pieces[i].From
	}
	return pieces
}

// pieceKey holds both ends, so that a release that cuts otherwise finds none of an earlier one's pieces.
func pieceKey(keys blob.Keys, piece sandbox.Piece) string {
	return fmt.Sprintf("%s%d-%d.ts", keys.Pieces(), piece.From/time.Second, piece.To/time.Second)
}

func (m Maker) notStored(ctx context.Context, keys blob.Keys, pieces []sandbox.Piece) ([]sandbox.Piece, error) {
	if len(pieces) == 0 {
		return nil, nil
	}
	stored := map[string]bool{}
	for object, err := range m.Store.List(ctx, keys.Pieces()) {
		if err != nil {
			return nil, fmt.Errorf("list the pieces of a playback copy: %w", err)
		}
		stored[object.Key] = true
	}
	return slices.DeleteFunc(slices.Clone(pieces), func(piece sandbox.Piece) bool { return stored[pieceKey(keys, piece)] }), nil
}

func (m Maker) copyPieces(ctx context.Context, keys blob.Keys, pieces []sandbox.Piece, to io.Writer) error {
	for _, piece := range pieces {
		key := pieceKey(keys, piece)
		err := m.copyObject(ctx, key, to)
		if blob.IsLost(err) {
			// Passed on, this error would be taken for a loss of the original. The next turn makes the piece again.
			err = cmp.Or(m.Store.Delete(ctx, []string{key})[key], ErrUnfinished)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m Maker) copyObject(ctx context.Context, key string, to io.Writer) error {
	object, err := blob.OpenChecked(ctx, m.Store, key, blob.Content{})
	if err != nil {
		return err
	}
	defer object.Close()
	return object.Drain(ctx, to)
}
