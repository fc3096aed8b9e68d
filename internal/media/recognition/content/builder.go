package content

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"albumen/internal/media/onnx/graph"
)

// precision is the largest whole number that stands for a rounded one.
type precision float32

const (
	exact     precision = 0 // nothing is rounded
	eightBits precision = 127
	// Processors without VNNI add pairs of products in 16 bits. Weights of eight bits overflow there, and seven are as
	// accurate, so one folder of models suits every machine.
	sevenBits precision = 63
)

const (
	// extension marks the operators that are ONNX Runtime's own.
	extension = "com.microsoft"
	// tiny keeps a row of zeros from being divided by zero.
	tiny = 1e-12
)

// value is the name of a tensor in a graph.
type value = string

// builder writes a graph. The large tensors go to a file beside it as they come, so that few are in memory at once.
// After an error it writes nothing more, and write reports that error.
type builder struct {
	weights   *weights
	precision precision
	graph     graph.Graph
	data      *os.File
	written   int
	err       error
}

func dataPath(path string) string { return path + ".data" }

// write makes the files of a network with one input and one output.
func write(path string, w *weights, p precision, shape []int64, network func(*builder, value) value) error {
	data, err := os.Create(dataPath(path))
	if err != nil {
		return fmt.Errorf("write a network: %w", err)
	}
	b := &builder{weights: w, precision: p, data: data}
	last := network(b, inputName)
	if err := errors.Join(b.err, data.Close()); err != nil {
		return fmt.Errorf("write a network: %w", err)
	}
	b.graph.Name = filepath.Base(path)
	b.graph.Node = append(b.graph.Node, &graph.Node{OpType: "LpNormalization", Input: []value{last}, Output: []value{outputName}})
	b.graph.Input = []*graph.ValueInfo{graph.Port(inputName, shape...)}
	b.graph.Output = []*graph.ValueInfo{graph.Port(outputName)}
	operators := []*graph.OperatorSet{{Version: 20}, {Domain: extension, Version: 1}}
	return graph.Write(path, &graph.Model{IrVersion: 10, OpsetImport: operators, Graph: &b.graph})
}

// op adds an operator, and returns its output.
func (b *builder) op(kind string, inputs ...value) value { return b.opWith(kind, inputs) }

// opWith is op with attributes.
func (b *builder) opWith(kind string, inputs []value, attributes ...*graph.Attribute) value {
	return b.opOfMany(1, kind, inputs, attributes...)[0]
}

// opOfMany is opWith for an operator that has several outputs.
func (b *builder) opOfMany(outputs int, kind string, inputs []value, attributes ...*graph.Attribute) []value {
	node := &graph.Node{OpType: kind, Input: inputs, Attribute: attributes}
	if own, ok := strings.CutPrefix(kind, extension+"."); ok {
		node.Domain, node.OpType = extension, own
	}
	for i := range outputs {
		node.Output = append(node.Output, fmt.Sprintf("%s_%d_%d", node.OpType, len(b.graph.Node), i))
	}
	b.graph.Node = append(b.graph.Node, node)
	return node.Output
}

// constant adds a tensor, given as a slice of numbers.
func (b *builder) constant(kind graph.DataType, numbers any, shape ...int64) value {
	tensor := &graph.Tensor{Name: fmt.Sprintf("constant_%d", len(b.graph.Initializer)), DataType: kind, Dims: shape}
	b.graph.Initializer = append(b.graph.Initializer, tensor)
	data, isBytes := numbers.([]byte)
	if !isBytes {
		data, _ = binary.Append(nil, binary.LittleEndian, numbers) // it fails only for types of no fixed size
	}
	const large, page = 1 << 16, 1 << 12
	if len(data) < large {
		tensor.RawData = data
		return tensor.Name
	}
	tensor.DataLocation = graph.Tensor_EXTERNAL
	tensor.ExternalData = []*graph.Entry{
		{Key: "location", Value: filepath.Base(b.data.Name())},
		{Key: "offset", Value: strconv.Itoa(b.written)},
		{Key: "length", Value: strconv.Itoa(len(data))},
	}
	if b.err == nil {
		_, b.err = b.data.WriteAt(data, int64(b.written))
	}
	b.written += (len(data) + page - 1) / page * page
	return tensor.Name
}

func (b *builder) number(n float32) value { return b.constant(graph.DataType_FLOAT, []float32{n}) }

func (b *builder) integers(list ...int64) value {
	return b.constant(graph.DataType_INT64, list, int64(len(list)))
}

func (b *builder) reshape(x value, shape ...int64) value {
	return b.op("Reshape", x, b.integers(shape...))
}

func (b *builder) transpose(x value, order ...int64) value {
	return b.opWith("Transpose", []value{x}, &graph.Attribute{Name: "perm", Type: graph.Attribute_INTS, Ints: order})
}

// read returns the bytes of a published tensor.
func (b *builder) read(name string) (data []byte) {
	if b.err == nil {
		data, b.err = b.weights.read(name)
	}
	return data
}

// published adds a published tensor as it is.
func (b *builder) published(name string, shape ...int64) value {
	return b.constant(graph.DataType_FLOAT, b.read(name), shape...)
}

// operand is the input of linear layers: a row for each token, and unless the weights are exact, each row's step.
type operand struct{ rows, steps value }

// operand rounds each token to eight bits on a scale of its own. A few tokens are far larger than the rest, and
// one scale for all, which is the usual way, would round the rest away.
func (b *builder) operand(x value, tokens int64) operand {
	if b.precision == exact {
		return operand{rows: x}
	}
	last := b.integers(-1)
	largest := b.op("Max", b.op("ReduceMax", x, last), b.op("Neg", b.op("ReduceMin", x, last)), b.number(tiny))
	steps := b.op("Div", largest, b.number(float32(eightBits)))
	zeros := make([]byte, tokens)
	for i := range zeros {
		zeros[i] = zero
	}
	rows := b.op("QuantizeLinear", x, b.reshape(steps, tokens), b.constant(graph.DataType_UINT8, zeros, tokens))
	return operand{rows: rows, steps: steps}
}

// zero is the byte that stands for 0 in an operand.
const zero = 128

// linear adds the published layer of that name.
func (b *builder) linear(x operand, name string) value {
	return b.affine(x, b.read(name+".weight"), b.read(name+".bias"))
}

// affine multiplies by a matrix, which has a row for each output, and adds a bias.
func (b *builder) affine(x operand, matrix, bias []byte) value {
	if b.err != nil {
		return ""
	}
	outputs := len(bias) / floatBytes
	inputs := len(matrix) / len(bias)
	var product value
	if b.precision == exact {
		factor := b.constant(graph.DataType_FLOAT, matrix, int64(outputs), int64(inputs))
		product = b.opWith(extension+".FusedMatMul", []value{x.rows, factor}, graph.Int("transB", 1))
	} else {
		columns, steps := make([]byte, inputs*outputs), make([]float32, outputs)
		for i := range outputs {
			row := matrix[i*inputs*floatBytes:][:inputs*floatBytes]
			steps[i] = quantise(row, float32(b.precision), columns[i:], outputs)
		}
		whole := b.op(extension+".MatMulIntegerToFloat",
			x.rows, b.constant(graph.DataType_INT8, columns, int64(inputs), int64(outputs)),
			b.number(1), b.constant(graph.DataType_FLOAT, steps, int64(outputs)),
			b.constant(graph.DataType_UINT8, []byte{zero}))
		product = b.op("Mul", whole, x.steps)
	}
	return b.op("Add", product, b.constant(graph.DataType_FLOAT, bias, int64(outputs)))
}
