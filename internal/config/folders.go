package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"albumen/internal/kit/readonly"
)

// Folders is the settings of folders in place.
type Folders struct {
	// The folders under which an admin may connect one, as absolute paths separated by commas. Albumen only ever reads there.
	FolderRoots []string `env:"FOLDER_ROOTS"`
	// The time between two scans of a connected folder. With 0, it is scanned only on request.
	FolderScanInterval time.Duration `env:"FOLDER_SCAN_INTERVAL" envDefault:"1h"`
	// How long a new or changed file must stay as it is before it is read. Raise it if copies to the folder often stall.
	FolderQuiet time.Duration `env:"FOLDER_QUIET" envDefault:"2s"`
}

// Roots returns the roots as clean paths.
func (f Folders) Roots() (roots readonly.Roots) {
	for _, root := range f.FolderRoots {
		if root := strings.TrimSpace(root); root != "" {
			roots = append(roots, filepath.Clean(root))
		}
	}
	return roots
}

func (f Folders) check() error {
	for _, root := range f.Roots() {
		if !filepath.IsAbs(root) {
			return fmt.Errorf("each of ALBUMEN_FOLDER_ROOTS must be an absolute path such as /mnt/photos, not %q", root)
		}
	}
	if f.FolderScanInterval < 0 || f.FolderQuiet < 0 {
		return errors.New("ALBUMEN_FOLDER_SCAN_INTERVAL and ALBUMEN_FOLDER_QUIET can't be negative")
	}
	return nil
}
