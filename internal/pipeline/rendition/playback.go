package rendition

import (
	"context"
	"fmt"
	"io"

	"albumen/internal/media/meta"
	"albumen/internal/store/blob"
)

// MakePlayback stores the MP4 of a medium whose Playback is meta.PlayCopy, or says why there is none.
// It runs at low priority and takes no worker from Make. It fails with an error that is blob.IsLost unless the original has the content.
func (m Maker) MakePlayback(ctx context.Context, keys blob.Keys, want blob.Content) (failure *meta.Failure, err error) {
	object, err := blob.OpenChecked(ctx, m.Store, keys.Original(), want)
	if err != nil {
		return nil, fmt.Errorf("open the original: %w", err)
	}
	defer object.Close()

	original, sink := object.File(), io.Discard
	if original == nil {
		if original, err = m.Pool.Scratch(); err != nil {
			return nil, err
		}
		defer original.Close()
		sink = original
	}
	if err := object.Drain(ctx, sink); err != nil {
		return nil, fmt.Errorf("read the original: %w", err)
	}
	mp4, failure, err := m.Pool.Playback(ctx, original, object.Size)
	if mp4 == nil {
		return failure, err
	}
	defer mp4.Close()
	info, err := mp4.Stat()
	if err != nil {
		return nil, err
	}
	if err := m.Store.Put(ctx, keys.Playback(), mp4, info.Size()); err != nil {
		return nil, fmt.Errorf("store the playback copy: %w", err)
	}
	return nil, nil
}
