package verify

import (
	"context"

	"albumen/internal/library"
	"albumen/internal/store/blob"
)

// MendOne checks one medium again, has mend replace its original if that is still lost, and makes its lost renditions again.
func (v *Verifier) MendOne(
	ctx context.Context, m library.Medium, mend func(context.Context, *library.Medium) error,
) (mended bool, err error) {
	if err := blob.Confirm(ctx, v.Store); err != nil {
		return false, err
	}
	r := &run{Verifier: v, Options: Options{Repair: true, Mend: mend}, workers: 1}
	err = r.checkMedia(ctx, []library.Medium{m})
	return r.report.Count(Repaired) > 0, err
}
