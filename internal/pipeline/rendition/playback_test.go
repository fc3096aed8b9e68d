package rendition_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/edits"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/fixture"
)

// watchedStore tells of each object before it is written, and lets that fail.
type watchedStore struct {
	blob.Store
	beforePut func(name string) error
}

func (s watchedStore) Put(ctx context.Context, key string, body io.Reader, size int64) error {
	if err := s.beforePut(path.Base(key)); err != nil {
		return err
	}
	return s.Store.Put(ctx, key, body, size)
}

func TestALongVideoTakesTurnsAndNoStoredPieceIsMadeAgain(t *testing.T) {
	t.Parallel()
	maker := makerOf(t, fixture.LongVideo(t, 6*time.Minute, 0))
	video := rendition.Video{Keys: keys, Pixels: 64 * 48, Duration: 6 * time.Minute}
	outage := errors.New("the store is out of reach")
	var written []string
	began := time.Now()
	maker.Store = watchedStore{maker.Store, func(name string) error {
		written = append(written, name)
		switch len(written) {
		case 1:
			time.Sleep(4 * time.Since(began)) // so the turn is over, however long the original took to open
		case 3:
			return outage
		}
		return nil
	}}
	takeTurns := func() error {
		for {
			failure, err := maker.MakePlayback(t.Context(), video)
			require.Nil(t, failure)
			if !errors.Is(err, rendition.ErrUnfinished) {
				return err
			}
		}
	}

	_, err := maker.MakePlayback(t.Context(), video)
	require.ErrorIs(t, err, rendition.ErrUnfinished)
	require.Len(t, written, 1)
	require.ErrorIs(t, takeTurns(), outage)
	require.NoError(t, takeTurns())
	require.Equal(t, []string{"0-120.ts", "120-240.ts", "240-0.ts", "240-0.ts", "medium.playback.mp4"}, written)

	object, err := maker.Store.Open(t.Context(), keys.Playback())
	require.NoError(t, err)
	defer object.Close()
	mp4, err := io.ReadAll(object)
	require.NoError(t, err)
	result, err := maker.Pool.Render(t.Context(), keys.UserID, bytes.NewReader(mp4), int64(len(mp4)), edits.Edits{})
	require.NoError(t, err)
	require.Equal(t, video.Duration, result.Metadata.Duration)
}
