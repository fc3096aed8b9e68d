package models

import (
	"errors"
	"os"
	"path/filepath"
)

// ErrNotInstalled means that a task's model, or ONNX Runtime, isn't in the folder.
var ErrNotInstalled = errors.New("the model isn't installed")

// Folder is where models are kept, each in a folder of its own that appears only when it is whole. "" holds none.
type Folder string

// Of returns a model's own folder.
func (f Folder) Of(m *Model) string { return filepath.Join(string(f), m.ID) }

// Has reports whether a model is installed and can run. It looks at the disk, so it notices what another process has installed.
func (f Folder) Has(m *Model) bool { return f != "" && exists(f.Of(m)) && f.Runtime() != "" }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
