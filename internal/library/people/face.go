// Package people knows who is in each user's media.
//
// A face belongs to one medium. Faces that look alike form a group, and a person has one group or several, such as
// a child's at two and at ten. The machine joins groups. It never overrules what a file or the user has said of a face.
package people

import (
	"slices"

	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// Photo is the medium that faces are in. It may be a video's poster.
type Photo struct {
	UserID, ID string
	Shown      bool // lists and searches have it
}

// authority is who decided whose a face is. None overrules a later one in this list.
type authority int

const (
	byMachine authority = iota
	byFile
	bySidecar
	byUser
	// denied is a face of which the user has only said who it is not. Files have no more say, but the machine looks on.
	denied
)

type face struct {
	mediaID, id       string
	personID, groupID string
	box               Box // zero where only the name is known
	vector            vector
	model             int // that made the vector
	clear             bool
	said              authority
	label             string // the name that a file gave it, as nameKey writes it
	shown             bool
}

var faceColumns = []string{
	"media_id", "id", "person_id", "group_id", "x", "y", "width", "height", "vector", "model", "clear", "said", "label", "shown",
}

func (f *face) fields() []any {
	return []any{
		&f.mediaID, &f.id, &f.personID, &f.groupID, &f.box.X, &f.box.Y, &f.box.Width, &f.box.Height,
		(*[]byte)(&f.vector), &f.model, &f.clear, (*int)(&f.said), &f.label, &f.shown,
	}
}

func newFace(photo Photo, box Box) face {
	return face{mediaID: photo.ID, id: id.New(), box: box, shown: photo.Shown}
}

// qualitySteps is the least quality of a clear face.
const qualitySteps = 1_000_000

// quality orders the faces that could stand for a person: the clear ones first, and then the large.
func (f *face) quality() int {
	size := int(f.box.area() * qualitySteps)
	if f.clear {
		return qualitySteps + size
	}
	return size
}

// place gives the face to a person. It leaves its group for one of its own, from which the machine goes on.
// With no person, it becomes somebody new if the machine can compare it, and otherwise nobody.
func (f *face) place(personID string) {
	f.personID, f.groupID = personID, ""
	if len(f.vector) == 0 {
		return
	}
	f.groupID = id.New()
	if personID == "" {
		f.personID = id.New()
	}
}

func facesWhere(conn db.Conn, condition string, args ...any) ([]face, error) {
	return db.All(conn, (*face).fields, "SELECT "+list(faceColumns)+" FROM faces WHERE "+condition, args...)
}

func facesIn(conn db.Conn, mediaIDs ...string) ([]face, error) {
	return facesWhere(conn, "media_id IN (?) ORDER BY media_id, id", mediaIDs)
}

// closest returns the index of the face that a box means, or -1.
func closest(faces []face, box Box) int {
	best, most := -1, 0.0
	for i, f := range faces {
		if overlap := f.box.overlap(box); overlap > most {
			best, most = i, overlap
		}
	}
	return best
}

// distinct returns the values of one field, each once, without the empty one.
func distinct(faces []face, field func(face) string) []string {
	var values []string
	for _, f := range faces {
		if value := field(f); value != "" {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func mediaOf(f face) string  { return f.mediaID }
func groupOf(f face) string  { return f.groupID }
func personOf(f face) string { return f.personID }
