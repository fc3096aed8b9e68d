package sandbox

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// idleLifetime is how long a render child waits for more work before it gives its memory back.
const idleLifetime = 3 * time.Second

// newWorker starts a child, once the budget has room for it. Idle children make way.
func (p *Pool) newWorker(ctx context.Context, j job) (*worker, error) {
	share := p.budget.ask(j.Memory)
	for p.budget.short() {
		oldest := p.takeIdle(func(w *worker) bool { return w == p.idle[0] })
		if oldest == nil {
			break
		}
		oldest.stop()
	}
	if err := share.wait(ctx); err != nil {
		p.budget.giveBack(share)
		return nil, err
	}
	w, err := startWorker(ctx, j.Memory)
	if err != nil {
		p.budget.giveBack(share)
		return nil, fmt.Errorf("start a render process: %w", err)
	}
	w.kind, w.memory, w.afterStop = j.kind(), j.Memory, func() { p.budget.giveBack(share) }
	return w, nil
}

// takeIdle returns the suitable worker that ran last, so that the others can expire, or nil. It calls suits with the lock held.
func (p *Pool) takeIdle(suits func(*worker) bool) *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, w := range slices.Backward(p.idle) {
		if suits(w) {
			p.idle = slices.Delete(p.idle, i, i+1)
			w.expiry.Stop()
			return w
		}
	}
	return nil
}

// release keeps a worker for the next job of its kind, unless its memory is wanted.
func (p *Pool) release(w *worker, lifetime time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open.Err() != nil || p.budget.short() {
		w.stop()
		return
	}
	p.idle = append(p.idle, w)
	w.expiry = time.AfterFunc(lifetime, func() {
		if p.takeIdle(func(other *worker) bool { return other == w }) != nil {
			w.stop()
		}
	})
}
