package folder

import (
	"path/filepath"
	"slices"

	"albumen/internal/kit/readonly"
)

// Albumen's data and backups often lie on the same disk as the photos. They hold every account's files, so no scan may take them in.

// holdsOwnData recognises a store by its mark's folder beside the originals, and a place of backups by its two folders.
func holdsOwnData(entries []readonly.Entry) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry readonly.Entry) bool { return entry.Name == name })
	}
	return has("albumen.db") || has(".installation") || (has("originals") && has("renditions")) || (has("objects") && has("backups"))
}

// isInDataDir also covers a root that lies inside the data folder, where nothing above it is ever listed.
func (f *Folders) isInDataDir(path string) bool {
	_, inside := readonly.Within(resolved(filepath.Join(f.DataDir, "files")), resolved(path))
	return inside
}

func resolved(path string) string {
	absolute, _ := filepath.Abs(path) // it fails only without a working directory, and then nothing is inside it
	if target, err := filepath.EvalSymlinks(absolute); err == nil {
		return target
	}
	return absolute
}
