// Package rig starts the real server for a benchmark, and watches what it uses. It reads /proc, so it needs Linux.
package rig

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
)

// Password is every benchmark user's.
const Password = "correct horse battery staple"

// Server is a running bin/storage-api.
type Server struct {
	URL         string
	Environment []string      // with which another program joins the installation
	ReadyAfter  time.Duration // from starting the process to the first 200 of /readyz
	process     *exec.Cmd
}

// Settings are those of a benchmark's installation: the caller's variables, which may name a cluster, and then these.
func Settings(dataDir string, more ...string) []string {
	return slices.Concat([]string{"ALBUMEN_LOG_LEVEL=warn"}, os.Environ(),
		[]string{"ALBUMEN_DATA_DIR=" + dataDir, "ALBUMEN_SIGNUP=open", "ALBUMEN_RATE_LIMIT=off"}, more)
}

// Start serves on a free loopback port.
func Start(ctx context.Context, settings []string) (*Server, error) {
	free, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := free.Addr().String()
	s := &Server{URL: "http://" + address, Environment: slices.Concat(settings, []string{"ALBUMEN_LISTEN=" + address})}
	s.process = s.Command(ctx, "bin/storage-api")
	began := time.Now()
	if err := errors.Join(free.Close(), s.process.Start()); err != nil {
		return nil, fmt.Errorf("start the server (run `make build` first): %w", err)
	}
	for probe := client.New(s.URL); ; time.Sleep(2 * time.Millisecond) {
		if _, err := probe.Fetch(ctx, "/readyz"); err == nil {
			s.ReadyAfter = time.Since(began)
			return s, nil
		} else if time.Since(began) > time.Minute {
			s.Stop()
			return nil, fmt.Errorf("the server didn't get ready: %w", err)
		}
	}
}

// Command prepares a program that works on the same installation.
func (s *Server) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stderr = s.Environment, os.Stderr
	return command
}

// Stop ends the server, and returns the processor time of its whole life and of its children's.
func (s *Server) Stop() time.Duration {
	_ = s.process.Process.Signal(syscall.SIGTERM) // it may have stopped already
	_ = s.process.Wait()                          // it has logged any failure
	return s.process.ProcessState.UserTime() + s.process.ProcessState.SystemTime()
}

// SignUp returns the client of a new account.
func (s *Server) SignUp(ctx context.Context) (*client.Client, error) {
	user := client.New(s.URL)
	return user, user.SignUp(ctx, id.New()+"@example.com", Password, "Bench")
}

// Await polls until a medium is ready.
func Await(ctx context.Context, user *client.Client, mediaID string, every time.Duration) (client.Medium, error) {
	for ; ; time.Sleep(every) {
		medium, err := user.Medium(ctx, mediaID)
		if err != nil || medium.State == client.StateReady {
			return medium, err
		}
		if medium.State != client.StateProcessing {
			return medium, fmt.Errorf("%s is %s: %s", medium.Name, medium.State, medium.Failure)
		}
	}
}

// Memory is the resident megabytes of the server alone, and with its children.
func (s *Server) Memory() (own, withChildren float64) {
	return Megabytes(s.process.Process.Pid, "VmRSS"), treeMegabytes(s.process.Process.Pid)
}

// Megabytes reads a field of a running process's status, such as VmRSS or its peak, VmHWM.
// The peak that comes with an exit status would include the parent's.
func Megabytes(pid int, field string) (megabytes float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // it may just have ended
	_, value, _ := strings.Cut(string(status), field+":")
	_, _ = fmt.Sscan(value, &megabytes)
	return megabytes * 1024 / 1e6
}

func treeMegabytes(pid int) float64 {
	total := Megabytes(pid, "VmRSS")
	for _, descendant := range descendants(pid) {
		total += Megabytes(descendant, "VmRSS")
	}
	return total
}

// Run runs a command to its end, and returns how long it took and its peak megabytes.
func Run(command *exec.Cmd) (took time.Duration, peak float64, err error) {
	return RunUntil(command, func() bool { return false })
}

// RunUntil is Run, but interrupts the command once it has done enough.
func RunUntil(command *exec.Cmd, enough func() bool) (took time.Duration, peak float64, err error) {
	began := time.Now()
	if err := command.Start(); err != nil {
		return 0, 0, err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for interrupted := false; ; {
		select {
		case err := <-ended:
			return time.Since(began), peak, err
		case <-time.After(min(time.Since(began)/20, 20*time.Millisecond)): // often at first, since some commands end at once
			peak = max(peak, Megabytes(command.Process.Pid, "VmHWM"))
			if !interrupted && enough() {
				interrupted = command.Process.Signal(os.Interrupt) == nil
			}
		}
	}
}
