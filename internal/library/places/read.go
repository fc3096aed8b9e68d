package places

import (
	"cmp"
	"fmt"
	"slices"

	"albumen/internal/media/gazetteer"
	"albumen/internal/store/db"
)

const (
	// MaxPlaces is how many places are listed.
	MaxPlaces = 1000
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
	}, "SELECT place_id, place, total, cover_id FROM map_places WHERE user_id = ? ORDER BY total DESC, place LIMIT ?", userID, MaxPlaces)
	return places, err
}

// Together adds other people's places to a user's own. The others need no names, which the owners' maps have.
func Together(conn db.Conn, own, others []Visited, ownerIDs []string) ([]Visited, error) {
	if len(others) == 0 {
		return own, nil
	}
	all, at := slices.Clone(own), map[int64]int{}
	for i, visited := range own {
		at[visited.ID] = i
	}
	placeIDs := make([]int64, len(others))
	for i, visited := range others {
		placeIDs[i] = visited.ID
	}
	where := db.In("place_id", placeIDs).And("user_id IN (?)", ownerIDs)
	names, err := db.Map[int64, db.JSON[gazetteer.Place]](conn, "SELECT place_id, place FROM map_places WHERE "+where.SQL, where.Args...)
	if err != nil {
		return nil, fmt.Errorf("reading the names of places: %w", err)
	}
	for _, visited := range others {
		if i, isOwn := at[visited.ID]; isOwn {
			all[i].Count += visited.Count
		} else if name, named := names[visited.ID]; named {
			visited.Place = name.V
			all = append(all, visited)
		}
	}
	slices.SortFunc(all, func(a, b Visited) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.City, b.City), cmp.Compare(a.ID, b.ID))
	})
	return all[:min(len(all), MaxPlaces)], nil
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
