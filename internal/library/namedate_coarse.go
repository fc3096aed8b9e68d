package library

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/media/meta"
)

// Four digits are more often a counter or a size than a year, so they count only where people put years.

var (
	// A name's pieces are its words, its numbers and what lies between them.
	pieceOfName = regexp.MustCompile(`\pL+|\d+|[^\pL\d]+`)
	yearInName  = regexp.MustCompile(`^(?:18[4-9]\d|19\d\d|20\d\d)$`)
	// People fill up what they don't know of a date, and may put the month first or leave out the dash.
	unknownParts   = regexp.MustCompile(`\b(\d{4}(?:[-_.](?:0[1-9]|1[0-2]))?)(?:[-_.](?:00|xx|\?\?)){1,2}([^\pL\d]|$)`)
	monthFirst     = regexp.MustCompile(`^(0[1-9]|1[0-2])[-.](\d{4})( |$)`)
	monthAfterYear = regexp.MustCompile(`^(\d{4})(0[1-9]|1[0-2])([ _-]+\pL{3})`)
	// A year may be written onto a word that names a time of it, as in "Xmas1974".
	season = regexp.MustCompile(`(?:^|[^\pL])(?:spring|summer|autumn|fall|winter|xmas|christmas|easter|sommer|urlaub|weihnachten)$`)

	monthInName = regexp.MustCompile(`^(?:[-_. ](\d\d)(?:$|[ ,_-]+\pL|\s)|[년年] ?(\d\d?)[월月])`)

	// counted are the words after which devices and programs put a running number or a size.
	counted = strings.Fields(`img image dsc dscn dscf pic pict picture photo foto bild scan sdc sam cimg imgp gopr dji mvi mov vid
		video clip file page frame shot screenshot untitled unnamed download no nr number id x w h px wallpaper model room
		route 사진 이미지`)
	// copying are the words of a folder that is named for when it was filled, and not for when its pictures were taken.
	copying = regexp.MustCompile(`(?i)back[ -]?up|export|import|takeout|download|upload|scanned|recover|restore|백업`)
)

// coarseDate reads a year or a month from a name without its ending, as in "1985-07 Rome" and "Christmas 1974".
func coarseDate(name string, isFolder bool) (meta.Moment, bool) {
	name = unknownParts.ReplaceAllString(strings.ToLower(name), "$1$2")
	name = monthFirst.ReplaceAllString(name, "$2-$1$3")
	name = monthAfterYear.ReplaceAllString(name, "$1-$2$3")
	pieces := pieceOfName.FindAllString(name, -1)
	at := slices.IndexFunc(pieces, yearInName.MatchString)
	if at < 0 || slices.ContainsFunc(pieces[at+1:], yearInName.MatchString) { // a span of years, or a size
		return meta.Moment{}, false
	}
	piece := func(distance int) string {
		if at+distance < 0 || at+distance >= len(pieces) {
			return ""
		}
		return pieces[at+distance]
	}
	if !mayPrecedeAYear(piece(-2), piece(-1), piece(0), isFolder) {
		return meta.Moment{}, false
	}
	after := strings.Join(pieces[at+1:], "")
	month := max(meta.MonthNamed(piece(-2)), meta.MonthNamed(piece(-1)), meta.MonthNamed(piece(1)), meta.MonthNamed(piece(2)))
	if match := monthInName.FindStringSubmatch(after); match != nil {
		month, _ = strconv.Atoi(match[1] + match[2]) // the pattern admits only digits
	}
	year, _ := strconv.Atoi(piece(0))
	moment := meta.Moment{Clock: time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC), Precision: meta.ToTheYear}
	switch {
	case month >= 1 && month <= 12:
		moment = meta.Moment{Clock: moment.Clock.AddDate(0, month-1, 0), Precision: meta.ToTheMonth}
	case !mayFollowAYear(piece(1), piece(2), at > 0), !isFolder && !strings.ContainsFunc(name, unicode.IsLetter):
		return meta.Moment{}, false
	}
	return moment, moment.Clock.Before(time.Now())
}

func mayPrecedeAYear(word, gap, year string, isFolder bool) bool {
	switch {
	case gap == "", word == "" && (gap == "(" || gap == "["):
		return true
	case meta.MonthNamed(word) > 0, meta.MonthNamed(gap) > 0, season.MatchString(gap):
		return true
	case year < "1900": // such a number is far more often a counter, unless it begins the name
		return false
	case word == "" || isNumber(word) || slices.Contains(counted, word):
		return false
	case isFolder:
		return strings.Trim(gap, " ,_-([") == ""
	case gap == "_": // pictures from the web are named for these widths
		return len(word) > 3 && year != "1920" && year != "2000"
	}
	// Editors number their exports as "Wedding-1974", and Windows its copies as "Wedding (1974)".
	return strings.HasSuffix(gap, " ") && strings.Trim(gap, " ,-") == ""
}

func mayFollowAYear(gap, word string, isNamed bool) bool {
	if gap == "" || gap == "년" || gap == "年" {
		return true
	}
	isGap := strings.Trim(gap, " ,._-()[]") == ""
	// "Christmas 1974 012" and "Wedding_1974_001" have a running number, and "1974-75" is a span.
	isRunningNumber := strings.HasPrefix(gap, " ") || isNamed && gap == "_" && strings.HasPrefix(word, "0")
	return isGap && word != "x" && word != "px" && (!isNumber(word) || isRunningNumber)
}

func isNumber(piece string) bool { return piece != "" && piece[0] >= '0' && piece[0] <= '9' }

// partOfADate is a folder for a month or a day inside that for a year, such as "07", "7월" or "07 July".
var partOfADate = regexp.MustCompile(`^(\d\d?)(?:[월月일日]|[ ._-]+(\pL+))?$`)

// monthAndDay is a folder for a day inside that for a year, such as "07-14 Rome".
var monthAndDay = regexp.MustCompile(`^(0[1-9]|1[0-2])-([0-3]\d)(?:$|[ _])`)

// DateOfFolder returns the day, the month or the year that a path of folders names, such as "1985-07", or "".
// The innermost folder with a date decides.
func DateOfFolder(path string) string {
	var found *meta.Moment
	for name := range strings.SplitSeq(norm.NFC.String(path), "/") {
		if moment, ok := dateOfOneFolder(name, found); ok {
			found = &moment
		}
	}
	if found == nil {
		return ""
	}
	return formatLocal(*found)
}

func dateOfOneFolder(name string, outer *meta.Moment) (meta.Moment, bool) {
	name = randomInName.ReplaceAllString(name, " ")
	match := partOfADate.FindStringSubmatch(strings.ToLower(name))
	switch {
	case copying.MatchString(name):
		return meta.Moment{}, false
	case outer != nil && outer.Precision == meta.ToTheYear && meta.MonthNamed(name) > 0:
		return meta.Moment{Clock: outer.Clock.AddDate(0, meta.MonthNamed(name)-1, 0), Precision: meta.ToTheMonth}, true
	case outer != nil && outer.Precision > meta.ToTheDay && match != nil && (match[2] == "" || meta.MonthNamed(match[2]) > 0):
		return parseLocal(fmt.Sprintf("%s-%02s", formatLocal(*outer), match[1]))
	case outer != nil && outer.Precision == meta.ToTheYear && monthAndDay.MatchString(name):
		return parseLocal(formatLocal(*outer) + "-" + name[:len("07-14")])
	}
	if moment, ok := dayInName(name); ok {
		return meta.Moment{Clock: moment.Clock.Truncate(24 * time.Hour), Precision: meta.ToTheDay}, true
	}
	if moment, ok := dayAsPeopleWrite(name); ok {
		return moment, true
	}
	return coarseDate(name, true)
}
