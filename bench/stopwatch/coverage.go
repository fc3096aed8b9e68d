package stopwatch

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Covers fails if one of the programs has a command that no step runs.
func Covers(ctx context.Context, steps []Step, commands ...string) error {
	var all []string
	for len(commands) > 0 {
		below, err := subcommands(ctx, commands[0])
		if err != nil {
			return err
		}
		all, commands = append(all, commands[0]), append(commands[1:], below...)
	}
	slices.Reverse(all) // so that a step counts for the longest command that it begins with
	timed := map[string]bool{}
	for _, step := range steps {
		if at := slices.IndexFunc(all, func(command string) bool { return strings.HasPrefix(step.Line+" ", command+" ") }); at >= 0 {
			timed[all[at]] = true
		}
	}
	if missing := slices.DeleteFunc(all, func(command string) bool { return timed[command] }); len(missing) > 0 {
		return fmt.Errorf("no step times these commands: %s", strings.Join(missing, ", "))
	}
	return nil
}

// subcommands lists a command's subcommands by asking for its shell completions. It leaves out the two that cobra adds.
func subcommands(ctx context.Context, command string) (below []string, err error) {
	words := strings.Fields(command)
	arguments := slices.Concat([]string{"__complete"}, words[1:], []string{""})
	offered, err := exec.CommandContext(ctx, filepath.Join("bin", words[0]), arguments...).Output()
	if err != nil {
		return nil, fmt.Errorf("list the commands of %s (run `make build` first): %w", command, err)
	}
	for line := range strings.Lines(string(offered)) {
		if name, _, described := strings.Cut(line, "\t"); described && name[0] != '-' && name != "help" && name != "completion" {
			below = append(below, command+" "+name)
		}
	}
	return below, nil
}
