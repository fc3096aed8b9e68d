package library

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"albumen/internal/kit/fault"
)

// exactLocalLayout keeps the fractions of a second, which order a burst.
const exactLocalLayout = LocalLayout + ".999999"

// MediumDate is all that is known of when a medium was taken. Setting one that was read earlier undoes every change since.
type MediumDate struct {
	ID         string      `json:"id" maxLength:"100"`
	TakenLocal string      `json:"takenLocal" maxLength:"40" example:"2024-04-14T02:20:31.25" doc:"Or only a day, a month or a year"`
	Origin     *DateOrigin `json:"origin,omitempty" doc:"As it was read, to put a date back. Without it, the date is the user's own"`
}

// DateOrigin is where a date came from.
type DateOrigin struct {
	Trust         int    `json:"trust" doc:"The rank of its source"`
	UTCOffset     string `json:"utcOffset" maxLength:"6" doc:"Empty for unknown"`
	InAccountZone bool   `json:"inAccountZone" doc:"Only the instant is known"`
	Precision     string `json:"precision,omitempty" enum:"day,month,year" doc:"Absent if the time is known"`
}

// Dates reads the dates of those of the media that the caller may edit.
func (l *Library) Dates(ctx context.Context, caller Caller, ids []string) ([]MediumDate, error) {
	media, err := loadEditable(l.db.Primary(ctx), caller, ids)
	if err != nil {
		return nil, fmt.Errorf("reading dates: %w", err)
	}
	dates := []MediumDate{}
	for _, m := range media {
		if m.State == Processing {
			return nil, fault.New(fault.Conflict, "still_processing", "The date of %q hasn't been read yet. Try again in a moment.", m.Name)
		}
		dates = append(dates, m.date())
	}
	return dates, nil
}

func (m *Medium) date() MediumDate {
	origin := DateOrigin{Trust: int(m.TakenTrust), InAccountZone: m.InAccountZone, Precision: m.Precision()}
	if offset := m.Offset(); offset != nil {
		origin.UTCOffset = *offset
	}
	return MediumDate{ID: m.ID, TakenLocal: m.Taken().Format(exactLocalLayout), Origin: &origin}
}

// SetDates gives each medium its own date. Unlike a shift, it is safe to repeat.
func (l *Library) SetDates(ctx context.Context, caller Caller, dates []MediumDate) (err error) {
	defer fault.While(&err, "setting dates")
	byID := make(map[string]MediumDate, len(dates))
	for _, date := range dates {
		byID[date.ID] = date
	}
	ids := slices.Collect(maps.Keys(byID))
	return l.editAllowed(ctx, caller, Editor, ids, nil, func(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error) {
		return EditTimes{takenDetail: times.now(takenDetail)}, byID[m.ID].giveTo(m, zone)
	})
}

func (d MediumDate) giveTo(m *Medium, zone *time.Location) error {
	moment, ok := parseLocal(d.TakenLocal)
	if !ok {
		return errBadLocal
	}
	if d.Origin == nil {
		return Edit{TakenLocal: d.TakenLocal}.date(m, zone)
	}
	offset, err := parseOffset(d.Origin.UTCOffset)
	if err != nil {
		return err
	}
	source, clock := trust(d.Origin.Trust), moment.Clock
	if source < fromUpload || source > fromUser || d.Origin.InAccountZone && offset == nil || clock.Year() < 1 || clock.Year() > 9000 {
		return fault.New(fault.Invalid, "invalid_date", "A date with an origin must be passed back as it was read.")
	}
	for _, form := range precisions {
		if d.Origin.Precision != "" && form.name == d.Origin.Precision {
			moment, _ = parseLocal(clock.Format(form.layout))
		}
	}
	moment.Offset = offset
	if d.Origin.InAccountZone {
		moment = instant(clock.Add(-time.Duration(*offset) * time.Minute))
	}
	m.TakenTrust = source // setTaken would otherwise keep a date that the user has set
	m.setTaken(moment, source, zone)
	return nil
}
