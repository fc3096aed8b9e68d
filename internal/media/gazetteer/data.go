package gazetteer

import (
	"bufio"
	"cmp"
	"compress/gzip"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed cities.tsv.gz
var packed string

// city holds no pointer, so the collector never reads the table.
type city struct {
	lat, lon int32  // thousandths of a degree
	name     uint32 // where it starts in names
	region   uint16
	size     uint16 // a tenth of the root of its population
}

const bandsPerDegree = 2

type table struct {
	bands   [180*bandsPerDegree + 1][]city // by latitude, each sorted by longitude
	regions []Place
	korean  map[string]string
	names   string // each ends in a newline
}

func bandOf(lat float64) int { return int((min(max(lat, -90), 90) + 90) * bandsPerDegree) }

func degrees(thousandths int32) float64 { return float64(thousandths) / 1000 }

func (t *table) name(c *city) string {
	name, _, _ := strings.Cut(t.names[c.name:], "\n")
	return name
}

// world is unpacked on first use, so that starting a server costs nothing.
var world = sync.OnceValue(func() *table {
	text, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		panic(err)
	}
	t := &table{korean: map[string]string{}}
	var names strings.Builder
	var c city
	var fields []string
	for lines := bufio.NewScanner(text); lines.Scan(); {
		fields = slices.AppendSeq(fields[:0], strings.SplitSeq(lines.Text(), "\t"))
		if fields[0] == "#" {
			c.region = uint16(len(t.regions))
			t.regions = append(t.regions, Place{CountryCode: fields[1], Country: fields[2], Region: fields[4]})
			t.korean[fields[1]] = fields[3]
			continue
		}
		c.lat, c.lon, c.size, c.name = c.lat+number(fields[0]), c.lon+number(fields[1]), uint16(number(fields[2])), uint32(names.Len())
		names.WriteString(fields[3] + "\n")
		band := &t.bands[bandOf(degrees(c.lat))]
		*band = append(*band, c)
	}
	for _, band := range t.bands {
		slices.SortFunc(band, func(a, b city) int { return cmp.Or(cmp.Compare(a.lon, b.lon), cmp.Compare(a.name, b.name)) })
	}
	t.names = names.String()
	return t
})

func number(field string) int32 {
	n, err := strconv.ParseInt(field, 10, 32)
	if err != nil {
		panic(err) // the data is part of the program
	}
	return int32(n)
}
