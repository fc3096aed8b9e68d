package backup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/internal/intake/upload"
	"albumen/internal/kit/readonly"
	"albumen/internal/kit/scratch"
	"albumen/internal/library"
	"albumen/internal/ops/rollback"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/lock"
	"albumen/internal/store/mark"
	"albumen/internal/store/outbox"
)

// Installation is one end of a copy.
type Installation struct {
	DB      *db.DB
	Store   blob.Store
	Mark    mark.Keeper // of the store
	Log     *slog.Logger
	Scratch string // where a copy of the database may go
	// Idle fails while a server runs, and as far as it can keeps one from starting afterwards.
	Idle func(context.Context) error
	// Preserve, if set, keeps the rows that are about to be overwritten.
	Preserve     func(context.Context) error
	DefaultQuota int64
	Roots        readonly.Roots
	SkipFolders  bool // a backup leaves out the originals in connected folders
	Nightly      bool // a backup is marked as the server's own
	// Pace, if set, is told the size of each original that a backup or its test is about to read, and may wait.
	Pace func(ctx context.Context, size int64) error
}

func (i Installation) pace(ctx context.Context, m *library.Medium) error {
	if i.Pace == nil {
		return nil
	}
	return i.Pace(ctx, m.Size)
}

// Result counts what a copy did.
type Result struct {
	Media       int64   `json:"media"`
	Bytes       int64   `json:"bytes"`       // of their originals
	Copied      int64   `json:"copied"`      // originals; the others were there already
	CopiedBytes int64   `json:"copiedBytes"` // of those
	Lost        []Fault `json:"lost"`        // originals of which there was no good copy
	InPlace     InPlace `json:"inPlace,omitzero"`
}

// Fault is an original, and what is wrong with it.
type Fault struct {
	Key    string `json:"key"`
	Detail string `json:"detail"`
}

// work is a private copy of the database, and the tally of copying the files that it names.
type work struct {
	folder *scratch.Folder
	saved  *db.DB
	log    *slog.Logger

	mu       sync.Mutex
	result   Result
	gone     []blob.Keys          // to be taken out of the copy
	unmade   []library.Loss       // to be rendered again
	losses   map[blob.Keys]string // the kinds of finding that are to be put on record
	reported time.Time
}

const savedName = "database.sqlite"

func (i Installation) newWork() (*work, error) {
	folder, err := scratch.New(i.Scratch)
	return &work{folder: folder, log: i.Log, result: Result{Lost: []Fault{}}, losses: map[blob.Keys]string{}, reported: time.Now()}, err
}

func (w *work) close() {
	if w.saved != nil {
		_ = w.saved.Close() // its file goes next
	}
	_ = w.folder.Close() // the next command removes what is left
}

func (w *work) save(ctx context.Context, source *db.DB) (err error) {
	w.saved, err = source.SaveAs(ctx, w.folder.Path(savedName))
	if err != nil {
		return fmt.Errorf("copy the database to %s: %w", w.folder.Path(""), err)
	}
	return nil
}

func (w *work) note(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *work) noteCopied(m *library.Medium) {
	w.note(func() { w.result.Copied, w.result.CopiedBytes = w.result.Copied+1, w.result.CopiedBytes+m.Size })
}

// eachMedium copies several media at a time. Begin sees each page first.
func (w *work) eachMedium(
	ctx context.Context, begin func([]library.Medium) error, copyOne func(context.Context, *library.Medium) error,
) error {
	const mediaAtOnce = 8
	for page, err := range library.Stored(w.saved.Primary(ctx), "") {
		if err == nil {
			err = begin(page)
		}
		if err != nil {
			return err
		}
		copies, copying := errgroup.WithContext(ctx)
		copies.SetLimit(mediaAtOnce)
		for i := range page {
			copies.Go(func() error {
				if err := copying.Err(); err != nil {
					return err
				}
				if err := copyOne(copying, &page[i]); err != nil {
					return fmt.Errorf("copy %s: %w", page[i].Keys().Original(), err)
				}
				w.note(w.progress)
				return nil
			})
		}
		if err := errors.Join(copies.Wait(), w.settlePage(ctx)); err != nil {
			return err
		}
	}
	var err error
	w.result.Media, w.result.Bytes, err = library.CountStored(w.saved.Primary(ctx))
	return err
}

func (w *work) progress() {
	w.result.Media++
	if time.Since(w.reported) > 10*time.Second {
		w.log.Info("copying", "media", w.result.Media, "copied", w.result.Copied, "copiedBytes", w.result.CopiedBytes)
		w.reported = time.Now()
	}
}

func (w *work) settlePage(ctx context.Context) error {
	gone, unmade := w.gone, w.unmade
	w.gone, w.unmade = nil, nil
	if len(gone)+len(unmade) == 0 || ctx.Err() != nil {
		return nil
	}
	if err := w.library(0).Remake(ctx, unmade); err != nil {
		return err
	}
	return w.saved.Tx(ctx, func(tx *db.Tx) error { return library.Forget(tx, gone) })
}

// library works on the copy. Its events wait there for the server that gets it.
func (w *work) library(defaultQuota int64) *library.Library {
	return library.New(w.saved, outbox.New(w.saved, w.log), defaultQuota)
}

func (w *work) guard(target Installation) rollback.Guard {
	uploads := &upload.Uploads{DB: w.saved, Store: target.Store, Locker: &lock.Memory{}, Library: w.library(target.DefaultQuota)}
	return rollback.Guard{DB: w.saved, Store: target.Store, Uploads: uploads, Log: slog.New(slog.DiscardHandler)}
}

// noteLost sorts out an original that couldn't be copied, and reports whether that is a real loss.
// It isn't if its owner has deleted the medium since the database was saved, or the upload never had the declared bytes.
// Then the medium leaves the copy, which is how a backup stays whole without holding up the clean-up.
func (w *work) noteLost(ctx context.Context, live *db.DB, m *library.Medium, lost error) (forGood bool, err error) {
	forGood = true
	if live != nil {
		current, err := library.Load(live.Primary(ctx), []string{m.ID})
		if err != nil {
			return false, err
		}
		forGood = len(current) == 1 && library.IsLoss(current[0].State, lost)
	}
	w.note(func() {
		if forGood && library.IsLoss(m.State, lost) {
			w.losses[m.Keys()] = library.KindOfLoss(lost)
		}
		if forGood {
			w.result.Lost = append(w.result.Lost, Fault{Key: m.Keys().Original(), Detail: lost.Error()})
		} else {
			w.gone = append(w.gone, m.Keys())
		}
	})
	return forGood, nil
}

// noteRemains says of a lost original that the target has something in its place, so it is damaged and not missing.
func (w *work) noteRemains(m *library.Medium) {
	w.note(func() {
		if library.IsLoss(m.State, blob.ErrDamaged) {
			w.losses[m.Keys()] = library.DamagedOriginal
		}
	})
}

// recordLosses tells a database of the lost originals, so that their owners can upload them again.
func (w *work) recordLosses(ctx context.Context, database *db.DB) error {
	for some := range slices.Chunk(slices.Collect(maps.Keys(w.losses)), library.MaxBatch) {
		err := database.Tx(ctx, func(tx *db.Tx) error {
			for _, keys := range some {
				if err := library.RecordLoss(tx, keys, w.losses[keys]); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("record the lost originals: %w", err)
		}
	}
	return nil
}

func unlessLost(_ int64, err error) error {
	if blob.IsLost(err) {
		return nil
	}
	return err
}
