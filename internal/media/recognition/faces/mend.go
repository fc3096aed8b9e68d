package faces

import (
	"encoding/binary"
	"math"
	"slices"

	"albumen/internal/media/onnx/graph"
)

// mend rewrites a published network, which ONNX Runtime refuses: some of its weights are quantised in a way that only
// OpenCV accepts, some are listed as inputs, and the picture's size is fixed. Only files of known hashes come here.
func mend(published, mended string) error {
	model, err := graph.Read(published)
	if err != nil {
		return err
	}
	g := model.Graph
	constants := map[string]*graph.Tensor{}
	for _, constant := range g.Initializer {
		constants[constant.Name] = constant
	}

	var nodes []*graph.Node
	used := map[string]bool{}
	for _, node := range g.Node {
		if node.OpType == "DequantizeLinear" {
			weights, scales, zeros := constants[node.Input[0]], constants[node.Input[1]], constants[node.Input[2]]
			g.Initializer = append(g.Initializer, graph.Floats(node.Output[0], dequantised(weights, scales, zeros), weights.Dims...))
			continue
		}
		nodes = append(nodes, node)
		for _, input := range node.Input {
			used[input] = true
		}
	}
	g.Node = nodes
	g.Initializer = slices.DeleteFunc(g.Initializer, func(constant *graph.Tensor) bool { return !used[constant.Name] })

	g.Input = []*graph.ValueInfo{graph.Port(g.Input[0].Name)}
	for i, output := range g.Output {
		g.Output[i] = graph.Port(output.Name)
	}
	g.ValueInfo = nil
	return graph.Write(mended, model)
}

// dequantised returns weights that are stored as signed bytes, in equal blocks that each have a scale and a zero.
func dequantised(weights, scales, zeros *graph.Tensor) []float32 {
	values := make([]float32, 0, len(weights.RawData))
	blockSize := len(weights.RawData) / len(zeros.RawData)
	for block, zero := range zeros.RawData {
		scale := math.Float32frombits(binary.LittleEndian.Uint32(scales.RawData[4*block:]))
		for _, weight := range weights.RawData[block*blockSize:][:blockSize] {
			values = append(values, (float32(int8(weight))-float32(int8(zero)))*scale)
		}
	}
	return values
}
