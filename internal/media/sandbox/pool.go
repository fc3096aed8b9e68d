package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"albumen/internal/media/meta"
)

const (
	defaultTimeout    = 2 * time.Minute
	maxDefaultWorkers = 8

	// idleLifetime is how long a child waits for more work before it gives its memory back.
	idleLifetime = 3 * time.Second
)

// ErrClosed means that the pool was closed before the work was done.
var ErrClosed = errors.New("the render pool is closed")

// Options limit a pool. Zero values are good defaults.
type Options struct {
	Workers     int           // ordinary files rendered at once; half as many large files and one playback copy come on top
	MemoryLimit int64         // in bytes, for each child
	Timeout     time.Duration // for each file
	TempDir     string        // for playback copies in the making, and originals fetched from a remote store
}

// Pool runs child processes: they start when needed, are reused, exit when idle and die with this process.
// The program must call RunIfChild.
type Pool struct {
	options                   Options
	ordinary, large, playback chan struct{}
	survey                    chan struct{}
	open                      context.Context
	shut                      context.CancelFunc

	mu   sync.Mutex
	idle []*worker
}

// NewPool returns a pool, without starting anything.
func NewPool(options Options) *Pool {
	options.Workers = cmp.Or(max(options.Workers, 0), min(runtime.GOMAXPROCS(0), maxDefaultWorkers))
	options.MemoryLimit = cmp.Or(options.MemoryLimit, defaultMemoryLimit())
	options.Timeout = cmp.Or(options.Timeout, defaultTimeout)
	p := &Pool{
		options:  options,
		ordinary: make(chan struct{}, options.Workers),
		large:    make(chan struct{}, (options.Workers+1)/2),
		survey:   make(chan struct{}, 1),
		playback: make(chan struct{}, 1),
	}
	p.open, p.shut = context.WithCancel(context.Background())
	return p
}

// defaultMemoryLimit stays under that of the container, since Kubernetes kills every process in one that exceeds it.
func defaultMemoryLimit() int64 {
	const least, most = 400 << 20, 2 << 30
	text, _ := os.ReadFile("/sys/fs/cgroup/memory.max")
	container, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	if err != nil {
		return most
	}
	return min(max(container/4*3, least), most)
}

// Close ends the children. Work in progress returns ErrClosed.
func (p *Pool) Close() {
	p.mu.Lock()
	p.shut()
	idle := p.idle
	p.idle = nil
	p.mu.Unlock()
	for _, w := range idle {
		w.stop()
	}
}

// Render reads a file's metadata and makes its renditions, a photo's turned clockwise by rotation degrees.
// An *os.File goes to the child as a descriptor; anything else is read in the ranges that the child asks for.
// A file that can't be decoded is a Result with a Failure. An error means that trying again may help.
func (p *Pool) Render(ctx context.Context, original io.ReaderAt, size int64, rotation int) (Result, error) {
	lane := p.ordinary
	if size >= meta.LargeFile {
		lane = p.large
	}
	return p.run(ctx, lane, p.options.Timeout, job{Size: size, Rotation: rotation}, original)
}

// Memory returns the most that one job can be given, in bytes.
func (p *Pool) Memory() int64 { return p.options.MemoryLimit }

func (p *Pool) run(ctx context.Context, lane chan struct{}, timeout time.Duration, j job, original io.ReaderAt) (Result, error) {
	if p.open.Err() != nil {
		return Result{}, ErrClosed
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(p.open, func() { cancel(ErrClosed) })()
	select {
	case lane <- struct{}{}:
		defer func() { <-lane }()
	case <-ctx.Done():
		return Result{}, context.Cause(ctx)
	}

	j.Memory = min(cmp.Or(j.Memory, p.Memory()), p.Memory())
	var idle *worker
	if !j.Survey {
		idle = p.takeIdle()
	}
	result, err := p.attempt(ctx, idle, timeout, j, original)
	var died *death
	if errors.As(err, &died) {
		// An earlier file or a stray signal may be to blame: only a second death, of a new child, counts.
		result, err = p.attempt(ctx, nil, timeout, j, original)
	}
	switch {
	case errors.As(err, &died) && died.outOfMemory:
		result.Failure = meta.Failuref(meta.OutOfMemory, "Decoding this file takes more memory than it may use (at most %d MB).", p.Memory()>>20)
	case errors.As(err, &died) && died.killed:
		result.Failure = meta.Failuref(meta.Killed, "The decoder was killed, perhaps because the server ran out of memory.")
	case errors.As(err, &died):
		result.Failure = meta.Failuref(meta.Crashed, "The decoder crashed on this file, which is probably damaged.")
	case errors.Is(err, errTooSlow):
		result.Failure = meta.Failuref(meta.TooSlow, "Decoding this file took longer than the limit of %s.", timeout)
	default:
		return result, err
	}
	return result, nil
}

var errTooSlow = errors.New("the time limit has passed")

// attempt gives a job to a worker, or to a new one if that is nil.
func (p *Pool) attempt(ctx context.Context, w *worker, timeout time.Duration, j job, original io.ReaderAt) (result Result, err error) {
	if w == nil {
		if w, err = startWorker(ctx, p.options.MemoryLimit); err != nil {
			return result, fmt.Errorf("start a render process: %w", err)
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errTooSlow)
	defer cancel()
	keep := context.AfterFunc(ctx, w.interrupt)
	result, err = w.do(j, original)
	switch {
	case !keep():
		w.stop()
		return Result{Metadata: result.Metadata}, context.Cause(ctx)
	case err != nil || result.Failure != nil || j.PlaybackFolder != "" || j.Survey:
		// A decoder that met a bad file isn't trusted with the next, and lowered priority can't be raised again.
		w.stop()
	default:
		p.release(w)
	}
	return result, err
}

// takeIdle returns the worker that ran last, so that the others can expire, or nil.
func (p *Pool) takeIdle() *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	w := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	w.expiry.Stop()
	return w
}

func (p *Pool) release(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open.Err() != nil {
		w.stop()
		return
	}
	p.idle = append(p.idle, w)
	w.expiry = time.AfterFunc(idleLifetime, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if i := slices.Index(p.idle, w); i >= 0 {
			p.idle = slices.Delete(p.idle, i, i+1)
			go w.stop()
		}
	})
}
