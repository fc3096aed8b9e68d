package presence

import (
	"context"

	"albumen/internal/store/cache"
	"albumen/internal/store/db"
)

// Anyone reports whether some user has the app open, so that background work can give way.
func (p *Presence) Anyone(ctx context.Context) bool {
	var shared cache.Times
	p.try(ctx, func(ctx context.Context) (err error) {
		shared, err = p.Cache.All(ctx)
		return err
	})
	spare, _ := p.spare.All(ctx) // memory can't fail
	for _, times := range []cache.Times{shared, spare} {
		for _, seen := range times {
			if unlessFuture(seen) > db.After(-activeFor) {
				return true
			}
		}
	}
	return false
}
