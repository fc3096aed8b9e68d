// Package cache keeps the latest time of each key, outside the database. It may lose them all.
package cache

import (
	"context"
	"maps"
	"sync"
)

// Times maps keys to Unix milliseconds.
type Times map[string]int64

// Cache is safe for concurrent use.
type Cache interface {
	// Raise sets a key's time, unless it holds a later one.
	Raise(ctx context.Context, key string, at int64) error
	// Get leaves out the keys that have no time.
	Get(ctx context.Context, keys []string) (Times, error)
	// All reads every key.
	All(ctx context.Context) (Times, error)
	// Drop removes each key only if it still holds the time given, so a Raise in between is never lost.
	Drop(ctx context.Context, unchanged Times) error
}

// Memory is the cache of one process. Its zero value is ready.
type Memory struct {
	mu    sync.Mutex
	times Times
}

// Raise implements Cache.
func (m *Memory) Raise(_ context.Context, key string, at int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.times == nil {
		m.times = Times{}
	}
	m.times[key] = max(m.times[key], at)
	return nil
}

// Get implements Cache.
func (m *Memory) Get(_ context.Context, keys []string) (Times, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	found := Times{}
	for _, key := range keys {
		if at, ok := m.times[key]; ok {
			found[key] = at
		}
	}
	return found, nil
}

// All implements Cache.
func (m *Memory) All(context.Context) (Times, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	all := Times{}
	maps.Copy(all, m.times)
	return all, nil
}

// Drop implements Cache.
func (m *Memory) Drop(_ context.Context, unchanged Times) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.times, func(key string, at int64) bool { return unchanged[key] == at })
	return nil
}
