package places

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheVersionIsRaisedWhenThePlacesChange(t *testing.T) {
	sum := sha256.New()
	for lat := -55.25; lat < 70; lat++ {
		for lon := -179.25; lon < 180; lon++ {
			if place := PointAt(lat, lon).Place(); place != nil {
				fmt.Fprintln(sum, placeID(place), place.Country, place.CountryInKorean())
			}
		}
	}
	byVersion := map[int]string{1: "034d3b855e5e2fff"}
	require.Equal(t, byVersion[Version], fmt.Sprintf("%.8x", sum.Sum(nil)), "raise places.Version, and add its digest here")
}
