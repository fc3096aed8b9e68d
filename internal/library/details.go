package library

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"albumen/internal/kit/fault"
)

// MediumDetails are some details of a medium, and where they came from. Putting back what was read earlier undoes every change since.
type MediumDetails struct {
	ID        string      `json:"id" maxLength:"100"`
	Caption   *string     `json:"caption,omitempty" maxLength:"10000"`
	Title     *string     `json:"title,omitempty" maxLength:"500"`
	Label     *string     `json:"label,omitempty" maxLength:"200"`
	Rating    *int        `json:"rating,omitempty" minimum:"-1" maximum:"5"`
	Keywords  *[]string   `json:"keywords,omitempty" maxItems:"500"`
	Hierarchy *[]string   `json:"hierarchy,omitempty" maxItems:"500"`
	Lat       *float64    `json:"lat,omitempty" minimum:"-90" maximum:"90" doc:"With lon. 0, 0 is no position"`
	Lon       *float64    `json:"lon,omitempty" minimum:"-180" maximum:"180"`
	Date      *MediumDate `json:"date,omitempty"`
	FromFile  []string    `json:"fromFile,omitempty" maxItems:"8" doc:"Those of these details that nobody has set"`
}

// DetailSelection names some details of some media.
type DetailSelection struct {
	IDs     []string `json:"ids" maxItems:"500"`
	Details []string `json:"details" maxItems:"8" enum:"caption,title,label,rating,keywords,hierarchy,position,taken"`
}

// Details reads details of those of the media that the caller may edit. Stars and labels are only for their owner.
func (l *Library) Details(ctx context.Context, caller Caller, wanted DetailSelection) (_ []MediumDetails, err error) {
	defer fault.While(&err, "reading details")
	media, err := loadEditable(l.db.Primary(ctx), caller, wanted.IDs)
	all := []MediumDetails{}
	for i := range media {
		details := wanted.Details
		if media[i].UserID != caller.UserID {
			details = without(details, ownersDetails)
		}
		all = append(all, media[i].details(details))
	}
	return all, err
}

func (m *Medium) details(wanted []string) MediumDetails {
	d := MediumDetails{ID: m.ID}
	for _, detail := range wanted {
		if !m.isSet(detail) {
			d.FromFile = append(d.FromFile, detail)
		}
		switch detail {
		case captionDetail:
			d.Caption = &m.Caption
		case titleDetail:
			d.Title = &m.Title
		case labelDetail:
			d.Label = &m.Label
		case ratingDetail:
			d.Rating = &m.Rating
		case keywordsDetail:
			d.Keywords = new(append([]string{}, m.Keywords.V...))
		case hierarchyDetail:
			d.Hierarchy = new(append([]string{}, m.Hierarchy.V...))
		case positionDetail:
			d.Lat, d.Lon = cmp.Or(m.Lat, new(0.0)), cmp.Or(m.Lon, new(0.0))
		case takenDetail:
			d.Date = new(m.date())
		}
	}
	return d
}

// isSet reports whether the user or a sidecar has set a detail that a file can say.
func (m *Medium) isSet(detail string) bool {
	if detail == takenDetail {
		return m.TakenTrust == fromUser && m.Edited&dateToReread == 0
	}
	return m.Edited&editedFlags[detail] != 0
}

// SetDetails gives each medium its own details. It is safe to repeat.
func (l *Library) SetDetails(ctx context.Context, caller Caller, all []MediumDetails) (err error) {
	defer fault.While(&err, "putting details back")
	byID, edits, newText := map[string]MediumDetails{}, map[string]Edit{}, map[string]int{}
	var marked []string
	for _, d := range all {
		edit := Edit{
			Caption: d.Caption, Title: d.Title, Label: d.Label, Rating: d.Rating,
			Keywords: d.Keywords, Hierarchy: d.Hierarchy, Lat: d.Lat, Lon: d.Lon,
		}
		if err := edit.tidy(); err != nil {
			return err
		}
		byID[d.ID], edits[d.ID], newText[d.ID] = d, edit, edit.textSize()
		if roleToSet(slices.Concat(edit.details(), d.FromFile)) == Owner {
			marked = append(marked, d.ID)
		}
	}
	if err := Require(l.db.Primary(ctx), caller, Owner, AMedium, marked...); err != nil {
		return err
	}
	ids := slices.Collect(maps.Keys(byID))
	return l.editAllowed(ctx, caller, Editor, ids, newText, func(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error) {
		d, edit, set := byID[m.ID], edits[m.ID], EditTimes{}
		for _, detail := range edit.details() {
			if m.isSet(detail) || !slices.Contains(d.FromFile, detail) { // otherwise there is nothing to undo
				set[detail] = times.now(detail)
			}
		}
		edit.describe(m)
		for _, detail := range d.FromFile {
			m.Edited &^= editedFlags[detail]
		}
		if d.Date == nil || m.TakenTrust != fromUser && slices.Contains(d.FromFile, takenDetail) {
			return set, nil
		}
		set[takenDetail] = times.now(takenDetail)
		return set, d.Date.giveTo(m, zone)
	})
}
