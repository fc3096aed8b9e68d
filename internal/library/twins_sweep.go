package library

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"albumen/internal/kit/id"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
	"albumen/internal/store/outbox"
)

// Accepting a library brings libraries together whose twins nobody has marked. A sweep goes through each, the newest media first.

var twinsWanted = outbox.Topic{Name: "library.twins_wanted", Lane: outbox.Accounts}

type twinSweep struct {
	Before string `json:"before"` // a sort key
}

// beginSweeps sweeps the libraries that a user sees. A small one is done when the transaction is.
func (l *Library) beginSweeps(tx *db.Tx, partnerID string) error {
	ownerIDs, err := db.Column[string](tx.Conn,
		"SELECT owner_id FROM partners WHERE partner_id = ? AND accepted_at IS NOT NULL ORDER BY owner_id", partnerID)
	if err != nil {
		return err
	}
	// This waits for their transactions that began without knowing of the partnership.
	if _, err := touchPartners(tx, partnerID); err != nil {
		return err
	}
	for _, ownerID := range ownerIDs {
		if err := l.sweepOn(tx, ownerID, afterDigits); err != nil {
			return err
		}
	}
	return nil
}

func (l *Library) continueSweep(ctx context.Context, event outbox.Event) error {
	var sweep twinSweep
	if err := json.Unmarshal(event.Payload, &sweep); err != nil {
		return fmt.Errorf("reading the event: %w", err)
	}
	return l.db.Tx(ctx, func(tx *db.Tx) error { return l.sweepOn(tx, event.UserID, sweep.Before) })
}

// sweepOn takes one step, and queues the next.
func (l *Library) sweepOn(tx *db.Tx, userID, before string) error {
	next, err := sweepTwins(tx, userID, before)
	if err != nil {
		return fmt.Errorf("marking the twins in the library of user %s: %w", userID, err)
	}
	if next == "" {
		tx.Announce(hint.Library(userID))
		// Searches remember a household's copies until a revision changes.
		if err := tx.Touch(userID); err != nil && !errors.Is(err, db.ErrUserGone) {
			return err
		}
		return nil
	}
	return l.outbox.Add(tx, twinsWanted, userID, twinSweep{Before: next})
}

// sweepTwins marks some entries before a sort key, and returns where to go on. After the last it counts them all afresh.
func sweepTwins(tx *db.Tx, userID, before string) (next string, err error) {
	if err := latchTwins(tx, []string{userID}); err != nil {
		return "", err
	}
	list := Main.ListID(userID)
	var hashes []string
	err = tx.Each(func(row db.Scanner) error {
		var hash string
		err := row.Scan(&next, &hash)
		hashes = append(hashes, hash)
		return err
	}, "SELECT sort_key, m.sha256 FROM entries"+tx.ThenJoin()+
		"media m ON m.id = media_id WHERE list_id = ? AND sort_key < ? ORDER BY sort_key DESC LIMIT ?", list, before, MaxBatch)
	if err != nil {
		return "", err
	}
	counts := monthCounts{}
	if hashes != nil {
		if err := markTwins(tx, userID, hashes, nil, counts); err != nil {
			return "", err
		}
	}
	if len(hashes) == MaxBatch {
		return next, addToMonths(tx, counts)
	}
	return "", recountTwins(tx, userID)
}

const countMarks = `SELECT list_id, SUBSTR(sort_key, 1, 6), twins, COUNT(*), SUM(stack_size = 0) FROM entries
	WHERE list_id = ? AND twins <> '' GROUP BY 1, 2, 3`

// recountTwins also drops what an earlier partnership left, since nothing is counted while a library isn't shared.
func recountTwins(tx *db.Tx, userID string) error {
	// This waits for a change to the user's stacks, which takes no latch.
	if _, err := db.Column[int64](tx.Conn, "SELECT revision FROM revisions WHERE user_id = ?"+tx.ForUpdate(), userID); err != nil {
		return err
	}
	if err := tx.Exec("DELETE FROM twin_months WHERE list_id = ?", Main.ListID(userID)); err != nil {
		return err
	}
	return tx.Exec("INSERT INTO twin_months (list_id, month, twins, total, covered) "+countMarks, Main.ListID(userID))
}

func sharingUsers(conn db.Conn) ([]string, error) {
	return db.Column[string](conn, "SELECT DISTINCT owner_id FROM partners WHERE accepted_at IS NOT NULL")
}

// repairTwins sweeps every shared library.
func (l *Library) repairTwins(ctx context.Context) error {
	userIDs, err := sharingUsers(l.db.Primary(ctx))
	if err != nil {
		return err
	}
	for _, userID := range userIDs {
		for before := afterDigits; before != ""; {
			var next string
			err := l.repairTx(ctx, userID, func(tx *db.Tx) (err error) {
				next, err = sweepTwins(tx, userID, before)
				return err
			})
			if err != nil {
				return err
			}
			before = next
		}
	}
	return nil
}

// digestTwins adds what readers can learn from the marks, which leaves out former partners. It needs SQLite.
func digestTwins(conn db.Conn, digest *db.Digest) error {
	// Libraries that are being swept aren't wrong, and the sweep ends by counting them afresh.
	sweeping, err := outbox.UsersAwaiting(conn, twinsWanted)
	if err != nil {
		return err
	}
	userIDs, err := sharingUsers(conn)
	if err != nil {
		return err
	}
	for _, userID := range without(userIDs, sweeping) {
		rivals, err := rivalryOf(conn, userID)
		if err != nil {
			return err
		}
		list := Main.ListID(userID)
		err = conn.Each(func(row db.Scanner) error {
			var key, mark string
			err := row.Scan(&key, &mark)
			if narrowed := narrowMark(mark, rivals.above); narrowed != "" {
				digest.Add(list, key, narrowed)
			}
			return err
		}, "SELECT sort_key, twins FROM entries WHERE list_id = ? AND twins <> ''", list)
		if err != nil {
			return err
		}
		const stored = "SELECT list_id, month, twins, total, covered FROM twin_months WHERE list_id = ? AND (total <> 0 OR covered <> 0)"
		miscounted, err := conn.Exists("SELECT 1 FROM ("+stored+" EXCEPT "+countMarks+") UNION ALL SELECT 1 FROM ("+
			countMarks+" EXCEPT "+stored+")", list, list, list, list)
		if err != nil {
			return err
		}
		digest.Add(list, miscounted)
	}
	return nil
}

// narrowMark leaves in a mark only the twins of these users.
func narrowMark(mark string, userIDs []string) (narrowed string) {
	if mark == unreadMark {
		return mark
	}
	for twin := range slices.Chunk([]byte(mark), id.Length+len(dayLayout)) {
		if slices.Contains(userIDs, string(twin[:min(len(twin), id.Length)])) {
			narrowed += string(twin)
		}
	}
	return narrowed
}
