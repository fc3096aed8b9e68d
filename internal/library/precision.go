package library

import (
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/media/meta"
)

var errBadLocal = fault.New(fault.Invalid, "invalid_date",
	"takenLocal must be a date and time such as 2024-04-14T02:20:31, or only a day, a month or a year, such as 1985-07.")

// precisions name each, and write as much of a date as it knows.
var precisions = [...]struct{ name, layout string }{
	meta.ToTheSecond: {"", LocalLayout},
	meta.ToTheDay:    {"day", time.DateOnly},
	meta.ToTheMonth:  {"month", "2006-01"},
	meta.ToTheYear:   {"year", "2006"},
}

// parseLocal reads a wall-clock time, with or without its seconds, or only its day, its month or its year.
func parseLocal(written string) (meta.Moment, bool) {
	for precision, form := range precisions {
		if clock, err := time.Parse(form.layout, written); err == nil {
			return meta.Moment{Clock: clock, Precision: meta.Precision(precision)}, true
		}
	}
	clock, err := time.Parse("2006-01-02T15:04", written)
	return meta.Moment{Clock: clock}, err == nil
}

func formatLocal(moment meta.Moment) string {
	return moment.Clock.Format(precisions[moment.Precision].layout)
}

// Precision names how much of the medium's date is known. It is empty if the time is.
func (s *Summary) Precision() string { return precisions[s.TakenPrecision].name }

// DateGuessed reports whether the date is only that of the name, the folder, the last save or the upload.
func (m *Medium) DateGuessed() bool { return m.TakenTrust < fromFile }

// A year and a month are sorted and searched so many microseconds after their start. That keeps the media of each together,
// apart from those of its first day, and tells the search index their precision.
const yearMark, monthMark = 1, 2

func (s *Summary) orderedAt() int64 {
	switch s.TakenPrecision {
	case meta.ToTheYear:
		return s.TakenLocal + yearMark
	case meta.ToTheMonth:
		return s.TakenLocal + monthMark
	default:
		return s.TakenLocal
	}
}

// isWhollyIn reports whether all of the date at a time of the search index is inside a period. So "January 1974" doesn't find 1974.
func isWhollyIn(orderedAt int64, period func(time.Time) bool) bool {
	start := time.UnixMicro(orderedAt).UTC()
	var end time.Time
	switch start.Sub(start.Truncate(24 * time.Hour)).Microseconds() {
	case yearMark:
		end = start.AddDate(1, 0, -1)
	case monthMark:
		end = start.AddDate(0, 1, -1)
	default:
		return period(start)
	}
	return period(start) && period(start.Add(end.Sub(start)/2)) && period(end)
}
