package gazetteer

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNearest(t *testing.T) {
	for what, c := range map[string]struct {
		lat, lon      float64
		city, country string
	}{
		"the Eiffel Tower":         {48.8584, 2.2945, "Paris", "France"},
		"the palace of Versailles": {48.8049, 2.1204, "Versailles", "France"},
		"Big Ben":                  {51.5007, -0.1246, "London", "United Kingdom"},
		"Gangnam station":          {37.4979, 127.0276, "Seoul", "South Korea"},
		"Shibuya crossing":         {35.6595, 139.7005, "Tokyo", "Japan"},
		"Sydney Opera House":       {-33.8568, 151.2153, "Sydney", "Australia"},
		"the Statue of Liberty":    {40.6892, -74.0445, "New York City", "United States"},
		"the Matterhorn's foot":    {45.9920, 7.7100, "Zermatt", "Switzerland"},
		"across the Rhine":         {48.5730, 7.8150, "Kehl", "Germany"},
		"over the antimeridian":    {-16.43, -179.99, "Labasa", "Fiji"},
	} {
		place := Nearest(c.lat, c.lon)
		require.NotNil(t, place, what)
		require.Equal(t, []string{c.city, c.country}, []string{place.City, place.Country}, what)
	}
	honolulu := Nearest(21.3, -157.85)
	require.Equal(t, []string{"Hawaii", "US", "미국"}, []string{honolulu.Region, honolulu.CountryCode, honolulu.CountryInKorean()})
}

func TestNothingFarFromAnyCity(t *testing.T) {
	for _, at := range [][2]float64{{0, 0}, {30, -40}, {-40, -130}, {90, 0}, {-90, 180}, {0, -180}} {
		require.Nil(t, Nearest(at[0], at[1]), at)
	}
}

func TestNoCityIsWiderThanTheSearch(t *testing.T) {
	cities := 0
	for _, band := range world().bands {
		for _, c := range band {
			cities++
			require.Less(t, float64(c.size)*kmPerSize, widestKM)
		}
	}
	require.Greater(t, cities, 120_000)
}
