package search

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"

	"albumen/internal/library/places"
)

// Terms also change with the Unicode tables of a new Go or golang.org/x/text, which is easily overlooked.
func TestTheVersionIsRaisedWhenTheTermsChange(t *testing.T) {
	sum := sha256.New()
	for r := range rune(0x20000) {
		if unicode.IsPrint(r) {
			fmt.Fprintln(sum, termsOf("a"+string(r)+"1"))
		}
	}
	document := Document{
		Texts: []Text{
			{"IMG_20240414a7b9.JPG", Open}, {"Hawaiʻi Straße", ByPosition}, {"제주도의 바다", ByKeywords}, {"東京タワー", ByMarks},
			{"Llanfairpwllgwyngyllgogerychwyrndrobwll", Open},
		},
		Labels: []string{"photo"}, AlbumIDs: []string{"album"}, Placed: true, Point: places.PointAt(33.5, 126.5),
	}
	fmt.Fprintln(sum, slices.Sorted(maps.Keys(document.terms())))

	byVersion := map[int]string{1: "88f72ae71e80a399", 2: "88f72ae71e80a399", 3: "7ac74d4221ca201a"} // version 2 has more labels
	require.Equal(t, byVersion[Version], fmt.Sprintf("%.8x", sum.Sum(nil)), "raise search.Version, and add its digest here")
}
