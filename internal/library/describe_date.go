package library

import (
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/media/meta"
)

// dateDifferences adds a sidecar's date to an edit, as far as it says more than the medium knows.
func (c claim) dateDifferences(m *Medium, edit *Edit) error {
	switch {
	case !c.applies(takenDetail, true), c.TakenGuessed && !m.DateGuessed():
		return nil
	case c.TakenUTC != nil:
		reconcileInstant(m, *c.TakenUTC, edit)
		return nil
	case c.Taken == "":
		return nil
	}
	clock, offset := c.Taken[:min(len(c.Taken), len(LocalLayout))], c.Taken[min(len(c.Taken), len(LocalLayout)):]
	said, ok := parseLocal(clock)
	if !ok {
		return fault.New(fault.Invalid, "invalid_date", "taken must look like 2024-04-14T02:20:31+05:45, or the start of that.")
	}
	if !c.Whole && (offset == "Z" || offset == "+00:00") && reconcileUTC(m, said.Clock, offset == "Z", edit) {
		return nil
	}
	own := m.moment()
	own.Clock = own.Clock.Truncate(time.Second)
	// A program that copied the date from the file may have cut it short, or have taken it from a clock that was reset.
	isPoorer := own.Refines(said) || said.WasResetBefore(own) && said.Clock.Hour() == 0 && said.Clock.Second() != 0
	isSame := own.Clock.Equal(said.Clock) && (own.Precision == said.Precision || said.Precision == meta.ToTheSecond)
	// A guess that a sidecar confirms is one no more. Early exports don't say which of their dates are guesses, but have no year alone.
	confirms := m.DateGuessed() && !c.TakenGuessed && (!c.Whole || said.Precision != meta.ToTheSecond)
	switch {
	case isPoorer && !c.Whole && m.TakenTrust >= fromName && (!m.DateGuessed() || own.Refines(said)):
		return nil
	case !isSame, confirms:
		edit.TakenLocal = clock
	}
	var current string
	if m.UTCOffset != nil {
		current = *m.Offset()
	}
	if (offset != "" || c.Whole) && (offset != current || edit.TakenLocal != "") {
		edit.UTCOffset = &offset
	}
	return nil
}

// reconcileUTC takes the camera's own time as XMP gives it in UTC, and reports whether it has dealt with it.
// Written with the offset +00:00, another time than the file's may as well be a wall clock in Britain.
func reconcileUTC(m *Medium, at time.Time, onlyUTC bool, edit *Edit) bool {
	offset, agrees := m.moment().OffsetFrom(at)
	switch {
	case agrees && m.UTCOffset == nil:
		edit.UTCOffset = new(formatOffset(offset))
	case agrees && !m.InAccountZone:
	case onlyUTC:
		reconcileInstant(m, at, edit)
	default:
		return false
	}
	return true
}

// reconcileInstant keeps as much of the medium's own wall clock as agrees with an instant.
func reconcileInstant(m *Medium, at time.Time, edit *Edit) {
	// Apple's export gives only the minute. The file's own seconds stay if they are in it.
	const zoneStep = 15 * time.Minute
	ahead := m.Taken().Sub(at)
	seconds := ahead - ahead.Round(zoneStep)
	if at.Second() == 0 && seconds.Abs() < time.Minute && m.TakenTrust >= fromName {
		at = at.Add(seconds)
	}
	// With no offset in the file, the sidecar's writer guessed a zone. The wall clock is still the best that is known.
	offset, agrees := m.moment().OffsetFrom(at)
	switch {
	case agrees && !m.DateGuessed():
	case m.InAccountZone, m.UTCOffset == nil && !agrees:
		edit.TakenUTC = &at
	default:
		edit.TakenLocal = at.UTC().Add(time.Duration(offset) * time.Minute).Format(LocalLayout)
	}
}
