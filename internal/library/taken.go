package library

import (
	"context"
	"time"

	"albumen/internal/account"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// trust ranks the sources of a capture time. A time gives way only to one that is trusted at least as much.
type trust int

const (
	fromUpload trust = iota
	fromModification
	fromName // or from its folder, or when the file says that it was last saved
	fromFile
	fromUser
)

func (m *Medium) setTaken(moment meta.Moment, source trust, zone *time.Location) {
	if source < m.TakenTrust {
		return
	}
	moment.Precision = min(max(moment.Precision, meta.ToTheSecond), meta.ToTheYear) // a child or a client may have said it
	m.Edited &^= dateToReread
	if moment.Precision != meta.ToTheSecond {
		moment.Offset, moment.OnlyUTC = nil, false
	}
	m.TakenTrust, m.InAccountZone, m.TakenPrecision = source, moment.OnlyUTC, moment.Precision
	m.TakenLocal, m.UTCOffset = moment.Clock.UnixMicro(), moment.Offset
	if moment.OnlyUTC {
		_, seconds := moment.Clock.In(zone).Zone()
		m.UTCOffset = new(seconds / 60)
		m.TakenLocal += (time.Duration(*m.UTCOffset) * time.Minute).Microseconds()
	}
}

// moment returns the medium's date as it is shown.
func (m *Medium) moment() meta.Moment {
	return meta.Moment{Clock: m.Taken(), Offset: m.UTCOffset, Precision: m.TakenPrecision}
}

func instant(t time.Time) meta.Moment { return meta.Moment{Clock: t.UTC(), OnlyUTC: true} }

// plausible tells a date from what a clock shows that was never set, or is far ahead.
func plausible(t time.Time) bool {
	// FAT and ZIP count from 1980, and Unix from 1970; time zones blur both by a day.
	return t.After(time.Date(1980, time.January, 3, 0, 0, 0, 0, time.UTC)) && t.Before(time.Now().AddDate(0, 0, 2))
}

// followTimeZone shows the media that know only their instant in the account's current zone.
func (l *Library) followTimeZone(ctx context.Context, userID string) error {
	var last Medium
	for more := true; more; {
		// Read outside the transaction: most of a library is passed over. Guests can bring several media with one hash.
		batch, err := db.All(l.db.Primary(ctx), func(m *Medium) []any { return []any{&m.ID, &m.SHA256} },
			`SELECT id, sha256 FROM media WHERE user_id = ? AND sha256 >= ? AND (sha256 > ? OR id > ?)
			AND in_account_zone = 1 AND state <> ? ORDER BY sha256, id LIMIT ?`,
			userID, last.SHA256, last.SHA256, last.ID, Corrupt, MaxBatch)
		if err != nil {
			return err
		}
		ids := make([]string, len(batch))
		for i, m := range batch {
			ids[i], last = m.ID, m
		}
		more = len(batch) == MaxBatch
		err = l.eachTurn(ctx, userID, ids, func(tx *db.Tx, ids []string) error { return moveToZone(tx, userID, ids) })
		if err != nil {
			return err
		}
	}
	return nil
}

func moveToZone(tx *db.Tx, userID string, ids []string) error {
	zone, err := account.Zone(tx.Conn, userID)
	if err != nil {
		return err
	}
	return modify(tx, ids, func(m *Medium) error {
		if m.InAccountZone {
			m.setTaken(instant(m.Taken().Add(-time.Duration(*m.UTCOffset)*time.Minute)), m.TakenTrust, zone)
		}
		return nil
	})
}
