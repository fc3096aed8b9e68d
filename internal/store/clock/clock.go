// Package clock keeps the time by which things are destroyed. The machine's own can't be trusted with that:
// a dead battery or a bad time server moves it by years.
//
// Clean-up passes read the clock minutes apart, so a short step between two readings is time that really passed.
// A long step is either a jump of the clock or a machine that was off. The two look alike, so it doesn't count as time passed.
package clock

import (
	"context"
	"fmt"
	"time"

	"albumen/internal/store/db"
)

const (
	// LongestStep is the most by which two readings may differ and still be believed.
	LongestStep = 30 * time.Minute
	// A date that the clock jumped to is believed once the clock has run on from it for this long.
	probation = 24 * time.Hour
)

// Reading is the time as far as it is known. All of it is in milliseconds.
type Reading struct {
	Elapsed  int64 // how long Albumen has seen time pass; it never goes back
	Believed int64 // the date, leaving out a recent jump ahead
	Shown    int64 // the date as the clock has it

	agreed int64 // Elapsed when Believed was last the clock's date
}

// Passed is the latest time that has surely come. It is no later than this process's clock, from which rows get their times.
func (r Reading) Passed() int64 { return min(r.Believed, db.Now()) }

// Beyond is the time that far ahead by the clock. A row that should last at most span, but ends later than this,
// was written while the clock was ahead.
func (r Reading) Beyond(span time.Duration) int64 { return r.Shown + span.Milliseconds() }

// Last returns the reading that was taken last.
func Last(conn db.Conn) (Reading, error) { return read(conn, "") }

func read(conn db.Conn, locking string) (Reading, error) {
	var r Reading
	err := conn.Row("SELECT elapsed, believed_at, shown_at, agreed FROM clock"+locking).
		Scan(&r.Elapsed, &r.Believed, &r.Shown, &r.agreed)
	if err != nil {
		return r, fmt.Errorf("read the clock: %w", err)
	}
	return r, nil
}

// Tick takes a reading of the database's clock, which all instances share. Jump is a step that wasn't believed.
func Tick(ctx context.Context, database *db.DB) (now Reading, jump time.Duration, err error) {
	err = database.Tx(ctx, func(tx *db.Tx) error {
		last, err := read(tx.Conn, tx.ForUpdate())
		if err != nil {
			return err
		}
		shown, err := db.Value[int64](tx.Conn, "SELECT "+tx.Clock())
		if err != nil {
			return err
		}
		now, jump = last.next(shown)
		return tx.Exec("UPDATE clock SET elapsed = ?, believed_at = ?, shown_at = ?, agreed = ?",
			now.Elapsed, now.Believed, now.Shown, now.agreed)
	})
	if err != nil {
		return Reading{}, 0, fmt.Errorf("note the time: %w", err)
	}
	return now, jump, nil
}

func (r Reading) next(shown int64) (next Reading, jump time.Duration) {
	step := shown - r.Shown
	if step < 0 || step > LongestStep.Milliseconds() {
		jump = time.Duration(step) * time.Millisecond
		step = 0
	}
	r.Shown = shown
	r.Elapsed += step
	r.Believed += step
	if r.Believed >= shown || r.Elapsed-r.agreed >= probation.Milliseconds() {
		r.Believed, r.agreed = shown, r.Elapsed
	}
	return r, jump
}
