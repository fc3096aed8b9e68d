// Package coalesce serves requests that arrive together with one round trip. Nothing is cached:
// each answer comes from a query that began after it was asked for.
package coalesce

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	atOnce   = 2 // so that one slow query doesn't hold everyone up
	mostKeys = 500
	patience = 30 * time.Second
)

// Lookup reads values by key. While few ask, each gets a query of their own without waiting.
type Lookup[K comparable, V any] struct {
	read  func(ctx context.Context, keys []K) (map[K]V, error)
	turns chan struct{}

	mu   sync.Mutex
	next *batch[K, V] // the batch that hasn't begun, and so can still be joined
}

type batch[K comparable, V any] struct {
	keys   []K
	done   chan struct{}
	values map[K]V
	err    error
}

var errPanicked = errors.New("a shared look-up panicked")

// New returns a look-up. Read may get a key twice, and leaves out those that it doesn't find.
func New[K comparable, V any](read func(ctx context.Context, keys []K) (map[K]V, error)) *Lookup[K, V] {
	return &Lookup[K, V]{read: read, turns: make(chan struct{}, atOnce)}
}

// Get reads one key.
func (l *Lookup[K, V]) Get(ctx context.Context, key K) (value V, found bool, err error) {
	l.mu.Lock()
	first := l.next == nil || len(l.next.keys) == mostKeys
	if first {
		l.next = &batch[K, V]{done: make(chan struct{}), err: errPanicked}
	}
	b := l.next
	b.keys = append(b.keys, key)
	l.mu.Unlock()

	if first {
		l.run(ctx, b)
	}
	select {
	case <-b.done:
		value, found = b.values[key]
		return value, found, b.err
	case <-ctx.Done():
		return value, false, ctx.Err()
	}
}

// run goes on if its caller leaves, because others wait for it.
func (l *Lookup[K, V]) run(ctx context.Context, b *batch[K, V]) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	defer close(b.done)
	l.turns <- struct{}{}
	defer func() { <-l.turns }()

	l.mu.Lock()
	if l.next == b {
		l.next = nil
	}
	l.mu.Unlock()
	b.values, b.err = l.read(ctx, b.keys)
}
