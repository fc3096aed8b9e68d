// Package still finds the picture, its tiles and its metadata in a HEIC or AVIF file. It decodes no pixels.
package still

import (
	"errors"
	"slices"

	"albumen/internal/media/bmff"
	"albumen/internal/media/heif"
	"albumen/internal/media/picture"
	"albumen/internal/media/span"
)

const (
	maxIndexBytes = 16 << 20
	maxProperties = 256 // of one item
)

// ErrNoPicture means a file with no primary picture, such as a bare sequence.
var ErrNoPicture = errors.New("it names no primary picture")

// File is a HEIF file in memory, with its index read.
type File struct {
	size    int
	primary int
	items   map[int]*item
	order   []*item
	extents map[int][]span.Span
}

type item struct {
	heif.Item
	properties []property
	references map[string][]int // the items that it points to, by the kind of link
}

type property struct {
	kind string
	data []byte
}

// Open reads the index. Parts that are damaged are left out.
func Open(data []byte) (*File, error) {
	file := bmff.Bytes(data)
	for box := range file.Children() {
		if box.Cut {
			return nil, picture.ErrTruncated
		}
		if box.Type == "meta" {
			box.Span = box.Part(0, maxIndexBytes)
			return read(heif.IndexOf(box, file.Span), len(data))
		}
	}
	return nil, ErrNoPicture
}

func read(index heif.Index, size int) (*File, error) {
	f := &File{size: size, items: map[int]*item{}}
	for listed := range index.Items() {
		it := &item{Item: listed}
		f.items[it.ID] = it
		f.order = append(f.order, it)
	}
	fields := index.Find("pitm").Fields()
	f.primary = fields.Int(heif.IDSize(heif.Version(fields), 1))
	if f.item(f.primary).Kind == "" {
		return nil, ErrNoPicture
	}
	f.extents, _ = index.Extents() // a wrong guess fails when that item is decoded
	f.readReferences(index.Find("iref"))
	f.readProperties(index.Find("iprp"))
	return f, nil
}

// item returns an empty item for an ID that isn't listed.
func (f *File) item(id int) *item {
	if found := f.items[id]; found != nil {
		return found
	}
	return &item{}
}

func (f *File) readReferences(list bmff.Box) {
	size := heif.IDSize(heif.Version(list.Fields()), 1)
	for link := range list.Skip(4).Children() {
		fields := link.Fields()
		from := f.item(fields.Int(size))
		if from.references == nil {
			from.references = map[string][]int{}
		}
		for count := fields.Int(2); count > 0 && len(fields.Rest) >= size; count-- {
			from.references[link.Type] = append(from.references[link.Type], fields.Int(size))
		}
	}
}

func (f *File) readProperties(iprp bmff.Box) {
	var all []property
	for box := range iprp.Find("ipco").Children() {
		all = append(all, property{box.Type, box.Bytes()})
	}
	for box := range iprp.Children() {
		if box.Type != "ipma" {
			continue
		}
		fields := box.Fields()
		head := fields.Int(4)
		size := 1 + head&1
		for count := fields.Int(4); count > 0 && !fields.Short; count-- {
			it := f.item(fields.Int(heif.IDSize(head>>24, 1)))
			for range fields.Int(1) {
				number := fields.Int(size) & (1<<(8*size-1) - 1) // the top bit marks the property as essential
				if number >= 1 && number <= len(all) && len(it.properties) < maxProperties {
					it.properties = append(it.properties, all[number-1])
				}
			}
		}
	}
}

func (it *item) property(kind string) *span.Fields {
	if i := slices.IndexFunc(it.properties, func(p property) bool { return p.kind == kind }); i >= 0 {
		return &span.Fields{Rest: it.properties[i].data}
	}
	return &span.Fields{}
}

func (f *File) contents(it *item) (data []byte, err error) {
	for _, extent := range f.extents[it.ID] {
		if extent.Cut || len(data)+int(extent.Size()) > f.size {
			return nil, picture.ErrTruncated
		}
		if data == nil {
			data = extent.Bytes() // nearly every item is in one piece, and needs no copy
		} else {
			data = append(data, extent.Bytes()...)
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
		if it.Kind != kind || mime != "" && it.MIME != mime {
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
	_, block := heif.SplitEXIF(span.Of(f.describing("Exif", "")))
	return block.Bytes()
}

// XMP returns the packet of XMP, or nil.
func (f *File) XMP() []byte { return f.describing("mime", heif.XMPType) }
