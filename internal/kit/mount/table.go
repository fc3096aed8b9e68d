package mount

import (
	"os"
	"path/filepath"
	"strings"
)

var unescape = strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)

// In lists the mount points at and below a folder, by paths that begin with it. Only Linux says which those are.
// Unlike PointOf it finds a bind mount from the same disk.
func In(folder string) (points []string) {
	const pointField = 4
	resolved, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return nil
	}
	table, _ := os.ReadFile("/proc/self/mountinfo") // other systems have none
	for line := range strings.Lines(string(table)) {
		fields := strings.Split(line, " ")
		if len(fields) <= pointField {
			continue
		}
		relative, err := filepath.Rel(resolved, unescape.Replace(fields[pointField]))
		if err == nil && filepath.IsLocal(relative) {
			points = append(points, filepath.Join(folder, relative))
		}
	}
	return points
}
