package rendition

import (
	"context"
	"fmt"
	"io"

	"albumen/internal/store/blob"
)

// MakePlayback stores the MP4 of a medium whose Playback is meta.PlayCopy, or says in a sentence why there is none.
// It runs at low priority and takes no worker from Make. It fails with an error that is blob.IsLost unless the original has the content.
func (m Maker) MakePlayback(ctx context.Context, keys blob.Keys, want blob.Content) (failure string, err error) {
	object, err := blob.OpenChecked(ctx, m.Store, keys.Original(), want)
	if err != nil {
		return "", fmt.Errorf("open the original: %w", err)
	}
	defer object.Close()

	original, sink := object.File(), io.Discard
	if original == nil {
		if original, err = m.Pool.Scratch(); err != nil {
			return "", err
		}
		defer original.Close()
		sink = original
	}
	if err := object.Drain(ctx, sink); err != nil {
		return "", fmt.Errorf("read the original: %w", err)
	}
	mp4, failure, err := m.Pool.Playback(ctx, original, object.Size)
	if mp4 == nil {
		return failure, err
	}
	defer mp4.Close()
	info, err := mp4.Stat()
	if err != nil {
		return "", err
	}
	if err := m.Store.Put(ctx, keys.Playback(), mp4, info.Size()); err != nil {
		return "", fmt.Errorf("store the playback copy: %w", err)
	}
	return "", nil
}
