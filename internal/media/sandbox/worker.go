package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
)

const startTimeout = time.Minute

// inherited are the only variables that a child sees: the others may hold secrets.
var inherited = []string{"PATH", "TMPDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "GOCOVERDIR"}

var environment = []string{
	"MALLOC_ARENA_MAX=2", "OMP_NUM_THREADS=1", "VIPS_CONCURRENCY=1", // each arena and each idle thread counts against the memory limit
	"VIPS_DISC_THRESHOLD=1000g", // a child may write no file, so libvips must not spill a large picture into one
	"VIPS_WARNING=0",
	"TZ=UTC", // a child may not read the zone's file either, and Go and C must agree on it
}

// worker is the parent's end of one child.
type worker struct {
	command *exec.Cmd
	wire    wire
	stderr  decode.Log
	expiry  *time.Timer
	stopped sync.Once

	kind      string // of the jobs that it may do
	memory    int64
	afterStop func()
}

func startWorker(ctx context.Context, memoryLimit int64) (*worker, error) {
	program := "/proc/self/exe" // still this very program after an upgrade has replaced the file
	if runtime.GOOS != "linux" {
		var err error
		program, err = os.Executable()
		if err != nil {
			return nil, err
		}
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	w := &worker{afterStop: func() {}}
	w.wire, err = newWire(ours)
	if err != nil {
		return nil, err
	}
	w.command = &exec.Cmd{
		Path:        program,
		Args:        []string{os.Args[0], childFlag, strconv.FormatInt(memoryLimit, 10)},
		Env:         slices.Clone(environment),
		ExtraFiles:  []*os.File{theirs},
		Stderr:      &w.stderr,
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
		WaitDelay:   time.Second,
	}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			w.command.Env = append(w.command.Env, name+"="+value)
		}
	}
	if err := w.command.Start(); err != nil {
		return nil, errors.Join(err, w.wire.Close())
	}
	_ = theirs.Close()

	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	keep := context.AfterFunc(ctx, w.interrupt)
	hello, err := w.wire.receive(false)
	if !keep() || err != nil || !hello.Ready {
		w.stop()
		return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("it ended with %s: %s", w.command.ProcessState, &w.stderr))
	}
	return w, nil
}

func socketPair() (ours, theirs *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(pair[0])
	syscall.CloseOnExec(pair[1])
	return os.NewFile(uintptr(pair[0]), "parent"), os.NewFile(uintptr(pair[1]), "child"), nil
}

// do runs one job. The result keeps what was learned even if the child dies.
func (w *worker) do(j job, original io.ReaderAt) (result Result, err error) {
	file, _ := original.(*os.File)
	next := &message{Job: &j, file: file}
	if j.Models != nil {
		next.parts = [][]byte{j.Models.preview}
	}
	for {
		if next != nil && w.wire.send(*next) != nil {
			return result, w.postMortem()
		}
		next = nil
		m, err := w.wire.receive(false)
		if err != nil {
			return result, w.postMortem()
		}
		if m.Learned != nil {
			result.Metadata = *m.Learned
		}
		switch {
		case m.Read != nil:
			data := make([]byte, min(max(m.Read.Length, 0), maxReadBytes))
			if n, err := original.ReadAt(data, m.Read.Offset); n < len(data) {
				return result, fmt.Errorf("read the original: %w", err)
			}
			next = &message{parts: [][]byte{data}}
		case m.Done != nil && m.Done.Error != "":
			return result, errors.New(m.Done.Error)
		case m.Done != nil:
			result.Failure, result.abilities = m.Done.Failure, m.Done.Abilities
			if m.Done.Recognised != nil {
				result.recognised = *m.Done.Recognised
			}
			if len(m.parts) == maxParts {
				result.Renditions = decode.Renditions{
					Tile: m.parts[0], Preview: m.parts[1], Placeholder: m.parts[2], Fingerprint: m.parts[3],
				}
				result.Starved = m.Done.Starved
			}
			return result, nil
		}
	}
}

// postMortem finds out why the child stopped answering. If it died of the job, that is a *meta.Failure.
func (w *worker) postMortem() error {
	interrupted := w.wire.SetDeadline(time.Time{}) != nil
	w.stop()
	if interrupted {
		return context.Canceled
	}
	status, _ := w.command.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signal() == syscall.SIGTERM {
		return errors.New("the render process was told to stop")
	}
	said := w.stderr.String()
	slog.Warn("a render process died", "state", w.command.ProcessState.String(), "stderr", said)
	if tellsOfNoMemory(said) {
		return meta.Failuref(meta.OutOfMemory, "Decoding this file takes more memory than it may use (at most %d MB).", w.memory>>20)
	}
	if status.Signal() == syscall.SIGKILL {
		return meta.Failuref(meta.Killed, "The decoder was killed, perhaps because the server ran out of memory.")
	}
	return meta.Failuref(meta.Crashed, "The decoder crashed on this file, which is probably damaged.")
}

func tellsOfNoMemory(said string) bool {
	signs := []string{"out of memory", "annot allocate memory", "failed to allocate", "bad_alloc", "pthread_create failed"}
	return slices.ContainsFunc(signs, func(words string) bool { return strings.Contains(said, words) })
}

// interrupt makes a call of do return.
func (w *worker) interrupt() { _ = w.wire.Close() }

// stop kills the child and whatever it started, and waits for it.
func (w *worker) stop() {
	w.stopped.Do(func() {
		_ = syscall.Kill(-w.command.Process.Pid, syscall.SIGKILL)
		_ = w.wire.Close()
		_ = w.command.Wait()
		w.afterStop()
	})
}
