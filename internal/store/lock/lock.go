// Package lock makes callers take turns by name, so that waiters hold no database connection.
package lock

import (
	"context"
	"sync"
)

// Locker is a queue, not a guarantee: a lock can expire or be out of reach, so rules must hold without it.
type Locker interface {
	// Lock waits for the name. It fails only when the context ends.
	Lock(ctx context.Context, name string) (unlock func(), err error)
}

// Memory locks within one process. Its zero value is ready.
type Memory struct {
	mu    sync.Mutex
	turns map[string]*turn
}

type turn struct {
	held    chan struct{}
	callers int
}

// Lock implements Locker. Waiters enter in the order of arrival.
func (m *Memory) Lock(ctx context.Context, name string) (func(), error) {
	t := m.join(name)
	select {
	case t.held <- struct{}{}:
		return func() {
			<-t.held
			m.leave(name, t)
		}, nil
	case <-ctx.Done():
		m.leave(name, t)
		return nil, ctx.Err()
	}
}

func (m *Memory) join(name string) *turn {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.turns == nil {
		m.turns = map[string]*turn{}
	}
	t := m.turns[name]
	if t == nil {
		t = &turn{held: make(chan struct{}, 1)}
		m.turns[name] = t
	}
	t.callers++
	return t
}

func (m *Memory) leave(name string, t *turn) {
	m.mu.Lock()
	defer m.mu.Unlock()
	t.callers--
	if t.callers == 0 {
		delete(m.turns, name)
	}
}
