package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
)

const (
	defaultTimeout    = 2 * time.Minute
	maxDefaultWorkers = 8
)

// ErrClosed means that the pool was closed before the work was done.
var ErrClosed = errors.New("the render pool is closed")

// Options limit a pool. Zero values are good defaults.
type Options struct {
	Workers     int           // ordinary files rendered at once; half as many large files and the playback copies come on top
	Budget      int64         // in bytes, for all children together
	MemoryLimit int64         // in bytes, for any one child
	Timeout     time.Duration // for each file
	TempDir     string        // for playback copies in the making, and originals fetched from a remote store
}

// Pool runs child processes: they start when needed, are reused, exit when idle and die with this process.
// The program must call RunIfChild.
type Pool struct {
	options                   Options
	ordinary, large, playback chan struct{}
	survey, pictures          chan struct{}
	budget                    budget
	urgentPlayback            chan struct{}
	modelLanes                map[purpose]chan struct{}
	open                      context.Context
	shut                      context.CancelFunc

	mu   sync.Mutex
	idle []*worker
}

// NewPool returns a pool, without starting anything.
func NewPool(options Options) *Pool {
	options.Workers = cmp.Or(max(options.Workers, 0), min(runtime.GOMAXPROCS(0), maxDefaultWorkers))
	options.Budget = cmp.Or(options.Budget, defaultBudget())
	options.MemoryLimit = min(cmp.Or(options.MemoryLimit, mostShare), options.Budget)
	options.Timeout = cmp.Or(options.Timeout, defaultTimeout)
	p := &Pool{
		options:        options,
		budget:         budget{free: options.Budget},
		ordinary:       make(chan struct{}, options.Workers),
		large:          make(chan struct{}, (options.Workers+1)/2),
		pictures:       make(chan struct{}, 1),
		survey:         make(chan struct{}, 1),
		playback:       make(chan struct{}, 1),
		urgentPlayback: make(chan struct{}, urgentAtOnce),
		modelLanes:     map[purpose]chan struct{}{},
	}
	for purpose := range needs {
		p.modelLanes[purpose] = make(chan struct{}, 1)
	}
	p.open, p.shut = context.WithCancel(context.Background())
	return p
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

// Render reads a file's metadata and makes its renditions, a photo's with the user's edits.
// Only files of the same owner share a child.
// An *os.File goes to the child as a descriptor; anything else is read in the ranges that the child asks for.
// A file that can't be decoded is a Result with a Failure. An error means that trying again may help.
func (p *Pool) Render(ctx context.Context, owner string, original io.ReaderAt, size int64, edited edits.Edits) (Result, error) {
	lane := p.ordinary
	if size >= meta.LargeFile {
		lane = p.large
	}
	return p.run(ctx, lane, p.options.Timeout, job{Size: size, Edits: edited, owner: owner}, original)
}

// Picture is Render for someone who waits for the preview, or in its place for the photo in full. It holds up no upload.
func (p *Pool) Picture(
	ctx context.Context, owner string, original io.ReaderAt, size int64, edited edits.Edits, inFull bool,
) (Result, error) {
	return p.run(ctx, p.pictures, p.options.Timeout, job{Size: size, Edits: edited, InFull: inFull, owner: owner}, original)
}

// Memory returns the most that one job can be given, in bytes.
func (p *Pool) Memory() int64 { return p.options.MemoryLimit }

// ordinaryShare is what a job gets at first, unless it asks for a share. It lets every lane work at once, if the budget can.
func (p *Pool) ordinaryShare() int64 {
	return max(p.options.Budget/int64(2*p.options.Workers+2), leastShare)
}

// run does a job when its lane and the budget have room, and once more with all the memory that it may have, if that could help.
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

	j.Memory = min(cmp.Or(j.Memory, p.ordinaryShare()), p.Memory())
	result, err := p.attempt(ctx, p.takeIdle(j.suits), timeout, j, original)
	moreMayHelp := j.Memory < p.Memory() && result.mayBeStarved()
	// An earlier file or a stray signal may be to blame for a death, so only a second, of a new child, counts.
	if err != nil || !moreMayHelp && !result.failedWith(meta.Crashed, meta.Killed) {
		return result, err
	}
	j.Memory = p.Memory()
	again, err := p.attempt(ctx, nil, timeout, j, original)
	if again.Failure != nil && result.Failure == nil {
		return result, nil
	}
	return again, err
}

var errTooSlow = errors.New("the time limit has passed")

// attempt gives a job to a worker, or to a new one if that is nil.
func (p *Pool) attempt(ctx context.Context, w *worker, timeout time.Duration, j job, original io.ReaderAt) (result Result, err error) {
	if w == nil {
		w, err = p.newWorker(ctx, j)
		if err != nil {
			return result, err
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errTooSlow)
	defer cancel()
	keep := context.AfterFunc(ctx, w.interrupt)
	result, err = w.do(j, original)
	if !keep() {
		result, err = Result{Metadata: result.Metadata}, context.Cause(ctx)
	}
	if err == nil && result.Failure == nil && j.idleLifetime() > 0 {
		p.release(w, j.idleLifetime())
		return result, nil
	}
	w.stop() // a decoder that met a bad file isn't trusted with the next
	if errors.Is(err, errTooSlow) {
		result.Failure = meta.Failuref(meta.TooSlow, "Decoding this file took longer than the limit of %s.", timeout)
		return result, nil
	}
	if failure, ok := errors.AsType[*meta.Failure](err); ok {
		result.Failure = failure
		return result, nil
	}
	return result, err
}

// rendersOnly reports whether a job needs no rights but the least, so that one child can do many like it.
func (j job) rendersOnly() bool { return j.PlaybackFolder == "" && !j.Survey && j.Models == nil }

// idleLifetime returns how long a child waits for another job like this one, or zero if it can do no other.
func (j job) idleLifetime() time.Duration {
	switch {
	case j.Models != nil:
		return needs[j.Models.Purpose].idle
	case j.rendersOnly():
		return idleLifetime
	}
	return 0
}

// kind is the same for jobs that may share a child. One that a crafted file has taken over must never see another owner's.
// The models' children serve every owner, since they see only previews, and loading a model takes longer than using it.
func (j job) kind() string {
	if j.Models != nil {
		return fmt.Sprintf("%s with %v of %s", j.Models.Purpose, j.Models.installed, j.Models.Folder)
	}
	return "render for " + j.owner
}

// suits reports whether an idle worker may do the job.
func (j job) suits(w *worker) bool {
	return j.idleLifetime() > 0 && w.kind == j.kind() && w.memory >= j.Memory
}
