package localcluster

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"time"
)

const (
	startLimit = 4 * time.Minute
	stopLimit  = time.Minute
)

// Service is one server on loopback. After Stop or Kill, Start brings it back with the same port and data.
type Service struct {
	Name string
	Port int
	URL  string // as its clients want it, with credentials

	dir     string
	command []string
	env     []string
	ready   func(context.Context) error
	helper  *Service // runs for as long as this one

	process *os.Process
	exited  chan struct{}
}

// Address is the service's host and port.
func (s *Service) Address() string { return loopback(s.Port) }

// Start runs the service and waits until it answers.
func (s *Service) Start(ctx context.Context) error {
	if s.running() {
		return nil
	}
	if s.helper != nil {
		if err := s.helper.Start(ctx); err != nil {
			return err
		}
	}
	err := s.spawn()
	if err == nil {
		err = s.await(ctx)
	}
	if err != nil {
		s.Kill()
		log := s.Log()
		return fmt.Errorf("start %s: %w\n%s", s.Name, err, log[max(0, len(log)-3000):])
	}
	return nil
}

// Stop asks the service to end, and kills it if it won't.
func (s *Service) Stop() {
	if s.running() {
		_ = s.process.Signal(syscall.SIGTERM) // it may have ended just now
		select {
		case <-s.exited:
		case <-time.After(stopLimit):
		}
	}
	s.Kill()
}

// Kill ends the service as a crash would.
func (s *Service) Kill() {
	if s.running() {
		_ = syscall.Kill(-s.process.Pid, syscall.SIGKILL) // it may have ended just now
		<-s.exited
	}
	if s.helper != nil {
		s.helper.Kill()
	}
}

// Log is what the service has printed since it last started.
func (s *Service) Log() string {
	text, _ := os.ReadFile(s.logPath())
	return string(text)
}

func (s *Service) logPath() string { return filepath.Join(s.dir, s.Name+".log") }

func (s *Service) running() bool {
	select {
	case <-s.exited:
		return false
	default:
		return s.process != nil
	}
}

func (s *Service) spawn() error {
	log, err := os.Create(s.logPath())
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := tethered(context.Background(), s.command)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, append(os.Environ(), s.env...), log, log
	wait, err := start(cmd)
	if err != nil {
		return err
	}
	exited := make(chan struct{})
	s.process, s.exited = cmd.Process, exited
	go func() {
		_ = wait() // the log says why
		close(exited)
	}()
	return nil
}

func (s *Service) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	for {
		err := s.ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-s.exited:
			return errors.New("it exited")
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (s *Service) accepts(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.Address())
	if err != nil {
		return err
	}
	return conn.Close()
}

func (s *Service) answers(path string) func(context.Context) error {
	return func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+path, nil)
		if err != nil {
			return err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s answers %s", path, response.Status)
		}
		return nil
	}
}

var takenPorts sync.Map

// freePort stays below the ports of outgoing connections, so a stopped service finds its own free again.
// SeaweedFS also binds each port plus 10,000.
func freePort() int {
	const first, count, twin = 12_000, 10_000, 10_000
	for {
		port := first + rand.N(count)
		if _, taken := takenPorts.LoadOrStore(port, true); !taken && isFree(port) && isFree(port+twin) {
			return port
		}
	}
}

func isFree(port int) bool {
	listener, err := net.Listen("tcp", loopback(port))
	if err != nil {
		return !errors.Is(err, syscall.EADDRINUSE) // the service will report any other trouble
	}
	return listener.Close() == nil
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }
