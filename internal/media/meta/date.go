package meta

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// trust ranks the dates in a file, the least trusted first.
type trust int

const (
	dateModified  trust = iota + 1 // when it was last saved
	dateContainer                  // when the container was written
	dateSatellite                  // the last GPS fix
	dateDayOnly                    // any of those below, without a time
	dateCreated
	dateDigitised
	dateIPTC
	dateEditor // what photo editors call the date of creation
	dateXMPOriginal
	dateCaptured
)

// firstYear is the year of the oldest photograph.
const firstYear = 1826

// unsetClocks are what devices write when they don't know the time.
var unsetClocks = []string{
	"1899-12-30 00:00:00", "1900-01-01 00:00:00", "1980-01-01 00:00:00", "2000-01-01 00:00:00", "2001-01-01 00:00:00",
	"2002-12-08 12:00:00", // a fault of early Android cameras
}

var (
	datePattern = regexp.MustCompile(`^(\d{4})[-:/.]?(\d\d)[-:/.]?(\d\d)` + // the day
		`(?:[T :_]+(\d\d?)[:.]?(\d\d)(?:[:.]?(\d\d)(?:[.,](\d+))?)?)?` + // the time
		`\s*(.*)$`) // the offset
	offsetPattern = regexp.MustCompile(`^([-+])(\d\d?):?(\d\d)?$`)
)

// parseMoment reads the dates of EXIF, XMP, IPTC and video containers, and returns nil for one that can't be right.
func parseMoment(s string) (moment *Moment, hasTime bool) {
	s = strings.TrimSpace(s)
	if s == "" {
		return nil, false
	}
	for _, layout := range []string{time.ANSIC, time.RFC1123Z, time.RFC1123, "2 Jan 2006 15:04:05 -0700"} {
		if clock, err := time.Parse(layout, s); err == nil {
			s = clock.Format(time.DateTime)
			if strings.HasSuffix(layout, "-0700") {
				s += clock.Format("-07:00")
			}
		}
	}
	match := datePattern.FindStringSubmatch(s)
	if match == nil {
		return nil, false
	}
	var n [7]int
	for i := 1; i <= 6; i++ {
		n[i], _ = strconv.Atoi(match[i])
	}
	day := time.Date(n[1], time.Month(n[2]), n[3], 0, 0, 0, 0, time.UTC)
	// Some phones write the hour after midnight as 24, on the right day.
	clock := day.Add(time.Duration(n[4]%24)*time.Hour + time.Duration(n[5])*time.Minute + time.Duration(min(n[6], 59))*time.Second)
	if int(day.Month()) != n[2] || day.Day() != n[3] || n[4] > 24 || n[5] > 59 || n[6] > 60 || !plausible(clock) {
		return nil, false
	}
	return &Moment{Clock: clock.Add(fraction(match[7])), Offset: parseOffset(match[8]), OnlyUTC: match[8] == "Z"}, match[4] != ""
}

func plausible(clock time.Time) bool {
	// A clock that was never set shows the zero of QuickTime or Unix, shifted by up to a day by its time zone.
	for _, year := range []int{1904, 1970} {
		if clock.Sub(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)).Abs() < 24*time.Hour {
			return false
		}
	}
	unset := slices.Contains(unsetClocks, clock.Format(time.DateTime))
	return !unset && clock.Year() >= firstYear && clock.Year() <= time.Now().Year()+1
}

// fraction reads the digits after the point of the seconds.
func fraction(digits string) time.Duration {
	nanoseconds, _ := strconv.ParseUint((digits + "000000000")[:9], 10, 32)
	return time.Duration(nanoseconds)
}

// parseOffset reads "+02:00" and the like as minutes, or returns nil.
func parseOffset(s string) *int {
	match := offsetPattern.FindStringSubmatch(s)
	if match == nil {
		return nil
	}
	hours, _ := strconv.Atoi(match[2])
	minutes, _ := strconv.Atoi(match[3])
	offset := hours*60 + minutes
	if minutes > 59 || offset > 14*60 {
		return nil
	}
	if match[1] == "-" {
		offset = -offset
	}
	return &offset
}

// addDate keeps a date if it is more trusted than that already known.
func (f *Facts) addDate(level trust, s string) {
	moment, hasTime := parseMoment(s)
	if !hasTime {
		level = min(level, dateDayOnly)
	}
	if moment != nil && level > f.dateTrust {
		f.Taken, f.dateTrust = moment, level
	}
}
