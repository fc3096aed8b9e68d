package phrase

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"albumen/internal/media/gazetteer"
)

// The gazetteer's generator is written in another language, and must fold names as Key does.
func TestTheOtherNamesOfPlacesAreKeys(t *testing.T) {
	for position, wanted := range map[[2]float64][]string{
		{48.137, 11.575}: {"München", "뮌헨", "Bayern", "Deutschland", "독일"}, {37.566, 126.978}: {"서울", "한국", "Korea"},
		{51.507, -0.128}: {"U.K.", "UK", "런던", "영국"}, {35.689, 139.692}: {"東京", "도쿄", "日本"},
		{55.752, 37.616}: {"Москва"}, {37.984, 23.728}: {"Αθήνα"}, {55.676, 12.566}: {"København"}, {33.51, 126.52}: {"제주도"},
	} {
		place := gazetteer.Nearest(position[0], position[1])
		var others []string
		for _, level := range []gazetteer.Level{gazetteer.Country, gazetteer.Region, gazetteer.City} {
			others = slices.AppendSeq(others, place.NameAt(level).Others())
		}
		for _, name := range wanted {
			assert.Contains(t, others, Key(name), place.City)
		}
	}
}
