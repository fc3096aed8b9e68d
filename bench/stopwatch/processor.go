package stopwatch

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// processorTimeOfChildren is what a process's running children have used so far, with their own children.
func processorTimeOfChildren(pid int) (total time.Duration) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid)) // the pattern is valid
	for _, list := range lists {
		children, _ := os.ReadFile(list) // the thread may just have ended
		for child := range strings.FieldsSeq(string(children)) {
			childPID, _ := strconv.Atoi(child)
			total += processorTime(childPID) + processorTimeOfChildren(childPID)
		}
	}
	return total
}

// processorTime includes the children that have ended.
func processorTime(pid int) (total time.Duration) {
	const tick, firstTime, times = 10 * time.Millisecond, 11, 4 // utime, stime, cutime and cstime of proc(5)
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0 // it has just ended
	}
	afterName := string(stat[strings.LastIndexByte(string(stat), ')')+1:])
	for _, field := range strings.Fields(afterName)[firstTime : firstTime+times] {
		ticks, _ := strconv.Atoi(field)
		total += time.Duration(ticks) * tick
	}
	return total
}
