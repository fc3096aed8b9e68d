package places

import (
	"fmt"
	"math"

	"albumen/internal/store/db"
)

// Area is where some users' media of one place lie. Places have no outline, so it is the smallest cells that hold any.
type Area struct {
	// Box is around all of it.
	Box   Box
	cells map[cell]bool
}

// AreaOf reads the area of a place that Places listed. It follows from the same pins as the place's count.
func AreaOf(conn db.Conn, userIDs []string, placeID int64) (*Area, error) {
	area := &Area{Box: Box{SouthWest: Point{math.MaxUint32, math.MaxUint32}}, cells: map[cell]bool{}}
	err := conn.Each(func(row db.Scanner) error {
		at := cell{level: finest}
		err := row.Scan(&at.y, &at.x)
		area.cells[at] = true
		area.Box = area.Box.around(at.box())
		return err
	}, "SELECT DISTINCT y, x FROM map_pins WHERE user_id IN (?) AND place_id = ?", userIDs, placeID)
	if err != nil {
		return nil, fmt.Errorf("reading the area of a place: %w", err)
	}
	return area, nil
}

// Empty reports whether the users have no media there.
func (a *Area) Empty() bool { return len(a.cells) == 0 }

// Contains reports whether one of their media at this point belongs to the place.
func (a *Area) Contains(p Point) bool { return a.cells[p.cell(finest)] }
