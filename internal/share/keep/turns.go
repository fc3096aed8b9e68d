package keep

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// longestCopy ends a copy whose store or folder has stopped answering.
const longestCopy = 2 * time.Hour

// turns lets each user have one copy under way. That goes on when its request ends: a long video takes longer than a proxy waits,
// and the next request must not begin from zero. The zero value is ready.
type turns struct {
	mu     sync.Mutex
	byUser map[string]*turn
}

type turn struct {
	mediaID string
	done    chan struct{}
	item    Saved
	err     error
}

type work func(context.Context) (Saved, error)

// run returns the outcome of saving a medium, by this work or by the same that is under way. If the context ends first, it is pending.
func (t *turns) run(ctx context.Context, userID, mediaID string, save work) (Saved, error) {
	for ctx.Err() == nil {
		current := t.joinOrBegin(ctx, userID, mediaID, save)
		select {
		case <-ctx.Done():
		case <-current.done:
			if current.mediaID == mediaID {
				return current.item, current.err
			}
		}
	}
	return Saved{Status: statusPending}, nil
}

func (t *turns) joinOrBegin(ctx context.Context, userID, mediaID string, save work) *turn {
	t.mu.Lock()
	defer t.mu.Unlock()
	if current := t.byUser[userID]; current != nil {
		return current
	}
	if t.byUser == nil {
		t.byUser = map[string]*turn{}
	}
	begun := &turn{mediaID: mediaID, done: make(chan struct{})}
	t.byUser[userID] = begun
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestCopy)
		defer cancel()
		defer t.end(userID, begun)
		begun.item, begun.err = save(ctx)
	}()
	return begun
}

// end must be deferred. It takes a panic for an error, as the server does within a request.
func (t *turns) end(userID string, ended *turn) {
	if cause := recover(); cause != nil {
		ended.err = fmt.Errorf("panic: %v", cause)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.byUser, userID)
	close(ended.done)
}
