package backup

import (
	"context"
	"fmt"

	"albumen/internal/store/blob"
)

// MoveTo copies the installation into another. Neither may be served, and this one keeps all that it has.
func (i Installation) MoveTo(ctx context.Context, target Installation, options Options) (Result, error) {
	stopped := func(ctx context.Context) error {
		if err := i.Idle(ctx); err != nil {
			return fmt.Errorf("what changes during the move would be left behind: %w", err)
		}
		return nil
	}
	if err := stopped(ctx); err != nil {
		return Result{}, err
	}
	return i.copyInto(ctx, target, options, func(n *installing) []func(context.Context) error {
		// If this database was put back by hand, only its own store can tell.
		protect := n.guard(i).Protect
		return []func(context.Context) error{protect, n.letGo, n.copyFiles, n.cancelUploads, stopped, n.loadRows}
	})
}

// CopyFilesTo is the long part of MoveTo, and may run while this installation is served.
func (i Installation) CopyFilesTo(ctx context.Context, target Installation, options Options) (Result, error) {
	return i.copyInto(ctx, target, options, func(n *installing) []func(context.Context) error {
		return []func(context.Context) error{n.copyFiles}
	})
}

func (i Installation) copyInto(
	ctx context.Context, target Installation, options Options, steps func(*installing) []func(context.Context) error,
) (Result, error) {
	if err := needAccounts(i.DB.Primary(ctx)); err != nil {
		return Result{}, err
	}
	if err := blob.Confirm(ctx, i.Store); err != nil {
		return Result{}, err
	}
	if err := options.admit(ctx, target); err != nil {
		return Result{}, err
	}
	w, err := i.newWork()
	if err != nil {
		return Result{}, err
	}
	defer w.close()
	if err := w.save(ctx, i.DB); err != nil {
		return Result{}, err
	}
	n := &installing{work: w, Options: options, from: storeOrigin(i.Store, i.DB), target: target}
	if err := n.findStore(ctx); err != nil {
		return Result{}, err
	}
	err = n.run(ctx, steps(n)...)
	return w.result, err
}
