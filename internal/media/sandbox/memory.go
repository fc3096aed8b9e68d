package sandbox

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"albumen/internal/media/codec"
	"albumen/internal/media/picture"
)

const (
	leastShare = 128 << 20 // enough for an ordinary photo
	mostShare  = 2 << 30
	// serverShare is the least that the children leave to the process that starts them.
	serverShare = 128 << 20
)

// defaultBudget is three quarters of the memory of the container, or else of the machine.
// Exceeding a container's limit would be fatal, since Kubernetes then kills every process in it.
func defaultBudget() int64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		return mostShare
	}
	if container, err := memlimit.FromCgroup(); err == nil {
		total = min(total, container)
	}
	return max(int64(total)-max(int64(total/4), serverShare), leastShare)
}

// limitMemory holds this process to its share. macOS doesn't enforce it.
func limitMemory(share int64, runsFFmpeg bool) {
	debug.SetMemoryLimit(share / 4 * 3)
	picture.LimitArena(int(share / 4))
	codec.ShrinkStacks()
	limit := share + untouched()
	if runsFFmpeg {
		// ffmpeg inherits the limits. With small stacks, what it reserves and never uses is about what this process holds,
		// so the share covers both. This process must still have room to read the video first.
		setLimit(syscall.RLIMIT_STACK, 1<<20)
		limit = min(limit, max(share, leastShare+untouched()))
	}
	setLimit(syscall.RLIMIT_DATA, limit)
	// When a container runs out of memory all the same, the kernel is to kill this process and spare the server.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
}

func setLimit(resource int, limit int64) {
	_ = syscall.Setrlimit(resource, &syscall.Rlimit{Cur: uint64(limit), Max: uint64(limit)})
}

// untouched returns how much the limit counts that takes no memory: the stacks and tables that a new process reserves.
func untouched() int64 {
	status, _ := os.ReadFile("/proc/self/status")
	var reserved, used int64
	for line := range strings.Lines(string(status)) {
		_, _ = fmt.Sscanf(line, "VmData: %d kB", &reserved)
		_, _ = fmt.Sscanf(line, "RssAnon: %d kB", &used)
	}
	return max(reserved-used, 0) << 10
}
