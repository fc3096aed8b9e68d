package places

import (
	"cmp"
	"maps"
	"slices"

	"albumen/internal/media/gazetteer"
	"albumen/internal/store/db"
)

const (
	maxPlaces = 1000
	// Clusters grow until the box holds no more cells than this, and is no longer than maxSide.
	maxClusters = 1000
	maxSide     = 64
	// A map tile of 256 pixels holds 4 by 4 clusters.
	levelAtZoomZero = 2
)

// Visited is a place where a user took media.
type Visited struct {
	gazetteer.Place
	ID      int64
	Count   int
	CoverID string
}

// Places lists a user's places, the most photographed first.
func Places(conn db.Conn, userID string) ([]Visited, error) {
	var places []Visited
	err := conn.Each(func(row db.Scanner) error {
		var visited Visited
		var place db.JSON[gazetteer.Place]
		err := row.Scan(&visited.ID, &place, &visited.Count, &visited.CoverID)
		visited.Place = place.V
		places = append(places, visited)
		return err
	}, "SELECT place_id, place, total, cover_id FROM map_places WHERE user_id = ? ORDER BY total DESC, place LIMIT ?", userID, maxPlaces)
	return places, err
}

// Cluster is the media in one cell of the map. Box holds exactly those.
type Cluster struct {
	Box     Box
	Count   int64
	CoverID string

	sumY, sumX int64
	coverCount int64 // of the part that gave the cover
}

// Centre is the mean of the cluster's positions.
func (c *Cluster) Centre() Point { return Point{uint32(c.sumY / c.Count), uint32(c.sumX / c.Count)} }

func (c *Cluster) absorb(part *Cluster) {
	c.Count, c.sumY, c.sumX = c.Count+part.Count, c.sumY+part.sumY, c.sumX+part.sumX
	c.Box = c.Box.around(part.Box)
	if part.Count > c.coverCount {
		c.CoverID, c.coverCount = part.CoverID, part.Count
	}
}

// Clusters groups a user's media in and just around a box, for a map at that zoom.
func Clusters(conn db.Conn, userID string, box Box, zoom int) ([]Cluster, error) {
	level := min(zoom+levelAtZoomZero, finest)
	for box.tooManyCells(level) {
		level--
	}
	stored := finest
	for _, candidate := range levels {
		if candidate >= level {
			stored = candidate
		}
	}
	clusters, seen := map[cell]*Cluster{}, map[cell]bool{}
	for _, half := range box.Halves() {
		// Whole cells, so that a cluster doesn't change as the map is dragged.
		whole := Box{half.SouthWest.cell(level).box().SouthWest, half.NorthEast.cell(level).box().NorthEast}
		within := cellsIn(userID, stored, whole)
		err := conn.Each(func(row db.Scanner) error {
			at, part := cell{level: stored}, &Cluster{}
			if err := row.Scan(&at.y, &at.x, &part.Count, &part.sumY, &part.sumX, &part.CoverID); err != nil || seen[at] {
				return err
			}
			seen[at], part.Box, part.coverCount = true, at.box(), part.Count
			if parent := part.Box.SouthWest.cell(level); clusters[parent] == nil {
				clusters[parent] = part
			} else {
				clusters[parent].absorb(part)
			}
			return nil
		}, "SELECT y, x, total, sum_y, sum_x, cover_id FROM map_cells WHERE "+within.SQL, within.Args...)
		if err != nil {
			return nil, err
		}
	}
	var ordered []Cluster
	for _, at := range slices.SortedFunc(maps.Keys(clusters), finestFirst) {
		ordered = append(ordered, *clusters[at])
	}
	slices.SortStableFunc(ordered, func(a, b Cluster) int { return cmp.Compare(b.Count, a.Count) })
	return ordered, nil
}

func (b Box) tooManyCells(level int) bool {
	size := Point{b.NorthEast.Y - b.SouthWest.Y, b.NorthEast.X - b.SouthWest.X}.cell(level)
	rows, columns := size.y+1, size.x+1
	return max(rows, columns) > maxSide || rows*columns > maxClusters
}

// cellsIn names each row of the grid, so that the engine seeks to the box in it.
func cellsIn(userID string, level int, box Box) db.Match {
	first, last := box.SouthWest.cell(level), box.NorthEast.cell(level)
	var rows []uint32
	for y := first.y; y <= last.y; y++ {
		rows = append(rows, y)
	}
	return db.In("y", rows).And("user_id = ? AND level = ? AND x BETWEEN ? AND ?", userID, level, first.x, last.x)
}
