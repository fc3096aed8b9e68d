package library

import (
	"context"
	"maps"
	"slices"

	"albumen/internal/library/people"
	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

// Faces are stored as they lie in the upright original, so no edit of the medium moves them.
// These two functions are the way to the preview and back.

// boxInPreview is empty for a face that was cropped away.
func (m *Medium) boxInPreview(box people.Box) people.Box {
	width, height := m.turnedSize()
	return people.Box(m.Shown(edits.Crop(box.Turned(m.Rotation)), width, height)).Within()
}

func (m *Medium) boxInOriginal(box people.Box) people.Box {
	width, height := m.turnedSize()
	return people.Box(m.Unframed(edits.Crop(box.Within()), width, height)).Turned(-m.Rotation)
}

func (m *Medium) photo() people.Photo {
	return people.Photo{UserID: m.UserID, ID: m.ID, Shown: m.findable()}
}

// SaveFaces takes in and groups all the faces that were found in the medium's present preview. It is part of a Step.
func SaveFaces(tx *db.Tx, m *Medium, faces []recognition.Face) error {
	var found []people.Found
	for _, f := range faces {
		box := people.Box{X: float64(f.Box.X), Y: float64(f.Box.Y), Width: float64(f.Box.Width), Height: float64(f.Box.Height)}
		if upright := m.boxInOriginal(box); !upright.Empty() {
			found = append(found, people.Found{Box: upright, Vector: f.Vector, Clear: f.Clear})
		}
	}
	return people.SaveFound(tx, m.photo(), FacesVersion, found)
}

// restackFaces keeps the people's counts true as media join and leave stacks. The rows of the media must be written already.
func restackFaces(tx *db.Tx, changes []change) error {
	earlier := map[string]map[string]string{}
	for _, c := range changes {
		m := c.before
		if m == nil || c.after == nil || m.stackOrNone() == c.after.stackOrNone() {
			continue
		}
		if earlier[m.UserID] == nil {
			earlier[m.UserID] = map[string]string{}
		}
		earlier[m.UserID][m.ID] = m.stackOrNone()
	}
	for _, userID := range slices.Sorted(maps.Keys(earlier)) {
		if err := people.Restack(tx, userID, earlier[userID]); err != nil {
			return err
		}
	}
	return nil
}

func (m *Medium) stackOrNone() string {
	if m.StackID == nil {
		return ""
	}
	return *m.StackID
}

// updateFaces keeps the people's counts true as media are stacked, go to the trash, come back and are destroyed.
func updateFaces(tx *db.Tx, changes []change) error {
	if err := restackFaces(tx, changes); err != nil {
		return err
	}
	shown, destroyed := map[string]map[string]bool{}, map[string][]string{}
	for _, c := range changes {
		m := c.before
		// One that was never rendered has no faces. A file that is edited in its folder is processed again, and has.
		if m == nil || m.State == Processing && m.Version == 0 || c.after != nil && c.after.findable() == m.findable() {
			continue
		}
		if shown[m.UserID] == nil {
			shown[m.UserID] = map[string]bool{}
		}
		if c.after == nil {
			destroyed[m.UserID] = append(destroyed[m.UserID], m.ID)
		} else {
			shown[m.UserID][m.ID] = c.after.findable()
		}
	}
	for _, userID := range slices.Sorted(maps.Keys(shown)) {
		if err := people.Follow(tx, userID, shown[userID], destroyed[userID]); err != nil {
			return err
		}
	}
	return nil
}

// storedSize is the size of the picture before the file's orientation and the user's edits.
func (m *Medium) storedSize() (width, height int) {
	const firstSideways = 5
	width, height = m.turnedSize()
	sideways := m.Orientation >= firstSideways
	return swappedIf(sideways != (m.Rotation%180 != 0), width, height)
}

// tagsOf moves the regions of a file or a sidecar into the upright original.
// SizeIsCurrent is false while the medium's size is still that from before a rotation.
func (m *Medium) tagsOf(written []meta.FaceTag, sizeIsCurrent bool) []people.Tag {
	width, height := m.storedSize()
	tags := make([]people.Tag, len(written))
	for i, w := range written {
		tags[i] = people.Tag{Name: w.Name, Key: w.Key, Label: w.Label, Hidden: w.Hidden, Not: w.Not}
		r := w.Region
		if r == nil {
			continue
		}
		tags[i].Box = people.Box{X: r.X, Y: r.Y, Width: r.Width, Height: r.Height}.Within()
		// Some programs measure in the upright picture, against the standard. The size that they state gives them away.
		statedSideways := int64(r.PictureWidth-r.PictureHeight)*int64(width-height) < 0
		if !statedSideways || !sizeIsCurrent || w.Key != "" {
			tags[i].Box = tags[i].Box.Upright(m.Orientation)
		}
	}
	return tags
}

// describePeople applies what sidecars say of the people in the caller's media.
func (l *Library) describePeople(ctx context.Context, caller Caller, descriptions []Description) error {
	for _, d := range descriptions {
		if len(d.People) == 0 {
			continue
		}
		err := l.withOwnMedium(ctx, caller, d.ID, func(tx *db.Tx, m *Medium) error { return m.tagFromSidecar(tx, d.People) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Medium) tagFromSidecar(tx *db.Tx, written []meta.FaceTag) error {
	return people.TagFromSidecar(tx, m.photo(), m.tagsOf(written, m.Stage(RenditionsStage).State != Waiting))
}

// withOwnMedium gives work one of the caller's media in their transaction, once it has been read.
func (l *Library) withOwnMedium(ctx context.Context, caller Caller, mediaID string, work func(*db.Tx, *Medium) error) error {
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		m, err := ownMedium(tx.Conn, caller, mediaID)
		if err != nil {
			return err
		}
		if m.State == Processing {
			return errStillProcessing(m)
		}
		return work(tx, m)
	})
}

// addFaceTags gives the caller's own media their people, as a sidecar would state them.
func addFaceTags(conn db.Conn, media []Full) error {
	var own []string
	for _, m := range media {
		if m.Grant.Marks {
			own = append(own, m.ID)
		}
	}
	if len(own) == 0 {
		return nil
	}
	tags, err := people.Tags(conn, own)
	for i := range media {
		m := &media[i]
		for _, tag := range tags[m.ID] {
			written := meta.FaceTag{Name: tag.Name, Key: tag.Key, Label: tag.Label, Hidden: tag.Hidden, Not: tag.Not}
			if box := tag.Box.Stored(m.Orientation); !box.Empty() {
				written.Region = &meta.FaceRegion{X: box.X, Y: box.Y, Width: box.Width, Height: box.Height}
				written.Region.PictureWidth, written.Region.PictureHeight = m.storedSize()
			}
			m.People = append(m.People, written)
		}
	}
	return err
}

// carryPeople hands on what was said of the people in a medium to another copy of the picture, in any size.
// Degrees is the clockwise turn that makes the one's upright original look like the other's.
func carryPeople(tx *db.Tx, tags []people.Tag, to *Medium, degrees int) (people.Carried, error) {
	for i := range tags {
		tags[i].Box = tags[i].Box.Turned(degrees)
	}
	return people.Carry(tx, to.photo(), tags)
}

// inheritPeople gives a medium the people of the file that it replaces.
func inheritPeople(tx *db.Tx, earlier, successor *Medium) error {
	tags, err := people.Tags(tx.Conn, []string{earlier.ID})
	if err != nil {
		return err
	}
	_, err = carryPeople(tx, tags[earlier.ID], successor, 0)
	return err
}

// tagFromKeptSidecar takes in the people of the sidecar that is kept for the medium, if there is one.
func (m *Medium) tagFromKeptSidecar(tx *db.Tx) error {
	kept, err := keptDocument(tx.Conn, m.ID)
	if err != nil || kept == nil || m.State == Processing {
		return err
	}
	details, _ := kept.Details() // the fields that are sound count
	return m.tagFromSidecar(tx, details.People)
}
