package feed

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"albumen/internal/library"
	"albumen/internal/store/hint"
)

const (
	// keepAlive is well within the minute after which proxies commonly drop a silent connection.
	keepAlive = 15 * time.Second
	// pause follows each event, so that all changes of that time make one event.
	pause = time.Second
)

// Kinds is a set of the kinds of change.
type Kinds uint32

// The kinds.
const (
	Own       Kinds = 1 << iota // the user's library, account, invitations and folders
	Shared                      // an album or a library that they share with others
	Reactions                   // hearts and comments

	allKinds = Own | Shared | Reactions
)

func (k Kinds) String() string {
	var names []string
	for bit, name := range []string{"own", "shared", "reactions"} {
		if k&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

func kindOf(h hint.Hint) Kinds {
	switch {
	case h.Reactions:
		return Reactions
	case h.About == hint.AboutUser:
		return Own
	default:
		return Shared
	}
}

// Listener is one open stream. However slowly it reads, all that waits for it is one set of kinds.
type Listener struct {
	feed  *Feed
	woken chan struct{}
	due   atomic.Uint32

	caller library.Caller // written only by Stream, under the feed's mutex
}

func (l *Listener) tell(kinds Kinds) {
	l.due.Or(uint32(kinds))
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// Identify reads again who a listener is, and fails once their token or link no longer works.
type Identify func(context.Context) (library.Caller, error)

// Stream calls send with all kinds, then with those that have changed, and with none as a keep-alive.
// Before each later call, identify must prove the listener's right again.
// The stream ends when either of them fails, the context ends or the feed stops.
func (l *Listener) Stream(ctx context.Context, identify Identify, send func(Kinds) error) {
	possible := allKinds
	if l.caller.Link != nil {
		possible &^= Own
	}
	// Nothing is kept for those who were away, so they begin by looking at everything.
	if send(possible) != nil {
		return
	}
	for l.wait(ctx, keepAlive, l.woken) {
		kinds := Kinds(l.due.Swap(0)) & possible
		caller, err := l.check(ctx, identify)
		if err != nil {
			return
		}
		// Without Redis, this is how the changes of a command such as storage-batch arrive.
		if caller.Revision != l.caller.Revision {
			kinds |= Own
		}
		l.become(caller)
		if send(kinds) != nil {
			return
		}
		if kinds != 0 && !l.wait(ctx, pause, nil) {
			return
		}
	}
}

// check calls identify on a goroutine that ends, because the database grows a stack which an idle listener would keep.
// Few checks run at once, so that a hint to thousands leaves the database to the requests.
func (l *Listener) check(ctx context.Context, identify Identify) (caller library.Caller, err error) {
	l.feed.checking <- struct{}{}
	defer func() { <-l.feed.checking }()
	var checked sync.WaitGroup
	checked.Go(func() { caller, err = identify(ctx) })
	checked.Wait()
	return caller, err
}

// wait waits that long or until it is woken, and reports whether the stream goes on.
func (l *Listener) wait(ctx context.Context, longest time.Duration, woken <-chan struct{}) bool {
	select {
	case <-ctx.Done():
		return false
	case <-l.feed.closed:
		return false
	case <-woken:
	case <-time.After(longest):
	}
	return true
}

// become keeps the caller up to date, since a link's settings may change while its visitors listen.
func (l *Listener) become(caller library.Caller) {
	l.feed.mu.Lock()
	defer l.feed.mu.Unlock()
	l.caller = caller
}
