// Package places keeps count of where each user's media were taken, so that a map never reads the media themselves.
package places

import (
	"hash/fnv"
	"math"
	"strconv"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/media/gazetteer"
)

// Version is that of the places. Raise it whenever the same position would get another place or name, and every map catches up.
const Version = 1

const (
	// pointBits cuts the equator into steps of about a centimetre.
	pointBits      = 32
	stepsPerDegree = float64(1<<pointBits) / 360
)

// Point is a position in whole steps from the south pole and the antimeridian, so that sums and edges are exact.
type Point struct{ Y, X uint32 }

// PointAt converts degrees.
func PointAt(lat, lon float64) Point {
	steps := func(degrees float64) uint32 { return uint32(min(max(degrees*stepsPerDegree, 0), math.MaxUint32)) }
	return Point{Y: steps(lat + 90), X: steps(lon + 180)}
}

// Degrees is the middle of the point's step, from which PointAt gives the same point.
func (p Point) Degrees() (lat, lon float64) {
	return min((float64(p.Y)+0.5)/stepsPerDegree-90, 90), (float64(p.X)+0.5)/stepsPerDegree - 180
}

// Place names the city at a point, or returns nil. All of one smallest cell has one place.
func (p Point) Place() *gazetteer.Place { return p.cell(finest).place() }

// PlaceID is 0 where there is no place.
func (p Point) PlaceID() int64 { return placeID(p.Place()) }

// Box is the area between two corners, which it includes. It crosses the antimeridian if it ends west of its start.
type Box struct{ SouthWest, NorthEast Point }

var errBadBounds = fault.New(fault.Invalid, "invalid_bounds", "bounds must be west,south,east,north in degrees, with south below north.")

// ParseBox reads "west,south,east,north". Longitudes may run past 180, as those of a map that was dragged round the world do.
func ParseBox(bounds string) (Box, error) {
	var sides []float64
	for side := range strings.SplitSeq(bounds, ",") {
		degrees, err := strconv.ParseFloat(strings.TrimSpace(side), 64)
		if err != nil || !(math.Abs(degrees) < 1e6) {
			return Box{}, errBadBounds
		}
		sides = append(sides, degrees)
	}
	if len(sides) != 4 || sides[1] > sides[3] {
		return Box{}, errBadBounds
	}
	west, south, east, north := sides[0], sides[1], sides[2], sides[3]
	if east-west >= 360 {
		west, east = -180, 180
	}
	return Box{PointAt(min(south, 90), math.Remainder(west, 360)), PointAt(min(north, 90), math.Remainder(east, 360))}, nil
}

// Bounds is west, south, east and north.
func (b Box) Bounds() [4]float64 {
	south, west := b.SouthWest.Degrees()
	north, east := b.NorthEast.Degrees()
	return [4]float64{west, south, east, north}
}

// Contains reports whether the point is in the box.
func (b Box) Contains(p Point) bool {
	// Unsigned differences wrap round at the antimeridian.
	return p.Y >= b.SouthWest.Y && p.Y <= b.NorthEast.Y && p.X-b.SouthWest.X <= b.NorthEast.X-b.SouthWest.X
}

// around is the smallest box that holds both. Neither may cross the antimeridian.
func (b Box) around(other Box) Box {
	return Box{
		Point{min(b.SouthWest.Y, other.SouthWest.Y), min(b.SouthWest.X, other.SouthWest.X)},
		Point{max(b.NorthEast.Y, other.NorthEast.Y), max(b.NorthEast.X, other.NorthEast.X)},
	}
}

// Halves cuts the box at the antimeridian, if it crosses that.
func (b Box) Halves() []Box {
	if b.SouthWest.X <= b.NorthEast.X {
		return []Box{b}
	}
	return []Box{{b.SouthWest, Point{b.NorthEast.Y, math.MaxUint32}}, {Point{b.SouthWest.Y, 0}, b.NorthEast}}
}

// cell is a square of the grid that has 2^level of them round the equator.
type cell struct {
	level int
	y, x  uint32
}

// levels are the grids whose counts are stored. Those between are added up from the next finer.
var levels = []int{finest, 17, 14, 12, 10, 8, 6, 4}

// finest has cells of 38 metres.
const finest = 20

func (p Point) cell(level int) cell {
	return cell{level, p.Y >> (pointBits - level), p.X >> (pointBits - level)}
}

func (c cell) box() Box {
	shift := pointBits - c.level
	return Box{Point{c.y << shift, c.x << shift}, Point{(c.y+1)<<shift - 1, (c.x+1)<<shift - 1}}
}

func (c cell) place() *gazetteer.Place { return gazetteer.Nearest(c.box().SouthWest.Degrees()) }

// placeID is 0 for no place.
func placeID(place *gazetteer.Place) int64 {
	if place == nil {
		return 0
	}
	hash := fnv.New64a()
	hash.Write([]byte(place.CountryCode + "\t" + place.Region + "\t" + place.City))
	return int64(hash.Sum64()>>17) + 1
}
