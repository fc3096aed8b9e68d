package library

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// Media that share a mark are not duplicates of each other. A mark means something only within one user's library.

var validMark = regexp.MustCompile(`^[0-9a-z]{1,26}$`)

// SetDistinct remembers that media are not duplicates of each other, or takes that back for exactly these media.
func (l *Library) SetDistinct(ctx context.Context, caller Caller, ids []string, distinct bool) (err error) {
	defer fault.While(&err, "noting whether media are duplicates")
	// The mark follows from the media, so that repeating a request adds nothing and undoing it needs no token.
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	mark := id.Digest(strings.Join(ids, " "))[:id.Length]
	marks := map[string][]string{}
	for _, mediaID := range ids {
		marks[mediaID] = []string{mark}
	}
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := Require(tx.Conn, caller, Owner, AMedium, ids...); err != nil {
			return err
		}
		if distinct {
			return addDistinctMarks(tx, marks)
		}
		if err := tx.Exec("DELETE FROM distinct_media WHERE media_id IN (?) AND mark = ?", ids, mark); err != nil {
			return err
		}
		return regroupAround(tx, ids)
	})
}

// distinctMarks reads the marks of those media that have any, in one order.
func distinctMarks(conn db.Conn, ids []string) (map[string][]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return db.Grouped(conn, "SELECT media_id, mark FROM distinct_media WHERE media_id IN (?) ORDER BY media_id, mark", ids)
}

// addDistinctMarks gives each medium some more. It passes over those that no export writes.
func addDistinctMarks(tx *db.Tx, marks map[string][]string) error {
	var ids []string
	var rows [][]any
	for mediaID, some := range marks {
		for _, mark := range some {
			if validMark.MatchString(mark) {
				ids, rows = append(ids, mediaID), append(rows, []any{mediaID, mark})
			}
		}
	}
	if err := tx.Insert("distinct_media (media_id, mark)", rows, tx.KeepExisting("mark")); err != nil {
		return err
	}
	return regroupAround(tx, slices.Compact(ids))
}

// inheritDistinctMarks gives a medium the marks of the file that it replaces.
func inheritDistinctMarks(tx *db.Tx, earlierID, successorID string) error {
	marks, err := distinctMarks(tx.Conn, []string{earlierID})
	if err != nil {
		return err
	}
	return addDistinctMarks(tx, map[string][]string{successorID: marks[earlierID]})
}

// describeDistinct takes in the marks that an export's sidecars have. An upload-only token has no say in them.
func (l *Library) describeDistinct(ctx context.Context, caller Caller, descriptions []Description) error {
	marks := map[string][]string{}
	for _, d := range descriptions {
		if len(d.DistinctMarks) > 0 {
			marks[d.ID] = append(marks[d.ID], d.DistinctMarks...)
		}
	}
	if len(marks) == 0 || caller.Uploader != "" {
		return nil
	}
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error { return addDistinctMarks(tx, marks) })
}
