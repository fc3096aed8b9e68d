package mount

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Origin is where a folder really lies. It sees through bind mounts, which is how a container gets its host's folders.
type Origin struct {
	device string // of the file system, as major:minor
	path   string // from the file system's own root
	kind   string // such as ext4
	source string // such as /dev/sda1, or a ZFS pool/dataset
}

// OriginOf looks up an existing folder. Only Linux says where one lies.
func OriginOf(folder string) (origin Origin, known bool) {
	resolved, err := filepath.Abs(folder)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return origin, false
	}
	table, _ := os.ReadFile("/proc/self/mountinfo") // other systems have none
	return originIn(string(table), resolved)
}

func originIn(table, folder string) (origin Origin, known bool) {
	const deviceField, rootField, pointField = 2, 3, 4
	longest := 0
	for line := range strings.Lines(table) {
		fields := strings.Split(line, " ")
		dash := slices.Index(fields, "-")
		if dash <= pointField || len(fields) < dash+3 {
			continue
		}
		point := unescape.Replace(fields[pointField])
		relative, err := filepath.Rel(point, folder)
		// Of two mounts at one point, the later hides the earlier.
		if err != nil || !filepath.IsLocal(relative) || len(point) < longest {
			continue
		}
		longest, known = len(point), true
		origin = Origin{
			device: fields[deviceField], path: filepath.Join(unescape.Replace(fields[rootField]), relative),
			kind: fields[dash+1], source: fields[dash+2],
		}
	}
	return origin, known
}

// Within reports whether the folder is the other one or lies in it, wherever each is mounted.
func (o Origin) Within(outer Origin) bool {
	relative, err := filepath.Rel(outer.path, o.path)
	return o.device == outer.device && err == nil && filepath.IsLocal(relative)
}

// Passing reports whether the folder goes when its container is replaced or its machine stops.
func (o Origin) Passing() bool { return o.kind == "overlay" || o.kind == "tmpfs" }

// SharesDisk reports whether two folders are on one file system, in one ZFS pool, or on partitions of one disk.
func (o Origin) SharesDisk(other Origin) bool { return o.disk() == other.disk() }

func (o Origin) disk() string {
	if o.kind == "zfs" {
		pool, _, _ := strings.Cut(o.source, "/")
		return "zfs " + pool
	}
	block, err := filepath.EvalSymlinks("/sys/dev/block/" + o.device)
	if err != nil {
		return o.device
	}
	if _, err := os.Stat(filepath.Join(block, "partition")); err == nil {
		return filepath.Dir(block)
	}
	return block
}
