package people

import (
	"cmp"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// maxFaces is how many faces users and files can mark in one medium.
const maxFaces = 200

// PersonEdit holds what to change of a person.
type PersonEdit struct {
	Name   *string `json:"name,omitempty" maxLength:"200" doc:"Empty for none. Several people may have one name"`
	Hidden *bool   `json:"hidden,omitempty"`
}

// Change names or hides a person. The user has seen their faces, so these stay theirs.
func Change(tx *db.Tx, userID, personID string, change PersonEdit) error {
	return edit(tx, userID, func(e *editor) error {
		p, err := e.person(personID)
		if err != nil {
			return err
		}
		if change.Name != nil {
			p.name = tidyName(*change.Name)
		}
		if change.Hidden != nil {
			p.hidden = *change.Hidden
		}
		return e.confirm(p)
	})
}

// confirm records that the user vouches for a person and for the faces that they have now.
func (e *editor) confirm(p person) error {
	p.known = true
	if err := e.writePeople(p); err != nil {
		return err
	}
	return e.Exec("UPDATE faces SET said = ? WHERE person_id = ? AND said <> ?", int(byUser), p.id, int(byUser))
}

// Merge makes others the same person as one, who takes a name from them if they have none.
// It passes over those that don't exist, so it is safe to repeat.
func Merge(tx *db.Tx, userID, personID string, otherIDs []string) error {
	return edit(tx, userID, func(e *editor) error {
		if _, err := e.person(personID); err != nil {
			return err
		}
		others, err := peopleWhere(e.Conn, "id IN (?) AND id <> ? AND user_id = ? ORDER BY total DESC, id", otherIDs, personID, userID)
		if err != nil {
			return err
		}
		var name, source string
		for _, other := range others {
			name, source = cmp.Or(name, other.name), cmp.Or(source, other.source)
			if err := e.absorb(personID, other.id); err != nil {
				return err
			}
		}
		p, err := e.person(personID)
		if err != nil {
			return err
		}
		p.name, p.source = cmp.Or(p.name, name), cmp.Or(p.source, source)
		return e.confirm(p)
	})
}

// absorb keeps the other's groups as they are, since one mean of unlike faces would be like none of them.
func (e *editor) absorb(personID, otherID string) error {
	faces, err := facesWhere(e.Conn, "person_id = ?", otherID)
	if err != nil {
		return err
	}
	if _, err := e.change(faces, func(f *face) { f.personID = personID }); err != nil {
		return err
	}
	// A face that is not the other is not this person either, unless the merge has just made it so.
	refused, err := db.All(e.Conn, func(f *face) []any { return []any{&f.mediaID, &f.id, &f.personID} },
		"SELECT f.media_id, f.id, f.person_id FROM face_refusals r"+e.ThenJoin()+
			"faces f ON f.media_id = r.media_id AND f.id = r.face_id WHERE r.person_id IN (?)", []string{personID, otherID})
	if err != nil {
		return err
	}
	if err := e.Exec("DELETE FROM face_refusals WHERE person_id IN (?)", []string{personID, otherID}); err != nil {
		return err
	}
	if err := e.recordRefusals(slices.DeleteFunc(refused, func(f face) bool { return f.personID == personID }), personID); err != nil {
		return err
	}
	return e.deleteAmong("people", []string{otherID})
}

// Remove says that a person is in none of these media.
func Remove(tx *db.Tx, userID, personID string, mediaIDs []string) error {
	return edit(tx, userID, func(e *editor) error {
		if err := e.makeKnown(personID); err != nil {
			return err
		}
		faces, err := facesIn(e.Conn, mediaIDs...)
		if err != nil {
			return err
		}
		before := slices.DeleteFunc(faces, func(f face) bool { return f.personID != personID })
		after := slices.Clone(before)
		for i := range after {
			after[i].deny()
		}
		return e.refuse(before, after, personID)
	})
}

// KeepApart says that another is not this person, which is the answer no to a suggestion.
func KeepApart(tx *db.Tx, userID, personID, otherID string) error {
	return edit(tx, userID, func(e *editor) error {
		if err := e.makeKnown(personID); err != nil {
			return err
		}
		if _, err := e.person(otherID); err != nil {
			return err
		}
		if personID == otherID {
			return fault.New(fault.Invalid, "same_person", "Name two different people.")
		}
		faces, err := facesWhere(e.Conn, "person_id = ?", otherID)
		if err != nil {
			return err
		}
		return e.recordRefusals(faces, personID)
	})
}

// makeKnown keeps a person from being dissolved in another, so that refusals of them hold.
func (e *editor) makeKnown(personID string) error {
	p, err := e.person(personID)
	if err != nil || p.known {
		return err
	}
	p.known = true
	return e.writePeople(p)
}

func (f *face) deny() {
	f.place("")
	f.said = denied
}

// refuse is regroup for faces that are not a person. The refusals are in place before the machine looks for their groups.
func (e *editor) refuse(before, after []face, personID string) error {
	if err := e.save(before, after); err != nil {
		return err
	}
	if err := e.recordRefusals(after, personID); err != nil {
		return err
	}
	return e.settleNew(before, after)
}

func (e *editor) recordRefusals(faces []face, personID string) error {
	rows := make([][]any, len(faces))
	for i, f := range faces {
		rows[i] = []any{f.mediaID, f.id, personID}
	}
	return e.Insert("face_refusals (media_id, face_id, person_id)", rows, e.KeepExisting("person_id"))
}

// Marking says who is in a photo.
type Marking struct {
	PersonID string `json:"personId,omitempty" maxLength:"100"`
	Name     string `json:"name,omitempty" maxLength:"200" doc:"In place of personId: the person of this name, made if there is none"`
	FaceID   string `json:"faceId,omitempty" maxLength:"100" doc:"A face that the photo has"`
	Box      *Box   `json:"box,omitempty" doc:"In place of faceId: a face that was missed. With neither, its place stays unknown"`
}

// Mark gives a face to a person, and adds the face if it was missed. The box is of the upright original. It is safe to repeat.
func Mark(tx *db.Tx, photo Photo, marking Marking) error {
	return edit(tx, photo.UserID, func(e *editor) error {
		personID, err := e.personMarked(marking)
		if err != nil {
			return err
		}
		faces, err := facesIn(e.Conn, photo.ID)
		if err != nil {
			return err
		}
		before, f, err := faceMarked(photo, faces, marking, personID)
		if err != nil {
			return err
		}
		err = e.Exec("DELETE FROM face_refusals WHERE media_id = ? AND face_id = ? AND person_id = ?", f.mediaID, f.id, personID)
		if err != nil {
			return err
		}
		f.give(personID, byUser)
		return e.regroup(before, []face{f})
	})
}

func (e *editor) personMarked(marking Marking) (string, error) {
	name := tidyName(marking.Name)
	if (marking.PersonID == "") == (name == "") {
		return "", fault.New(fault.Invalid, "invalid_marking", "Give either a personId or a name.")
	}
	if name == "" {
		return marking.PersonID, e.makeKnown(marking.PersonID)
	}
	namesakes, err := e.peopleNamed(name)
	if err != nil {
		return "", err
	}
	if len(namesakes) > 0 {
		return namesakes[0].id, nil
	}
	p := person{id: id.New(), name: name, known: true}
	return p.id, e.writePeople(p)
}

// faceMarked returns the face that a marking means, and the same in a list unless it is new.
func faceMarked(photo Photo, faces []face, marking Marking, personID string) (before []face, f face, err error) {
	var box Box
	var at int
	switch {
	case marking.FaceID != "":
		at = slices.IndexFunc(faces, func(f face) bool { return f.id == marking.FaceID })
		if at < 0 {
			return nil, face{}, ErrNoFace
		}
	case marking.Box != nil:
		box = *marking.Box
		at = closest(faces, box)
	default:
		at = slices.IndexFunc(faces, func(f face) bool { return f.personID == personID })
	}
	switch {
	case at >= 0:
		return faces[at : at+1], faces[at], nil
	case len(faces) >= maxFaces:
		return nil, face{}, fault.New(fault.Conflict, "too_many_faces", "A photo can have %d faces at most.", maxFaces)
	default:
		return nil, newFace(photo, box), nil
	}
}
