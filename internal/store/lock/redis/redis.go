// Package redis locks across instances, with redsync.
package redis

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/go-redsync/redsync/v4/redis/goredis/v9"
	"github.com/redis/go-redis/v9"

	"albumen/internal/kit/reconnect"
	"albumen/internal/store/lock"
)

const patience = time.Second // for one command, after which the request goes on without Redis

// NewClient prepares a client that fails quickly, because nothing in Redis is essential. It connects on first use.
func NewClient(url string) (*redis.Client, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		return nil, err
	}
	options.DialTimeout, options.ReadTimeout, options.WriteTimeout, options.PoolTimeout = patience, patience, patience, patience
	options.MaxRetries, options.DialerRetries, options.DialerRetryTimeout = -1, 1, time.Millisecond
	options.ContextTimeoutEnabled = true
	return redis.NewClient(options), nil
}

// silent discards the Redis client's own log. What matters comes back as an error, and is logged once.
type silent struct{}

func (silent) Printf(context.Context, string, ...any) {}

func init() { redis.SetLogger(silent{}) }

// Locker is a lock.Locker for all instances. While Redis is out of reach it locks within this one.
type Locker struct {
	// Expiry is how long a dead holder blocks others, and the longest that anyone waits for another instance.
	Expiry time.Duration

	client   *redis.Client
	mutexes  *redsync.Redsync
	prefix   string
	releases string // the channel on which holders name what they released
	local    lock.Memory

	mu        sync.Mutex
	listening bool
	waiters   map[string]chan struct{}
}

// New returns a locker whose keys start with the namespace. It uses Redis while Run runs.
func New(client *redis.Client, namespace string) *Locker {
	return &Locker{
		Expiry: 3 * time.Second, client: client, mutexes: redsync.New(goredis.NewPool(client)),
		prefix: namespace + ":lock:", releases: namespace + ":released", waiters: map[string]chan struct{}{},
	}
}

// Lock implements lock.Locker. Callers queue in this process first, so Redis sees one contender per instance.
func (l *Locker) Lock(ctx context.Context, name string) (func(), error) {
	unlockHere, err := l.local.Lock(ctx, name)
	if err != nil {
		return nil, err
	}
	mutex := l.mutexes.NewMutex(l.prefix+name, redsync.WithExpiry(l.Expiry),
		redsync.WithTimeoutFactor(patience.Seconds()/l.Expiry.Seconds()))
	held, err := l.acquire(ctx, name, mutex)
	if err != nil {
		unlockHere()
		return nil, err
	}
	if !held {
		return unlockHere, nil
	}
	release := func() {
		defer unlockHere()
		// If either fails, the lock expires and its waiters go on.
		ctx := context.WithoutCancel(ctx)
		if _, err := mutex.UnlockContext(ctx); err == nil {
			l.client.Publish(ctx, l.releases, name)
		}
	}
	return func() { go release() }, nil // the caller needn't wait for Redis; the next in line does
}

func (l *Locker) acquire(ctx context.Context, name string, mutex *redsync.Mutex) (held bool, err error) {
	woken := make(chan struct{}, 1)
	l.mu.Lock()
	l.waiters[name] = woken
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.waiters, name)
	}()

	expired := time.After(l.Expiry)
	for last := false; l.Connected(); {
		err := mutex.TryLockContext(context.WithoutCancel(ctx))
		if _, taken := errors.AsType[*redsync.ErrTaken](err); !taken || last {
			return err == nil, nil
		}
		select {
		case <-woken:
		case <-expired:
			last = true
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
	return false, nil
}

// Connected reports whether locks reach other instances just now.
func (l *Locker) Connected() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.listening
}

// Run listens for releases until the context ends.
func (l *Locker) Run(ctx context.Context, log *slog.Logger) {
	reconnect.Keep(ctx, log, "Redis", l.listen)
}

func (l *Locker) listen(ctx context.Context, connected func()) error {
	defer l.setListening(false)
	subscribed := func() {
		l.setListening(true)
		connected()
	}
	return Subscribe(ctx, l.client, l.releases, subscribed, func(name string) {
		l.mu.Lock()
		defer l.mu.Unlock()
		wake(l.waiters[name])
	})
}

// setListening wakes every waiter, since the message that it waits for may be lost.
func (l *Locker) setListening(listening bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listening = listening
	for _, waiter := range l.waiters {
		wake(waiter)
	}
}

func wake(waiter chan struct{}) {
	select {
	case waiter <- struct{}{}:
	default:
	}
}
