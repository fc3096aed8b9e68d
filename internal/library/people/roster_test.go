package people

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFullRosterGivesUpPassersByFirst(t *testing.T) {
	r := &roster{changed: map[int]bool{}, room: 1}
	seatOne := func(number, faces int) string {
		g := &group{id: fmt.Sprintf("%026d", number), faces: faces, clear: faces}
		r.put(g)
		return g.id
	}
	seated := func() (ids []string) {
		for _, s := range r.seats() {
			ids = append(ids, string(s.groupID()))
		}
		return ids
	}
	friend := seatOne(0, 20)
	var passersBy []string
	for number := range 10 * seatsPerPage {
		passersBy = append(passersBy, seatOne(number+1, 1))
	}
	require.ElementsMatch(t, append(passersBy[len(passersBy)-seatsPerPage+1:], friend), seated())
}

func TestABoxComesBackFromEveryOrientation(t *testing.T) {
	box := Box{X: 0.125, Y: 0.25, Width: 0.25, Height: 0.5}
	for orientation := range 10 {
		require.Equal(t, box, box.Upright(orientation).Stored(orientation))
	}
}
