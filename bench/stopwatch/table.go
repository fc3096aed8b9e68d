package stopwatch

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
)

// Compare measures a library of this many media and one ten times as large, each in a folder of its own, and prints both.
func Compare(media int, measure func(folder string, media int) ([]Row, error)) error {
	var sizes [2][]Row
	for i, count := range []int{media, 10 * media} {
		folder, err := os.MkdirTemp("", "albumen-bench-")
		if err != nil {
			return err
		}
		sizes[i], err = measure(folder, count)
		if leftOver := os.RemoveAll(folder); err != nil || leftOver != nil {
			return errors.Join(err, leftOver)
		}
	}
	served := slices.ContainsFunc(sizes[1], func(row Row) bool { return row.Server > 0 })
	headings, blanks := "elapsed\tprocessor\tmemory\t", "\t\t\t"
	if served {
		headings, blanks = headings+"server\t", blanks+"\t"
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "%d media%s%d media%[2]s\t\n", media, blanks, 10*media)
	fmt.Fprintf(table, "%s%[1]sgrowth\t\n", headings)
	for i, small := range sizes[0] {
		large := sizes[1][i]
		growth := float64(large.Processor+large.Server) / float64(small.Processor+small.Server)
		fmt.Fprintf(table, "%s%s%.1f×\t  %s\n", small.cells(served), large.cells(served), growth, small.title())
	}
	fmt.Fprintln(table, "Memory is the peak. Growth is that of all processor time.")
	return table.Flush()
}

func (r Row) cells(served bool) string {
	memory := fmt.Sprintf("%.0f MB", r.PeakMB)
	if r.Baseline {
		memory = "" // it would be the shell's
	}
	cells := fmt.Sprintf("%.2f s\t%.2f s\t%s\t", r.Elapsed.Seconds(), r.Processor.Seconds(), memory)
	if served {
		cells += fmt.Sprintf("%.2f s\t", r.Server.Seconds())
	}
	return cells
}

func (s Step) title() string {
	if s.Baseline {
		return "baseline: " + s.Line
	}
	return strings.TrimSuffix(s.Line+": "+s.Note, ": ")
}
