package library

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// What was cropped away is for those who may edit. It is still in the original, in a clip, and in renditions until they are made again.

// cropState says whether a medium has anything to conceal.
type cropState int

const (
	uncropped cropState = iota
	cropping            // its renditions may still show what was cut away
	cropped
)

var errInvalidCrop = fault.New(fault.Invalid, "invalid_crop", "The crop must lie within the picture.")

// noteCrop is for a medium whose edits have changed.
func (m *Medium) noteCrop() {
	m.crop = uncropped
	if m.Conceals() {
		m.crop = cropping
	}
}

// conceal leaves nothing that moves, and no picture until that is the cropped one.
func (s *Summary) conceal() {
	s.ClipID, s.Playback = "", meta.PlayNothing
	if s.crop == cropping && s.State == Ready {
		s.State, s.Placeholder = Processing, nil
	}
}

// withoutCroppedClips leaves out other people's clips whose stills are cropped, unless the caller may edit those.
func withoutCroppedClips(conn db.Conn, caller Caller, media []Medium) ([]Medium, error) {
	var stillIDs []string
	for _, m := range media {
		if m.StillID != "" && m.UserID != caller.UserID {
			stillIDs = append(stillIDs, m.StillID)
		}
	}
	if stillIDs == nil {
		return media, nil
	}
	croppedIDs, err := db.Column[string](conn, "SELECT id FROM media WHERE id IN (?) AND crop_state <> ?", stillIDs, int(uncropped))
	if err != nil {
		return nil, fmt.Errorf("reading which Live Photos are cropped: %w", err)
	}
	roles, err := Roles(conn, caller, AMedium, croppedIDs)
	concealed := func(m Medium) bool { return slices.Contains(croppedIDs, m.StillID) && roles[m.StillID] < Editor }
	return slices.DeleteFunc(media, concealed), err
}

// measure takes the size of the turned picture, before it is straightened and cropped.
func (m *Medium) measure(width, height int) {
	m.Width, m.Height, m.uprightWidth, m.uprightHeight = width, height, 0, 0
	if m.Conceals() && width > 0 && height > 0 {
		m.Width, m.Height = m.Window(width, height).Size()
		m.uprightWidth, m.uprightHeight = swappedIf(m.Rotation%180 != 0, width, height)
	}
}

// turnedSize is what measure was given, at the present rotation.
func (m *Medium) turnedSize() (width, height int) {
	if m.uprightWidth == 0 {
		return max(m.Width, 1), max(m.Height, 1)
	}
	return swappedIf(m.Rotation%180 != 0, m.uprightWidth, m.uprightHeight)
}

func swappedIf(swap bool, a, b int) (int, int) {
	if swap {
		return b, a
	}
	return a, b
}

// applyEdits turns or edits a photo, and leaves a video as it is.
func (e Edit) applyEdits(m *Medium) error {
	changed := m.Edits
	if e.Edits != nil {
		changed = *e.Edits
	}
	if !changed.Valid() {
		return errInvalidCrop
	}
	if m.Kind == meta.Photo {
		m.Edits = changed.Turned(e.RotateBy)
	}
	return nil
}

// Editable reads a photo that the caller may edit, for them to see it without its edits.
func (l *Library) Editable(ctx context.Context, caller Caller, mediaID string) (_ *Medium, err error) {
	defer fault.While(&err, "reading a photo to edit")
	media, err := loadEditable(l.db.Primary(ctx), caller, []string{mediaID})
	switch {
	case err != nil:
		return nil, err
	case len(media) == 0:
		return nil, fault.Missing(string(AMedium))
	case media[0].Kind != meta.Photo || media[0].State != Ready:
		return nil, fault.New(fault.Conflict, "not_editable", "Only a photo that can be shown can be cropped.")
	}
	return &media[0], nil
}

// EditsOf reads how these media are edited, as far as they exist.
func EditsOf(conn db.Conn, ids []string) (map[string]edits.Edits, error) {
	media, err := db.All(conn, func(m *Medium) []any { return []any{&m.ID, &m.Rotation, m.framingColumn()} },
		"SELECT id, rotation, framing FROM media WHERE id IN (?)", ids)
	if err != nil {
		return nil, fmt.Errorf("reading how media are edited: %w", err)
	}
	byID := map[string]edits.Edits{}
	for _, m := range media {
		byID[m.ID] = m.Edits
	}
	return byID, nil
}

// framingColumn holds the Framing as JSON, or nothing. The rotation has a column of its own, which earlier releases read.
type framingColumn edits.Framing

func (m *Medium) framingColumn() *framingColumn { return (*framingColumn)(&m.Framing) }

// Value implements driver.Valuer.
func (f *framingColumn) Value() (driver.Value, error) {
	if *f == (framingColumn{}) {
		return "", nil
	}
	return db.JSON[edits.Framing]{V: edits.Framing(*f)}.Value()
}

// Scan implements sql.Scanner.
func (f *framingColumn) Scan(stored any) error {
	var text sql.NullString
	*f = framingColumn{}
	if err := text.Scan(stored); err != nil || text.String == "" {
		return err
	}
	return json.Unmarshal([]byte(text.String), f)
}
