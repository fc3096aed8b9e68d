package content

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
)

// weights is a safetensors file: the length of a header, the header in JSON, and then the tensors, here all float32.
type weights struct {
	file    *os.File
	start   int64
	tensors map[string]struct {
		Offsets [2]int64 `json:"data_offsets"`
	}
}

func openWeights(path string) (*weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("read the weights: %w", err)
	}
	w := &weights{file: file}
	var length int64
	err = binary.Read(file, binary.LittleEndian, &length)
	if err == nil {
		err = json.NewDecoder(io.LimitReader(file, length)).Decode(&w.tensors)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("read the weights' header: %w", err), file.Close())
	}
	w.start = 8 + length
	return w, nil
}

// section returns the bytes of a tensor, of which there are none if it doesn't exist.
func (w *weights) section(name string) *io.SectionReader {
	offsets := w.tensors[name].Offsets
	return io.NewSectionReader(w.file, w.start+offsets[0], offsets[1]-offsets[0])
}

func (w *weights) read(name string) ([]byte, error) {
	section := w.section(name)
	if section.Size() == 0 {
		return nil, fmt.Errorf("the weights lack %s", name)
	}
	data := make([]byte, section.Size())
	if _, err := io.ReadFull(section, data); err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	return data, nil
}

const floatBytes = 4

func floatAt(data []byte, i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[i*floatBytes:]))
}

// quantise rounds a row of float32 to whole numbers from -levels to levels, and returns what one step stands for.
// It writes them stride bytes apart.
func quantise(row []byte, levels float32, into []byte, stride int) (step float32) {
	count := len(row) / floatBytes
	var largest uint32 // without their signs, floats are ordered as their bits are
	for i := range count {
		largest = max(largest, math.Float32bits(floatAt(row, i))&math.MaxInt32)
	}
	step = max(math.Float32frombits(largest), tiny) / levels
	for i := range count {
		into[i*stride] = byte(int8(math.RoundToEven(float64(floatAt(row, i) / step))))
	}
	return step
}
