package models

import (
	"os"
	"path/filepath"
	"runtime"
)

const runtimeVersion = "1.32.0"

// runtimeID names the folder of ONNX Runtime. Machines of different kinds may share the models.
const runtimeID = "onnxruntime-" + runtimeVersion + "-" + runtime.GOOS + "-" + runtime.GOARCH

func libraryName() string {
	if runtime.GOOS == "darwin" {
		return "libonnxruntime." + runtimeVersion + ".dylib"
	}
	return "libonnxruntime.so." + runtimeVersion
}

// Runtime returns the path of ONNX Runtime's library, or "" if there is none. The Debian package and the image
// bring it in /usr/lib/albumen, and elsewhere the installer puts it beside the models.
func (f Folder) Runtime() string {
	folders := []string{string(f)}
	if program, err := os.Executable(); err == nil {
		folders = []string{filepath.Join(program, "../../lib/albumen"), string(f)}
	}
	for _, folder := range folders {
		if library := filepath.Join(folder, runtimeID, libraryName()); exists(library) {
			return library
		}
	}
	return ""
}
