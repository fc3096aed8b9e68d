package meta

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	datePattern = regexp.MustCompile(`^(\d{4})[-:/.]?(\d\d)[-:/.]?(\d\d)` + // the day
		`(?:[T :_]+(\d\d?)[:.]?(\d\d)(?:[:.]?(\d\d)(?:[.,](\d+))?)?)?` + // the time
		`\s*(.*)$`) // the offset
	// XMP leaves out what it doesn't know of a date, IPTC writes zeros, and EXIF writes blanks.
	yearOrMonthPattern = regexp.MustCompile(`^(\d{4})(?:[-:](\d\d)|(\d\d)00)?(?:[-:T ][-:T 0]*)?$`)
	offsetPattern      = regexp.MustCompile(`^(?:GMT|UTC)?([-+])(\d\d?):?(\d\d)?(?: .*)?$`)
	halfOfTheDay       = regexp.MustCompile(`(?i)[\d\pZ][AP]M\b`)
)

// ParseMoment reads the dates of EXIF, XMP, IPTC, PNG and video containers.
func ParseMoment(s string) (Moment, bool) {
	s = strings.TrimSpace(s)
	if s == "" {
		return Moment{}, false
	}
	moment, ok := parseDigits(s)
	if ok && !halfOfTheDay.MatchString(s) {
		return moment, true
	}
	return parseDigits(inDigits(s))
}

func parseDigits(s string) (Moment, bool) {
	if match := yearOrMonthPattern.FindStringSubmatch(s); match != nil {
		month := cmp.Or(match[2], match[3], "00")
		if month == "00" {
			clock, err := time.Parse("2006", match[1])
			return Moment{Clock: clock, Precision: ToTheYear}, err == nil
		}
		clock, err := time.Parse("200601", match[1]+month)
		return Moment{Clock: clock, Precision: ToTheMonth}, err == nil
	}
	match := datePattern.FindStringSubmatch(s)
	if match == nil {
		return Moment{}, false
	}
	day, err := time.Parse("20060102", match[1]+match[2]+match[3])
	if match[4] == "" {
		return Moment{Clock: day, Precision: ToTheDay}, err == nil
	}
	number := func(group int) time.Duration {
		value, _ := strconv.Atoi(match[group]) // an absent group is zero
		return time.Duration(value)
	}
	hour, minute, second := number(4), number(5), number(6)
	if err != nil || hour > 24 || minute > 59 || second > 60 {
		return Moment{}, false
	}
	// Some phones write the hour after midnight as 24, on the right day.
	clock := day.Add(hour%24*time.Hour + minute*time.Minute + min(second, 59)*time.Second + fraction(match[7]))
	onlyUTC := slices.Contains([]string{"Z", "UTC", "GMT"}, match[8])
	return Moment{Clock: clock, Offset: parseOffset(match[8]), OnlyUTC: onlyUTC}, true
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
