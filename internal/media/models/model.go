// Package models describes the models of recognition, downloads them, and keeps them in a folder.
package models

import (
	"cmp"
	"strings"

	"albumen/internal/media/decode"
	"albumen/internal/media/recognition"
)

// Model is all that one task needs. Prepare and Open run only in a confined child, which has loaded ONNX Runtime.
type Model struct {
	Task    recognition.Task
	ID      string // names its folder; change it whenever Prepare would write something else
	Title   string
	Licence string
	Files   []File

	// Prepare makes what Open needs. It is given the path of each of Files by its name, and an empty folder, in which
	// it may write files but no folders. The published files aren't kept.
	Prepare func(published map[string]string, folder string) error `json:"-"`
	// Open loads the networks from the folder that Prepare filled.
	Open func(folder string) (Network, error) `json:"-"`

	Program string   // one that the networks may run, if it is installed
	Reads   []string // the system's files and folders that they may read, besides libraries
}

// File is a file as its makers publish it.
type File struct {
	Name   string
	URL    string // of a pinned revision
	Size   int64
	SHA256 string
}

// Network is a model at work. It is called from one goroutine.
type Network interface {
	// Look sets its own task's part of the result.
	Look(preview *decode.Preview, into *recognition.Result) error
}

// Describer is a network that also tells what words mean, as a vector to compare with those of pictures.
type Describer interface {
	Describe(words string) (recognition.Vector, error)
}

const huggingFace = "https://huggingface.co"

// OnHuggingFace returns the address of a file there.
func OnHuggingFace(repository, revision, name string) string {
	return huggingFace + "/" + repository + "/resolve/" + revision + "/" + name
}

// Via returns the file as a mirror of Hugging Face has it, if it is one of that hub's. The mirror "" is the hub itself.
func (f File) Via(mirror string) File {
	if path, ok := strings.CutPrefix(f.URL, huggingFace+"/"); ok {
		f.URL = strings.TrimSuffix(cmp.Or(mirror, huggingFace), "/") + "/" + path
	}
	return f
}

// Size returns the bytes of the published files.
func (m *Model) Size() (size int64) {
	for _, file := range m.Files {
		size += file.Size
	}
	return size
}
