package tiff

import (
	"encoding/binary"
	"math"
)

// The types of value that are numbers.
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
	typeBigLong        = 16
	typeBigDirectory   = 18
)

const maxNumbers = 64

var valueSizes = [...]uint8{1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 18: 8, 129: 1}

// ValueSize returns the size of one value of a type, or zero for an unknown type.
func ValueSize(kind uint16) int {
	if int(kind) >= len(valueSizes) {
		return 0
	}
	return int(valueSizes[kind])
}

// Has reports whether there is an entry with a tag.
func (d Directory) Has(tag uint16) bool { return d.Find(tag).Stored != nil }

// Bytes returns a tag's value as it is stored.
func (d Directory) Bytes(tag uint16) []byte { return d.Find(tag).Value.Bytes() }

// Numbers returns a tag's first values. A fraction over zero is zero.
func (d Directory) Numbers(tag uint16) (numbers []float64) {
	e := d.Find(tag)
	size := ValueSize(e.kind)
	for value := e.Value.Head(int64(maxNumbers * size)); size > 0 && len(value) >= size; value = value[size:] {
		var number float64
		switch e.kind {
		case typeByte:
			number = float64(value[0])
		case typeShort:
			number = float64(d.Order.Uint16(value))
		case typeSignedShort:
			number = float64(int16(d.Order.Uint16(value)))
		case typeLong, typeDirectory:
			number = float64(d.Order.Uint32(value))
		case typeBigLong, typeBigDirectory:
			number = float64(d.Order.Uint64(value))
		case typeSignedLong:
			number = float64(int32(d.Order.Uint32(value)))
		case typeRational:
			number = float64(d.Order.Uint32(value)) / float64(d.Order.Uint32(value[4:]))
		case typeSignedRational:
			number = float64(int32(d.Order.Uint32(value))) / float64(int32(d.Order.Uint32(value[4:])))
		case typeFloat:
			number = float64(math.Float32frombits(d.Order.Uint32(value)))
		case typeDouble:
			number = math.Float64frombits(d.Order.Uint64(value))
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

// Offsets is a list of offsets or lengths. It is decoded as it is used, since a large picture has very many.
type Offsets struct {
	stored []byte
	size   int
	order  binary.ByteOrder
}

// Offsets returns all the values of an entry, or none unless they have two or four bytes each.
func (e Entry) Offsets() Offsets {
	size := ValueSize(e.kind)
	if size != 2 && size != 4 {
		return Offsets{}
	}
	return Offsets{e.Value.Bytes(), size, e.order}
}

// Len returns the number of values.
func (o Offsets) Len() int { return len(o.stored) / max(o.size, 1) }

// At returns one value.
func (o Offsets) At(i int) int64 {
	if o.size == 2 {
		return int64(o.order.Uint16(o.stored[2*i:]))
	}
	return int64(o.order.Uint32(o.stored[4*i:]))
}

// The tags that say where an image's pixels lie.
const (
	TagStripOffsets = 0x111
	TagStripLengths = 0x117
	TagTileOffsets  = 0x144
	TagTileLengths  = 0x145
)

// LocatesPixels reports whether the lists of an image's strips or tiles are whole.
func (d Directory) LocatesPixels() bool {
	return d.Has(TagStripOffsets) && d.Has(TagStripLengths) || d.Has(TagTileOffsets) && d.Has(TagTileLengths)
}
