package library

import (
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/media/meta"
)

var errBadLocal = fault.New(fault.Invalid, "invalid_date",
	"takenLocal must be a date and time such as 2024-04-14T02:20:31, or only a day, a month or a year, such as 1985-07.")

// parseLocal reads a wall-clock time, or only its day, its month or its year.
func parseLocal(written string) (meta.Moment, bool) {
	for layout, precision := range map[string]meta.Precision{
		LocalLayout: meta.ToTheSecond, "2006-01-02T15:04": meta.ToTheSecond, "2006-01-02T15": meta.ToTheSecond,
		time.DateOnly: meta.ToTheDay, "2006-01": meta.ToTheMonth, "2006": meta.ToTheYear,
	} {
		if clock, err := time.Parse(layout, written); err == nil {
			return meta.Moment{Clock: clock, Precision: precision}, true
		}
	}
	return meta.Moment{}, false
}
