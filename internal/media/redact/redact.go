// Package redact reads an original with every position blanked, at the same length, so that ranges of it can be served.
//
// It starts from a file of zeros and lets through only what it knows: structure, pixels, sound and harmless metadata.
// So an unknown block, or one that an editor left behind, can't give a place away.
package redact

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"albumen/internal/media/meta"
)

// ErrUnsupported means a type or a structure that may hold a position which can't be found.
var ErrUnsupported = errors.New("positions can't be removed from this file")

func unsupported(why string) error { return fmt.Errorf("%w: %s", ErrUnsupported, why) }

var coveredTypes = strings.Fields(`image/jpeg image/png image/webp image/gif image/bmp image/heic image/heif image/avif
	image/tiff image/x-adobe-dng image/x-canon-cr2 image/x-nikon-nef image/x-sony-arw
	video/mp4 video/quicktime video/3gpp video/x-matroska video/webm`)

// Covers reports whether Open can take files of a type at all. It may still refuse one for its content.
func Covers(mime string) bool { return slices.Contains(coveredTypes, mime) }

// Open returns the original without positions. The content decides the format; mime tells the kinds of TIFF apart.
// If original can also Read and Seek, the result uses those, since a remote store streams far faster than it jumps.
func Open(original io.ReaderAt, size int64, mime string) (io.ReadSeeker, error) {
	p := &plan{source: &source{file: original, size: size}}
	err := p.file(region{0, size}, mime)
	if p.failure != nil {
		return nil, p.failure // what was made of missing bytes means nothing
	}
	if err != nil {
		return nil, err
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	stream, ok := original.(io.ReadSeeker)
	if !ok {
		stream = io.NewSectionReader(original, 0, size)
	}
	if _, err := stream.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return &reader{stream: stream, size: size, edits: p.edits}, nil
}

func (p *plan) file(r region, mime string) error {
	head := p.head(r, meta.SniffLength)
	switch format := meta.Sniff(head); {
	case format.Family == meta.FamilyJPEG:
		return p.jpegFile(r)
	case format.Family == meta.FamilyPNG:
		return p.png(r)
	case format.Family == meta.FamilyWebP:
		return p.webp(r)
	case format.Family == meta.FamilyGIF:
		return p.gif(r)
	case format.Family == meta.FamilyBMP:
		p.keep(r) // it has no metadata
		return nil
	case format.Family == meta.FamilyTIFF && (mime == "image/tiff" || mime == "image/x-adobe-dng"):
		return p.tiff(r, false)
	case format.Name == "CR2", format.Family == meta.FamilyTIFF && slices.Contains([]string{"image/x-nikon-nef", "image/x-sony-arw"}, mime):
		return p.tiff(r, true)
	case format.Demuxer == "mov":
		return p.bmff(r)
	case format.Demuxer == "matroska":
		return p.matroska(r)
	}
	return unsupported("its format isn't covered")
}
