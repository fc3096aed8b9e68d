// Package tiff walks the directories of tags that EXIF, TIFF and most RAW files are made of.
// Whatever is damaged reads as absent, and Intact tells whether anything was.
package tiff

import (
	"encoding/binary"
	"iter"
	"math"

	"albumen/internal/media/span"
)

// The sizes of a file's header and of one entry of a directory, in a classic TIFF.
const (
	HeaderSize = 8
	EntrySize  = 12
)

// The tags that point to other directories or to blocks of another format.
const (
	TagSubImages  = 0x14A
	TagXMP        = 0x2BC
	TagIPTC       = 0x83BB
	TagPhotoshop  = 0x8649
	TagEXIF       = 0x8769
	TagGPS        = 0x8825
	TagMakerNote  = 0x927C
	TagInterop    = 0xA005
	TagDNGPrivate = 0xC634
)

// How a block of EXIF in a JPEG starts, and how Apple's maker note does.
const (
	EXIFLabel  = "Exif\x00"
	AppleLabel = "Apple iOS\x00"
)

const maxImages = 64

// Directory is one table of tags. The zero value is empty.
type Directory struct {
	File    span.Span // what offsets count from
	Order   binary.ByteOrder
	Table   span.Span // the number of entries, the entries, and the offset of the next directory
	Next    int64
	Whole   bool // the table is there, with all of its entries
	entries []byte
	big     bool // as in a BigTIFF, where offsets and counts have eight bytes
}

// wordSize is the size of an offset or a count.
func (d *Directory) wordSize() int {
	if d.big {
		return 8
	}
	return 4
}

// entrySize is that of a tag, a type, a count and an offset.
func (d *Directory) entrySize() int { return 4 + 2*d.wordSize() }

// word reads an offset or a count. One that no file could need is cut down, so that sums of it don't overflow.
func (d *Directory) word(stored []byte) int64 {
	if d.big {
		return int64(min(d.Order.Uint64(stored), 1<<56))
	}
	return int64(d.Order.Uint32(stored))
}

// WithoutLabel returns a block of EXIF from its TIFF header on. Some writers use JPEG's label in other formats too.
func WithoutLabel(block span.Span) span.Span {
	if block.Begins(EXIFLabel) {
		return block.From(int64(len(EXIFLabel)) + 1) // one byte of padding follows it
	}
	return block
}

// IsClassic reports whether a file has the magic number of TIFF itself, which BigTIFF and some RAW formats change.
func IsClassic(file span.Span) bool { return file.Begins("II*\x00") || file.Begins("MM\x00*") }

// Open returns the first directory of a file that starts with a TIFF header, whatever its magic number.
func Open(file span.Span) Directory {
	head := file.Head(HeaderSize)
	if len(head) < HeaderSize {
		return Directory{}
	}
	var order binary.ByteOrder
	switch string(head[:2]) {
	case "II":
		order = binary.LittleEndian
	case "MM":
		order = binary.BigEndian
	default:
		return Directory{}
	}
	const bigMagic = 43
	d := Directory{File: file, Order: order, big: order.Uint16(head[2:]) == bigMagic}
	pointer := file.Part(int64(d.wordSize()), int64(d.wordSize())).Bytes()
	if len(pointer) < d.wordSize() {
		return Directory{}
	}
	return d.At(d.word(pointer))
}

// Headless returns the directory at an offset of a file that has no TIFF header, such as a maker note.
func Headless(file span.Span, order binary.ByteOrder, offset int64) Directory {
	return Directory{File: file, Order: order}.read(offset)
}

// At returns another directory of the same file.
func (d Directory) At(offset int64) Directory {
	if offset < HeaderSize {
		return Directory{}
	}
	return d.read(offset)
}

func (d Directory) read(offset int64) Directory {
	d = Directory{File: d.File, Order: d.Order, big: d.big}
	stored := d.File.From(offset).Head(d.countSize())
	if int64(len(stored)) < d.countSize() {
		return Directory{}
	}
	count := int(d.Order.Uint16(stored))
	if d.big {
		count = int(min(d.word(stored), math.MaxUint16))
	}
	length := count * d.entrySize()
	d.Table = d.File.Part(offset, d.countSize()+int64(length+d.wordSize()))
	stored = d.Table.From(d.countSize()).Bytes()
	d.Whole = len(stored) >= length
	d.entries = stored[:min(length, len(stored)/d.entrySize()*d.entrySize())]
	if len(stored) == length+d.wordSize() {
		d.Next = d.word(stored[length:])
	}
	return d
}

// countSize is the size of the number of entries, with which a table starts.
func (d *Directory) countSize() int64 {
	if d.big {
		return 8
	}
	return 2
}

// Sub returns the directory that a tag points to.
func (d Directory) Sub(tag uint16) Directory { return d.At(int64(d.Int(tag))) }

// Images returns this directory, those chained to it and their sub-images.
func (d Directory) Images() []Directory {
	all := []Directory{d}
	for i := 0; i < len(all); i++ {
		for _, offset := range append(all[i].Numbers(TagSubImages), float64(all[i].Next)) {
			if found := d.At(int64(offset)); len(found.entries) > 0 && len(all) < maxImages {
				all = append(all, found)
			}
		}
	}
	return all
}

// Entry is a tag and where its value lies.
type Entry struct {
	Tag    uint16
	Stored []byte // the entry as it is in the table
	Value  span.Span
	Inline bool // the value is so short that it lies in the entry
	kind   uint16
	order  binary.ByteOrder
}

func (d *Directory) entryAt(at int) Entry {
	stored := d.entries[at : at+d.entrySize()]
	e := Entry{Tag: d.Order.Uint16(stored), Stored: stored, kind: d.Order.Uint16(stored[2:]), order: d.Order}
	size, valueAt := int64(ValueSize(e.kind))*d.word(stored[4:]), 4+d.wordSize()
	e.Inline = size <= int64(d.wordSize())
	if e.Inline {
		e.Value = d.Table.Part(d.countSize()+int64(at+valueAt), size)
	} else {
		e.Value = d.File.Part(d.word(stored[valueAt:]), size)
	}
	return e
}

func (e *Entry) readable() bool { return !e.Value.Cut && ValueSize(e.kind) > 0 }

// Entries yields the entries that are of a known type and whose values are inside the file.
func (d Directory) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for at := 0; at < len(d.entries); at += d.entrySize() {
			if e := d.entryAt(at); e.readable() && !yield(e) {
				return
			}
		}
	}
}

// Intact reports whether the table and all of its values are inside the file.
func (d Directory) Intact() bool {
	for at := 0; at < len(d.entries); at += d.entrySize() {
		if d.entryAt(at).Value.Cut {
			return false
		}
	}
	return d.Whole
}

// Find returns the first of the Entries with a tag, or an empty one.
func (d Directory) Find(tag uint16) Entry {
	if len(d.entries) == 0 {
		return Entry{}
	}
	// Comparing the bytes as they are stored saves decoding the tag of every entry.
	first, second := byte(tag>>8), byte(tag)
	if d.Order == binary.LittleEndian {
		first, second = second, first
	}
	for at := 0; at < len(d.entries); at += d.entrySize() {
		if d.entries[at] != first || d.entries[at+1] != second {
			continue
		}
		if e := d.entryAt(at); e.readable() {
			return e
		}
	}
	return Entry{}
}
