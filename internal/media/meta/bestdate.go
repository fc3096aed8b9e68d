package meta

import (
	"slices"
	"time"
)

// trust ranks the dates in a file, the least trusted first.
type trust int

const (
	dateModified  trust = iota + 1 // when it was last saved
	dateContainer                  // when the container was written
	dateSatellite                  // the last GPS fix
	dateCreated
	dateDigitised
	dateIPTC
	dateEditor // what photo editors call the date of creation
	dateXMPOriginal
	dateCaptured
)

const (
	// firstYear is the year of the oldest photograph.
	firstYear = 1826
	// Two clocks in different time zones differ by a multiple of zoneStep, and from UTC by at most farthestZone.
	zoneStep     = 15 * time.Minute
	farthestZone = 14 * time.Hour
	// maxDates bounds how many of one file's dates are compared.
	maxDates = 64
)

// unsetClocks are what devices write when they don't know the time.
var unsetClocks = []string{
	"1899-12-30 00:00:00", "1900-01-01 00:00:00", "1980-01-01 00:00:00", "2000-01-01 00:00:00", "2001-01-01 00:00:00",
	"1999-11-30 00:00:00", // day 0 of month 0 of the year 00
	"2002-12-08 12:00:00", // a fault of early Android cameras
}

// candidate is one of a file's dates.
type candidate struct {
	Moment
	level trust
}

func (f *Facts) addDate(level trust, s string) {
	if moment, ok := ParseMoment(s); ok {
		f.addMoment(level, moment)
	}
}

// addMoment notes a date, and chooses again among all that are known.
func (f *Facts) addMoment(level trust, moment Moment) {
	if len(f.dates) == maxDates || !f.Verbatim && !plausible(moment) {
		return
	}
	moment.LastSaved = level == dateModified
	moment.OfTheFile = level == dateContainer || level == dateCreated || level == dateDigitised
	f.dates = append(f.dates, candidate{moment, level})
	slices.SortStableFunc(f.dates, func(a, b candidate) int { return int(b.level - a.level) })
	best := f.dates[0]
	for _, other := range f.dates[1:] {
		if !f.Verbatim && best.yieldsTo(other) {
			other.LastSaved = other.LastSaved && best.LastSaved
			other.OfTheFile = other.OfTheFile && best.OfTheFile
			best = other
		}
	}
	if !f.Verbatim {
		best.borrowOffset(f.dates)
	}
	f.Taken = &best.Moment
}

// borrowOffset takes an offset from another tag of the same moment: one that shows the same wall clock, or gives it in UTC.
// An offset of zero tells nothing, since programs write that when they know none.
func (c *candidate) borrowOffset(others []candidate) {
	for _, other := range others {
		if c.Offset != nil || c.OnlyUTC || c.Precision != ToTheSecond || other.level < dateCreated {
			return
		}
		offset, agrees := c.OffsetFrom(other.Clock)
		switch {
		case !agrees:
		case other.OnlyUTC && offset != 0:
			c.Offset = &offset
		case offset == 0 && other.Offset != nil && *other.Offset != 0:
			c.Offset = other.Offset
		}
	}
}

// yieldsTo reports whether a less trusted date is the better one.
func (c candidate) yieldsTo(other candidate) bool {
	isOfAScan := other.level == dateDigitised || other.level == dateCreated
	switch {
	case other.LastSaved && c.Precision > ToTheDay: // it may have been saved months later, in the same year
		return false
	case other.Refines(c.Moment):
		return true
	case other.LastSaved || other.Precision > c.Precision:
		return false
	case c.WasResetBefore(other.Moment):
		// People type 1 January for a print of which they know only the year.
		return !isOfAScan || c.Clock.Hour() == 0 && (c.Clock.Year() >= 2000 || c.Clock.Second() != 0)
	case c.Precision != ToTheSecond:
		// An earlier year or day dates the print that was scanned. A later one is when somebody filed the picture.
		return other.Clock.Before(c.Clock)
	case c.OnlyUTC && !other.OnlyUTC:
		_, same := other.OffsetFrom(c.Clock)
		return same
	}
	return false
}

// plausible tells a date from the zero of a clock, and from a time before photography or after next year.
func plausible(m Moment) bool {
	return m.Clock.Year() >= firstYear && m.Clock.Year() <= time.Now().Year()+1 && !m.IsUnset()
}

// IsUnset reports whether a date is what a clock shows that was never set.
func (m Moment) IsUnset() bool {
	if m.Precision > ToTheDay {
		return false
	}
	// The zeros of QuickTime and Unix may be shifted by up to a day by a time zone.
	for _, year := range []int{1904, 1970} {
		if m.Clock.Sub(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)).Abs() < 24*time.Hour {
			return true
		}
	}
	inUTC := m.Clock
	if m.Offset != nil {
		inUTC = inUTC.Add(-time.Duration(*m.Offset) * time.Minute)
	}
	return slices.Contains(unsetClocks, m.Clock.Format(time.DateTime)) || slices.Contains(unsetClocks, inUTC.Format(time.DateTime))
}

// seemsReset recognises a clock that has just lost its battery: it starts again on 1 January of the year when the camera was made,
// or of 1980. People take pictures on that day too, so such a date counts unless another contradicts it.
func (m Moment) seemsReset() bool {
	year := m.Clock.Year()
	// A clock that nobody sets runs on from its zero. People who type a date leave out the seconds.
	if slices.Contains([]int{1970, 1980, 2000}, year) && m.Clock.Month() == time.January && m.Clock.Second() != 0 {
		return true
	}
	return m.Precision <= ToTheDay && m.Clock.YearDay() == 1 && (year >= 2000 || year == 1980)
}

// WasResetBefore reports whether a date is that of a clock that was reset, given a later date of the same picture.
func (m Moment) WasResetBefore(later Moment) bool {
	return m.seemsReset() && !later.seemsReset() && later.Clock.Sub(m.Clock) > 24*time.Hour+farthestZone
}

// IsLongAfter reports whether a date is too late to be of the same event as another. A trip may last into the year after its folder's.
func (m Moment) IsLongAfter(earlier Moment) bool {
	_, end := earlier.period()
	if earlier.Precision > ToTheDay {
		return m.Clock.After(end.AddDate(1, 0, 0))
	}
	return m.Clock.After(end.AddDate(0, 1, 0))
}

// period is the time that a date stands for. Programs that must write more than they know fill up with zeros,
// so midnight may be any time of its day, and a full minute any second of it.
func (m Moment) period() (start, end time.Time) {
	switch clock := m.Clock; {
	case m.Precision == ToTheYear:
		return clock, clock.AddDate(1, 0, 0)
	case m.Precision == ToTheMonth:
		return clock, clock.AddDate(0, 1, 0)
	case clock.Equal(clock.Truncate(24 * time.Hour)):
		return clock, clock.AddDate(0, 0, 1)
	case clock.Equal(clock.Truncate(time.Minute)):
		return clock, clock.Add(time.Minute)
	default:
		return clock, clock
	}
}

// Refines reports whether a date agrees with a coarser one, and says more.
func (m Moment) Refines(coarse Moment) bool {
	start, end := coarse.period()
	ownStart, ownEnd := m.period()
	if ownEnd.Sub(ownStart) >= end.Sub(start) {
		return false
	}
	if m.OnlyUTC && !coarse.OnlyUTC {
		if end.Sub(start) < 24*time.Hour {
			return false // the wall clock is worth more than the seconds
		}
		start, end = start.Add(-farthestZone), end.Add(farthestZone)
	}
	return !m.Clock.Before(start) && m.Clock.Before(end)
}

// OffsetFrom returns the offset in minutes at which the wall clock shows an instant, if its own offset or else any time zone's does.
func (m Moment) OffsetFrom(instant time.Time) (int, bool) {
	return m.OffsetWithin(2*time.Second, instant) // clocks round fractions in different ways
}

// OffsetWithin is OffsetFrom for two clocks that may have been read some time apart.
func (m Moment) OffsetWithin(slack time.Duration, instant time.Time) (int, bool) {
	ahead := m.Clock.Sub(instant)
	offset := ahead.Round(zoneStep)
	if m.Offset != nil {
		offset = time.Duration(*m.Offset) * time.Minute
	}
	agrees := m.Precision == ToTheSecond && (ahead-offset).Abs() <= slack && offset.Abs() <= farthestZone
	return int(offset / time.Minute), agrees
}

// Shifted returns a date that is later by some time, and no finer. A day, a month or a year goes where its middle does.
func (m Moment) Shifted(by time.Duration) Moment {
	if m.Precision == ToTheSecond {
		m.Clock = m.Clock.Add(by)
		return m
	}
	start, end := m.period()
	year, month, day := start.Add(end.Sub(start) / 2).Add(by).Date()
	if m.Precision >= ToTheMonth {
		day = 1
	}
	if m.Precision == ToTheYear {
		month = time.January
	}
	m.Clock = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return m
}
