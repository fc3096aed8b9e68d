package sidecar

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
	"time"

	"albumen/internal/media/meta"
	"albumen/internal/media/xmp"
)

const (
	nsAlbumen = xmp.Albumen

	favouriteRating = 5
)

// ReadXMP reads an XMP sidecar. Beside an error it returns the fields that were sound.
func ReadXMP(r io.Reader) (Details, error) { return readXMP(r, false) }

// readXMP screens out cameras' stock captions and placeholder dates, unless it reads verbatim or an export.
func readXMP(r io.Reader, verbatim bool) (Details, error) {
	p, err := xmp.ReadSidecar(r)
	if err != nil {
		return Details{}, fmt.Errorf("not valid XMP: %w", err)
	}
	exported := p.First(nsAlbumen + "SHA256")
	facts := meta.Facts{Verbatim: verbatim || exported != ""}
	unsound := facts.AddProperties(p)
	details := Details{
		Caption:     facts.Caption,
		Keywords:    facts.Keywords,
		Marks:       facts.Marks,
		People:      facts.People,
		Replaced:    strings.EqualFold(p.First(nsAlbumen+"Replaced"), "true"),
		Taken:       takenAt(facts.Taken),
		Position:    (*Position)(facts.Position),
		Favourite:   facts.Rating == favouriteRating,
		Archived:    strings.EqualFold(p.First(nsAlbumen+"Archived"), "true"),
		Orientation: facts.XMPOrientation,
		Exported:    exported,
		Stack:       readStack(p),
	}
	// Other programs know no favourites, so five stars stand for one. An export says where they mean anything else.
	if favourite := p.First(nsAlbumen + "Favourite"); favourite != "" {
		details.Favourite = strings.EqualFold(favourite, "true")
	} else if exported != "" && details.Favourite {
		details.Rating = 0
	}
	if p.First(nsAlbumen+"Uncaptioned") != "" && p.First(xmp.DC+"description") == "" {
		details.Caption = "" // no title or headline stands in for it
	}
	if details.Taken != nil { // the mark repeats the date, so that it lapses when another program changes that
		details.Taken.Guessed = p.First(nsAlbumen+"GuessedDate") == details.Taken.String()
	}
	details.DistinctMarks = readDistinctMarks(p)
	details.Name, _ = url.PathUnescape(p.First(nsAlbumen + "Name"))
	details.Edits, err = readEdits(p)
	details.UploadedAt, _ = strconv.ParseInt(p.First(nsAlbumen+"UploadedAt"), 10, 64)
	details.EditedAt = parseEditTimes(p.First(nsAlbumen + "EditedAt"))
	return details, errors.Join(unsound, err)
}

// parseEditTimes reads "caption=1713061231000 position=1", and passes over what is no such pair.
func parseEditTimes(pairs string) (times map[string]int64) {
	for pair := range strings.FieldsSeq(pairs) {
		detail, written, _ := strings.Cut(pair, "=")
		at, err := strconv.ParseInt(written, 10, 64)
		if err != nil {
			continue
		}
		if times == nil {
			times = map[string]int64{}
		}
		times[detail] = at
	}
	return times
}

// ParseDate reads a date as XMP writes it.
func ParseDate(value string) (*Taken, error) {
	moment, ok := meta.ParseMoment(value)
	if !ok {
		return nil, fmt.Errorf("the date %q is not like 2024-04-14T02:20:31+05:45", value)
	}
	return takenAt(&moment), nil
}

func takenAt(moment *meta.Moment) *Taken {
	switch {
	case moment == nil:
		return nil
	case moment.Precision != meta.ToTheSecond:
		known := map[meta.Precision]Known{meta.ToTheDay: Day, meta.ToTheMonth: Month, meta.ToTheYear: Year}
		return &Taken{Time: moment.Clock, Known: known[moment.Precision]}
	case moment.OnlyUTC:
		return &Taken{Time: moment.Clock, Known: UTCClock}
	case moment.Offset == nil:
		return &Taken{Time: moment.Clock, Known: WallClock}
	}
	offset := time.Duration(*moment.Offset) * time.Minute
	return &Taken{Time: moment.Clock.Add(-offset).In(time.FixedZone("", int(offset.Seconds()))), Known: WallClockAndOffset}
}
