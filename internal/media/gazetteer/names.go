package gazetteer

//go:generate node generate/names.mjs

import (
	"compress/gzip"
	_ "embed"
	"io"
	"iter"
	"sort"
	"strings"
	"sync"
)

//go:embed names.tsv.gz
var packedNames string

// Level is the size of a place.
type Level string

// The levels, as the data file writes them.
const (
	Country Level = "country"
	Region  Level = "region"
	City    Level = "city"
)

// Name is one country, region or city.
type Name struct {
	Level       Level
	CountryCode string
	English     string
}

// NameAt returns the place's country, region or city.
func (p *Place) NameAt(level Level) Name {
	name := Name{Level: level, CountryCode: p.CountryCode, English: p.City}
	switch level {
	case Country:
		name.English = p.Country
	case Region:
		name.English = p.Region
	case City:
	}
	return name
}

// Others yields what else the place is called, locally, in Korean and for short, in lower case and without accents or punctuation.
func (n Name) Others() iter.Seq[string] {
	lines, start := otherNames(), n.CountryCode+"\t"+string(n.Level)+"\t"+n.English+"\t"
	at := sort.SearchStrings(lines, start)
	if at == len(lines) || !strings.HasPrefix(lines[at], start) {
		return func(func(string) bool) {}
	}
	return strings.SplitSeq(lines[at][len(start):], "\t")
}

// otherNames has a sorted line for each place. It is unpacked for the first search that needs it.
var otherNames = sync.OnceValue(func() []string {
	text, err := gzip.NewReader(strings.NewReader(packedNames))
	if err != nil {
		panic(err) // the data is part of the program
	}
	var all strings.Builder
	if _, err := io.Copy(&all, text); err != nil { //nolint:gosec // its size is known
		panic(err)
	}
	return strings.Split(strings.TrimSuffix(all.String(), "\n"), "\n")
})
