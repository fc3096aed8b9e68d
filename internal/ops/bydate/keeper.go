package bydate

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"albumen/internal/library"
	"albumen/internal/store/db"
)

const (
	// Changes that follow one another within this time share the cost of opening the index.
	rest = time.Second
	// A round through all media mends what a crash or a person's hand has left.
	betweenRounds = 24 * time.Hour
	afterFailure  = 10 * time.Minute
	// A stopping server spends at most this long on the last changes.
	lastChanges = 2 * time.Second
)

// Keeper keeps the tree of a running server's store up to date. A store on disk has only one server, which so hears of every change.
type Keeper struct {
	DB      *db.DB
	Tree    *Tree
	Confirm func(context.Context) error // fails while the store is away
	Log     *slog.Logger

	mu      sync.Mutex
	changed []string
}

// Run works until the context ends.
func (k *Keeper) Run(ctx context.Context) {
	wake := make(chan struct{}, 1)
	stopListening := k.DB.Listen(func(news any) {
		if refiled, ok := news.(library.Refiled); ok {
			k.note(refiled.MediaIDs)
			select {
			case wake <- struct{}{}:
			default:
			}
		}
	})
	defer stopListening()

	round := time.NewTimer(0)
	for ctx.Err() == nil {
		var err error
		select {
		case <-ctx.Done():
		case <-round.C:
			round.Reset(betweenRounds)
			err = k.showAll(ctx)
		case <-wake:
			err = k.showChanged(ctx)
			pause(ctx, rest)
		}
		if err != nil && ctx.Err() == nil {
			k.Log.Warn("can't name the originals by their dates, and will try again", "error", err)
			round.Reset(afterFailure)
		}
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastChanges)
	defer cancel()
	_ = k.showChanged(last) // the next start begins with a round
}

func (k *Keeper) note(mediaIDs []string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.changed = append(k.changed, mediaIDs...)
}

func (k *Keeper) takeChanged() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	changed := k.changed
	k.changed = nil
	return changed
}

func (k *Keeper) showChanged(ctx context.Context) error {
	changed := k.takeChanged()
	for batch := range slices.Chunk(changed, library.MaxBatch) {
		media, err := library.Load(k.DB.Primary(ctx), batch)
		if err == nil {
			err = k.show(ctx, media)
		}
		if err != nil {
			if ctx.Err() != nil {
				k.note(changed) // for the last changes
			}
			return err
		}
	}
	return nil
}

func (k *Keeper) showAll(ctx context.Context) error {
	for page, err := range library.Stored(k.DB.Primary(ctx), "") {
		if err != nil {
			return fmt.Errorf("list the media: %w", err)
		}
		began := time.Now()
		if err := k.show(ctx, page); err != nil {
			return err
		}
		if err := k.showChanged(ctx); err != nil {
			return err
		}
		pause(ctx, 3*time.Since(began)) // users come first
	}
	return nil
}

func (k *Keeper) show(ctx context.Context, media []library.Medium) error {
	if err := k.Confirm(ctx); err != nil {
		return err
	}
	return k.Tree.Show(ctx, k.DB.Primary(ctx), media)
}

func pause(ctx context.Context, span time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(span):
	}
}
