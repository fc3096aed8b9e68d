package library

import (
	"strings"
	"time"

	"albumen/internal/media/meta"
)

// learnDate weighs the date inside a file against that of its name or its folder. It leaves what the user or a sidecar has set.
func (m *Medium) learnDate(file meta.Metadata, zone *time.Location) {
	if m.TakenTrust == fromUser {
		return
	}
	m.guessFromName(zone)
	if file.Taken == nil {
		return
	}
	guess, guessed := dateOfName(m.Name)
	if !guessed && m.TakenTrust == fromName && m.TakenPrecision != meta.ToTheSecond { // it is its folder's
		guess, guessed = m.moment(), true
	}
	taken, source := *file.Taken, fromFile
	if taken.LastSaved {
		source = fromName
	}
	switch {
	case !guessed:
	case taken.WasResetBefore(guess) && guess.Precision <= meta.ToTheDay:
		taken, source = guess, fromName
	case taken.LastSaved && guess.Clock.Before(taken.Clock) && !taken.Refines(guess):
		taken = guess // a picture is taken before it is saved
	case taken.Precision != meta.ToTheSecond && guess.Refines(taken):
		taken = guess
	case taken.OnlyUTC && !strings.HasPrefix(m.Name, "PXL_"): // a Pixel names its files in UTC
		taken = withWallClock(taken, guess, file.Duration)
	}
	m.TakenTrust = source // an earlier release may have trusted the file more
	m.setTaken(taken, source, zone)
}

// guessFromFolder dates a medium by its folder, unless the file's time agrees with that and says more.
// Backup apps sort files into folders by that very time.
func (m *Medium) guessFromFolder(folderDate string, zone *time.Location) {
	moment, ok := parseLocal(folderDate)
	if ok && m.TakenTrust < fromName && (m.TakenTrust == fromUpload || !m.moment().Refines(moment)) {
		m.setTaken(moment, fromName, zone)
	}
}

// guessFromName dates a medium by its name, unless a better source or its folder says more.
func (m *Medium) guessFromName(zone *time.Location) {
	moment, ok := dateOfName(m.Name)
	knowsMore := m.TakenTrust == fromName && moment.Precision > meta.ToTheDay && m.moment().Refines(moment)
	if ok && !knowsMore {
		m.setTaken(moment, fromName, zone)
	}
}

// withWallClock gives an instant the time zone that a name shows. Phones name a video for its start, and may date it by its end.
func withWallClock(utc, named meta.Moment, duration time.Duration) meta.Moment {
	for _, start := range []time.Time{utc.Clock, utc.Clock.Add(-duration)} {
		switch offset, agrees := named.OffsetFrom(start); {
		case !agrees || named.OnlyUTC:
		case offset == 0: // as likely a camera that knows no zone as a phone in Britain
			return meta.Moment{Clock: utc.Clock}
		default:
			return meta.Moment{Clock: utc.Clock.Add(time.Duration(offset) * time.Minute), Offset: &offset}
		}
	}
	return utc
}
