package cleanup

import (
	"context"
	"errors"
	"maps"
	"slices"

	"albumen/internal/store/blob"
)

// discardPieces removes the pieces of playback copies that are finished, have failed, or whose medium is gone.
// A worker leaves them, since it may die before it has recorded its result.
func (p *Purger) discardPieces(ctx context.Context) (failures error) {
	piecesOf := map[string][]string{}
	for object, err := range p.Store.List(ctx, blob.PiecesPrefix) {
		if err != nil {
			return err
		}
		mediaID := blob.MediumOfPiece(object.Key)
		piecesOf[mediaID] = append(piecesOf[mediaID], object.Key)
	}
	for mediaID, pieces := range piecesOf {
		needed, err := p.Library.AwaitsPlayback(ctx, mediaID)
		if err == nil && !needed {
			refused := p.Store.Delete(ctx, pieces)
			err = errors.Join(slices.Collect(maps.Values(refused))...)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
