// Package essence digests a photo or a video without its tags, so that a file is recognised after a program has retagged it.
// It decodes no pixels.
package essence

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"albumen/internal/media/bmff"
	"albumen/internal/media/heif"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/meta"
	"albumen/internal/media/png"
	"albumen/internal/media/riff"
	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

const (
	// maxParts bounds the work on a file that is made of crumbs.
	maxParts = 1 << 14
	// Of a film, this many samples are read. They are spread evenly, and any cut or new encoding changes them or the length.
	filmSamples, sampleSize = 8, 16 << 10
)

// Of returns a digest that is equal for files which differ only in their tags. It is "" for a format whose tags it can't tell apart,
// and for a file that can't be read. The digest is quick and not cryptographic: compare only the files of one owner.
func Of(file io.ReaderAt, size int64) string {
	parts := partsOf(span.OfReader(io.NewSectionReader(file, 0, size)))
	digest, buffer := xxhash.New(), make([]byte, 64<<10)
	var length int64
	for _, part := range parts {
		length += part.Size()
	}
	if length == 0 || length > size || len(parts) > maxParts {
		return ""
	}
	for _, part := range parts {
		copied, err := io.CopyBuffer(digest, io.NewSectionReader(file, part.Start, part.Size()), buffer)
		if err != nil || copied != part.Size() {
			return ""
		}
	}
	return fmt.Sprintf("%016x", digest.Sum64())
}

// partsOf returns the stretches of a file that hold its picture.
func partsOf(file span.Span) []span.Span {
	format := meta.Sniff(file.Head(meta.SniffLength))
	switch {
	case format.Family == meta.FamilyJPEG:
		return ofJPEG(file)
	case format.Family == meta.FamilyPNG:
		return ofPNG(file)
	case format.Family == meta.FamilyWebP:
		return ofWebP(file)
	case format.Family == meta.FamilyHEIF:
		return ofHEIF(file)
	case file.Begins("FUJIFILMCCD-RAW"):
		return ofRAF(file)
	case file.Begins("II"), file.Begins("MM"):
		return ofTIFF(file)
	case format.Family == meta.FamilyRAW, format.Demuxer == meta.MP4.Demuxer: // Canon's CR3 is built like an MP4
		return ofFilm(file)
	default:
		return nil
	}
}

// ofJPEG includes what follows the picture, such as the clip of a motion photo.
func ofJPEG(file span.Span) (parts []span.Span) {
	for segment := range jpeg.Segments(file) {
		isTag := segment.Marker >= jpeg.APP0 && segment.Marker <= jpeg.APP15 || segment.Marker == jpeg.Comment
		switch {
		case len(parts) > maxParts:
			return nil
		case segment.Marker == jpeg.Scan:
			return append(parts, file.From(segment.Whole.Start))
		case !isTag:
			parts = append(parts, segment.Contents)
		}
	}
	return nil
}

func ofPNG(file span.Span) (parts []span.Span) {
	for chunk := range png.Chunks(file) {
		if len(parts) > maxParts {
			return nil
		}
		if slices.Contains([]string{"IHDR", "PLTE", "tRNS", "IDAT", "fcTL", "fdAT"}, chunk.Type) {
			parts = append(parts, chunk.Contents)
		}
	}
	return parts
}

func ofWebP(file span.Span) (parts []span.Span) {
	for chunk := range riff.Chunks(riff.Declared(file)) {
		if len(parts) > maxParts {
			return nil
		}
		if slices.Contains([]string{"VP8 ", "VP8L", "ALPH", "ANMF"}, chunk.Type) {
			parts = append(parts, chunk.Contents)
		}
	}
	return parts
}

func ofHEIF(file span.Span) (parts []span.Span) {
	index := heif.IndexOf(bmff.Root(file).Find("meta"), file)
	extents, doubt := index.Extents()
	if doubt != nil {
		return nil
	}
	for item := range index.Items() {
		if item.Kind == "Exif" || item.Kind == "mime" {
			delete(extents, item.ID)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(extents)) {
		parts = append(parts, extents[id]...)
	}
	return parts
}

// ofRAF returns the sensor's data. The tags are in the JPEG that comes before it.
func ofRAF(file span.Span) []span.Span {
	const whereTheDataIs = 100
	fields := file.Part(whereTheDataIs, 8).Fields()
	offset := fields.Int(4)
	length := fields.Int(4)
	return []span.Span{file.Part(int64(offset), int64(length))}
}

// ofTIFF returns the strips and tiles of every image, which is where nearly all RAW formats keep the sensor's data too.
func ofTIFF(file span.Span) (parts []span.Span) {
	const stripOffsets, stripLengths, tileOffsets, tileLengths = 0x111, 0x117, 0x144, 0x145
	var length int64
	for _, image := range tiff.Open(file).Images() {
		for _, tags := range [][2]uint16{{stripOffsets, stripLengths}, {tileOffsets, tileLengths}} {
			offsets, lengths := image.Find(tags[0]).Offsets(), image.Find(tags[1]).Offsets()
			for i := range min(offsets.Len(), lengths.Len(), maxParts+1) {
				parts = append(parts, file.Part(offsets.At(i), lengths.At(i)))
				length += lengths.At(i)
			}
		}
	}
	// Some RAW formats list only a thumbnail, which two frames of a burst may share.
	const mostTags = 256 << 10
	if length < (file.Size()-mostTags)/2 {
		return nil
	}
	return parts
}

// ofFilm samples the frames, so that a long film is not read twice. The box's header brings in their length.
func ofFilm(file span.Span) (parts []span.Span) {
	for box := range bmff.Root(file).Children() {
		if box.Type != "mdat" {
			continue
		}
		if box.Size() <= filmSamples*sampleSize {
			parts = append(parts, box.Span)
			continue
		}
		parts = append(parts, box.Whole.Before(box.Span))
		step := (box.Size() - sampleSize) / (filmSamples - 1)
		for i := range int64(filmSamples) {
			parts = append(parts, box.Part(i*step, sampleSize))
		}
	}
	return parts
}
