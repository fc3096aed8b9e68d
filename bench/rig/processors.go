package rig

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// process is one of the machine's processes, and its time so far with that of its ended children.
type process struct {
	name string
	used time.Duration
}

// WatchProcessors returns a function that says how much of one core each program has used since, the busiest first.
func WatchProcessors() (used func() string) {
	began, before := time.Now(), processes()
	return func() string {
		percent := map[string]float64{}
		for pid, p := range processes() {
			percent[p.name] += 100 * (p.used - before[pid].used).Seconds() / time.Since(began).Seconds()
		}
		var shares []string
		for _, name := range slices.SortedFunc(maps.Keys(percent), func(a, b string) int { return cmp.Compare(percent[b], percent[a]) }) {
			if percent[name] >= 2 {
				shares = append(shares, fmt.Sprintf("%s %.0f%%", name, percent[name]))
			}
		}
		return strings.Join(shares, ", ")
	}
}

// TimeOfChildren is the processor time that a process's running children have used so far, with their own children.
func TimeOfChildren(pid int) (total time.Duration) {
	for _, descendant := range descendants(pid) {
		total += readProcess(descendant).used
	}
	return total
}

func descendants(pid int) (all []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid)) // the pattern is valid
	for _, list := range lists {
		children, _ := os.ReadFile(list) // the thread may just have ended
		for child := range strings.FieldsSeq(string(children)) {
			childPID, _ := strconv.Atoi(child)
			all = append(append(all, childPID), descendants(childPID)...)
		}
	}
	return all
}

func processes() map[int]process {
	found := map[int]process{}
	folders, _ := filepath.Glob("/proc/[0-9]*") // the pattern is valid
	for _, folder := range folders {
		pid, _ := strconv.Atoi(filepath.Base(folder))
		if p := readProcess(pid); p.name != "" {
			found[pid] = p
		}
	}
	return found
}

// readProcess is zero for one that has just ended.
func readProcess(pid int) (p process) {
	const tick, firstTime, times = 10 * time.Millisecond, 11, 4 // utime, stime, cutime and cstime of proc(5)
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return p
	}
	line := string(stat)
	end := strings.LastIndexByte(line, ')')
	p.name = line[strings.IndexByte(line, '(')+1 : end]
	for _, field := range strings.Fields(line[end+1:])[firstTime : firstTime+times] {
		ticks, _ := strconv.Atoi(field)
		p.used += time.Duration(ticks) * tick
	}
	return p
}
