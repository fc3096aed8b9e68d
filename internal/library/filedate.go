package library

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"albumen/internal/account"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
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
	if m.TakenTrust == fromName && m.TakenPrecision != meta.ToTheSecond && (!guessed || m.isNamedForItsScan(guess)) { // it is its folder's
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
	case taken.OfTheFile && !showsACamera(file) && taken.IsLongAfter(guess): // a print was scanned, or a film converted
		taken, source = guess, fromName
	case taken.Clock.Equal(taken.Clock.Truncate(24*time.Hour)) && guess.Refines(taken):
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
	if ok && !knowsMore && !m.isNamedForItsScan(moment) {
		m.setTaken(moment, fromName, zone)
	}
}

var scanned = regexp.MustCompile(`(?i)scan|스캔|^img\d{8}_\d{8}\b`) // the last is Epson's

// isNamedForItsScan reports whether the date in a name is only when a print was scanned, which its folder dates earlier.
func (m *Medium) isNamedForItsScan(named meta.Moment) bool {
	return m.TakenTrust == fromName && m.TakenPrecision != meta.ToTheSecond && named.IsLongAfter(m.moment()) && scanned.MatchString(m.Name)
}

// showsACamera reports whether a file was made when its picture was taken. A scanner has a make too, but no aperture.
func showsACamera(file meta.Metadata) bool {
	return file.Exposure.FNumber > 0 || file.Exposure.Seconds > 0 || file.Kind == meta.Video && (file.Make != "" || file.Position != nil)
}

// withWallClock gives an instant the time zone that a name shows. Phones name a video for its start, and may date it by its end.
func withWallClock(utc, named meta.Moment, duration time.Duration) meta.Moment {
	const slack = 10 * time.Second // a phone takes a moment to begin a file, and to finish it
	for _, start := range []time.Time{utc.Clock, utc.Clock.Add(-duration)} {
		switch offset, agrees := named.OffsetWithin(slack, start); {
		case !agrees || named.OnlyUTC:
		case offset == 0: // as likely a camera that knows no zone as a phone in Britain
			return meta.Moment{Clock: utc.Clock}
		default:
			return meta.Moment{Clock: utc.Clock.Add(time.Duration(offset) * time.Minute), Offset: &offset}
		}
	}
	return utc
}

// DateByFolders gives media that were uploaded again the dates of the folders that they now came from, by ID,
// where they have none but their file's time. They may have first arrived alone, or before folders counted.
func DateByFolders(tx *db.Tx, userID string, folderDates map[string]string) error {
	if len(folderDates) == 0 {
		return nil
	}
	undated, err := db.Column[string](tx.Conn, "SELECT id FROM media WHERE id IN (?) AND taken_trust < ?",
		slices.Sorted(maps.Keys(folderDates)), int(fromName))
	if err != nil || len(undated) == 0 {
		return err
	}
	zone, err := account.Zone(tx.Conn, userID)
	if err != nil {
		return err
	}
	return modify(tx, undated, func(m *Medium) error {
		m.guessFromFolder(folderDates[m.ID], zone)
		return nil
	})
}
