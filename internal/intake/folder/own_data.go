package folder

import (
	"path/filepath"
	"slices"

	"albumen/internal/kit/readonly"
)

// Albumen's data and backups often lie on the same disk as the photos. They hold every account's files, so no scan may take them in.

// holdsOwnData recognises a data folder, a store and a place of backups by what is at their top.
func holdsOwnData(entries []readonly.Entry) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry readonly.Entry) bool { return entry.Name == name })
	}
	isStore := has(".installation") || (has("originals") && has("renditions"))
	isBackup := has("objects") && (has("backups") || has("by-date"))
	return has("albumen.db") || isStore || isBackup
}

// isInOwnData looks at a folder and at those above it. Above the roots nothing is listed, so there it knows only this server's store.
func (f *Folders) isInOwnData(path string) bool {
	if _, inside := readonly.Within(resolved(f.StoreDir), resolved(path)); inside {
		return true
	}
	for below := ""; path != below && f.Roots.Cover(path); below, path = path, filepath.Dir(path) {
		if entries, _ := f.list(path); holdsOwnData(entries) { // one that can't be listed shows nothing of the kind
			return true
		}
	}
	return false
}

func resolved(path string) string {
	absolute, _ := filepath.Abs(path) // it fails only without a working directory, and then nothing is inside it
	if target, err := filepath.EvalSymlinks(absolute); err == nil {
		return target
	}
	return absolute
}
