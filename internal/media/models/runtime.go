package models

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
)

const runtimeVersion = "1.32.0"

// runtimeID names the folder of ONNX Runtime. Machines of different kinds may share the models.
const runtimeID = "onnxruntime-" + runtimeVersion + "-" + runtime.GOOS + "-" + runtime.GOARCH

// wheels are the packages in which ONNX Runtime's makers publish its library. Nothing in them that needs Python is used.
var wheels = map[string]File{
	"linux/amd64": wheel("manylinux_2_28_x86_64", "a3/81/55845186c20cba59f614991f4065dea148e48eeb9749893768c85ce64327",
		27_780_211, "99e1074c4b2197accd5073052a465361be17b89c093b8ffb6e6bd8f986c52df8"),
	"linux/arm64": wheel("manylinux_2_28_aarch64", "4a/8f/1e43fb994513c7c7a9c6965272ef89d963c1bd4080993a6267bf913701d1",
		23_196_724, "e36c187006e7a7c8b8d6d57f1a209dd63f52430dca6c282b177718ad6b841054"),
	"darwin/arm64": wheel("macosx_14_0_arm64", "6f/a4/480cd367bc135dd9951c89d461cc6af6be9302cd2ce91e231f6cb0e7ee1b",
		22_519_308, "d52510bbbcc880c13b826f7d75cdf33ac5cf0bb864d960000fc29ce73f0cb83e"),
}

func wheel(platform, folder string, size int64, hash string) File {
	name := "onnxruntime-" + runtimeVersion + "-cp312-cp312-" + platform + ".whl"
	return File{Name: name, URL: OnPyPI(folder, name), Size: size, SHA256: hash}
}

// OnPyPI returns the address of a file of the Python Package Index.
func OnPyPI(folder, name string) string {
	return "https://files.pythonhosted.org/packages/" + folder + "/" + name
}

// Runtime describes ONNX Runtime, which is installed as a model is. It has no task, and its Prepare needs no child.
var Runtime = describeRuntime()

// WithRuntime returns ONNX Runtime and then some models.
func WithRuntime(list []*Model) []*Model { return append([]*Model{Runtime}, list...) }

func describeRuntime() *Model {
	m := &Model{ID: runtimeID, Title: "ONNX Runtime " + runtimeVersion, Licence: "MIT", Prepare: unpackRuntime}
	if file, ok := wheels[runtime.GOOS+"/"+runtime.GOARCH]; ok {
		m.Files = []File{file}
	}
	return m
}

func unpackRuntime(published map[string]string, folder string) error {
	file, ok := wheels[runtime.GOOS+"/"+runtime.GOARCH]
	if !ok {
		return fmt.Errorf("its makers publish no ONNX Runtime for %s on %s", runtime.GOOS, runtime.GOARCH)
	}
	archive, err := zip.OpenReader(published[file.Name])
	if err != nil {
		return fmt.Errorf("open %s: %w", file.Name, err)
	}
	defer archive.Close()
	for _, name := range []string{"capi/" + LibraryName(), "LICENSE", "ThirdPartyNotices.txt"} {
		if err := Copy(archive, "onnxruntime/"+name, filepath.Join(folder, path.Base(name))); err != nil {
			return err
		}
	}
	return nil
}

// Copy copies a file out of a folder or an archive.
func Copy(from fs.FS, name, to string) error {
	source, err := from.Open(name)
	if err != nil {
		return fmt.Errorf("copy a model's file: %w", err)
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return fmt.Errorf("copy %s: %w", name, err)
	}
	_, err = io.Copy(target, source)
	if err := errors.Join(err, target.Close()); err != nil {
		return fmt.Errorf("copy %s: %w", name, err)
	}
	return nil
}

// LibraryName returns the name of the library in ONNX Runtime's folder.
func LibraryName() string {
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
		folders = append(folders, filepath.Join(program, "../../lib/albumen"))
	}
	for _, folder := range folders {
		if library := filepath.Join(folder, runtimeID, LibraryName()); exists(library) {
			return library
		}
	}
	return ""
}
