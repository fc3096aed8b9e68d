package library

import (
	"context"
	"slices"
	"strings"
	"time"

	"albumen/internal/account"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/media/edits"
	"albumen/internal/store/db"
)

// LocalLayout is how a wall-clock time is written.
const LocalLayout = "2006-01-02T15:04:05"

const (
	maxCaption       = 10_000
	maxKeywords      = 500
	maxKeywordLength = 200
)

// edited marks what the user has set, which rendering again must not overwrite.
type edited int

const (
	editedCaption edited = 1 << iota
	editedKeywords
	editedPosition
	editedTitle
	editedLabel
	editedRating
	editedHierarchy
	dateToReread // the user has given up their date, which stays until the original has been read again
)

// editedFlags has the flag of each detail that a file can say, besides the date.
var editedFlags = map[string]edited{
	captionDetail: editedCaption, keywordsDetail: editedKeywords, positionDetail: editedPosition,
	titleDetail: editedTitle, labelDetail: editedLabel, ratingDetail: editedRating, hierarchyDetail: editedHierarchy,
}

// Edit holds the fields to change. No edit touches the original.
type Edit struct {
	Favourite    *bool      `json:"favourite,omitempty"`
	Archived     *bool      `json:"archived,omitempty"`
	Caption      *string    `json:"caption,omitempty" maxLength:"10000"`
	CaptionWas   *string    `json:"captionWas,omitempty" maxLength:"10000"`
	Keywords     *[]string  `json:"keywords,omitempty" maxItems:"500"`
	Hierarchy    *[]string  `json:"hierarchy,omitempty" maxItems:"500" doc:"Keywords with their parents, as Places|France|Paris"`
	Title        *string    `json:"title,omitempty" maxLength:"500"`
	Label        *string    `json:"label,omitempty" maxLength:"200" doc:"Usually a colour, such as Red"`
	Rating       *int       `json:"rating,omitempty" minimum:"-1" maximum:"5" doc:"Stars; 0 for none, and -1 for rejected"`
	AddTags      []string   `json:"addTags,omitempty" maxItems:"100" doc:"Keywords, each perhaps with its parents, as Places|France|Paris"`
	RemoveTags   []string   `json:"removeTags,omitempty" maxItems:"500" doc:"The tags below each go too"`
	RotateBy     int        `json:"rotateBy,omitempty" enum:"90,180,270" doc:"Clockwise; videos are left as they are"`
	TakenLocal   string     `json:"takenLocal,omitempty" example:"2024-04-14T02:20:31" doc:"Or only a day, a month or a year"`
	UTCOffset    *string    `json:"utcOffset,omitempty" example:"+05:45" doc:"Empty for unknown. Leaves the wall clock as it is"`
	TakenUTC     *time.Time `json:"takenUtc,omitempty"`
	ShiftSeconds int64      `json:"shiftSeconds,omitempty" minimum:"-9000000000" maximum:"9000000000"`
	Lat          *float64   `json:"lat,omitempty" minimum:"-90" maximum:"90" doc:"With lon. 0, 0 removes the position"`
	Lon          *float64   `json:"lon,omitempty" minimum:"-180" maximum:"180"`

	Edits *edits.Edits `json:"edits,omitempty" doc:"Replaces a photo's rotation, flip, angle and crop, before rotateBy applies"`
}

// FieldDocs describes fields in the OpenAPI document.
func (Edit) FieldDocs() map[string]string {
	return map[string]string{
		"captionWas": "Refuse the caption with caption_changed if it would replace any but this one",
		"takenUtc":   "For an instant whose local time is unknown: it is shown in the account's time zone",
	}
}

// Edit changes media. Anyone who may see one can make it their own favourite.
func (l *Library) Edit(ctx context.Context, caller Caller, ids []string, edit Edit) (err error) {
	defer fault.While(&err, "editing media")
	if err := edit.tidy(); err != nil {
		return err
	}
	if edit.Favourite != nil {
		return l.editWithFavourite(ctx, caller, ids, edit)
	}
	return l.editDetails(ctx, caller, ids, edit)
}

// editDetails changes the media's own rows, by an edit that has been tidied.
func (l *Library) editDetails(ctx context.Context, caller Caller, ids []string, edit Edit) error {
	size := edit.textSize()
	newText := map[string]int{}
	for _, id := range ids {
		newText[id] = size
	}
	need := roleToSet(edit.details())
	return l.editAllowed(ctx, caller, need, ids, newText, func(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error) {
		if edit.overwritesCaption(m) {
			return nil, fault.New(fault.Conflict, "caption_changed", "The caption of %q has changed meanwhile.", m.Name)
		}
		edit, err := edit.withoutOrphans(m).withTags(m)
		if err != nil {
			return nil, err
		}
		edit.describe(m)
		if err := edit.applyEdits(m); err != nil {
			return nil, err
		}
		set := EditTimes{}
		for _, detail := range edit.details() {
			set[detail] = times.now(detail)
		}
		return set, edit.date(m, zone)
	})
}

// tidy checks an edit, and brings its keywords into the form in which they are stored.
func (e *Edit) tidy() error {
	if (e.Lat == nil) != (e.Lon == nil) {
		return fault.New(fault.Invalid, "invalid_position", "A position needs both lat and lon.")
	}
	if len(e.AddTags)+len(e.RemoveTags) > 0 && (e.Keywords != nil || e.Hierarchy != nil) {
		return fault.New(fault.Invalid, "invalid_request", "Either add and remove tags, or set the keywords and the hierarchy whole.")
	}
	if e.Keywords != nil {
		e.Keywords = new(tidyKeywords(*e.Keywords))
	}
	return nil
}

// textSize is how many bytes of text an edit gives each medium.
func (e Edit) textSize() int {
	size := textSize(e.AddTags)
	for _, text := range []*string{e.Caption, e.Title} {
		if text != nil {
			size += len(*text)
		}
	}
	for _, list := range []*[]string{e.Keywords, e.Hierarchy} {
		if list != nil {
			size += textSize(*list)
		}
	}
	return size
}

// editor changes a medium, given when its details were last set, and returns the times of those that it set.
type editor func(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error)

// editOwn changes media that must all be the caller's. NewText says how many bytes of text each is given, if any.
func (l *Library) editOwn(ctx context.Context, caller Caller, ids []string, newText map[string]int, edit editor) error {
	return l.inTurns(ctx, caller, bulk{
		ids: ids, newText: newText,
		try: func(conn db.Conn, ids []string) error {
			_, _, err := applyEditor(conn, caller, ids, "", edit)
			return err
		},
		apply: func(tx *db.Tx, ids []string) error {
			changes, set, err := applyEditor(tx.Conn, caller, ids, tx.ForUpdate(), edit)
			if err != nil {
				return err
			}
			return l.saveEdits(tx, caller, changes, set)
		},
	})
}

// applyEditor works out what an edit changes, and writes nothing.
func applyEditor(conn db.Conn, caller Caller, ids []string, locking string, edit editor) ([]change, map[string]EditTimes, error) {
	zone, err := account.Zone(conn, caller.UserID)
	if err != nil {
		return nil, nil, err
	}
	media, err := load(conn, ids, locking)
	if err != nil {
		return nil, nil, err
	}
	times, err := editTimes(conn, ids)
	if err != nil {
		return nil, nil, err
	}
	changes, set := make([]change, len(media)), map[string]EditTimes{}
	for i, after := range media {
		set[after.ID], err = edit(&after, zone, times[after.ID])
		if err != nil {
			return nil, nil, err
		}
		changes[i] = change{before: &media[i], after: &after}
	}
	return changes, set, nil
}

// saveEdits also has the media that were turned or cropped rendered again, and their text read again.
func (l *Library) saveEdits(tx *db.Tx, caller Caller, changes []change, set map[string]EditTimes) error {
	for _, c := range changes {
		if c.before.Edits == c.after.Edits {
			continue
		}
		if err := SaveText(tx, c.after, nil); err != nil {
			return err
		}
	}
	if err := save(tx, changes); err != nil {
		return err
	}
	if err := saveEditTimes(tx, set); err != nil {
		return err
	}
	if err := l.wantRereads(tx, caller.UserID, changes); err != nil {
		return err
	}
	var rotated []any
	for _, c := range changes {
		if err := joinRelatives(tx, c); err != nil {
			return err
		}
		if c.before.Edits != c.after.Edits {
			rotated = append(rotated, MediumEvent{MediaID: c.after.ID})
		}
	}
	return l.outbox.Add(tx, Rotated, caller.UserID, rotated...)
}

// overwritesCaption reports whether a caption that the editor never saw would be lost. Repeating an edit loses none.
func (e Edit) overwritesCaption(m *Medium) bool {
	if e.Caption == nil || e.CaptionWas == nil {
		return false
	}
	stored := strings.TrimSpace(m.Caption)
	return stored != strings.TrimSpace(*e.CaptionWas) && stored != strings.TrimSpace(*e.Caption)
}

// describe applies all of an edit but its date and its turn. Its keywords must have been through tidyKeywords.
func (e Edit) describe(m *Medium) {
	e.mark(m)
	if e.Favourite != nil {
		m.Favourite = *e.Favourite
	}
	if e.Archived != nil {
		m.Archived = *e.Archived
	}
	if e.Caption != nil {
		m.Caption = strings.TrimSpace(*e.Caption)
		m.Edited |= editedCaption
	}
	if e.Keywords != nil {
		m.Keywords.V = *e.Keywords
		m.Edited |= editedKeywords
	}
	if e.Lat != nil {
		m.Lat, m.Lon = e.Lat, e.Lon
		if *e.Lat == 0 && *e.Lon == 0 {
			m.Lat, m.Lon = nil, nil
		}
		m.Edited |= editedPosition
	}
}

func (e Edit) date(m *Medium, zone *time.Location) (err error) {
	absolute := e.TakenLocal != "" || e.TakenUTC != nil
	if !absolute && e.UTCOffset == nil && e.ShiftSeconds == 0 {
		return nil
	}
	if !absolute && m.State == Processing {
		return fault.New(fault.Conflict, "still_processing", "The date of %q hasn't been read yet. Try again in a moment.", m.Name)
	}
	moment := m.moment()
	if e.TakenLocal != "" {
		given, ok := parseLocal(e.TakenLocal)
		if !ok {
			return errBadLocal
		}
		moment.Clock, moment.Precision = given.Clock, given.Precision
		if m.InAccountZone {
			moment.Offset = nil // it was the account's, not the file's
		}
	}
	if e.UTCOffset != nil {
		moment.Offset, err = parseOffset(*e.UTCOffset)
		if err != nil {
			return err
		}
	}
	if e.TakenUTC != nil {
		moment = instant(*e.TakenUTC)
	}
	moment = moment.Shifted(time.Duration(e.ShiftSeconds) * time.Second)
	if year := moment.Clock.Year(); year < 1000 || year > 9000 {
		return fault.New(fault.Invalid, "invalid_date", "That would date %q to the year %d.", m.Name, year)
	}
	m.setTaken(moment, fromUser, zone)
	return nil
}

func parseOffset(offset string) (*int, error) {
	if offset == "" {
		return nil, nil
	}
	parsed, err := time.Parse("Z07:00", offset)
	_, seconds := parsed.Zone()
	if err != nil || max(seconds, -seconds) > 18*60*60 {
		return nil, fault.New(fault.Invalid, "invalid_date", "utcOffset must look like +05:45, within 18 hours of UTC.")
	}
	return new(seconds / 60), nil
}

// Offset writes the medium's distance from UTC, such as +05:45, or returns nil if that is unknown.
func (m *Medium) Offset() *string {
	if m.UTCOffset == nil {
		return nil
	}
	return new(formatOffset(*m.UTCOffset))
}

func formatOffset(minutes int) string {
	return time.Time{}.In(time.FixedZone("", minutes*60)).Format("-07:00")
}

func tidyKeywords(given []string) []string {
	var keywords []string
	for _, keyword := range given {
		keyword = text.ClipRunes(strings.TrimSpace(keyword), maxKeywordLength)
		if keyword != "" && len(keywords) < maxKeywords && !slices.Contains(keywords, keyword) {
			keywords = append(keywords, keyword)
		}
	}
	return keywords
}
