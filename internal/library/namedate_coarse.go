package library

import (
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
	yearInName  = regexp.MustCompile(`^(?:19|20)\d\d$`)
	monthInName = regexp.MustCompile(`^(?:[-_. ](\d\d)(?:$|[ ,_-]+\pL|\s)|[년年] ?(\d\d?)[월月])`)

	// counted are the words after which devices and programs put a running number or a size.
	counted = strings.Fields(`img image dsc dscn dscf pic pict picture photo foto bild scan sdc sam cimg imgp gopr dji mvi mov vid
		video clip file page frame shot screenshot untitled unnamed download no nr number id x w h px wallpaper model room
		route 사진 이미지`)
	// copying are the words of a folder that is named for when it was filled, and not for when its pictures were taken.
	copying = regexp.MustCompile(`(?i)back[ -]?up|export|import|takeout|download|upload|scanned|recover|restore|백업`)

	monthNames = strings.Fields("january february march april may june july august september october november december")
)

// coarseDate reads a year or a month from a name without its ending, as in "1985-07 Rome" and "Christmas 1974".
func coarseDate(name string, isFolder bool) (meta.Moment, bool) {
	pieces := pieceOfName.FindAllString(strings.ToLower(name), -1)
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
	month := max(monthNamed(piece(-2)), monthNamed(piece(2)))
	if match := monthInName.FindStringSubmatch(after); match != nil {
		month, _ = strconv.Atoi(match[1] + match[2]) // the pattern admits only digits
	}
	year, _ := strconv.Atoi(piece(0))
	moment := meta.Moment{Clock: time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC), Precision: meta.ToTheYear}
	switch {
	case month >= 1 && month <= 12:
		moment = meta.Moment{Clock: moment.Clock.AddDate(0, month-1, 0), Precision: meta.ToTheMonth}
	case !mayFollowAYear(piece(1), piece(2)), !isFolder && !strings.ContainsFunc(name, unicode.IsLetter):
		return meta.Moment{}, false
	}
	return moment, moment.Clock.Before(time.Now())
}

func mayPrecedeAYear(word, gap, year string, isFolder bool) bool {
	switch {
	case gap == "", word == "" && (gap == "(" || gap == "["):
		return true
	case monthNamed(word) > 0:
		return true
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

func mayFollowAYear(gap, word string) bool {
	if gap == "" || gap == "년" || gap == "年" {
		return true
	}
	isGap := strings.Trim(gap, " ,._-()[]") == ""
	// "Christmas 1974 012" has a running number, and "1974-75" is a span.
	return isGap && word != "x" && word != "px" && (!isNumber(word) || strings.HasPrefix(gap, " "))
}

func isNumber(piece string) bool { return piece != "" && piece[0] >= '0' && piece[0] <= '9' }

// monthNamed returns the number of a month whose English name is written in full or with three letters, or else 0.
func monthNamed(word string) int {
	return 1 + slices.IndexFunc(monthNames, func(month string) bool { return word == month || word == month[:3] })
}

// partOfADate is a folder for a month or a day inside that for a year, such as "07" or "07 July".
var partOfADate = regexp.MustCompile(`^(\d\d)(?:[ ._-]+(\pL+))?$`)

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
	case outer != nil && outer.Precision == meta.ToTheYear && monthNamed(strings.ToLower(name)) > 0:
		return meta.Moment{Clock: outer.Clock.AddDate(0, monthNamed(strings.ToLower(name))-1, 0), Precision: meta.ToTheMonth}, true
	case outer != nil && outer.Precision > meta.ToTheDay && match != nil && (match[2] == "" || monthNamed(match[2]) > 0):
		return parseLocal(formatLocal(*outer) + "-" + match[1])
	}
	if moment, ok := dayInName(name); ok {
		return meta.Moment{Clock: moment.Clock.Truncate(24 * time.Hour), Precision: meta.ToTheDay}, true
	}
	return coarseDate(name, true)
}
