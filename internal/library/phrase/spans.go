package phrase

import (
	"slices"
	"strings"
)

// The ends of a period that has none of its own.
var (
	Earliest = day(1, 1, 1)
	Latest   = day(9999, 12, 31)
)

// decade reads "2010s" and "90s".
func (c Calendar) decade(words []string) (Period, bool) {
	digits, isDecade := strings.CutSuffix(words[0], "0s")
	if len(words) > 1 || !isDecade {
		return Period{}, false
	}
	digits += "0"
	if len(digits) == 2 && digits[0] >= '0' && digits[0] <= '9' {
		digits = c.withCentury(digits)
	}
	return monthsFrom(c.year(digits), 1, 120), c.year(digits) > 0
}

// recent reads "last 3 years" and "past week", which end today.
func (c Calendar) recent(words []string) (Period, bool) {
	var count int
	switch {
	case len(words) == 2 && words[0] == "past":
		count = 1
	case len(words) == 3 && (words[0] == "past" || words[0] == "last"):
		count = howMany(words[1])
	}
	units := map[string]struct{ months, days int }{"day": {0, 1}, "week": {0, 7}, "month": {1, 0}, "year": {12, 0}}
	unit, isUnit := units[strings.TrimSuffix(words[len(words)-1], "s")]
	return Period{First: c.Today.AddDate(0, -count*unit.months, -count*unit.days), Last: c.Today}, isUnit && count > 0
}

// openEnded reads "before 2012" and "since last summer". Korean puts the word after the date.
func (c Calendar) openEnded(words []string) (Period, bool) {
	last := len(words) - 1
	side, date := words[0], words[1:]
	if slices.Contains([]string{"before", "since", "until"}, words[last]) {
		side, date = words[last], words[:last]
	}
	period, ok := c.dated(date)
	switch side {
	case "before":
		return Period{First: Earliest, Last: period.First.AddDate(0, 0, -1)}, ok
	case "until":
		return Period{First: Earliest, Last: period.Last}, ok
	case "since":
		return Period{First: period.First, Last: Latest}, ok
	case "after":
		return Period{First: period.Last.AddDate(0, 0, 1), Last: Latest}, ok
	default:
		return Period{}, false
	}
}

// between reads "April to June 2018", "between 2012 and 2014" and "2012년부터 2014년까지".
func (c Calendar) between(words []string) (Period, bool) {
	links := []string{"to", "until", "through", "since"}
	if words[0] == "between" {
		words, links = words[1:], []string{"and"}
	}
	if len(words) > 0 && words[len(words)-1] == "until" {
		words = words[:len(words)-1]
	}
	if at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(links, word) }); at >= 0 {
		return c.fromTo(words[:at], words[at+1:])
	}
	// A dash between two months is gone from the key.
	for at := 1; at < len(words); at++ {
		if monthNamed(words[at-1]) > 0 && monthNamed(words[at]) > 0 {
			return c.fromTo(words[:at], words[at:])
		}
	}
	return Period{}, false
}

// fromTo lets an end without a year take the nearest that the other allows.
func (c Calendar) fromTo(start, end []string) (Period, bool) {
	from, fromOK := c.dated(start)
	to, toOK := c.dated(end)
	switch {
	case toOK && !fromOK:
		from, fromOK = c.within(to.First.Year(), start)
		if from.First.After(to.Last) {
			from, fromOK = c.within(to.First.Year()-1, start)
		}
	case fromOK && !toOK:
		to, toOK = c.within(from.First.Year(), end)
		if from.First.After(to.Last) {
			to, toOK = c.within(from.First.Year()+1, end)
		}
	case !fromOK:
		from, fromOK = firstOf(start, c.everyYear)
		to, toOK = firstOf(end, c.everyYear)
	}
	return Period{First: from.First, Last: to.Last, Yearly: from.Yearly}, fromOK && toOK && (from.Yearly || !from.First.After(to.Last))
}
