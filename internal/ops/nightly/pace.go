package nightly

import (
	"context"
	"sync"
	"time"
)

// gentleBytesPerSecond leaves most of a small machine's disk to its users.
const gentleBytesPerSecond = 24 << 20

// pacer slows a backup down while somebody has the app open.
type pacer struct {
	inUse func(context.Context) bool

	mu       sync.Mutex
	lookedAt time.Time
	gentle   bool
	freeAt   time.Time // when the files that were begun are paid for
}

// wait comes before each file. A file is paid for afterwards, so that none is held open while it waits.
func (p *pacer) wait(ctx context.Context, size int64) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.isGentle(ctx) && time.Now().Before(p.freeAt) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(time.Until(p.freeAt), time.Second)):
		}
	}
	p.freeAt = time.Now().Add(time.Duration(float64(size) / gentleBytesPerSecond * float64(time.Second)))
	return nil
}

func (p *pacer) isGentle(ctx context.Context) bool {
	if time.Since(p.lookedAt) > 5*time.Second {
		p.gentle, p.lookedAt = p.inUse(ctx), time.Now()
	}
	return p.gentle
}
