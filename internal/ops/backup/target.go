package backup

import (
	"context"
	"errors"

	"albumen/internal/store/blob"
	"albumen/internal/store/mark"
)

// findStore makes sure that the files go into the right store: the target database's own or, where that database is new,
// the one that belongs to the rows which are to come.
func (n *installing) findStore(ctx context.Context) error {
	theirs := n.target.Mark.For(n.saved).Guarded()
	// A snapshot holds no files, so the store that belongs to it must be in place.
	if n.from.inTarget {
		n.target.Store, n.from = theirs, storeOrigin(theirs, nil)
		return blob.Confirm(ctx, theirs)
	}
	err := blob.Confirm(ctx, n.target.Store)
	if !errors.Is(err, mark.ErrForeign) {
		return err
	}
	n.target.Store = theirs
	return blob.Confirm(ctx, theirs)
}

// handOverStore marks the store as belonging to the rows that are about to be loaded.
// If loading then fails, findStore recognises the store by those rows at the next attempt.
func (n *installing) handOverStore(ctx context.Context) error {
	theirs := n.target.Mark.For(n.saved)
	if theirs.Confirm(ctx) == nil {
		return nil
	}
	if err := blob.Confirm(ctx, n.target.Store); err != nil {
		return err
	}
	return theirs.Accept(ctx)
}
