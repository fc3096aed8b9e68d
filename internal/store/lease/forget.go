package lease

import "context"

// Forget drops the record of a job that no longer runs, so that its last failure isn't reported for ever.
func (k Keeper) Forget(ctx context.Context, name string) error {
	failed, err := k.DB.Primary(ctx).Exists("SELECT 1 FROM leases WHERE name = ? AND failed_at > 0", name)
	if failed {
		_, err = k.DB.Exec(ctx, "DELETE FROM leases WHERE name = ? AND held_until = 0", name)
	}
	return err
}
