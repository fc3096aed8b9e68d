package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"albumen/internal/media/scan"
)

// printable makes a name or a title safe to print, so that its control characters can't steer the terminal.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }) {
		return text
	}
	return strconv.Quote(text)
}

func size(bytes int64) string { return humanize.IBytes(uint64(max(bytes, 0))) }

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// print writes the value on one line with --json, and otherwise calls plain.
func (c *command) print(value any, plain func()) error {
	if c.json {
		return json.NewEncoder(c.Out).Encode(value)
	}
	plain()
	return nil
}

func (c *command) printNotes(label string, notes []scan.Note) {
	for _, note := range notes {
		fmt.Fprintf(c.Out, "%s: %s: %s\n", label, printable(note.Path), printable(note.Reason))
	}
}

// printReasons counts notes by their reason, and gives an example of each.
func (c *command) printReasons(label string, notes []scan.Note) {
	paths := map[string][]string{}
	for _, note := range notes {
		paths[note.Reason] = append(paths[note.Reason], note.Path)
	}
	for _, reason := range slices.Sorted(maps.Keys(paths)) {
		more := ""
		if others := len(paths[reason]) - 1; others > 0 {
			more = fmt.Sprintf(" and %d more", others)
		}
		fmt.Fprintf(c.Out, "%s: %s%s: %s\n", label, printable(paths[reason][0]), more, printable(reason))
	}
}

// terminal returns the descriptor of a stream that is one.
func terminal(stream any) (descriptor int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// progress is a bar on a terminal. A nil one shows nothing.
type progress struct {
	bar        *progressbar.ProgressBar
	afterwards string
	left       atomic.Int64
}

// startProgress shows a bar of that length. Its label is doing, and changes to afterwards when all the steps are done.
func (c *command) startProgress(total int64, inBytes bool, doing, afterwards string) *progress {
	if _, ok := terminal(c.Err); !ok || total == 0 {
		return nil
	}
	// The bar is one step longer than the work, because a full one disappears.
	p := &progress{afterwards: afterwards, bar: progressbar.NewOptions64(total+1,
		progressbar.OptionSetWriter(c.Err), progressbar.OptionSetDescription(doing), progressbar.OptionShowBytes(inBytes),
		progressbar.OptionUseIECUnits(true), progressbar.OptionFullWidth(), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())}
	p.left.Store(total)
	return p
}

func (p *progress) add(steps int64) {
	if p == nil {
		return
	}
	left := p.left.Add(-steps)
	if left >= 0 {
		_ = p.bar.Add64(steps) // a terminal that can't be written to loses only the bar
	}
	if left == 0 {
		p.bar.Describe(p.afterwards)
	}
}

// clear makes room for a line of text. The bar comes back with its next step.
func (p *progress) clear() {
	if p != nil {
		_ = p.bar.Clear()
	}
}

func (p *progress) end() {
	if p != nil {
		_ = p.bar.Finish()
	}
}
