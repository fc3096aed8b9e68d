// Package mount tells a folder on a disk from the same path on the disk underneath.
package mount

import "path/filepath"

// PointOf returns where the file system of an existing folder is mounted, or "" if the system doesn't say.
func PointOf(folder string) string {
	path, err := filepath.Abs(folder)
	if err != nil {
		return ""
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return ""
	}
	own, known := deviceOf(path)
	if !known {
		return ""
	}
	for path != filepath.Dir(path) {
		if above, _ := deviceOf(filepath.Dir(path)); above != own {
			break
		}
		path = filepath.Dir(path)
	}
	return path
}

// Gone reports whether a mount point that PointOf once returned is now a plain folder, or missing.
// Another disk at the same point counts as mounted, since people take turns with several.
func Gone(point string) bool { return point != "" && PointOf(point) != point }

// Under reports whether a path leads through a mount point, also by way of links. Its end need not exist.
func Under(point, path string) bool {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path != filepath.Dir(path) && Under(point, filepath.Dir(path))
	}
	relative, err := filepath.Rel(point, resolved)
	return err == nil && filepath.IsLocal(relative)
}
