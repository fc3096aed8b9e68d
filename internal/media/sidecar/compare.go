package sidecar

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// The names of the details, as the API has them.
const (
	captionDetail   = "caption"
	keywordsDetail  = "keywords"
	TakenDetail     = "taken"
	positionDetail  = "position"
	favouriteDetail = "favourite"
	archivedDetail  = "archived"
	rotationDetail  = "rotation"
)

// Values writes each detail as text that is equal only for equal values, and empty where the sidecar says nothing.
func (d Details) Values() map[string]string {
	values := map[string]string{
		captionDetail: d.Caption, keywordsDetail: "", TakenDetail: "", positionDetail: "",
		favouriteDetail: "", archivedDetail: "", rotationDetail: "",
	}
	for _, keyword := range slices.Sorted(slices.Values(d.Keywords)) { // programs shuffle them
		values[keywordsDetail] += strconv.Quote(keyword)
	}
	if d.Taken != nil {
		values[TakenDetail] = d.Taken.String()
	}
	if d.Position != nil {
		values[positionDetail] = fmt.Sprintf("%.6f %.6f", d.Position.Lat, d.Position.Lon)
	}
	if d.Favourite {
		values[favouriteDetail] = "yes"
	}
	if d.Archived {
		values[archivedDetail] = "yes"
	}
	if d.Rotation != 0 {
		values[rotationDetail] = strconv.Itoa(d.Rotation)
	}
	return values
}

// Take copies one detail from another sidecar.
func (d *Details) Take(detail string, from Details) {
	switch detail {
	case captionDetail:
		d.Caption = from.Caption
	case keywordsDetail:
		d.Keywords = from.Keywords
	case TakenDetail:
		d.Taken = cmp.Or(from.Taken, d.Taken) // an export always has a date
	case positionDetail:
		d.Position = from.Position
	case favouriteDetail:
		d.Favourite = from.Favourite
	case archivedDetail:
		d.Archived = from.Archived
	case rotationDetail:
		d.Rotation = from.Rotation
	}
}
