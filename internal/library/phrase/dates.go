package phrase

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Period is the days from one to another, both included.
type Period struct {
	First, Last time.Time
	Yearly      bool // it comes round every year, so the years of its days mean nothing
}

// Has reports whether a time by the wall clock lies in the period.
func (p Period) Has(t time.Time) bool {
	if !p.Yearly {
		return !t.Before(p.First) && t.Before(p.Last.AddDate(0, 0, 1))
	}
	first, last, day := dayOfYear(p.First), dayOfYear(p.Last), dayOfYear(t)
	if first > last {
		return day >= first || day <= last
	}
	return day >= first && day <= last
}

func dayOfYear(t time.Time) int {
	_, month, day := t.Date()
	return int(month)*100 + day
}

// ambiguousDate matches the dates that are common words too, or a style.
var ambiguousDate = regexp.MustCompile(`^(march|may|spring|summer|autumn|fall|winter|봄|여름|가을|겨울|\d0s)$`)

var (
	months = strings.Fields("january february march april may june july august september october november december")
	// seasons have the month in which they begin, north of the equator.
	seasons = map[string]int{"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
)

// inEnglish lets one grammar serve both languages. Where one word begins another, the longer comes first.
var inEnglish = strings.NewReplacer(
	"재작년", " 2 years ago ", "작년", " last year ", "지난해", " last year ", "올해", " this year ", "금년", " this year ",
	"오늘", " today ", "어제", " yesterday ", "그저께", " 2 days ago ", "그제", " 2 days ago ",
	"지난", " last ", "저번", " last ", "이번", " this ", "올", " this ", "주말", " weekend ", "주", " week ", "개월", " month ", "달", " month ",
	"봄", " spring ", "여름", " summer ", "가을", " autumn ", "겨울", " winter ",
	"최근", " past ", "이전", " before ", "이후", " since ", "부터", " since ", "까지", " until ", "년대", "s ",
	"년 전", " years ago ", "년전", " years ago ", "일 전", " days ago ", "일전", " days ago ", "전", " ago ",
	"년도", " ", "년", " ", "일", " ",
)

var (
	koreanMonth = regexp.MustCompile(`(\d\d?)월`)
	ordinal     = regexp.MustCompile(`^(\d\d?)(st|nd|rd|th)$`)
	koreanPast  = regexp.MustCompile(`^(최근|지난) ?\d+(년|일)$`)
	shortYear   = regexp.MustCompile(`\b\d\d년(대| ?전)?`)

	monthAndYear = regexp.MustCompile(`^(\d\d?)[-./](\d{4})$`)
	compactDay   = regexp.MustCompile(`^((?:19|20)\d\d)([01]\d)([0-3]\d)$`)
	elidedYear   = regexp.MustCompile(`^['’‘](\d\d)$`)
)

// spelledOut rewrites 10/2023, 20231006 and '23, which without their exact form would be other numbers.
func spelledOut(word string) string {
	word = monthAndYear.ReplaceAllString(word, "$2-$1")
	word = compactDay.ReplaceAllString(word, "$1-$2-$3")
	return elidedYear.ReplaceAllString(word, "${1}년")
}

// withCentury takes two digits for the latest year that ends in them.
func (c Calendar) withCentury(digits string) string {
	return strconv.Itoa(c.Today.Year() - (c.Today.Year()-number(digits, 0, 99))%100)
}

// dateWords returns the words of a key in the forms that the grammar knows.
func (c Calendar) dateWords(key string) []string {
	if koreanPast.MatchString(key) {
		key = strings.NewReplacer("년", " years", "일", " days").Replace(key)
	}
	key = shortYear.ReplaceAllStringFunc(key, func(written string) string {
		if digits, isYear := strings.CutSuffix(written, "년"); isYear {
			return c.withCentury(digits) + "년"
		}
		return written
	})
	key = koreanMonth.ReplaceAllStringFunc(key, func(written string) string {
		if month := number(strings.TrimSuffix(written, "월"), 1, 12); month > 0 {
			return " " + months[month-1] + " "
		}
		return written
	})
	words := strings.Fields(inEnglish.Replace(key))
	for i, word := range words {
		words[i] = ordinal.ReplaceAllString(word, "$1")
	}
	if len(words) > 2 && words[len(words)-1] != "of" && words[0] != "of" {
		words = slices.DeleteFunc(words, func(word string) bool { return word == "of" })
	}
	return words
}

// number is 0 for anything but a number within the bounds.
func number(word string, least, most int) int {
	n, err := strconv.Atoi(word)
	if err != nil || n < least || n > most {
		return 0
	}
	return n
}

var numerals = strings.Fields("one two three four five six seven eight nine ten eleven twelve")

// howMany reads a count of days, weeks, months or years. It is 0 for other words.
func howMany(word string) int {
	if word == "a" {
		return 1
	}
	return max(number(word, 1, 199), 1+slices.Index(numerals, word))
}

// firstYear is that of the oldest photograph.
const firstYear = 1826

func (c Calendar) year(word string) int { return number(word, firstYear, c.Today.Year()+1) }

// monthNamed takes a month's name or its usual abbreviation. It is 0 for other words.
func monthNamed(word string) int {
	if word == "sept" {
		return int(time.September)
	}
	return 1 + slices.IndexFunc(months, func(name string) bool { return word == name || word == name[:3] })
}

func day(year, month, day int) time.Time {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}

func monthsFrom(year, month, count int) Period {
	return Period{First: day(year, month, 1), Last: day(year, month+count, 0)}
}

func (c Calendar) periodOf(key string) (Period, bool) {
	return firstOf(c.dateWords(key), c.dated, c.everyYear, c.openEnded, c.between)
}

// dated reads the forms that name one stretch of the calendar.
func (c Calendar) dated(words []string) (Period, bool) {
	return firstOf(words, c.inNumbers, c.fromToday, c.inAYear, c.latest, c.decade, c.recent)
}

func firstOf(words []string, forms ...func([]string) (Period, bool)) (Period, bool) {
	if len(words) == 0 {
		return Period{}, false
	}
	for _, form := range forms {
		if period, ok := form(words); ok {
			return period, true
		}
	}
	return Period{}, false
}

// inNumbers reads 2019, 2019-12, 2019-12-31, 31.12.2019, 12/31/2019 and 2018-2019. Where both orders make a date,
// such as in 1/2/2019, it reads neither.
func (c Calendar) inNumbers(words []string) (Period, bool) {
	year, last := c.year(words[0]), c.year(words[len(words)-1])
	switch {
	case len(words) == 1:
		return monthsFrom(year, 1, 12), year > 0
	case year > 0 && last > year && (len(words) == 2 || len(words) == 3 && words[1] == "to"):
		return Period{First: day(year, 1, 1), Last: day(last, 12, 31)}, true
	case len(words) == 2:
		month := number(words[1], 1, 12)
		return monthsFrom(year, month, 1), year > 0 && month > 0
	case len(words) != 3:
		return Period{}, false
	case year > 0:
		return oneDay(year, number(words[1], 1, 12), number(words[2], 1, 31))
	}
	dayFirst, isDayFirst := oneDay(last, number(words[1], 1, 12), number(words[0], 1, 31))
	monthFirst, isMonthFirst := oneDay(last, number(words[0], 1, 12), number(words[1], 1, 31))
	if isDayFirst {
		return dayFirst, !isMonthFirst || dayFirst == monthFirst
	}
	return monthFirst, isMonthFirst
}

func oneDay(year, month, dayOfMonth int) (Period, bool) {
	date := day(year, month, dayOfMonth)
	return Period{First: date, Last: date}, year > 0 && month > 0 && date.Day() == dayOfMonth
}

// fromToday reads "yesterday", "last week", "this month" and "3 years ago". Weeks begin on Monday.
func (c Calendar) fromToday(words []string) (Period, bool) {
	var back int
	var unit string
	switch {
	case len(words) == 1 && words[0] == "today":
		unit = "day"
	case len(words) == 1 && words[0] == "yesterday":
		back, unit = 1, "day"
	case len(words) == 2 && words[0] == "this":
		unit = words[1]
	case len(words) == 2 && words[0] == "last":
		back, unit = 1, words[1]
	case len(words) == 3 && words[2] == "ago" && howMany(words[0]) > 0:
		back, unit = howMany(words[0]), strings.TrimSuffix(words[1], "s")
	}
	year, month, today := c.Today.Date()
	monday := day(year, int(month), today-(int(c.Today.Weekday())+6)%7-7*back)
	switch unit {
	case "day":
		date := day(year, int(month), today-back)
		return Period{First: date, Last: date}, true
	case "week":
		return Period{First: monday, Last: monday.AddDate(0, 0, 6)}, true
	case "weekend":
		return Period{First: monday.AddDate(0, 0, 5), Last: monday.AddDate(0, 0, 6)}, true
	case "month":
		return monthsFrom(year, int(month)-back, 1), true
	case "year":
		return monthsFrom(year-back, 1, 12), true
	default:
		return Period{}, false
	}
}

// within reads a month, a day of one or a season, and places it in a year. A season is in the year in which it begins.
func (c Calendar) within(year int, words []string) (Period, bool) {
	switch {
	case len(words) == 1 && seasons[words[0]] > 0:
		month := seasons[words[0]]
		if c.Southern {
			month = (month+5)%12 + 1
		}
		return monthsFrom(year, month, 3), true
	case len(words) == 1:
		return monthsFrom(year, monthNamed(words[0]), 1), monthNamed(words[0]) > 0
	case len(words) == 2 && monthNamed(words[0]) > 0:
		return oneDay(year, monthNamed(words[0]), number(words[1], 1, 31))
	case len(words) == 2:
		return oneDay(year, monthNamed(words[1]), number(words[0], 1, 31))
	default:
		return Period{}, false
	}
}

// inAYear reads "July 2023", "2023 July 4" and "summer last year".
func (c Calendar) inAYear(words []string) (Period, bool) {
	for split := 1; split < len(words); split++ {
		for _, halves := range [][2][]string{{words[:split], words[split:]}, {words[split:], words[:split]}} {
			year := c.wholeYear(halves[0])
			if period, ok := c.within(year, halves[1]); ok && year > 0 {
				return period, true
			}
		}
	}
	return Period{}, false
}

// wholeYear is 0 unless the words name exactly one year.
func (c Calendar) wholeYear(words []string) int {
	if len(words) == 1 {
		return c.year(words[0])
	}
	period, ok := c.fromToday(words)
	if !ok || period != monthsFrom(period.First.Year(), 1, 12) {
		return 0
	}
	return period.First.Year()
}

// latest reads "last summer", which is the last that has ended, and "this summer", which is the last that has begun.
func (c Calendar) latest(words []string) (Period, bool) {
	if words[0] != "last" && words[0] != "this" {
		return Period{}, false
	}
	for year := c.Today.Year(); ; year-- {
		period, ok := c.within(year, words[1:])
		hasBegun := !c.Today.Before(period.First)
		if !ok || hasBegun && (words[0] == "this" || !period.Has(c.Today)) {
			return period, ok
		}
	}
}

// everyYear reads "december", "summer" and "25 December". Alone, an abbreviation is more likely the start of another word.
func (c Calendar) everyYear(words []string) (Period, bool) {
	const beforeALeapYear, leapYear = 2023, 2024
	year := leapYear
	if len(words) == 1 && seasons[words[0]] > 0 {
		year = beforeALeapYear // so that a winter has the 29th of February
	}
	period, ok := c.within(year, words)
	period.Yearly = true
	return period, ok && (len(words) > 1 || seasons[words[0]] > 0 || slices.Contains(months, words[0]))
}
