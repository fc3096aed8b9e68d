package rendition

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"albumen/internal/media/meta"
	"albumen/internal/media/sandbox"
	"albumen/internal/store/blob"
)

// turnPerFetch makes a turn long enough that fetching the original, which each turn does, is at most a fifth of it.
const turnPerFetch = 4

// ErrUnfinished means that a turn has stored some pieces of a long video, and that the next call will go on from them.
var ErrUnfinished = errors.New("the playback copy needs another turn")

// Video is a medium that needs a playback copy.
type Video struct {
	Keys     blob.Keys
	Source   blob.Source // of the original, if that isn't the store
	Content  blob.Content
	Pixels   int // of one frame; zero if unknown
	Duration time.Duration
	Remux    bool // its picture is expected to be copied
	Urgent   bool // it is short, and goes before other conversions
}

// MakePlayback takes a turn at storing a video's MP4, or says why there is none. It takes no worker from Make.
// It fails with ErrUnfinished, or with an error that is blob.IsLost unless the original has the content.
func (m Maker) MakePlayback(ctx context.Context, video Video) (*meta.Failure, error) {
	pieces := cut(video)
	missing, err := m.notStored(ctx, video.Keys, pieces)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	original, err := m.fetch(ctx, video, len(missing) < len(pieces))
	if err != nil {
		return nil, err
	}
	defer original.Close()
	turnEnds := time.Now().Add(turnPerFetch * time.Since(began))

	for _, piece := range missing {
		done, failure, err := m.convert(ctx, video, original, sandbox.Conversion{Piece: &piece})
		if done || failure != nil || err != nil {
			return failure, err
		}
		if time.Now().After(turnEnds) {
			return nil, ErrUnfinished
		}
	}
	var whole sandbox.Conversion
	if len(pieces) > 0 {
		whole.Pieces = func(to io.Writer) error { return m.copyPieces(ctx, video.Keys, pieces, to) }
	}
	_, failure, err := m.convert(ctx, video, original, whole)
	return failure, err
}

// localFile is an original on this machine.
type localFile struct {
	*os.File
	size int64
}

// fetch checks the original's hash, unless it is on this machine and an earlier turn has done so.
func (m Maker) fetch(ctx context.Context, video Video, resuming bool) (localFile, error) {
	object, err := blob.OpenChecked(ctx, m.storeOr(video.Source), video.Keys.Original(), video.Content)
	if err != nil {
		return localFile{}, fmt.Errorf("open the original: %w", err)
	}
	file, sink := object.File(), io.Discard
	if file != nil && resuming {
		return localFile{file, object.Size}, nil
	}
	if file == nil {
		defer object.Close()
		file, err = m.Pool.Scratch()
		if err != nil {
			return localFile{}, fmt.Errorf("make room for the original: %w", err)
		}
		sink = file
	}
	if err := object.Drain(ctx, sink); err != nil {
		return localFile{}, errors.Join(fmt.Errorf("read the original: %w", err), file.Close())
	}
	return localFile{file, object.Size}, nil
}

// convert stores what a conversion makes, and reports whether that was the whole copy.
func (m Maker) convert(ctx context.Context, video Video, original localFile, c sandbox.Conversion) (bool, *meta.Failure, error) {
	c.Urgent, c.Remux, c.Pixels = video.Urgent, video.Remux, video.Pixels
	made, failure, err := m.Pool.Playback(ctx, original.File, original.size, c)
	if failure != nil || err != nil {
		return false, failure, err
	}
	defer made.Close()
	key := video.Keys.Playback()
	if made.IsPiece && c.Piece != nil {
		key = pieceKey(video.Keys, *c.Piece)
	}
	info, err := made.Stat()
	if err != nil {
		return false, nil, fmt.Errorf("measure the playback copy: %w", err)
	}
	if err := blob.Write(ctx, m.Store, key, made, info.Size()); err != nil {
		return false, nil, fmt.Errorf("store the playback copy: %w", err)
	}
	return key == video.Keys.Playback(), nil, nil
}
