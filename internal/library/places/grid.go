package places

import (
	"cmp"
	"maps"
	"slices"

	"albumen/internal/store/db"
)

// Grid gathers the clusters of one view of the map.
type Grid struct {
	// Boxes are what it covers. They are made of whole cells, so that a cluster doesn't change as the map is dragged. They may overlap.
	Boxes []Box

	level    int // of the clusters
	stored   int // the level from which they are added up
	clusters map[cell]*Cluster
}

// GridOver returns the empty grid in and just around a box, for a map at that zoom.
func GridOver(box Box, zoom int) *Grid {
	g := &Grid{level: min(zoom+levelAtZoomZero, finest), stored: finest, clusters: map[cell]*Cluster{}}
	for box.tooManyCells(g.level) {
		g.level--
	}
	for _, candidate := range levels {
		if candidate >= g.level {
			g.stored = candidate
		}
	}
	for _, half := range box.Halves() {
		g.Boxes = append(g.Boxes, Box{half.SouthWest.cell(g.level).box().SouthWest, half.NorthEast.cell(g.level).box().NorthEast})
	}
	return g
}

// AddLibrary adds all of a user's media, from their counts.
func (g *Grid) AddLibrary(conn db.Conn, userID string) error {
	seen := map[cell]bool{}
	for _, box := range g.Boxes {
		within := cellsIn(userID, g.stored, box)
		err := conn.Each(func(row db.Scanner) error {
			at, part := cell{level: g.stored}, Cluster{}
			if err := row.Scan(&at.y, &at.x, &part.Count, &part.sumY, &part.sumX, &part.CoverID); err != nil || seen[at] {
				return err
			}
			seen[at], part.Box, part.coverCount = true, at.box(), part.Count
			g.add(part)
			return nil
		}, "SELECT y, x, total, sum_y, sum_x, cover_id FROM map_cells WHERE "+within.SQL, within.Args...)
		if err != nil {
			return err
		}
	}
	return nil
}

// Add adds one medium, and returns its cluster, which may still need a cover.
func (g *Grid) Add(p Point) *Cluster {
	return g.add(Cluster{Box: p.cell(g.stored).box(), Count: 1, sumY: int64(p.Y), sumX: int64(p.X)})
}

func (g *Grid) add(part Cluster) *Cluster {
	at := part.Box.SouthWest.cell(g.level)
	cluster := g.clusters[at]
	if cluster == nil {
		cluster = &Cluster{Box: part.Box}
		g.clusters[at] = cluster
	}
	cluster.absorb(&part)
	return cluster
}

// Clusters lists the largest first.
func (g *Grid) Clusters() []Cluster {
	var ordered []Cluster
	for _, at := range slices.SortedFunc(maps.Keys(g.clusters), finestFirst) {
		ordered = append(ordered, *g.clusters[at])
	}
	slices.SortStableFunc(ordered, func(a, b Cluster) int { return cmp.Compare(b.Count, a.Count) })
	return ordered
}
