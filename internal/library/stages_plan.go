package library

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/library/deletion"
	"albumen/internal/store/db"
)

// Step changes a medium in its owner's transaction. It replaces the medium's pointers and slices, and never writes through them.
type Step func(*db.Tx, *Medium) error

// ForWorker reads a medium for a worker, or nil if it is gone.
func (l *Library) ForWorker(ctx context.Context, mediaID string) (*Medium, error) {
	media, err := Load(l.db.Primary(ctx), []string{mediaID})
	if len(media) == 0 {
		return nil, err
	}
	return &media[0], err
}

// AfterWork applies a worker's result. The step must also queue every stage that is due, since the medium is then up to date.
// If the medium was deleted meanwhile, whatever the worker stored must go too.
// A missing row alone doesn't prove that: a promoted replica may never have had it.
func (l *Library) AfterWork(ctx context.Context, was *Medium, step Step) error {
	var before Medium
	var current *Medium
	err := l.db.TxFor(ctx, was.UserID, func(tx *db.Tx) error {
		current = nil
		err := l.plan(tx, []string{was.ID}, func(tx *db.Tx, m *Medium) error {
			before, current = *m, m
			if m.SHA256 != was.SHA256 {
				return ErrRotatedMeanwhile
			}
			return step(tx, m)
		})
		if err != nil || current == nil {
			return err
		}
		if was.State == Processing {
			if err := l.replaceRetagged(tx, current); err != nil {
				return err
			}
		}
		if err := joinRelatives(tx, change{&before, current}); err != nil {
			return err
		}
		if before.State == Processing && current.State != Processing {
			return l.applyDetails(tx, was.UserID, was.ID)
		}
		return nil
	})
	if errors.Is(err, db.ErrUserGone) || (err == nil && current == nil) {
		return l.db.Tx(ctx, func(tx *db.Tx) error { return deletion.Renew(tx, was.ID) })
	}
	return err
}

// Plan holds some of one user's media against this release's stages. The step queues those that are due.
// Saving brings their search terms and places up to date.
func (l *Library) Plan(ctx context.Context, userID string, ids []string, step Step) error {
	err := l.eachTurn(ctx, userID, ids, func(tx *db.Tx, ids []string) error { return l.plan(tx, ids, step) })
	if errors.Is(err, db.ErrUserGone) {
		// They wait for the clean-up, and must not stay first in the line.
		_, err = l.db.Exec(ctx, "UPDATE media SET stages_edition = ?, stages_state = ? WHERE id IN (?)", l.Edition, string(Done), ids)
	}
	if err != nil {
		return fmt.Errorf("plan the stages of %d media: %w", len(ids), err)
	}
	return nil
}

func (l *Library) plan(tx *db.Tx, ids []string, step Step) error {
	return modify(tx, ids, func(m *Medium) error {
		err := step(tx, m)
		m.edition = l.Edition
		return err
	})
}

// eachTurn works on one user's media in transactions whose text is bounded.
func (l *Library) eachTurn(ctx context.Context, userID string, ids []string, work func(*db.Tx, []string) error) error {
	turns, err := bulk{ids: ids}.turns(l.db.Primary(ctx))
	if err != nil {
		return err
	}
	for _, ids := range turns {
		if err := l.db.TxFor(ctx, userID, func(tx *db.Tx) error { return work(tx, ids) }); err != nil {
			return err
		}
	}
	return nil
}
