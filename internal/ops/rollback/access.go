package rollback

import (
	"context"
	"fmt"
	"slices"
	"time"

	"albumen/internal/account"
	"albumen/internal/account/revocation"
	"albumen/internal/library"
	"albumen/internal/share"
	"albumen/internal/store/db"
)

// Revoke takes away again what the records say was revoked after the database was saved. It never gives access.
func Revoke(ctx context.Context, database *db.DB, records []revocation.Record) error {
	records, err := library.OutermostFirst(database.Primary(ctx), records)
	if err != nil {
		return err
	}
	// Partners' terms come first. A photo that they hide from an album's links would otherwise leave the album altogether.
	var terms, others []revocation.Record
	for _, record := range records {
		if record.Kind == revocation.Partner {
			terms = append(terms, record)
		} else {
			others = append(others, record)
		}
	}
	for batch := range slices.Chunk(slices.Concat(terms, others), library.MaxBatch) {
		err := database.Tx(ctx, func(tx *db.Tx) error {
			for _, record := range batch {
				if err := revoke(tx, record); err != nil {
					return fmt.Errorf("revoke the %s %s again: %w", record.Kind, record.Subject, err)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func revoke(tx *db.Tx, record revocation.Record) error {
	news, err := revocation.Learn(tx, record)
	switch {
	case err != nil || !news:
		return err
	case record.Kind == revocation.Link || record.Kind == revocation.Member:
		return share.Enforce(tx, record)
	case record.Kind == revocation.Withdrawal:
		return library.Enforce(tx, record)
	case record.Kind == revocation.Partner:
		return library.EnforceTerms(tx, record)
	case record.Kind == revocation.Nesting:
		return library.EnforceNesting(tx, record)
	case record.Kind == revocation.Positions:
		return share.EnforcePositions(tx, record)
	case record.Kind == revocation.People:
		return library.ErasePeopleAgain(tx, record.Subject)
	case record.Kind == revocation.Comment:
		return share.RemoveCommentAgain(tx, record.Subject)
	}
	if err := account.Enforce(tx, record); err != nil || record.Kind != revocation.Account {
		return err
	}
	return library.FollowDisabling(tx, record.Subject)
}

// KeepRevocations copies each revocation to the store soon after it was made, until the context ends.
// Its first round also stands in for a check at the start that couldn't reach the store.
func (g Guard) KeepRevocations(ctx context.Context) {
	const look, afterFailure = time.Second, 15 * time.Second
	pause, due := look, true
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		if waiting, _ := revocation.Waiting(g.DB.Primary(ctx)); !waiting && !due {
			continue // a database that is down is reported elsewhere
		}
		err := g.record(ctx)
		pause, due = look, err != nil
		if due && ctx.Err() == nil {
			g.Log.Warn("can't compare the database with the store, or keep revocations there", "error", err)
			pause = afterFailure
		}
	}
}

func (g Guard) record(ctx context.Context) error {
	count, err := g.compare(ctx)
	if err != nil {
		return err
	}
	return g.count(ctx, count+1)
}
