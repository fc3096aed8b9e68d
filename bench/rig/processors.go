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
	name  string
	ticks int // hundredths of a second
}

// WatchProcessors returns a function that says how much of one core each program has used since, the busiest first.
func WatchProcessors() (used func() string) {
	began, before := time.Now(), processes()
	return func() string {
		percent := map[string]float64{}
		for path, p := range processes() {
			percent[p.name] += float64(p.ticks-before[path].ticks) / time.Since(began).Seconds()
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

func processes() map[string]process {
	const userTime, childrensSystemTime = 11, 14 // among the fields after the name
	found := map[string]process{}
	paths, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is valid
	for _, path := range paths {
		stat, err := os.ReadFile(path)
		if err != nil {
			continue // it has just ended
		}
		line := string(stat)
		end := strings.LastIndexByte(line, ')')
		p := process{name: line[strings.IndexByte(line, '(')+1 : end]}
		for _, field := range strings.Fields(line[end+1:])[userTime : childrensSystemTime+1] {
			ticks, _ := strconv.Atoi(field)
			p.ticks += ticks
		}
		found[path] = p
	}
	return found
}
