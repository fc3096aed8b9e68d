package library

import (
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/media/meta"
)

var (
	// IMG_20240414_022031, PXL_20240414_022031123, "Screenshot 2024-04-14 at 2.20.31 PM", IMG-20240414-WA0001.
	dateInName = regexp.MustCompile(`(?i)(?:^|[^0-9])((?:19|20)\d\d)([-_. ]?)(\d\d)([-_. ]?)(\d\d)` +
		`(?:(?:[-_ T]|[, ]+\pL{1,8}\.? (?:las )?)?` +
		`(\d\d?)[-_.:h]?(\d\d)[-_.:m]?(\d\d)(?:[-_.]?(\d{3}))?(?:[ \x{202f}]?([AP])M)?)?(?:$|[^0-9])`)
	// 1713061231000, FB_IMG_1713061231000, mmexport1713061231000: Unix milliseconds.
	millisInName = regexp.MustCompile(`(?i)^(?:[a-z_-]*)(1\d{12})(?:[^0-9a-z]|$)`)
	// Editors add numbers to a camera's, as in DSC_2001-1-2.
	counterInName = regexp.MustCompile(`(?i)(?:img|_mg|dsc[fn]?)_?\d{4,5}`)
	// Digits inside a UUID, a hash or a social network's ID are chance.
	randomInName = regexp.MustCompile(`(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{24,}|^\d+_\d{15,}_\d+`)
)

// dateOfName reads the date that a camera, a phone, a messenger or a person put into a file's name.
func dateOfName(name string) (meta.Moment, bool) {
	name = randomInName.ReplaceAllString(norm.NFC.String(name), " ")
	if moment, ok := dayInName(name); ok {
		return moment, true
	}
	if match := millisInName.FindStringSubmatch(name); match != nil {
		millis, _ := strconv.ParseInt(match[1], 10, 64) // the pattern admits only digits
		return instant(time.UnixMilli(millis)), plausible(time.UnixMilli(millis))
	}
	if moment, ok := dayAsPeopleWrite(name); ok {
		return moment, true
	}
	return coarseDate(strings.TrimSuffix(name, path.Ext(name)), false)
}

func dayInName(name string) (meta.Moment, bool) {
	for _, match := range dateInName.FindAllStringSubmatch(name, -1) {
		if moment, ok := momentOf(match); ok {
			return moment, true
		}
	}
	return meta.Moment{}, false
}

// dayAsPeopleWrite reads "14 July 1985" or "25.12.1985". Where the day and the month could change places, it gives only the year.
func dayAsPeopleWrite(name string) (meta.Moment, bool) {
	moment, _, ok := meta.FindDay(counterInName.ReplaceAllString(name, " "))
	isAYear := yearInName.MatchString(strconv.Itoa(moment.Clock.Year()))
	return moment, ok && isAYear && moment.Clock.Unix() != 0 && moment.Clock.Before(time.Now())
}

func momentOf(match []string) (meta.Moment, bool) {
	day, err := time.Parse(dayLayout, match[1]+match[3]+match[5])
	// Scans are named for days before 1980, so only Unix's first day counts as a clock that was never set.
	if err != nil || match[2] != match[4] || day.Unix() == 0 || day.After(time.Now().AddDate(0, 0, 2)) {
		return meta.Moment{}, false
	}
	number := func(group int) time.Duration {
		value, _ := strconv.Atoi(match[group]) // an absent group is zero
		return time.Duration(value)
	}
	hour, minute, second := number(6), number(7), number(8)
	if match[6] == "" || hour > 23 || minute > 59 || second > 59 {
		return meta.Moment{Clock: day, Precision: meta.ToTheDay}, true
	}
	switch {
	case strings.EqualFold(match[10], "P") || strings.Contains(match[0], "오후"):
		hour = hour%12 + 12
	case strings.EqualFold(match[10], "A") || strings.Contains(match[0], "오전"):
		hour %= 12
	}
	return meta.Moment{Clock: day.Add(hour*time.Hour + minute*time.Minute + second*time.Second + number(9)*time.Millisecond)}, true
}
