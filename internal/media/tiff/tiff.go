// Package tiff reads the directories of tags that EXIF, TIFF and most RAW files are made of.
// Whatever is damaged reads as absent.
package tiff

import (
	"encoding/binary"
	"math"
)

const (
	entrySize      = 12
	maxDirectories = 64
	tagSubIFDs     = 0x14A
)

// Directory is one table of tags. The zero value is empty.
type Directory struct {
	file    []byte // what offsets count from
	order   binary.ByteOrder
	entries []byte
	next    int
}

// Open returns the first directory of data that starts with a TIFF header, whose magic number RAW formats vary.
func Open(data []byte) Directory {
	order := byteOrder(data)
	if order == nil || len(data) < 8 {
		return Directory{}
	}
	return At(data, order, int(order.Uint32(data[4:])))
}

func byteOrder(data []byte) binary.ByteOrder {
	switch string(data[:min(len(data), 2)]) {
	case "II":
		return binary.LittleEndian
	case "MM":
		return binary.BigEndian
	}
	return nil
}

// At returns the directory at an offset.
func At(data []byte, order binary.ByteOrder, offset int) Directory {
	if order == nil || offset < 8 {
		return Directory{}
	}
	return read(data, order, offset)
}

// Headless returns the little-endian directory at the very start of data.
func Headless(data []byte) Directory { return read(data, binary.LittleEndian, 0) }

func read(data []byte, order binary.ByteOrder, offset int) Directory {
	if offset > len(data)-2 {
		return Directory{}
	}
	rest := data[offset+2:]
	length := min(int(order.Uint16(data[offset:])), len(rest)/entrySize) * entrySize
	d := Directory{file: data, order: order, entries: rest[:length]}
	if len(rest) >= length+4 {
		d.next = int(order.Uint32(rest[length:]))
	}
	return d
}

// Sub returns the directory that a tag points to.
func (d Directory) Sub(tag uint16) Directory { return At(d.file, d.order, d.Int(tag)) }

// Images returns this directory, those chained to it and their sub-images.
func (d Directory) Images() []Directory {
	all := []Directory{d}
	for i := 0; i < len(all); i++ {
		for _, offset := range append(all[i].Numbers(tagSubIFDs), float64(all[i].next)) {
			if found := At(d.file, d.order, int(offset)); len(found.entries) > 0 && len(all) < maxDirectories {
				all = append(all, found)
			}
		}
	}
	return all
}

// The types of value, and the size of each.
const (
	typeByte           = 1
	typeShort          = 3
	typeLong           = 4
	typeRational       = 5
	typeSignedShort    = 8
	typeSignedLong     = 9
	typeSignedRational = 10
	typeFloat          = 11
	typeDouble         = 12
	typeDirectory      = 13
	typeUTF8           = 129
)

var sizes = map[uint16]int{1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, typeUTF8: 1}

// ValueSize returns the size of one value of a type, or zero for an unknown type.
func ValueSize(kind uint16) int { return sizes[kind] }

func (d Directory) find(tag uint16) (kind uint16, value []byte) {
	for entry := d.entries; len(entry) > 0; entry = entry[entrySize:] {
		if d.order.Uint16(entry) != tag {
			continue
		}
		kind = d.order.Uint16(entry[2:])
		length := sizes[kind] * int(d.order.Uint32(entry[4:]))
		if length <= 4 {
			return kind, entry[8 : 8+length]
		}
		if offset := int(d.order.Uint32(entry[8:])); offset+length <= len(d.file) {
			return kind, d.file[offset : offset+length]
		}
	}
	return 0, nil
}

// Bytes returns a tag's value as it is stored.
func (d Directory) Bytes(tag uint16) []byte {
	_, value := d.find(tag)
	return value
}

// Numbers returns a tag's first values. A fraction over zero is zero.
func (d Directory) Numbers(tag uint16) (numbers []float64) {
	kind, value := d.find(tag)
	for ; len(value) > 0 && len(numbers) < maxDirectories; value = value[sizes[kind]:] {
		var number float64
		switch kind {
		case typeByte:
			number = float64(value[0])
		case typeShort:
			number = float64(d.order.Uint16(value))
		case typeSignedShort:
			number = float64(int16(d.order.Uint16(value)))
		case typeLong, typeDirectory:
			number = float64(d.order.Uint32(value))
		case typeSignedLong:
			number = float64(int32(d.order.Uint32(value)))
		case typeRational:
			number = float64(d.order.Uint32(value)) / float64(d.order.Uint32(value[4:]))
		case typeSignedRational:
			number = float64(int32(d.order.Uint32(value))) / float64(int32(d.order.Uint32(value[4:])))
		case typeFloat:
			number = float64(math.Float32frombits(d.order.Uint32(value)))
		case typeDouble:
			number = math.Float64frombits(d.order.Uint64(value))
		default:
			return nil
		}
		if !(math.Abs(number) <= math.MaxUint32) {
			number = 0
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// Number returns a tag's first value, or zero.
func (d Directory) Number(tag uint16) float64 {
	if numbers := d.Numbers(tag); len(numbers) > 0 {
		return numbers[0]
	}
	return 0
}

// Int returns a tag's first value as a whole number, or zero.
func (d Directory) Int(tag uint16) int { return int(d.Number(tag)) }
