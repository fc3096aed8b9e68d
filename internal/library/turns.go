package library

import (
	"context"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// textPerTurn is how many bytes of captions and keywords one transaction rewrites. The search index may need a row
// for every word of them, and all other writers wait meanwhile.
const textPerTurn = 128 << 10

// bulk is a change to several of the caller's media.
type bulk struct {
	ids []string
	// newText is how many bytes of text each is given, by ID.
	newText map[string]int
	// try fails if the change would refuse any of these media. It may be nil.
	try   func(conn db.Conn, ids []string) error
	apply func(tx *db.Tx, ids []string) error
}

// inTurns makes the change in one transaction or, where the media have very much text, in several.
// Either way a refusal changes nothing.
func (l *Library) inTurns(ctx context.Context, caller Caller, b bulk) error {
	conn := l.db.Primary(ctx)
	if err := Require(conn, caller, Owner, AMedium, b.ids...); err != nil {
		return err
	}
	turns, err := b.turns(conn)
	if err != nil {
		return err
	}
	if len(turns) > 1 && b.try != nil {
		for _, ids := range turns {
			if err := b.try(conn, ids); err != nil {
				return err
			}
		}
	}
	for _, ids := range turns {
		if err := l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error { return b.apply(tx, ids) }); err != nil {
			return err
		}
		ctx = context.WithoutCancel(ctx) // a caller who goes away must not leave it half done
	}
	return nil
}

// turns divides the media. Those of one month stay together, since they share their rows of the index.
func (b bulk) turns(conn db.Conn) (turns [][]string, err error) {
	room := 0
	err = conn.Each(func(row db.Scanner) error {
		var id string
		var text int
		if err := row.Scan(&id, &text); err != nil {
			return err
		}
		text += b.newText[id]
		if turns == nil || text > room {
			turns, room = append(turns, nil), textPerTurn
		}
		turns[len(turns)-1] = append(turns[len(turns)-1], id)
		room -= text
		return nil
	}, `SELECT id, OCTET_LENGTH(caption) + OCTET_LENGTH(keywords) + OCTET_LENGTH(title) + OCTET_LENGTH(hierarchy)
		FROM media WHERE id IN (?) ORDER BY taken_local`, b.ids)
	return turns, err
}

// TooMuchToRestore returns those of the media in the trash that must wait for another transaction.
func TooMuchToRestore(conn db.Conn, ids []string) (_ []string, err error) {
	defer fault.While(&err, "measuring the text of media in the trash")
	trashed, err := trashedAmong(conn, ids)
	if err != nil || len(trashed) < 2 {
		return nil, err
	}
	turns, err := bulk{ids: trashed}.turns(conn)
	if err != nil || len(turns) < 2 {
		return nil, err
	}
	return slices.Concat(turns[1:]...), nil
}

func trashedAmong(conn db.Conn, ids []string) ([]string, error) {
	return db.Column[string](conn, "SELECT id FROM media WHERE id IN (?) AND trashed_at IS NOT NULL", ids)
}

func textSize(keywords []string) (size int) {
	for _, keyword := range keywords {
		size += len(keyword)
	}
	return size
}
