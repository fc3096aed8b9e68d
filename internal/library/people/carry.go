package people

import (
	"errors"
	"fmt"
	"slices"

	"albumen/internal/store/db"
)

// Carried is what carrying has changed in one photo. TakeBack undoes it, so it can be stored as JSON.
type Carried struct {
	Faces    []carriedFace `json:",omitempty"`
	Refusals []refusal     `json:",omitempty"`
}

type carriedFace struct {
	ID  string
	Was *verdict // nil for a face that was added
	Is  verdict
}

// verdict is whose a face is, and who has said so.
type verdict struct {
	PersonID, Label string
	Said            authority
}

type refusal struct{ FaceID, PersonID string }

func (f *face) verdict() verdict { return verdict{PersonID: f.personID, Label: f.label, Said: f.said} }

// Carry gives a photo what the user and sidecars have said of the faces in another copy of it, unless the user has spoken there too.
// The tags are that copy's, as Tags returns them, with their boxes moved into this photo's upright original.
func Carry(tx *db.Tx, to Photo, tags []Tag) (Carried, error) {
	if len(tags) == 0 {
		return Carried{}, nil
	}
	before, err := readOpinions(tx.Conn, to.ID)
	if err != nil {
		return Carried{}, err
	}
	for _, source := range []authority{byUser, bySidecar} {
		var carried []Tag
		for _, tag := range tags {
			if tag.Not && source == bySidecar || !tag.Not && tag.said == source {
				carried = append(carried, tag)
			}
		}
		if err := tagAll(tx, to, carried, source); err != nil {
			return Carried{}, err
		}
	}
	after, err := readOpinions(tx.Conn, to.ID)
	return after.since(before), err
}

// opinions is all that has been said of the faces in one photo.
type opinions struct {
	faces    []face
	refusals []refusal
}

func readOpinions(conn db.Conn, mediaID string) (o opinions, err error) {
	o.faces, err = facesIn(conn, mediaID)
	if err != nil {
		return o, err
	}
	o.refusals, err = db.All(conn, func(r *refusal) []any { return []any{&r.FaceID, &r.PersonID} },
		"SELECT face_id, person_id FROM face_refusals WHERE media_id = ?", mediaID)
	return o, err
}

func (o opinions) since(before opinions) (carried Carried) {
	for _, f := range o.faces {
		at := slices.IndexFunc(before.faces, func(earlier face) bool { return earlier.id == f.id })
		switch {
		case at < 0:
			carried.Faces = append(carried.Faces, carriedFace{ID: f.id, Is: f.verdict()})
		case before.faces[at].verdict() != f.verdict():
			carried.Faces = append(carried.Faces, carriedFace{ID: f.id, Was: new(before.faces[at].verdict()), Is: f.verdict()})
		}
	}
	carried.Refusals = slices.DeleteFunc(o.refusals, func(r refusal) bool { return slices.Contains(before.refusals, r) })
	return carried
}

// TakeBack undoes a carrying, except for the faces of which the user has said something else since.
func TakeBack(tx *db.Tx, photo Photo, carried Carried) error {
	err := edit(tx, photo.UserID, func(e *editor) error {
		for _, r := range carried.Refusals {
			err := e.Exec("DELETE FROM face_refusals WHERE media_id = ? AND face_id = ? AND person_id = ?", photo.ID, r.FaceID, r.PersonID)
			if err != nil {
				return err
			}
		}
		for _, c := range carried.Faces {
			if err := e.takeBack(photo, c); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil && !errors.Is(err, ErrOff) {
		return fmt.Errorf("taking back the people of %s: %w", photo.ID, err)
	}
	return nil
}

func (e *editor) takeBack(photo Photo, c carriedFace) error {
	before, err := facesWhere(e.Conn, "media_id = ? AND id = ?", photo.ID, c.ID)
	if err != nil || len(before) == 0 {
		return err
	}
	f := before[0]
	stillDenied := f.said == denied && c.Is.Said == denied // the machine may have moved it
	if f.personID != c.Is.PersonID && !stillDenied {
		return nil
	}
	if c.Was == nil && len(f.vector) == 0 {
		return e.save(before, nil)
	}
	was := verdict{Said: byMachine} // the machine has found it since
	if c.Was != nil {
		was = *c.Was
	}
	exists, err := e.Exists("SELECT 1 FROM people WHERE id = ?", was.PersonID)
	if err != nil {
		return err
	}
	if !exists {
		was.PersonID = ""
		if was.Said != denied {
			was.Said = byMachine
		}
	}
	f.give(was.PersonID, was.Said)
	f.label = was.Label
	return e.regroup(before, []face{f})
}
