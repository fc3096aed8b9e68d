package content

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"albumen/internal/media/onnx"
)

// table is the path of a file with a row for each token: a step as float32, and then the token's numbers in steps, as int8.
// It is half of the model and a query needs a few rows, so it stays on the disk.
type table string

const rowBytes = floatBytes + width

// write rounds the published table.
func (t table) write(published *io.SectionReader) error {
	file, err := os.Create(string(t))
	if err != nil {
		return fmt.Errorf("write the table of tokens: %w", err)
	}
	const buffer = 1 << 20
	from, to := bufio.NewReaderSize(published, buffer), bufio.NewWriterSize(file, buffer)
	exact, row := make([]byte, width*floatBytes), make([]byte, rowBytes)
	for range published.Size() / int64(len(exact)) {
		if _, err := io.ReadFull(from, exact); err != nil {
			return errors.Join(fmt.Errorf("read the table of tokens: %w", err), file.Close())
		}
		step := quantise(exact, float32(eightBits), row[floatBytes:], 1)
		binary.LittleEndian.PutUint32(row, math.Float32bits(step))
		_, _ = to.Write(row) // Flush reports any error
	}
	if err := errors.Join(to.Flush(), file.Close()); err != nil {
		return fmt.Errorf("write the table of tokens: %w", err)
	}
	return nil
}

// lookUp returns the text tower's input.
func (t table) lookUp(tokens []int32) (onnx.Tensor, error) {
	file, err := os.Open(string(t))
	if err != nil {
		return onnx.Tensor{}, fmt.Errorf("open the table of tokens: %w", err)
	}
	defer file.Close()
	input := onnx.Tensor{Shape: textShape, Data: make([]float32, 0, len(tokens)*width)}
	row := make([]byte, rowBytes)
	for _, token := range tokens {
		if _, err := file.ReadAt(row, int64(token)*rowBytes); err != nil {
			return onnx.Tensor{}, fmt.Errorf("read the table of tokens: %w", err)
		}
		step := floatAt(row, 0)
		for _, steps := range row[floatBytes:] {
			input.Data = append(input.Data, float32(int8(steps))*step)
		}
	}
	return input, nil
}
