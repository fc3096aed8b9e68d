package gazetteer

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFindsCitiesByAnyOfTheirNames(t *testing.T) {
	for asked, want := range map[string]string{
		"par": "Paris FR", "Paris, tex": "Paris US", "München": "Munich DE", "서울": "Seoul KR", " SAO PAULO": "São Paulo BR",
	} {
		town := Find(asked, 3)[0]
		require.Equal(t, want, town.City+" "+town.CountryCode, asked)
		require.Equal(t, town.Place, *Nearest(town.Lat, town.Lon), "a photo that is put there shows that name")
	}
	require.Empty(t, Find("no such town", 3))
	require.Empty(t, Find(", France", 3))
}
