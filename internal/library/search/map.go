package search

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/library/places"
)

// The map keeps counts of whole libraries, which serve only their owners. What a caller sees of another's is counted from the index.

// LabelOfPlace is the label of the media that the map counts for a place.
func LabelOfPlace(placeID int64) string { return PlaceLabel + strconv.FormatInt(placeID, 10) }

func (v *View) hasOwn() bool {
	return slices.ContainsFunc(v.Shares, func(s Share) bool { return s.OwnerID == v.UserID })
}

func (v *View) hasOthers() bool {
	return slices.ContainsFunc(v.Shares, func(s Share) bool { return s.OwnerID != v.UserID })
}

func (v *View) isOwn(blockID int64) bool { return v.spans[blockID].ownerID == v.UserID }

// Places lists where the view's media were taken, the most photographed first.
func (v *View) Places() (own []places.Visited, err error) {
	if v.hasOwn() {
		own, err = places.Places(v.Conn, v.UserID)
	}
	if err != nil || !v.hasOthers() {
		return own, err
	}
	scope, err := v.passing(ByPosition)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(scope, func(blockID int64, _ *slotSet) bool { return v.isOwn(blockID) })
	labels, err := v.commonestIn(scope, PlaceLabel, places.MaxPlaces)
	if err != nil {
		return nil, err
	}
	others := make([]places.Visited, len(labels))
	for i, label := range labels {
		placeID, _ := strconv.ParseInt(strings.TrimPrefix(label.Label, PlaceLabel), 10, 64) // LabelOfPlace wrote it
		others[i] = places.Visited{ID: placeID, Count: label.Count, CoverID: label.MediaID}
	}
	return places.Together(v.Conn, own, others, v.Owners())
}

// Clusters groups the view's media in and just around a box, for a map at that zoom.
func (v *View) Clusters(box places.Box, zoom int) ([]places.Cluster, error) {
	grid := places.GridOver(box, zoom)
	if v.hasOwn() {
		if err := grid.AddLibrary(v.Conn, v.UserID); err != nil {
			return nil, err
		}
	}
	if v.hasOthers() {
		if err := v.addOthers(grid); err != nil {
			return nil, fmt.Errorf("count other people's media on the map: %w", err)
		}
	}
	return grid.Clusters(), nil
}

func (v *View) addOthers(grid *places.Grid) error {
	counted, newest := Slots{}, map[*places.Cluster]Rank{}
	for _, box := range grid.Boxes {
		q := Anything()
		q.Box = &box
		f, err := v.finder(q)
		if err != nil {
			return err
		}
		for some := range slices.Chunk(slices.DeleteFunc(blockIDsOf(f.blocksUntil(q.To)), v.isOwn), largestWave) {
			matching, err := f.byTerms(some)
			if err != nil {
				return err
			}
			if err := f.once(matching); err != nil {
				return err
			}
			matching.removeAll(counted)
			err = f.byMarks(matching, func(rank Rank, point places.Point) {
				counted.add(rank.at)
				cluster := grid.Add(point)
				if cover, has := newest[cluster]; !has || bestFirst(rank, cover) < 0 {
					newest[cluster] = rank
				}
			})
			if err != nil {
				return err
			}
		}
	}
	var covers []slotID
	for _, cover := range newest {
		covers = append(covers, cover.at)
	}
	holders, err := holdersAt(v.Conn, covers)
	for cluster, cover := range newest {
		cluster.CoverID = cmp.Or(cluster.CoverID, holders[cover.at])
	}
	return err
}
