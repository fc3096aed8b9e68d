package sandbox

import (
	"context"
	"slices"
	"sync"
	"time"
)

// patience is how long a claim that doesn't fit lets later ones that do fit go first.
// Photos thus keep coming while a large job waits for a video, and the large job still gets its turn.
const patience = 30 * time.Second

// budget is the memory that all children share.
type budget struct {
	mu      sync.Mutex
	free    int64
	waiting []*claim
}

// claim is a share of a budget, or a place in the queue for one.
type claim struct {
	bytes   int64
	since   time.Time
	granted chan struct{}
}

// ask joins the queue. The claim must be given back, whether it was granted or not.
func (b *budget) ask(bytes int64) *claim {
	b.mu.Lock()
	defer b.mu.Unlock()
	c := &claim{bytes: bytes, since: time.Now(), granted: make(chan struct{})}
	b.waiting = append(b.waiting, c)
	b.grant()
	return c
}

func (b *budget) giveBack(c *claim) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if i := slices.Index(b.waiting, c); i >= 0 {
		b.waiting = slices.Delete(b.waiting, i, i+1)
	} else {
		b.free += c.bytes
	}
	b.grant()
}

func (b *budget) grant() {
	for i := 0; i < len(b.waiting); {
		c := b.waiting[i]
		switch {
		case c.bytes <= b.free:
			b.free -= c.bytes
			b.waiting = slices.Delete(b.waiting, i, i+1)
			close(c.granted)
		case time.Since(c.since) < patience:
			i++
		default:
			return
		}
	}
}

// short reports whether any claim is waiting.
func (b *budget) short() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.waiting) > 0
}

func (c *claim) wait(ctx context.Context) error {
	select {
	case <-c.granted:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
