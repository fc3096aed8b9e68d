// Package gazetteer names the city at a position, offline. Its data is from GeoNames (geonames.org), under CC BY 4.0.
package gazetteer

//go:generate node generate/generate.mjs

import (
	"math"
	"sort"
)

const (
	kmPerDegree = 111.2
	// reachKM is how far beyond its edge a city still names a position.
	reachKM = 75.0
	// kmPerSize gives a city the radius of a disc with 5,000 people to the square kilometre.
	kmPerSize = 0.08
	// widestKM is more than the radius of the largest city.
	widestKM = 45.0
)

// Place is a city and where it lies.
type Place struct {
	City        string `json:"city"`
	Region      string `json:"region,omitempty" doc:"The state or province"`
	Country     string `json:"country" doc:"In English"`
	CountryCode string `json:"countryCode" example:"KR" doc:"ISO 3166-1, to name the country in another language"`
}

// CountryInKorean is the country's name in the app's other language.
func (p *Place) CountryInKorean() string { return world().korean[p.CountryCode] }

// Nearest returns the city that a position lies in or is closest to, or nil far from any.
func Nearest(lat, lon float64) *Place {
	const span = (reachKM + widestKM) / kmPerDegree
	w := world()
	shrink := math.Cos(lat * math.Pi / 180)
	lonSpan := min(span/shrink, 180)
	var best *city
	bestScore := reachKM
	for band := bandOf(lat - span); band <= bandOf(lat+span); band++ {
		cities := w.bands[band]
		for _, centre := range [...]float64{lon - 360, lon, lon + 360} {
			first := sort.Search(len(cities), func(i int) bool { return degrees(cities[i].lon) >= centre-lonSpan })
			for i := first; i < len(cities) && degrees(cities[i].lon) <= centre+lonSpan; i++ {
				c := &cities[i]
				north, east := degrees(c.lat)-lat, (degrees(c.lon)-centre)*shrink
				if score := c.score(math.Sqrt(north*north+east*east) * kmPerDegree); score < bestScore {
					best, bestScore = c, score
				}
			}
		}
	}
	if best == nil {
		return nil
	}
	place := w.regions[best.region]
	place.City = w.name(best)
	return &place
}

// score is the distance from the city's edge. Inside, it falls to -1 at the centre, so a suburb keeps its own heart.
func (c *city) score(km float64) float64 {
	radius := max(float64(c.size)*kmPerSize, 0.3)
	if km < radius {
		return km/radius - 1
	}
	return km - radius
}
