package folder

import (
	"path/filepath"
	"regexp"
	"slices"

	"albumen/internal/kit/readonly"
)

// Albumen's data and backups often lie on the same disk as the photos. They hold every account's files, so no scan may take them in.

// holdsOwnData recognises a data folder, a store and a place of backups by what is at their top.
// A first backup has none of that until it ends, nor has a part that was copied elsewhere, so it also knows an account's own directory.
func holdsOwnData(dir string, names []string) bool {
	has := func(name string) bool { return slices.Contains(names, name) }
	isStore := has(".installation") || (has("originals") && has("renditions"))
	isBackup := has("objects") && (has("backups") || has("by-date"))
	isAccounts := storedName.MatchString(filepath.Base(dir)) && slices.ContainsFunc(names, storedName.MatchString)
	return has("albumen.db") || isStore || isBackup || isAccounts || has(byDateIndex)
}

// byDateIndex lies at the top of the names that originals have by date.
const byDateIndex = ".names.sqlite"

// storedName is an ID, by which a store names accounts and media.
var storedName = regexp.MustCompile(`^[0-9a-v]{26}(\.|$)`)

// isInOwnData looks at a folder and at those above it. Above the roots nothing is listed, so there it knows only this server's store.
func (f *Folders) isInOwnData(path string) bool {
	if _, inside := readonly.Within(resolved(f.StoreDir), resolved(path)); inside {
		return true
	}
	for below := ""; path != below && f.Roots.Cover(path); below, path = path, filepath.Dir(path) {
		if names, _ := f.list(path); holdsOwnData(path, names) { // one that can't be listed shows nothing of the kind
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
