package library

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// Description is what a sidecar says of a medium. It outranks what the file says, but not what the user has set.
type Description struct {
	ID        string         `json:"id"`
	Caption   string         `json:"caption,omitempty"`
	Keywords  []string       `json:"keywords,omitempty" doc:"Added to the file's own, unless whole is set or they are newer"`
	Taken     string         `json:"taken,omitempty" example:"2024-04-14T02:20:31+05:45"`
	TakenUTC  *time.Time     `json:"takenUtc,omitempty" doc:"Where only the instant is known"`
	Lat       float64        `json:"lat,omitempty" minimum:"-90" maximum:"90" doc:"0, 0 is no position"`
	Lon       float64        `json:"lon,omitempty" minimum:"-180" maximum:"180"`
	Favourite bool           `json:"favourite,omitempty"`
	Archived  bool           `json:"archived,omitempty"`
	Rotation  int            `json:"rotation,omitempty" enum:"0,90,180,270" doc:"Clockwise, from the original"`
	Framing   *edits.Framing `json:"framing,omitempty" doc:"Counts as part of the rotation. Without it, a photo keeps its own"`

	TakenGuessed bool `json:"takenGuessed,omitempty" doc:"The date is only a guess, so any other outranks it"`
	Orientation  int  `json:"orientation,omitempty" minimum:"0" maximum:"8" doc:"As EXIF counts; it takes the place of the file's own"`

	Title     string    `json:"title,omitempty"`
	Label     string    `json:"label,omitempty"`
	Rating    int       `json:"rating,omitempty" minimum:"-1" maximum:"5"`
	Hierarchy []string  `json:"hierarchy,omitempty" doc:"Keywords with their parents, as Places|France|Paris; added as keywords are"`
	Emptied   []string  `json:"emptied,omitempty" maxItems:"4" enum:"title,label,rating,hierarchy" doc:"Whole doesn't cover these"`
	XMP       []byte    `json:"xmp,omitempty" doc:"The sidecar itself, which is kept whole for exports"`
	Stack     Placement `json:"stack,omitzero" doc:"Taken unless the user has placed the medium since"`

	DistinctMarks []string `json:"distinctMarks,omitempty" maxItems:"200" doc:"From an export. They are added"`

	People []meta.FaceTag `json:"people,omitempty" maxItems:"200" doc:"They are added, and never overrule a correction"`

	Whole    bool      `json:"whole,omitempty" doc:"What is left out is empty, not unknown"`
	Changed  []string  `json:"changed,omitempty" maxItems:"20"`
	Override bool      `json:"override,omitempty" doc:"All of them have"`
	EditedAt EditTimes `json:"editedAt,omitempty"`
}

// FieldDocs describes fields in the OpenAPI document.
func (Description) FieldDocs() map[string]string {
	return map[string]string{
		"taken": "The wall clock, with or without an offset; or only a day, a month or a year",
		"changed": "The details that have changed in the sidecar, and so are newer than the user's edits: " +
			"caption, keywords, taken, position, favourite, archived, rotation, title, label, rating or hierarchy",
		"editedAt": "From an export of this account: a detail that was edited later than the server knows is newer too",
	}
}

// Describe applies sidecars to the caller's processed media. It is safe to repeat.
func (l *Library) Describe(ctx context.Context, caller Caller, descriptions []Description) (err error) {
	defer fault.While(&err, "applying sidecars")
	byID, newText := map[string][]Description{}, map[string]int{}
	for _, d := range descriptions {
		byID[d.ID] = append(byID[d.ID], d)
		newText[d.ID] += len(d.Caption) + len(d.Title) + textSize(d.Keywords) + textSize(d.Hierarchy)
	}
	ids := slices.Collect(maps.Keys(byID))
	if err := requireDescribable(l.db.Primary(ctx), caller, ids); err != nil {
		return err
	}
	if err := l.describePeople(ctx, caller, descriptions); err != nil {
		return err
	}
	err = l.editOwn(ctx, caller, ids, newText, func(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error) {
		if m.State == Processing {
			return nil, errStillProcessing(m)
		}
		return m.takeDescriptions(caller, byID[m.ID], zone, times)
	})
	if err != nil {
		return err
	}
	if err := l.describeDistinct(ctx, caller, descriptions); err != nil {
		return err
	}
	return l.keepSidecars(ctx, caller, descriptions)
}

// takeDescriptions applies descriptions in turn, and returns the times of the details that they set.
func (m *Medium) takeDescriptions(caller Caller, descriptions []Description, zone *time.Location, times EditTimes) (EditTimes, error) {
	set := EditTimes{}
	for _, d := range descriptions {
		c := claim{Description: d, times: times, byUploader: caller.Uploader != ""}
		details, err := c.applyTo(m, zone)
		if err != nil {
			return nil, err
		}
		for _, detail := range details {
			set[detail] = c.timeOf(detail)
		}
		maps.Copy(times, set)
	}
	return set, nil
}

// requireDescribable fails unless all the media are the caller's, and an upload-only token's own uploads.
func requireDescribable(conn db.Conn, caller Caller, ids []string) error {
	foreign, err := notUploadedBy(conn, caller, ids)
	if err != nil {
		return err
	}
	if len(foreign) > 0 {
		return errNotItsUpload
	}
	return Require(conn, caller, Owner, AMedium, ids...)
}

// claim is a description, together with when each detail of its medium was last set.
type claim struct {
	Description
	times      EditTimes
	byUploader bool
}

// newer reports whether the sidecar's value of a detail is newer than the server's. An upload-only token never overrules the user.
func (c claim) newer(detail string) bool {
	if c.byUploader && c.times[detail] > longAgo {
		return false
	}
	return c.Override || slices.Contains(c.Changed, detail) || c.EditedAt[detail] > c.times[detail]
}

// applies reports whether the sidecar may set a detail. Given says whether it has a value for it.
func (c claim) applies(detail string, given bool) bool {
	return (given || c.Whole) && (c.times[detail] == 0 || c.newer(detail))
}

// timeOf is the time of a detail that the sidecar has set.
func (c claim) timeOf(detail string) int64 {
	switch {
	case c.EditedAt[detail] > c.times[detail]:
		return min(c.EditedAt[detail], lastEditTime)
	case c.newer(detail) && !c.byUploader:
		return c.times.now(detail)
	}
	return longAgo
}

// applyTo returns the details that it set.
func (c claim) applyTo(m *Medium, zone *time.Location) ([]string, error) {
	edit := c.differences(m)
	c.markDifferences(m, &edit)
	if err := c.dateDifferences(m, &edit); err != nil {
		return nil, err
	}
	edit.describe(m)
	if err := edit.applyEdits(m); err != nil {
		return nil, err
	}
	if c.Stack != (Placement{}) && m.StackChoice == ByEvidence && !c.byUploader {
		m.place(c.Stack)
	}
	if err := edit.date(m, zone); err != nil {
		return nil, err
	}
	details := edit.details()
	if at := slices.Index(details, takenDetail); at >= 0 && c.TakenGuessed {
		m.TakenTrust, details = fromName, slices.Delete(details, at, at+1)
	}
	if m.ShotAt == nil && !c.TakenGuessed && (c.TakenUTC != nil || len(c.Taken) >= len(LocalLayout)) {
		m.ShotAt = new(m.TakenLocal) // an edited copy may have lost the date that its sidecar still has
	}
	return details, nil
}

// differences leaves out the values that the medium has already, so that they aren't recorded as the user's edits.
func (c claim) differences(m *Medium) (edit Edit) {
	if c.applies(favouriteDetail, c.Favourite) && c.Favourite != m.Favourite {
		edit.Favourite = &c.Favourite
	}
	if c.applies(archivedDetail, c.Archived) && c.Archived != m.Archived {
		edit.Archived = &c.Archived
	}
	saysEdits := c.Rotation != 0 || c.Orientation != 0 || c.Framing != nil && *c.Framing != edits.Framing{}
	if stated := c.editsOf(m); c.applies(rotationDetail, saysEdits) && m.Kind == meta.Photo && stated != m.Edits {
		edit.Edits = &stated
	}
	if caption := text.ClipRunes(c.Caption, maxCaption); c.applies(captionDetail, caption != "") && caption != m.Caption {
		edit.Caption = &caption
	}
	keywords := c.Keywords
	if !c.Whole && !c.newer(keywordsDetail) {
		keywords = slices.Concat(m.Keywords.V, keywords)
	}
	keywords = tidyKeywords(keywords)
	if c.applies(keywordsDetail, len(c.Keywords) > 0) && !slices.Equal(keywords, m.Keywords.V) {
		edit.Keywords = &keywords
	}
	const centimetre = 1e-7 // in degrees
	var lat, lon float64
	if m.Lat != nil {
		lat, lon = *m.Lat, *m.Lon
	}
	if c.applies(positionDetail, c.Lat != 0 || c.Lon != 0) && math.Hypot(c.Lat-lat, c.Lon-lon) > centimetre {
		edit.Lat, edit.Lon = &c.Lat, &c.Lon
	}
	return edit
}
