// Package heif walks the index of a HEIC or AVIF file, which lists its pictures, tiles and metadata.
package heif

import (
	"cmp"
	"errors"
	"iter"

	"albumen/internal/media/bmff"
	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

const (
	maxItems   = 1 << 16
	maxExtents = 4 * maxItems
)

// XMPType is the MIME type of an item of XMP.
const XMPType = "application/rdf+xml"

// Index is the "meta" box of a HEIF file, which lists the items that the file is made of.
type Index struct {
	bmff.Box
	file span.Span
}

// IndexOf returns the index in a "meta" box of a file.
func IndexOf(meta bmff.Box, file span.Span) Index { return Index{meta.Skip(4), file} }

// Item is a picture, a tile or a block of metadata.
type Item struct {
	ID    int
	Kind  string
	MIME  string // if the kind is "mime"
	Typed bool   // the oldest versions of the list have no kinds, and Kind then means nothing
}

// Items yields the list of items.
func (x Index) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		list := x.Find("iinf")
		countSize := IDSize(Version(list.Part(0, 4).Fields()), 1)
		for entry := range list.Skip(4 + int64(countSize)).Children() {
			fields := entry.Part(0, 1024).Fields()
			v := Version(fields)
			it := Item{ID: fields.Int(IDSize(v, 3)), Typed: v >= 2}
			fields.Take(2) // protection
			it.Kind = string(fields.Take(4))
			fields.Text() // its name
			it.MIME = fields.Text()
			if !yield(it) {
				return
			}
		}
	}
}

// Extents returns where the bytes of each item lie, by its ID.
// An error means that some are missing or uncertain, and comes with the best guess.
func (x Index) Extents() (extents map[int][]span.Span, doubt error) {
	const inFile, inIndex = 0, 1
	fields := x.Find("iloc").Fields()
	v, sizes := Version(fields), fields.Int(2)
	offsetSize, lengthSize, baseSize := sizes>>12, sizes>>8&15, sizes>>4&15
	methodSize, indexSize := 0, 0
	if v > 0 {
		methodSize, indexSize = 2, sizes&15
	}
	if v > 2 {
		doubt = errors.New("its index is of an unknown version")
	}
	inline, total := x.Find("idat").Span, 0
	extents = map[int][]span.Span{}
	for count := fields.Int(IDSize(v, 2)); count > 0 && !fields.Short; count-- {
		id, method, otherFile := fields.Int(IDSize(v, 2)), fields.Int(methodSize)&15, fields.Int(2)
		base, pieces := fields.Int(baseSize), fields.Int(2)
		source := x.file
		if method == inIndex {
			source = inline
		}
		if otherFile != 0 || method != inFile && method != inIndex {
			doubt = cmp.Or(doubt, errElsewhere)
		}
		if indexSize+offsetSize+lengthSize == 0 { // pieces that are stated in no bytes are all the same one
			pieces = min(pieces, 1)
		}
		total += pieces
		if total > maxExtents {
			return extents, errors.New("its items are in too many pieces")
		}
		for range pieces {
			fields.Take(indexSize)
			offset, length := int64(base+fields.Int(offsetSize)), int64(fields.Int(lengthSize))
			if fields.Short {
				break
			}
			if length == 0 { // it runs to the end, over whatever else lies there
				length, doubt = source.Size()-offset, cmp.Or(doubt, errNoLength)
			}
			extents[id] = append(extents[id], source.Part(offset, length))
		}
	}
	if fields.Short {
		doubt = cmp.Or(doubt, errors.New("its index is cut short"))
	}
	return extents, doubt
}

var (
	errElsewhere = errors.New("an item of it lies in another item or file")
	errNoLength  = errors.New("an item of it has no length")
)

// SplitEXIF parts an item of EXIF into the block itself and what comes before it.
func SplitEXIF(item span.Span) (prefix, block span.Span) {
	skipped := item.Part(0, 4).Fields().Int(4)
	block = tiff.WithoutLabel(item.From(4 + int64(skipped)))
	return item.Before(block), block
}

// Version reads a box's version and skips its flags.
func Version(fields *span.Fields) int { return fields.Int(4) >> 24 }

// IDSize returns the size of IDs and counts, which doubles from some version of each box.
func IDSize(version, wideFrom int) int {
	if version >= wideFrom {
		return 4
	}
	return 2
}
