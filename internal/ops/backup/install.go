package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"albumen/internal/account/revocation"
	"albumen/internal/library"
	"albumen/internal/library/deletion"
	"albumen/internal/media/edits"
	"albumen/internal/ops/cleanup"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

// Options say how an installation is filled.
type Options struct {
	Overwrite bool // replace its accounts, if it has any
	Quick     bool // trust the originals that it has already, if their sizes are right
	// LeaveFolders keeps a restore from copying into the store the originals that aren't in their connected folders.
	LeaveFolders bool
}

// ErrInUse refuses to replace an installation's accounts unasked.
var ErrInUse = errors.New("the installation to be filled already has accounts; --overwrite replaces them and their libraries")

var errLeaseLapsed = errors.New("the database was out of reach for so long that a clean-up may have run: run the command again")

// origin is where an installation's files come from.
type origin struct {
	originals  func(*library.Medium) (good, remains place)
	rendition  func(m *library.Medium, key string) place
	live       *db.DB   // nil for a backup
	later      *Archive // set for a backup that may not be its archive's newest
	inTarget   bool     // the files are those that the target has, as for a snapshot
	hasFolders bool     // it may have copies of the originals in connected folders
	places     []string // of backups, by their digests
}

func storeOrigin(store blob.Store, live *db.DB) origin {
	return origin{
		live:      live,
		rendition: func(_ *library.Medium, key string) place { return place{store, key} },
		originals: func(m *library.Medium) (good, remains place) {
			return place{store, m.Keys().Original()}, place{store, m.Keys().Original()}
		},
	}
}

// installing fills an installation. The files go first, and harm nothing; the rows follow in one transaction.
// So an interruption leaves the database as it was, and the next run skips the files that arrived.
type installing struct {
	*work
	Options
	from   origin
	target Installation

	warnOfRescue sync.Once
}

func (o Options) allow(conn db.Conn) error {
	used, err := conn.Exists("SELECT 1 FROM users")
	if err == nil && used && !o.Overwrite {
		return ErrInUse
	}
	return err
}

func (o Options) admit(ctx context.Context, target Installation) error {
	if err := o.allow(target.DB.Primary(ctx)); err != nil {
		return err
	}
	return target.Idle(ctx)
}

// run does the steps while no clean-up can run. Cron may start one even with no server, and it would go by the rows that are
// about to be replaced, and so remove the very files that were put back.
func (n *installing) run(ctx context.Context, steps ...func(context.Context) error) error {
	return lease.Keeper{DB: n.target.DB, Log: n.log}.Now(ctx, lease.Job{Name: cleanup.Lease, Run: func(holding context.Context) error {
		for _, step := range steps {
			if holding.Err() != nil {
				return cmp.Or(ctx.Err(), errLeaseLapsed)
			}
			// Not under holding: loading the rows keeps the lease from being renewed, and anyone else from taking it.
			if err := step(ctx); err != nil {
				return err
			}
		}
		return nil
	}})
}

func (n *installing) copyFiles(ctx context.Context) error {
	var inPlace map[string]edits.Edits
	var wereLost []string
	return n.eachMedium(ctx, func(page []library.Medium) (err error) {
		inPlace, err = library.EditsOf(n.target.DB.Primary(ctx), idsOf(page))
		if err != nil {
			return err
		}
		wereLost, err = library.LostAmong(n.saved.Primary(ctx), idsOf(page))
		return err
	}, func(ctx context.Context, m *library.Medium) error {
		// Renditions go first. A new original wakes the Lambda, which would render it without its edits unless renditions exist.
		var unmade []library.Loss
		for _, key := range m.Renditions() {
			there, err := n.copyRendition(ctx, m, key)
			if err != nil {
				return err
			}
			if !there {
				unmade = append(unmade, library.Loss{Keys: m.Keys(), Key: key})
			}
		}
		// Renditions may show the wrong edits in two cases. A snapshot brings none, so those in place show any later edit.
		// And while an original was lost, its edits weren't rendered.
		if edited, had := inPlace[m.ID]; (had && edited != m.Edits) || slices.Contains(wereLost, m.ID) {
			unmade = append(unmade, library.Loss{Keys: m.Keys(), Key: m.Keys().Tile()})
		}
		good, err := n.copyOriginal(ctx, m)
		if good {
			n.note(func() { n.unmade = append(n.unmade, unmade...) })
		}
		return err
	})
}

func idsOf(media []library.Medium) []string {
	ids := make([]string, len(media))
	for i := range media {
		ids[i] = media[i].ID
	}
	return ids
}

func (n *installing) copyRendition(ctx context.Context, m *library.Medium, key string) (there bool, err error) {
	from := n.from.rendition(m, key)
	held, err := blob.Measure(ctx, n.target.Store, key)
	if err == nil {
		var offered int64
		offered, err = blob.Measure(ctx, from.store, from.key)
		if err == nil && offered == held {
			return held > 0, nil
		}
	}
	if err != nil && !blob.IsLost(err) {
		return false, err
	}
	size, err := from.copyTo(ctx, place{n.target.Store, key}, blob.Content{})
	return size > 0, unlessLost(size, err)
}

func (n *installing) copyOriginal(ctx context.Context, m *library.Medium) (good bool, err error) {
	if m.InPlace() {
		return true, n.placeInPlace(ctx, m)
	}
	to := place{n.target.Store, m.Keys().Original()}
	atTarget := blob.Check(ctx, to.store, to.key, m.Content(), n.Quick)
	if !blob.IsLost(atTarget) {
		return atTarget == nil, atTarget
	}
	from, remains := n.from.originals(m)
	lost := from.copyAndCheck(ctx, to, m.Content())
	if lost == nil {
		n.noteCopied(m)
	}
	if !blob.IsLost(lost) {
		return lost == nil, lost
	}
	forGood, err := n.noteLost(ctx, n.from.live, m, lost)
	if !forGood {
		return false, err
	}
	if errors.Is(atTarget, blob.ErrDamaged) {
		n.noteRemains(m)
		return false, nil
	}
	// A photo with a flipped bit is better than none.
	if errors.Is(lost, blob.ErrDamaged) {
		remains = from
	}
	size, err := remains.copyTo(ctx, to, blob.Content{})
	if err == nil {
		n.noteRemains(m)
	}
	return false, unlessLost(size, err)
}

// letGo frees what the source's processes and store held: none of it comes along.
func (n *installing) letGo(ctx context.Context) error {
	return n.saved.Tx(ctx, func(tx *db.Tx) error {
		return errors.Join(
			tx.Exec("DELETE FROM leases"),
			revocation.CopyAgain(tx),
			tx.Exec("UPDATE outbox SET claim = '', due_at = created_at WHERE claim <> ''"),
			tx.Exec("UPDATE uploads SET parts_id = ''"),
			deletion.MoveToNewStore(tx),
		)
	})
}

// cancelUploads gives back the quota of the uploads under way. Their clients begin them again.
func (n *installing) cancelUploads(ctx context.Context) error {
	return n.guard(n.target).Uploads.CancelAll(ctx)
}

func (n *installing) loadRows(ctx context.Context) error {
	if err := n.recordLosses(ctx, n.saved); err != nil {
		return err
	}
	// The check is repeated, because copying the files may have taken hours.
	if err := n.admit(ctx, n.target); err != nil {
		return err
	}
	if n.Overwrite && n.target.Preserve != nil {
		if err := n.target.Preserve(ctx); err != nil {
			return err
		}
	}
	if err := n.handOverStore(ctx); err != nil {
		return err
	}
	if err := n.target.DB.ReplaceWith(ctx, n.saved, n.allow); err != nil {
		return fmt.Errorf("load the database: %w", err)
	}
	return nil
}
