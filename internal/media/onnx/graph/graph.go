// Package graph reads and writes ONNX files.
//
// After a change to graph.proto, run `go generate` here, with protoc and protoc-gen-go installed.
package graph

//go:generate protoc --go_out=. --go_opt=paths=source_relative graph.proto

import (
	"encoding/binary"
	"fmt"
	"os"

	"google.golang.org/protobuf/proto"
)

// Read reads a file.
func Read(path string) (*Model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read a network: %w", err)
	}
	model := new(Model)
	if err := proto.Unmarshal(data, model); err != nil {
		return nil, fmt.Errorf("read the network in %s: %w", path, err)
	}
	return model, nil
}

// Write writes a file.
func Write(path string, model *Model) error {
	data, err := proto.Marshal(model)
	if err != nil {
		return fmt.Errorf("encode a network: %w", err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return fmt.Errorf("write a network: %w", err)
	}
	return nil
}

// Floats returns a constant.
func Floats(name string, values []float32, shape ...int64) *Tensor {
	raw, _ := binary.Append(nil, binary.LittleEndian, values) // it fails only for types of no fixed size
	return &Tensor{Name: name, DataType: DataType_FLOAT, Dims: shape, RawData: raw}
}

// Int returns an attribute of a node.
func Int(name string, value int64) *Attribute {
	return &Attribute{Name: name, Type: Attribute_INT, I: &value}
}

// Float returns an attribute of a node.
func Float(name string, value float32) *Attribute {
	return &Attribute{Name: name, Type: Attribute_FLOAT, F: &value}
}

// Port describes an input or an output of float32, which may have any shape if none is given.
func Port(name string, shape ...int64) *ValueInfo {
	tensor := &TensorType{ElemType: DataType_FLOAT}
	if len(shape) > 0 {
		tensor.Shape = new(Shape)
	}
	for _, length := range shape {
		tensor.Shape.Dim = append(tensor.Shape.Dim, &Dimension{DimValue: &length})
	}
	return &ValueInfo{Name: name, Type: &Type{TensorType: tensor}}
}
