package localcluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// The shell leaves a watcher that kills the process group once our end of a pipe closes,
// so a child and all of its children die with this process, even after kill -9.
const withLifeline = `(read -r _ <&3; kill -s KILL 0) >&- 2>&- & exec "$@" 3<&-`

// tethered runs in a process group of its own: Ctrl-C reaches us alone, and we stop things in order.
func tethered(ctx context.Context, command []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", withLifeline, command[0]}, command...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopLimit
	return cmd
}

func start(cmd *exec.Cmd) (wait func() error, err error) {
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	cmd.ExtraFiles = []*os.File{watched}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, lifeline.Close())
	}
	return func() error {
		defer lifeline.Close()
		return cmd.Wait()
	}, nil
}

// Run runs a command with these variables, unless the environment sets them already. Ending the context sends it SIGTERM.
func Run(ctx context.Context, command []string, settings map[string]string) error {
	cmd := tethered(ctx, command)
	for name, value := range settings {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, os.Environ()...), os.Stdout, os.Stderr
	wait, err := start(cmd)
	if err != nil {
		return err
	}
	err = wait()
	if !cmd.ProcessState.Success() {
		return fmt.Errorf("%s: %w", command[0], err)
	}
	return nil
}
