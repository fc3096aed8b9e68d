package library

import (
	"context"
	"errors"
	"image"

	"golang.org/x/sync/semaphore"

	"albumen/internal/kit/fault"
	"albumen/internal/library/people"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// tileEdge is the short edge of a tile, in pixels.
const tileEdge = 320

// cutting bounds the memory of portraits, of which a page asks for dozens at once.
var cutting = semaphore.NewWeighted(2)

// Portrait returns the small JPEG of a face in the caller's or a partner's medium. It is cut when it is first asked for, and then kept.
func (l *Library) Portrait(ctx context.Context, caller Caller, store blob.Store, mediaID, faceID string) (_ []byte, err error) {
	defer fault.While(&err, "reading the portrait of a face in %s", mediaID)
	conn := l.db.Primary(ctx)
	m, err := recognisedMedium(conn, caller, mediaID)
	if err != nil {
		return nil, err
	}
	box, portrait, err := people.Locate(conn, mediaID, faceID, m.Version)
	if err != nil {
		return nil, err
	}
	if m.UserID != caller.UserID && m.conceals(box) {
		return nil, people.ErrNoFace
	}
	content, err := portrait.Kept(conn)
	if err != nil || content != nil {
		return content, err
	}
	content, err = m.cutPortrait(ctx, store, m.boxInPreview(box))
	if err != nil {
		return nil, err
	}
	return content, l.db.Tx(ctx, func(tx *db.Tx) error { return portrait.Keep(tx, content) })
}

// cutPortrait reads the tile where that shows the face large enough, since it has a twentieth of the preview's pixels.
func (m *Medium) cutPortrait(ctx context.Context, store blob.Store, box people.Box) ([]byte, error) {
	if err := cutting.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer cutting.Release(1)
	key := m.Keys().Preview()
	if people.Frame(box, image.Pt(m.Width, m.Height)).Dx()*tileEdge >= people.PortraitSide*min(m.Width, m.Height) {
		key = m.Keys().Tile()
	}
	rendition, err := store.Open(ctx, key)
	if errors.Is(err, blob.ErrNotFound) {
		return nil, people.ErrNoFace
	}
	if err != nil {
		return nil, err
	}
	defer rendition.Close()
	return people.Cut(rendition, box)
}
