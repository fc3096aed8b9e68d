package gazetteer

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"albumen/internal/kit/text"
)

// Town is a city with its position.
type Town struct {
	Place
	Lat float64 `json:"lat"`
	Lon float64 `json:"lon"`
}

// exactCounts favours a town that is called exactly so, though a village doesn't hide the capital whose name is still being typed.
const exactCounts = 4

// Find returns the cities with a name that begins as asked, the largest first.
// After a comma may follow the beginning of a region or a country, as in "Paris, Texas".
func Find(asked string, limit int) []Town {
	name, within, _ := strings.Cut(asked, ",")
	name, within = text.Fold(strings.TrimSpace(name)), text.Fold(strings.TrimSpace(within))
	towns := []Town{}
	if name == "" {
		return towns
	}
	type match struct {
		*city
		weight int
	}
	var matches []match
	w, otherwise := world(), calledOtherwise(name)
	for _, band := range w.bands {
		for i := range band {
			c := &band[i]
			region, own := &w.regions[c.region], w.name(c)
			other := otherwise[[2]string{region.CountryCode, own}]
			if other == "" && own[0] < utf8.RuneSelf && !strings.EqualFold(own[:1], name[:1]) { // which spares folding nearly all
				continue
			}
			folded := text.Fold(own)
			switch {
			case other == "" && !strings.HasPrefix(folded, name), !region.isWithin(within):
			case other == name || folded == name:
				matches = append(matches, match{c, exactCounts * int(c.size)})
			default:
				matches = append(matches, match{c, int(c.size)})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.weight, a.weight) })
	for _, m := range matches[:min(len(matches), limit)] {
		town := Town{Place: w.regions[m.region], Lat: degrees(m.lat), Lon: degrees(m.lon)}
		town.City = w.name(m.city)
		towns = append(towns, town)
	}
	return towns
}

// calledOtherwise returns the shortest other name that begins so, by a city's country code and English name.
func calledOtherwise(start string) map[[2]string]string {
	found := map[[2]string]string{}
	for _, line := range otherNames() {
		if !strings.Contains(line, "\t"+start) {
			continue
		}
		fields := strings.Split(line, "\t")
		key := [2]string{fields[0], fields[2]}
		for _, other := range fields[3:] {
			if Level(fields[1]) == City && strings.HasPrefix(other, start) && (found[key] == "" || len(other) < len(found[key])) {
				found[key] = other
			}
		}
	}
	return found
}

func (p *Place) isWithin(start string) bool {
	begins := func(name string) bool { return strings.HasPrefix(text.Fold(name), start) }
	return start == "" || slices.ContainsFunc([]string{p.Region, p.Country, p.CountryCode, p.CountryInKorean()}, begins)
}
