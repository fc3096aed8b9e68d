// Package onnx runs networks with ONNX Runtime. Only child processes load its library, so the programs start without it.
package onnx

import (
	"errors"
	"fmt"
	"os"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
)

// Load opens ONNX Runtime's library, unless this process has done so already.
func Load(library string) error {
	if ort.IsInitialized() {
		return nil
	}
	// The makers' builds report to Microsoft unless this is set before they start.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return fmt.Errorf("turn off ONNX Runtime's telemetry: %w", err)
	}
	ort.SetSharedLibraryPath(library)
	if err := ort.InitializeEnvironment(ort.WithLogLevelError()); err != nil {
		return fmt.Errorf("load ONNX Runtime: %w", err)
	}
	return nil
}

// Tensor is an array of numbers, whose last dimension changes fastest.
type Tensor struct {
	Shape []int64
	Data  []float32
}

// Session is a network that is ready to run, on the calling thread alone. Several goroutines may run it at once.
type Session struct {
	session *ort.DynamicAdvancedSession
	outputs int
}

// Open reads a network, which will be given the named inputs and asked for the named outputs. Call Load first.
func Open(path string, inputs, outputs []string) (*Session, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	defer func() { _ = options.Destroy() }()
	// A planned block of memory for each size of input would only add up, since most networks are given many sizes.
	if err := errors.Join(options.SetIntraOpNumThreads(1), options.SetInterOpNumThreads(1), options.SetMemPattern(false)); err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	session, err := ort.NewDynamicAdvancedSession(path, inputs, outputs, options)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return &Session{session: session, outputs: len(outputs)}, nil
}

// Run takes the inputs and returns the outputs, both in the order in which Open named them.
func (s *Session) Run(inputs ...Tensor) ([]Tensor, error) {
	given := make([]ort.Value, len(inputs))
	defer destroy(given)
	for i, input := range inputs {
		tensor, err := ort.NewTensor(input.Shape, input.Data)
		if err != nil {
			return nil, fmt.Errorf("give a network its input: %w", err)
		}
		given[i] = tensor
	}
	made := make([]ort.Value, s.outputs)
	defer destroy(made)
	if err := s.session.Run(given, made); err != nil {
		return nil, fmt.Errorf("run a network: %w", err)
	}
	outputs := make([]Tensor, len(made))
	for i, value := range made {
		tensor, ok := value.(*ort.Tensor[float32])
		if !ok {
			return nil, fmt.Errorf("a network's output is a %T", value)
		}
		outputs[i] = Tensor{Shape: tensor.GetShape(), Data: slices.Clone(tensor.GetData())}
	}
	return outputs, nil
}

// Close frees the network.
func (s *Session) Close() { _ = s.session.Destroy() }

func destroy(values []ort.Value) {
	for _, value := range values {
		if value != nil {
			_ = value.Destroy()
		}
	}
}
