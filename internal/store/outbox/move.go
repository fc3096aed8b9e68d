package outbox

import (
	"context"

	"albumen/internal/store/db"
)

// MoveTo is the error by which a handler sends its event to another lane, whose workers suit it better. It counts as no attempt.
type MoveTo Lane

func (m MoveTo) Error() string { return "go on in the lane " + m.Name }

type laneKey struct{}

// RunsIn reports whether the context is that of a handler whose event is in the lane.
func RunsIn(ctx context.Context, lane Lane) bool { return ctx.Value(laneKey{}) == lane.Name }

func (o *Outbox) move(ctx context.Context, event Event, to MoveTo) error {
	defer o.notify(to.Name)
	_, err := o.db.Exec(ctx, "UPDATE outbox SET lane = ?, claim = '', running = 0, due_at = ? WHERE id = ? AND claim = ?",
		to.Name, db.Now(), event.ID, event.Claim)
	return err
}
