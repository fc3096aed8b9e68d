package hint

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// gathering is how long a hint waits for others to join it.
	gathering = 100 * time.Millisecond
	// mostPending bounds the memory that hints take while nobody can pass them on.
	mostPending = 10_000
)

// Pending holds hints until they are passed on, each of them once.
type Pending struct {
	mu      sync.Mutex
	hints   map[Hint]struct{}
	arrived chan struct{}
}

// NewPending returns an empty set.
func NewPending() *Pending {
	return &Pending{hints: map[Hint]struct{}{}, arrived: make(chan struct{}, 1)}
}

// Hear is for db.Listen. It adds the news that is a hint.
func (p *Pending) Hear(news any) {
	if h, ok := news.(Hint); ok {
		p.Add(h)
	}
}

// Add never waits for whoever takes the hints.
func (p *Pending) Add(hints ...Hint) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, h := range hints {
		if len(p.hints) >= mostPending {
			h = Everything
		}
		p.hints[h] = struct{}{}
	}
	select {
	case p.arrived <- struct{}{}:
	default:
	}
}

// Take waits for a hint, and a moment longer for more. Once the context has ended, it returns at once what there is.
func (p *Pending) Take(ctx context.Context) []Hint {
	select {
	case <-p.arrived:
	case <-ctx.Done():
	}
	select {
	case <-time.After(gathering):
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := slices.Collect(maps.Keys(p.hints))
	clear(p.hints)
	return taken
}
