// Package presence knows who is active now, and when the others were last seen.
package presence

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"albumen/internal/store/cache"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

const (
	activeFor  = 75 * time.Second // the app sends a heartbeat every 30 seconds, and one may be lost
	idleAfter  = 5 * time.Minute
	writeEvery = 10 * time.Minute

	cachePatience = time.Second
	cacheRest     = 2 * time.Second // after a failure, so that requests don't each wait for a cache that hangs
)

// Status is what others may know of a user. It is zero for one who hides it, or was never seen.
type Status struct {
	Active     bool       `json:"active"`
	LastSeenAt *time.Time `json:"lastSeenAt,omitempty" doc:"Absent if the user hides it, or was never seen"`
}

// Presence is the heartbeats of all users.
type Presence struct {
	DB    *db.DB
	Cache cache.Cache
	Log   *slog.Logger

	spare      cache.Memory // takes the heartbeats while the cache is down
	restsUntil atomic.Int64
}

// Beat records that a user is here. It never writes to the database, and never fails.
func (p *Presence) Beat(ctx context.Context, userID string) {
	now := db.Now()
	if !p.try(ctx, func(ctx context.Context) error { return p.Cache.Raise(ctx, userID, now) }) {
		_ = p.spare.Raise(ctx, userID, now) // memory can't fail
	}
}

// Of looks users up. The caller decides who may ask about whom.
func (p *Presence) Of(ctx context.Context, userIDs []string) (map[string]Status, error) {
	// The caches are read before the rows, so a heartbeat that WriteBehind moves meanwhile is found in one or the other.
	var shared cache.Times
	p.try(ctx, func(ctx context.Context) (err error) {
		shared, err = p.Cache.Get(ctx, userIDs)
		return err
	})
	spare, _ := p.spare.Get(ctx, userIDs) // memory can't fail

	statuses := map[string]Status{}
	err := p.DB.Primary(ctx).Each(func(row db.Scanner) error {
		var userID string
		var written int64
		err := row.Scan(&userID, &written)
		if seen := max(unlessFuture(written), unlessFuture(shared[userID]), unlessFuture(spare[userID])); seen > 0 {
			statuses[userID] = Status{Active: seen > db.After(-activeFor), LastSeenAt: new(db.Time(seen))}
		}
		return err
	}, "SELECT id, last_seen_at FROM users WHERE id IN (?) AND hide_presence = 0 AND deleted_at IS NULL", userIDs)
	return statuses, err
}

// unlessFuture leaves out a heartbeat that was noted while the clock was ahead.
func unlessFuture(at int64) int64 {
	if at > db.After(activeFor) {
		return 0
	}
	return at
}

// try uses the cache unless it has just failed, and reports whether that worked.
func (p *Presence) try(ctx context.Context, use func(context.Context) error) bool {
	if rest := p.restsUntil.Load() - db.Now(); rest > 0 && rest <= cacheRest.Milliseconds() {
		return false
	}
	patient, cancel := context.WithTimeout(ctx, cachePatience)
	defer cancel()
	err := use(patient)
	switch {
	case err == nil:
		p.restsUntil.Store(0)
	case ctx.Err() == nil && p.restsUntil.Swap(db.After(cacheRest)) == 0:
		p.Log.Warn("the cache is down; this instance keeps its heartbeats to itself", "error", err)
	}
	return err == nil
}

// Job is WriteBehind as scheduled work.
func (p *Presence) Job() lease.Job {
	return lease.Job{Name: "presence", AtLeast: writeEvery, Run: p.WriteBehind}
}

// WriteBehind copies the heartbeats to the database, then drops the idle ones. Two may run at once.
func (p *Presence) WriteBehind(ctx context.Context) error {
	return errors.Join(p.drain(ctx, &p.spare), p.drain(ctx, p.Cache))
}

func (p *Presence) drain(ctx context.Context, from cache.Cache) error {
	const usersPerTransaction = 200
	times, err := from.All(ctx)
	if err != nil {
		return err
	}
	for userIDs := range slices.Chunk(slices.Sorted(maps.Keys(times)), usersPerTransaction) {
		err := p.DB.Tx(ctx, func(tx *db.Tx) error {
			for _, userID := range userIDs {
				seen := min(times[userID], db.Now())
				err := tx.Exec("UPDATE users SET last_seen_at = ? WHERE id = ? AND (last_seen_at < ? OR last_seen_at > ?)",
					seen, userID, seen, db.After(activeFor))
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	maps.DeleteFunc(times, func(_ string, at int64) bool { return unlessFuture(at) >= db.After(-idleAfter) })
	return from.Drop(ctx, times)
}
