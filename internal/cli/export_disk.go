package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"albumen/internal/kit/id"
	"albumen/internal/kit/mount"
)

// An export to a disk that isn't mounted would fill the disk underneath, and look like a backup.
// So this computer remembers where each export's disk was mounted.

// diskNote is the file that holds the mount point of an export's folder.
func (c *command) diskNote(folder string) (string, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	return c.configPath(filepath.Join("exports", id.Digest(absolute)))
}

// requireDisk fails if the last export to this folder went to a disk that is away now.
func (c *command) requireDisk(folder string) error {
	note, _ := c.diskNote(folder) // without one, nothing is known
	point, _ := os.ReadFile(note)
	if mount.Gone(string(point)) {
		return fmt.Errorf("%s was on a disk at %s, and none is mounted there. To export here all the same, run this once with --start-over",
			folder, point)
	}
	return nil
}

// rememberDisk does what it can: an export needs no place for settings.
func (c *command) rememberDisk(folder string) {
	point := mount.PointOf(folder)
	note, err := c.diskNote(folder)
	if point == "" || err != nil {
		return
	}
	_ = os.MkdirAll(filepath.Dir(note), 0o700)
	_ = os.WriteFile(note, []byte(point), 0o600)
}
