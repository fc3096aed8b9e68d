// Package heif finds the picture, its tiles and its metadata in a HEIC or AVIF file. It decodes no pixels.
package heif

import (
	"errors"
	"slices"

	"albumen/internal/media/bmff"
	"albumen/internal/media/picture"
)

const (
	maxIndexBytes = 16 << 20
	maxItems      = 1 << 16
)

// ErrNoPicture means a file with no primary picture, such as a bare sequence.
var ErrNoPicture = errors.New("it names no primary picture")

// File is the index of a HEIF file.
type File struct {
	data    []byte
	inline  []byte // small items are kept in the index itself
	primary int
	items   map[int]*item
	order   []*item
}

type item struct {
	kind       string
	mime       string
	inline     bool
	extents    [][2]int // offset and length
	properties []property
	references map[string][]int // the items that it points to, by the kind of link
}

type property struct {
	kind string
	data []byte
}

// Open reads the index. Parts that are damaged are left out.
func Open(data []byte) (*File, error) {
	f := &File{data: data, items: map[int]*item{}}
	index := bmff.Bytes(data).Find("meta")
	for box := range bmff.Bytes(data).Children() {
		if box.End > int64(len(data)) {
			return nil, picture.ErrTruncated
		}
		if box.Type == "meta" {
			break
		}
	}
	for box := range bmff.Bytes(index.Skip(4).Head(maxIndexBytes)).Children() {
		fields := &bmff.Fields{Rest: box.Head(maxIndexBytes)}
		switch box.Type {
		case "pitm":
			f.primary = fields.Int(idSize(version(fields), 1))
		case "idat":
			f.inline = fields.Rest
		case "iinf":
			f.readKinds(box.Skip(4 + int64(idSize(version(fields), 1))))
		case "iloc":
			f.readLocations(fields)
		case "iref":
			f.readReferences(box.Skip(4), idSize(version(fields), 1))
		case "iprp":
			f.readProperties(box)
		}
	}
	if f.item(f.primary).kind == "" {
		return nil, ErrNoPicture
	}
	return f, nil
}

// version reads a box's version and skips its flags.
func version(fields *bmff.Fields) int { return fields.Int(4) >> 24 }

// idSize returns the size of IDs and counts, which doubles from some version of each box.
func idSize(version, wideFrom int) int {
	if version >= wideFrom {
		return 4
	}
	return 2
}

func (f *File) item(id int) *item {
	found := f.items[id]
	if found == nil {
		found = &item{references: map[string][]int{}}
		if len(f.items) < maxItems {
			f.items[id], f.order = found, append(f.order, found)
		}
	}
	return found
}

func (f *File) readKinds(list bmff.Box) {
	for entry := range list.Children() {
		fields := &bmff.Fields{Rest: entry.Head(1024)}
		it := f.item(fields.Int(idSize(version(fields), 3)))
		fields.Take(2) // protection
		it.kind = string(fields.Take(4))
		fields.Text() // its name
		it.mime = fields.Text()
	}
}

func (f *File) readLocations(fields *bmff.Fields) {
	v, sizes := version(fields), fields.Int(2)
	offsetSize, lengthSize, baseSize, indexSize := sizes>>12, sizes>>8&15, sizes>>4&15, sizes&15
	if v == 0 {
		indexSize = 0
	}
	extents := 0
	for count := fields.Int(idSize(v, 2)); count > 0 && !fields.Short; count-- {
		it := f.item(fields.Int(idSize(v, 2)))
		it.inline = v > 0 && fields.Int(2)&15 == 1
		fields.Take(2) // which file, and only this one is ever read
		base := fields.Int(baseSize)
		for n := fields.Int(2); n > 0 && extents < 4*maxItems; n, extents = n-1, extents+1 {
			fields.Take(indexSize)
			it.extents = append(it.extents, [2]int{base + fields.Int(offsetSize), fields.Int(lengthSize)})
		}
	}
}

func (f *File) readReferences(list bmff.Box, size int) {
	for link := range list.Children() {
		fields := &bmff.Fields{Rest: link.Head(maxIndexBytes)}
		from := f.item(fields.Int(size))
		for count := fields.Int(2); count > 0 && len(fields.Rest) >= size; count-- {
			from.references[link.Type] = append(from.references[link.Type], fields.Int(size))
		}
	}
}

func (f *File) readProperties(iprp bmff.Box) {
	var all []property
	for box := range iprp.Find("ipco").Children() {
		all = append(all, property{box.Type, box.Head(maxIndexBytes)})
	}
	for box := range iprp.Children() {
		if box.Type != "ipma" {
			continue
		}
		fields := &bmff.Fields{Rest: box.Head(maxIndexBytes)}
		head := fields.Int(4)
		size := 1 + head&1
		for count := fields.Int(4); count > 0 && !fields.Short; count-- {
			it := f.item(fields.Int(idSize(head>>24, 1)))
			for range fields.Int(1) {
				// The top bit marks the property as essential.
				if number := fields.Int(size) & (1<<(8*size-1) - 1); number >= 1 && number <= len(all) && len(it.properties) < 256 {
					it.properties = append(it.properties, all[number-1])
				}
			}
		}
	}
}

func (it *item) property(kind string) *bmff.Fields {
	if i := slices.IndexFunc(it.properties, func(p property) bool { return p.kind == kind }); i >= 0 {
		return &bmff.Fields{Rest: it.properties[i].data}
	}
	return &bmff.Fields{}
}

func (f *File) contents(it *item) (data []byte, err error) {
	source := f.data
	if it.inline {
		source = f.inline
	}
	for _, extent := range it.extents {
		start, end := extent[0], extent[0]+extent[1]
		if end == start {
			end = max(len(source), start)
		}
		if end > len(source) || len(data)+end-start > len(source) {
			return nil, picture.ErrTruncated
		}
		if len(it.extents) == 1 {
			data = source[start:end]
		} else {
			data = append(data, source[start:end]...)
		}
	}
	if len(data) == 0 {
		return nil, picture.ErrTruncated
	}
	return data, nil
}

// describing returns the first item of a kind that is about the primary picture, or else about no other.
func (f *File) describing(kind, mime string) []byte {
	var found *item
	for _, it := range f.order {
		if it.kind != kind || mime != "" && it.mime != mime {
			continue
		}
		if slices.Contains(it.references["cdsc"], f.primary) {
			found = it
			break
		}
		if found == nil && (kind == "Exif" || len(it.references["cdsc"]) == 0) {
			found = it
		}
	}
	if found == nil {
		return nil
	}
	data, _ := f.contents(found)
	return data
}

// EXIF returns the block of EXIF, or nil.
func (f *File) EXIF() []byte {
	fields := bmff.Fields{Rest: f.describing("Exif", "")}
	fields.Take(fields.Int(4))
	return fields.Rest
}

// XMP returns the packet of XMP, or nil.
func (f *File) XMP() []byte { return f.describing("mime", "application/rdf+xml") }
