// Package feed tells those who listen that something which they can see has changed.
package feed

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

const (
	// deafInterval is how often everybody is told to look again while the hints of other processes don't arrive.
	deafInterval = 5 * time.Second
	checksAtOnce = 8
)

var errTooMany = fault.New(fault.RateLimited, "rate_limited",
	"Too many pages are following changes. Close some, or try again later.").After(deafInterval)

// Feed is the listeners of one instance.
type Feed struct {
	// Hints takes what this process announces, and what others relay.
	Hints *hint.Pending
	// Deaf reports whether other processes may be changing things unheard.
	Deaf func() bool
	// MostEach is the most listeners for one user or one link, and MostInAll for the instance.
	MostEach, MostInAll int

	db       *db.DB
	log      *slog.Logger
	closed   chan struct{}
	checking chan struct{} // holds a value for each check of a listener that is under way

	mu     sync.Mutex
	groups map[library.Party]map[*Listener]struct{}
	count  int
}

// New returns a feed that nobody listens to yet.
func New(database *db.DB, log *slog.Logger) *Feed {
	return &Feed{
		Hints: hint.NewPending(), Deaf: func() bool { return false }, MostEach: 2000, MostInAll: 10_000,
		db: database, log: log, closed: make(chan struct{}), checking: make(chan struct{}, checksAtOnce),
		groups: map[library.Party]map[*Listener]struct{}{},
	}
}

// Run passes hints on until the context ends, and then ends every stream.
func (f *Feed) Run(ctx context.Context) {
	defer close(f.closed)
	var guessing sync.WaitGroup
	defer guessing.Wait()
	guessing.Go(func() { f.guessWhileDeaf(ctx) })
	for hints := f.Hints.Take(ctx); ctx.Err() == nil; hints = f.Hints.Take(ctx) {
		if f.Listeners() == 0 {
			continue
		}
		if err := f.passOn(f.db.Primary(ctx), hints); err != nil && ctx.Err() == nil {
			f.log.Warn("can't tell whom a change concerns, so all pages look again", "error", err)
			f.tellAll()
		}
	}
}

func (f *Feed) guessWhileDeaf(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(deafInterval):
		}
		if f.Deaf() {
			f.tellAll()
		}
	}
}

// passOn tells each listener of the hints that concern them. Listeners hold no list of what they follow,
// so whoever gains or loses access is treated accordingly from the next change on.
func (f *Feed) passOn(conn db.Conn, hints []hint.Hint) error {
	due := map[library.Party]Kinds{}
	for _, h := range hints {
		if h == hint.Everything {
			f.tellAll()
			return nil
		}
		parties, err := library.Near(conn, h)
		if err != nil {
			return err
		}
		for _, party := range parties {
			caller, listens := f.callerOf(party)
			if !listens || due[party]&kindOf(h) != 0 {
				continue
			}
			notices, err := library.Notices(conn, caller, h)
			if err != nil {
				return err
			}
			if notices {
				due[party] |= kindOf(h)
			}
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for party, kinds := range due {
		for listener := range f.groups[party] {
			listener.tell(kinds)
		}
	}
	return nil
}

func (f *Feed) tellAll() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, group := range f.groups {
		for listener := range group {
			listener.tell(allKinds)
		}
	}
}

// callerOf returns the caller of any of a party's listeners, who all see the same.
func (f *Feed) callerOf(party library.Party) (caller library.Caller, listens bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for listener := range f.groups[party] {
		return listener.caller, true
	}
	return library.Caller{}, false
}

// Listeners counts the open streams.
func (f *Feed) Listeners() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.count
}

// Listen adds a listener, which must be closed.
func (f *Feed) Listen(caller library.Caller) (*Listener, error) {
	party := caller.Party()
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.groups[party]) >= f.MostEach || f.count >= f.MostInAll {
		return nil, errTooMany
	}
	if f.groups[party] == nil {
		f.groups[party] = map[*Listener]struct{}{}
	}
	listener := &Listener{feed: f, caller: caller, woken: make(chan struct{}, 1)}
	f.groups[party][listener] = struct{}{}
	f.count++
	return listener, nil
}

// Close removes the listener from its feed.
func (l *Listener) Close() {
	f, party := l.feed, l.caller.Party()
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.groups[party], l)
	if len(f.groups[party]) == 0 {
		delete(f.groups, party)
	}
	f.count--
}
