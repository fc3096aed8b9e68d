// Package redact reads an original with every position blanked, at the same length, so that ranges of it can be served.
//
// It first walks the file and plans its edits, and then applies them to whatever is read. The plan starts from a file of zeros
// and lets through only what it knows: structure, pixels, sound and harmless metadata. So an unknown block, or one that an editor
// left behind, can't give a place away.
package redact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"albumen/internal/kit/cursor"
	"albumen/internal/media/meta"
	"albumen/internal/media/span"
)

// ErrUnsupported means a type or a structure that may hold a position which can't be found, or a file that is over a limit.
var ErrUnsupported = errors.New("positions can't be removed from this file")

// ErrBusy means that too many other files were being blanked for too long.
var ErrBusy = errors.New("too many files are being blanked")

func unsupported(why string) error { return fmt.Errorf("%w: %s", ErrUnsupported, why) }

var coveredTypes = strings.Fields(`image/jpeg image/png image/webp image/gif image/bmp image/heic image/heif image/avif
	image/tiff image/x-adobe-dng image/x-canon-cr2 image/x-nikon-nef image/x-sony-arw
	video/mp4 video/quicktime video/3gpp video/x-matroska video/webm`)

// Covers reports whether Open can take files of a type at all. It may still refuse one for its content.
func Covers(mime string) bool { return slices.Contains(coveredTypes, mime) }

// Original is a stored file. Planning jumps about in it, and the result reads it as a stream, which a remote store does far faster.
type Original interface {
	io.ReaderAt
	io.ReadSeekCloser
}

// Open returns the original without positions. The content decides the format; mime tells the kinds of TIFF apart.
// The result must be closed, which closes the original. The context bounds only Open itself.
func Open(ctx context.Context, original Original, size int64, mime string) (io.ReadSeekCloser, error) {
	return server.open(ctx, original, size, mime)
}

func (b *blanker) open(ctx context.Context, original Original, size int64, mime string) (io.ReadSeekCloser, error) {
	if _, err := original.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("rewind the original: %w", err)
	}
	planned, release, err := b.admit(ctx, func(memory int64) (edits, error) {
		ctx, cancel := context.WithTimeoutCause(ctx, b.time, errTooSlow)
		defer cancel()
		allowed := budget{ctx: ctx, readLeft: b.read, memoryLeft: memory, stepsLeft: b.steps, editsLeft: b.edits}
		return planFile(&source{budget: allowed, file: original, size: size}, mime)
	})
	if err != nil {
		return nil, err
	}
	return &reader{Cursor: cursor.Cursor{Size: size}, stream: original, edits: planned, release: sync.OnceFunc(release)}, nil
}

func planFile(original *source, mime string) (_ edits, err error) {
	defer func() {
		// A fault in a walker must cost this file alone. Callers plan files on goroutines where nothing else would recover.
		if cause := recover(); cause != nil {
			slog.ErrorContext(original.ctx, "blanking a file panicked", "cause", cause, "stack", string(debug.Stack()))
			err = errPanicked
		}
	}()
	p := &plan{budget: &original.budget}
	err = p.file(span.New(original, original.size), mime)
	// After a failure the file reads as empty, so the failure is the true cause of any other error.
	if err := cmp.Or(p.failure, err); err != nil {
		return edits{}, err
	}
	if err := p.finish(); err != nil {
		return edits{}, err
	}
	return p.edits, nil
}

func (p *plan) file(file span.Span, mime string) error {
	format := meta.Sniff(file.Head(meta.SniffLength))
	isTIFF := format.Family == meta.FamilyTIFF
	switch {
	case format.Family == meta.FamilyJPEG:
		return p.jpegFile(file)
	case format.Family == meta.FamilyPNG:
		return p.png(file)
	case format.Family == meta.FamilyWebP:
		return p.webp(file)
	case format.Family == meta.FamilyGIF:
		return p.gif(file)
	case format.Family == meta.FamilyBMP:
		p.keep(file) // it has no metadata
		return nil
	case isTIFF && (mime == "image/tiff" || mime == "image/x-adobe-dng"):
		return p.tiff(file, false)
	case format.Name == "CR2", isTIFF && (mime == "image/x-nikon-nef" || mime == "image/x-sony-arw"):
		return p.tiff(file, true)
	case format.Demuxer == "mov":
		return p.bmff(file)
	case format.Demuxer == "matroska":
		return p.matroska(file)
	}
	return unsupported("its format isn't covered")
}
