package exporter

import (
	"path"
	"strings"

	"albumen/internal/kit/filename"
	"albumen/internal/media/scan"
)

// safeName returns a name that every system takes, and that an upload doesn't pass over.
func safeName(name string) string {
	name = filename.Safe(name)
	if scan.PassesOver(name) {
		return name + "_"
	}
	return name
}

// withSuffix adds a suffix that distinguishes a file from others of the same name.
func withSuffix(name, suffix string) string {
	ending := path.Ext(name)
	return strings.TrimSuffix(name, ending) + "_" + suffix + ending
}
