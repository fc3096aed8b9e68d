package apptest

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
)

const roleVariable = "ALBUMEN_TEST_PROCESS"

// The programs that a Process can be.
const (
	AsServer = "server"
	AsBatch  = "batch"
)

// Process is the program in a process of its own, which a test can kill.
type Process struct {
	URL     string
	command *exec.Cmd
	exited  chan struct{}
}

// runIfProcess turns the test binary into the program, if it was started as one.
func runIfProcess() {
	role := os.Getenv(roleVariable)
	if role == "" {
		return
	}
	app.Main(&cobra.Command{Use: role, RunE: app.Run(func(command *cobra.Command, a *app.App, _ []string) error {
		if role == AsBatch {
			return a.Leases.Now(command.Context(), a.Purger.Job())
		}
		listener, err := new(net.ListenConfig).Listen(command.Context(), "tcp", a.Config.Listen)
		if err != nil {
			return err
		}
		return a.Serve(command.Context(), listener)
	})})
	os.Exit(0)
}

// FreeAddress finds a loopback address that a server can take, and take again after a restart.
func FreeAddress(t testing.TB) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// Spawn starts a program. The package's TestMain must be Main.
func Spawn(t testing.TB, role string, environment []string) *Process {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	p := &Process{command: exec.CommandContext(context.Background(), self), exited: make(chan struct{})}
	p.command.Env = slices.Concat([]string{"PATH=" + os.Getenv("PATH"), "ALBUMEN_LOG_LEVEL=warn", roleVariable + "=" + role}, environment)
	p.command.Stderr, p.command.WaitDelay = t.Output(), time.Second
	require.NoError(t, p.command.Start())
	go func() {
		_ = p.command.Wait() // ProcessState tells
		close(p.exited)
	}()
	t.Cleanup(p.Kill)
	return p
}

// Serve starts a server at the address, and waits until it is ready.
func Serve(t testing.TB, address string, environment []string) *Process {
	t.Helper()
	p, err := startServer(t, address, environment, time.Now().Add(Patience))
	require.NoError(t, err)
	return p
}

// Supervise is Serve for a server that may fail to start at first: it starts it again until it is ready.
func Supervise(t testing.TB, address string, environment []string) *Process {
	t.Helper()
	for deadline := time.Now().Add(Patience); ; {
		p, err := startServer(t, address, environment, deadline)
		if err == nil {
			return p
		}
		require.True(t, time.Now().Before(deadline), "%v", err)
	}
}

// startServer fails if the server ends, or the deadline passes, before it is ready.
func startServer(t testing.TB, address string, environment []string, deadline time.Time) (*Process, error) {
	t.Helper()
	p := Spawn(t, AsServer, slices.Concat(environment, []string{"ALBUMEN_LISTEN=" + address}))
	p.URL = "http://" + address
	probe := client.New(p.URL)
	defer probe.HTTP.CloseIdleConnections()
	ctx, cancel := context.WithDeadline(t.Context(), deadline)
	defer cancel()
	for {
		_, err := probe.Fetch(ctx, "/readyz")
		if err == nil {
			return p, nil
		}
		select {
		case <-p.exited:
			return nil, fmt.Errorf("the server ended before it was ready: %s", p.command.ProcessState)
		case <-ctx.Done():
			return nil, fmt.Errorf("the server didn't get ready: %w", err)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// LoggingTo makes the servers that are started for a test write their log to out.
func LoggingTo(t testing.TB, out io.Writer) testing.TB { return redirected{t, out} }

type redirected struct {
	testing.TB
	out io.Writer
}

func (r redirected) Output() io.Writer { return r.out }

// Kill is kill -9.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // it may have ended already
	<-p.exited
}

// Terminate asks the program to stop, waits, and returns its exit code.
func (p *Process) Terminate() int {
	_ = p.command.Process.Signal(syscall.SIGTERM) // it may have ended already
	return p.Wait()
}

// Wait returns the program's exit code, once it has ended.
func (p *Process) Wait() int {
	<-p.exited
	return p.command.ProcessState.ExitCode()
}

// NewUser signs up at any server.
func NewUser(t testing.TB, url string) *User {
	t.Helper()
	return (&Server{URL: url, t: t}).SignUp()
}
