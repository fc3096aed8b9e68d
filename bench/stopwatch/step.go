// Package stopwatch times the commands in bin/ on a library and on one ten times as large. It reads /proc, so it needs Linux.
package stopwatch

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"albumen/bench/rig"
)

// Step is one line for the shell, to be timed.
type Step struct {
	Line, Note string
	// Baseline marks plain tools that do a like job. Any other line is one command of bin/.
	Baseline bool
	// Before and then Prepare set the scene, and After checks the outcome. They are not timed.
	Before, After string
	Prepare       func() error
	Environment   []string
	// Expect is in the output of a command that has done its whole job.
	Expect string
	// Endless commands are interrupted once they have printed that.
	Endless bool
}

// Figures are what a step took.
type Figures struct {
	Elapsed, Processor time.Duration
	Server             time.Duration // the processor time of a server that runs beside it
	PeakMB             float64
}

// Shell runs lines in a folder, with bin/ on the path.
type Shell struct {
	Folder      string
	Environment []string
}

// Row is a step that was timed.
type Row struct {
	Step
	Figures
}

// TimeAll times the steps in order.
func (s Shell) TimeAll(ctx context.Context, steps []Step) (rows []Row, err error) {
	for _, step := range steps {
		figures, err := s.timeOne(ctx, step)
		if err != nil {
			return nil, err
		}
		rows = append(rows, Row{step, figures})
	}
	return rows, nil
}

func (s Shell) timeOne(ctx context.Context, step Step) (figures Figures, err error) {
	err = s.untimed(ctx, step.Before)
	if err == nil && step.Prepare != nil {
		err = step.Prepare()
	}
	if err != nil {
		return figures, err
	}
	syscall.Sync() // so that flushing what earlier steps wrote isn't timed
	line := step.Line
	if !step.Baseline {
		line = "exec " + line
	}
	command, output := s.command(ctx, line, step.Environment), &transcript{}
	command.Stdout, command.Stderr = output, output
	serverBefore := rig.TimeOfChildren(os.Getpid())
	figures.Elapsed, figures.PeakMB, err = rig.RunUntil(command, func() bool {
		return step.Endless && strings.Contains(output.String(), step.Expect)
	})
	figures.Server = rig.TimeOfChildren(os.Getpid()) - serverBefore
	printed := output.String()
	if err == nil && !strings.Contains(printed, step.Expect) {
		err = fmt.Errorf("it didn't print %q", step.Expect)
	}
	if err != nil {
		return figures, fmt.Errorf("%s: %w\n%s", step.Line, err, printed[max(0, len(printed)-2000):])
	}
	figures.Processor = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return figures, s.untimed(ctx, step.After)
}

func (s Shell) command(ctx context.Context, line string, more []string) *exec.Cmd {
	bin, _ := filepath.Abs("bin") // without it, no command is found
	command := exec.CommandContext(ctx, "sh", "-c", line)
	command.Dir, command.Env = s.Folder, slices.Concat([]string{"PATH=" + bin + ":" + os.Getenv("PATH")}, s.Environment, more)
	return command
}

func (s Shell) untimed(ctx context.Context, line string) error {
	if line == "" {
		return nil
	}
	if output, err := s.command(ctx, line, nil).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", line, err, output)
	}
	return nil
}

// transcript is output that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}
