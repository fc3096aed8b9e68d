package redact

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"
)

// Unlike decoding, blanking runs in the server, since a visitor's every request for a range needs it.
// These limits keep any file from hurting the server. docs/formats.md states them.
type limits struct {
	read  int64 // bytes fetched from the store to plan one file
	steps int   // looks at the file, and entries of its tables
	edits int
	time  time.Duration

	// Nearly all files are planned in little memory. The rest, such as long films, start again with much.
	littleMemory, muchMemory int64
	littleAtOnce             int64
	sharedMemory             int64 // for all files that need much, until they are closed
	wait                     time.Duration
}

var serverLimits = limits{
	read:  2 << 30,
	steps: 1 << 23,
	edits: 1 << 21,
	time:  2 * time.Minute,

	littleMemory: 4 << 20,
	muchMemory:   96 << 20,
	littleAtOnce: 8,
	sharedMemory: 192 << 20,
	wait:         30 * time.Second,
}

const (
	// maxBlock is the most that is read into memory at once: a table of samples, a frame or a block of metadata.
	maxBlock   = 16 << 20
	maxNesting = 6 // a thumbnail in the EXIF of a preview in a RAW file is 3 deep
)

var (
	errTooMuchRead   = unsupported("too much of it would have to be read")
	errTooManyParts  = unsupported("it has too many parts")
	errTooManyEdits  = unsupported("it needs too many edits")
	errTooMuchMemory = unsupported("it needs too much memory")
	errTooLargeBlock = unsupported("a block of it is too large")
	errTooSlow       = unsupported("it takes too long to read")
	errPanicked      = unsupported("reading it went wrong")
	errTooDeep       = unsupported("files are nested too deep in it")
)

// budget is what the planning of one file may still use. After its first failure it allows nothing more.
type budget struct {
	ctx                  context.Context
	readLeft, memoryLeft int64
	stepsLeft, editsLeft int
	failure              error
}

func (b *budget) fail(why error) {
	if b.failure == nil {
		b.failure = why
	}
}

// step reports whether planning may go on. Every loop that the file can prolong calls it, itself or by reading.
func (b *budget) step() bool {
	b.stepsLeft--
	if b.stepsLeft < 0 {
		b.fail(errTooManyParts)
	}
	if b.ctx.Err() != nil {
		b.fail(context.Cause(b.ctx))
	}
	return b.failure == nil
}

func (b *budget) mayRead(size int64) bool {
	b.readLeft -= size
	if b.readLeft < 0 {
		b.fail(errTooMuchRead)
	}
	return b.failure == nil
}

// mayAllocate never gives memory back, so it also bounds the work that is done on copies.
func (b *budget) mayAllocate(size int64) bool {
	if size > maxBlock {
		b.fail(errTooLargeBlock)
	}
	b.memoryLeft -= size
	if b.memoryLeft < 0 {
		b.fail(errTooMuchMemory)
	}
	return b.failure == nil
}

func (b *budget) mayEdit(size int64) bool {
	b.editsLeft--
	if b.editsLeft < 0 {
		b.fail(errTooManyEdits)
	}
	return b.mayAllocate(2 * size) // while a list grows, its old copy and its new one both exist
}

// buffer returns zeros, or nil if there is no memory left for them.
func (b *budget) buffer(size int64) []byte {
	if !b.mayAllocate(size) {
		return nil
	}
	return make([]byte, size)
}

// blanker shares the limits among the files that are open at one time.
type blanker struct {
	limits
	turns, memory *semaphore.Weighted
}

var server = newBlanker(serverLimits)

func newBlanker(l limits) *blanker {
	return &blanker{l, semaphore.NewWeighted(l.littleAtOnce), semaphore.NewWeighted(l.sharedMemory)}
}

// admit runs plan when there is room for it. The caller calls release once it is done with the edits.
func (b *blanker) admit(ctx context.Context, plan func(memory int64) (edits, error)) (e edits, release func(), err error) {
	if err := b.await(ctx, b.turns, 1); err != nil {
		return edits{}, nil, err
	}
	e, err = plan(b.littleMemory)
	b.turns.Release(1)
	if !errors.Is(err, errTooMuchMemory) {
		return e, func() {}, err
	}

	if err := b.await(ctx, b.memory, b.muchMemory); err != nil {
		return edits{}, nil, err
	}
	e, err = plan(b.muchMemory)
	held := min(e.memory(), b.muchMemory) // none, if it failed
	b.memory.Release(b.muchMemory - held)
	return e, func() { b.memory.Release(held) }, err
}

func (b *blanker) await(ctx context.Context, room *semaphore.Weighted, amount int64) error {
	ctx, cancel := context.WithTimeoutCause(ctx, b.wait, ErrBusy)
	defer cancel()
	if room.Acquire(ctx, amount) != nil {
		return fmt.Errorf("wait for a turn: %w", context.Cause(ctx))
	}
	return nil
}
