package people

import (
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"math"

	"albumen/internal/media/recognition"
)

const (
	dimensions = recognition.FaceDimensions
	// scale fits a component of 0.5 into a signed byte. Those of a face are five times smaller, as a rule.
	scale = 254
)

// vector is a face, or the mean of a group's faces, with a signed byte for each dimension.
type vector []byte

// vectorOf is nil for a face that the model couldn't tell apart.
func vectorOf(found recognition.Vector) vector {
	if len(found) != dimensions {
		return nil
	}
	v := make(vector, dimensions)
	for i, component := range found {
		v[i] = byte(int8(max(-math.MaxInt8, min(math.MaxInt8, math.Round(float64(component)*scale)))))
	}
	return v
}

// likeness is the cosine of two faces. Of two means, it is the mean cosine of all pairs of their faces.
func likeness(a, b vector) float64 {
	x, y := (*[dimensions]byte)(a), (*[dimensions]byte)(b)
	var even, odd int32
	for i := 0; i < dimensions; i += 2 {
		even += int32(int8(x[i])) * int32(int8(y[i]))
		odd += int32(int8(x[i+1])) * int32(int8(y[i+1]))
	}
	return float64(even+odd) / (scale * scale)
}

// sum adds vectors up exactly, so that one can be taken out again.
type sum [dimensions]int64

func (s *sum) add(v vector, weight int) {
	for i, component := range v {
		s[i] += int64(int8(component)) * int64(weight)
	}
}

func (s *sum) mean(weight int) vector {
	v := make(vector, dimensions)
	for i, total := range s {
		v[i] = byte(int8(math.Round(float64(total) / float64(weight))))
	}
	return v
}

// Value implements driver.Valuer.
func (s *sum) Value() (driver.Value, error) {
	var packed []byte
	for _, total := range s {
		packed = binary.AppendVarint(packed, total)
	}
	return packed, nil
}

// Scan implements sql.Scanner.
func (s *sum) Scan(column any) error {
	packed, _ := column.([]byte)
	for i := range s {
		total, length := binary.Varint(packed)
		if length <= 0 {
			return errors.New("the sum of a group of faces is damaged")
		}
		s[i], packed = total, packed[length:]
	}
	return nil
}
