package sidecar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/media/edits"
)

// The names of the details, as the API has them.
const (
	captionDetail   = "caption"
	keywordsDetail  = "keywords"
	TakenDetail     = "taken"
	positionDetail  = "position"
	favouriteDetail = "favourite"
	archivedDetail  = "archived"
	RotationDetail  = "rotation"
	titleDetail     = "title"
	labelDetail     = "label"
	ratingDetail    = "rating"
	hierarchyDetail = "hierarchy"

	// KeptDetail stands for all the rest of the sidecar that the server keeps. It has a time, and no value.
	KeptDetail = "sidecar"
)

// These name what other programs are shown of several details.
const starsShown, orientationShown = "stars", "orientation"

// Values writes each detail as text that is equal only for equal values, and empty where the sidecar says nothing.
func (d Details) Values() map[string]string {
	values := map[string]string{
		captionDetail: d.Caption, keywordsDetail: asSet(d.Keywords), TakenDetail: "", positionDetail: "",
		favouriteDetail: "", archivedDetail: "", RotationDetail: "",
		titleDetail: d.Title, labelDetail: d.Label, ratingDetail: unlessZero(d.Rating), hierarchyDetail: asSet(d.Hierarchy),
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
	values[RotationDetail] = unlessZero(d.Rotation)
	if d.Orientation != 0 && d.Exported == "" { // in an export it only repeats the rotation
		values[RotationDetail] += " as " + strconv.Itoa(d.Orientation)
	}
	if d.Framing != (edits.Framing{}) {
		values[RotationDetail] += fmt.Sprint(d.Framing)
	}
	return values
}

// asSet writes a list whose order means nothing, since programs shuffle it.
func asSet(items []string) string {
	var set strings.Builder
	for _, item := range slices.Sorted(slices.Values(items)) {
		set.WriteString(strconv.Quote(item))
	}
	return set.String()
}

func unlessZero(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

// written adds to Values what other programs are shown.
func (d Details) written() map[string]string {
	values := d.Values()
	values[starsShown], values[orientationShown] = unlessZero(d.starsShown()), unlessZero(d.Orientation)
	values[peopleShown] = d.peopleShown()
	return values
}

// starsShown gives five stars to a favourite that has none.
func (d Details) starsShown() int {
	if d.Favourite && d.Rating == 0 {
		return favouriteRating
	}
	return d.Rating
}

// ChangedSince names the details that have another value than in an earlier sidecar. One that was removed is no change.
func (d Details) ChangedSince(earlier Details) (changed []string) {
	was, is := earlier.Values(), d.Values()
	for _, detail := range slices.Sorted(maps.Keys(is)) {
		if is[detail] != "" && is[detail] != was[detail] {
			changed = append(changed, detail)
		}
	}
	return changed
}

var marks = []string{titleDetail, labelDetail, ratingDetail, hierarchyDetail}

// IsMark reports whether a detail is one that earlier exports say nothing of.
func IsMark(detail string) bool { return slices.Contains(marks, detail) }

// Emptied names the marks that an export leaves out because the user has removed them. Earlier exports leave out all.
func (d Details) Emptied() (emptied []string) {
	values := d.Values()
	for _, detail := range marks {
		if d.Exported != "" && values[detail] == "" && d.EditedAt[detail] != 0 {
			emptied = append(emptied, detail)
		}
	}
	return emptied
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
	case RotationDetail:
		d.Edits, d.Orientation = from.Edits, from.Orientation
	case titleDetail:
		d.Title = from.Title
	case labelDetail:
		d.Label = from.Label
	case ratingDetail:
		d.Rating = from.Rating
	case hierarchyDetail:
		d.Hierarchy = from.Hierarchy
	}
}
