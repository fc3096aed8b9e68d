// Package throttle slows down guessing, in bounded memory. Each instance counts for itself.
package throttle

import (
	"math"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"albumen/internal/kit/fault"
)

const trackedKeys = 50_000

// Limit allows a burst of attempts for each key, then one at each interval. A nil Limit allows everything.
type Limit struct {
	burst    int
	interval time.Duration

	mu     sync.Mutex
	paidUp *simplelru.LRU[string, time.Time] // when a key has its whole burst again
}

// New returns a limit, or nil if limits are turned off.
func New(on bool, burst int, interval time.Duration) *Limit {
	if !on {
		return nil
	}
	paidUp, _ := simplelru.NewLRU[string, time.Time](trackedKeys, nil) // fails only for a size below 1
	return &Limit{burst: burst, interval: interval, paidUp: paidUp}
}

// Take counts an attempt, or returns a fault that says how long to wait.
func (l *Limit) Take(key string) error { return l.attempt(key, true) }

// Check is Take without counting, for a caller that counts only the attempts that fail.
func (l *Limit) Check(key string) error { return l.attempt(key, false) }

func (l *Limit) attempt(key string, counts bool) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	paidUp, _ := l.paidUp.Get(key)
	debt := max(paidUp.Sub(now), 0) + l.interval
	if wait := debt - time.Duration(l.burst)*l.interval; wait > 0 {
		seconds := math.Ceil(wait.Seconds())
		return fault.New(fault.RateLimited, "rate_limited", "Too many attempts. Try again in %.0f seconds.", seconds).After(wait)
	}
	if counts {
		l.paidUp.Add(key, now.Add(debt))
	}
	return nil
}

// Forgive takes back one attempt, which turned out to be no guess.
func (l *Limit) Forgive(key string) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if paidUp, ok := l.paidUp.Peek(key); ok {
		l.paidUp.Add(key, paidUp.Add(-l.interval))
	}
}

// Network is the key for a client: its address, or for IPv6 the /64 that one household holds.
func Network(address netip.Addr) string {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}
