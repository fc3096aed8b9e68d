package meta

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// monthNames has each month in English, German, French, Spanish, Italian, Portuguese and Dutch, and its usual abbreviations.
var monthNames = [12][]string{
	strings.Fields("january jan januar janvier enero gennaio janeiro januari"),
	strings.Fields("february feb februar février fevrier febrero febbraio fevereiro februari"),
	strings.Fields("march mar märz maerz mär mars marzo março maart"),
	strings.Fields("april apr avril abril aprile"),
	strings.Fields("may mai mayo maggio maio mei"),
	strings.Fields("june jun juni juin junio giugno junho"),
	strings.Fields("july jul juli juillet julio luglio julho"),
	strings.Fields("august aug août aout agosto augustus"),
	strings.Fields("september sep sept septembre septiembre settembre setembro"),
	strings.Fields("october oct oktober okt octobre octubre ottobre outubro"),
	strings.Fields("november nov novembre noviembre novembro"),
	strings.Fields("december dec dezember dez décembre diciembre dicembre dezembro"),
}

// MonthNamed returns the number of the month that a word names, or 0.
func MonthNamed(word string) int {
	word = strings.ToLower(word)
	return 1 + slices.IndexFunc(monthNames[:], func(names []string) bool { return slices.Contains(names, word) })
}

// dayForms are the ways in which people and programs write a day. Each says in which order it has the year, the month and the day.
var dayForms = []struct {
	*regexp.Regexp
	order string
}{
	{aloneInText(`(\d{4})(?:[-./]|: ?|[년年] ?)(\d\d?)(?:[-./]|: ?|[월月] ?)(\d\d?)`), "ymd"},
	{aloneInText(`(\d\d?)(?:st|nd|rd|th|\.)?[-_ ]?(?:de |of )?(\pL{3,})\.?[-_, ]*(?:de )?(\d{4})`), "dmy"},
	{regexp.MustCompile(`(\pL{3,})\.?[-_ ]+(\d\d?)(?:st|nd|rd|th)?[-_, ]+(\d{4})(?:$|\D)`), "mdy"},
	{aloneInText(`(\d\d?)[-./](\d\d?)[-./](\d{4})`), "either"},
	{aloneInText(`(\d\d)_(\d\d)_(\d{4})`), "either"}, // single digits between these are counters
}

func aloneInText(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|\D)` + pattern + `(?:$|\D)`)
}

// FindDay finds a day in a text, as in "14 July 1985", "July 14, 1985", "1985-7-14" or "14.07.1985", and returns the text after it.
// Of "04/07/1985" only the year is certain, and so that is all that it returns.
func FindDay(text string) (day Moment, rest string, ok bool) {
	for _, form := range dayForms {
		at := form.FindStringSubmatchIndex(text)
		if at == nil {
			continue
		}
		var parts [3]int
		for i := range parts {
			written := text[at[2+2*i]:at[3+2*i]]
			number, _ := strconv.Atoi(written) // a word is zero
			parts[i] = max(number, MonthNamed(written))
		}
		order, precision := form.order, ToTheDay
		if order == "either" {
			order, precision = orderOf(parts[0], parts[1], text[at[3]])
		}
		part := func(letter string) int { return parts[strings.Index(order, letter)] }
		clock, err := time.Parse("2006-1-2", fmt.Sprintf("%04d-%d-%d", part("y"), part("m"), part("d")))
		if err != nil {
			continue
		}
		if precision == ToTheYear {
			clock = clock.AddDate(0, 0, 1-clock.YearDay())
		}
		return Moment{Clock: clock, Precision: precision}, text[at[7]:], true
	}
	return Moment{}, "", false
}

// orderOf tells the day from the month in a date that ends with its year. Those who write dots begin with the day.
func orderOf(first, second int, separator byte) (string, Precision) {
	switch {
	case second > 12:
		return "mdy", ToTheDay
	case first > 12 || first == second || separator == '.':
		return "dmy", ToTheDay
	}
	return "dmy", ToTheYear
}

var (
	// yearLast is C's form, which AVI has: "Sat Jun  5 14:30:00 2021".
	yearLast  = regexp.MustCompile(`^(.*) (\d\d?:\d\d:\d\d)(?: \pL+)? (\d{4})$`)
	timeOfDay = regexp.MustCompile(`(?i)^[ ,T]*(?:at )?(\d\d?): ?(\d\d?)(?:: ?(\d\d?))?(?: ?([AP])M)?\s*(.*)$`)
)

// inDigits rewrites in the standard's form a date that is written as people do. It returns "" for anything else.
func inDigits(written string) string {
	day, rest, ok := FindDay(yearLast.ReplaceAllString(strings.Join(strings.Fields(written), " "), "$1 $3 $2"))
	if !ok || day.Precision != ToTheDay {
		return ""
	}
	match := timeOfDay.FindStringSubmatch(rest)
	if match == nil {
		return day.Clock.Format(time.DateOnly)
	}
	hour, _ := strconv.Atoi(match[1]) // the pattern admits only digits
	switch strings.ToUpper(match[4]) {
	case "A":
		hour %= 12
	case "P":
		hour = hour%12 + 12
	}
	return fmt.Sprintf("%s %02d:%02s:%02s %s", day.Clock.Format(time.DateOnly), hour, match[2], match[3], match[5])
}
