package people

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"albumen/internal/kit/id"
	"albumen/internal/kit/text"
	"albumen/internal/store/db"
)

// Tag is what a file or a sidecar says of one face. All but its name and its box come only from an export.
type Tag struct {
	Name   string
	Box    Box    // of the upright original; zero if unknown
	Key    string // the person's ID, which tells two of one name apart
	Label  string // the name that the original gives this face
	Hidden bool
	Not    bool // the face is not this person

	said authority
}

// TagFromFile takes in the names inside a photo. It is safe to repeat, and does nothing for a user who has turned people off.
// A file may come from anyone, so it can only name a face.
func TagFromFile(tx *db.Tx, photo Photo, tags []Tag) error {
	var plain []Tag
	for _, tag := range tags {
		if !tag.Not {
			plain = append(plain, Tag{Name: tag.Name, Box: tag.Box})
		}
	}
	return tagAll(tx, photo, plain, byFile)
}

// TagFromSidecar does the same for a sidecar, which outranks the file.
func TagFromSidecar(tx *db.Tx, photo Photo, tags []Tag) error {
	return tagAll(tx, photo, tags, bySidecar)
}

func tagAll(tx *db.Tx, photo Photo, tags []Tag, source authority) error {
	if len(tags) == 0 {
		return nil
	}
	// A name with no box adds nothing where a box has it, and a denial must not keep a face from the name beside it.
	order := func(t Tag) int { return 2*count(t.Not) + count(t.Box.Empty()) }
	tags = slices.SortedStableFunc(slices.Values(tags), func(a, b Tag) int { return order(a) - order(b) })
	err := edit(tx, photo.UserID, func(e *editor) error {
		for _, tag := range tags {
			tag.Name, tag.Key = tidyName(tag.Name), text.Clip(tag.Key, id.Length)
			if tag.Name == "" && tag.Key == "" {
				continue
			}
			if err := e.tag(photo, tag, source); err != nil {
				return err
			}
		}
		return e.inferNames(photo.ID)
	})
	if err != nil && !errors.Is(err, ErrOff) {
		return fmt.Errorf("taking in the names in %s: %w", photo.ID, err)
	}
	return nil
}

func (e *editor) tag(photo Photo, tag Tag, source authority) error {
	faces, err := facesIn(e.Conn, photo.ID)
	if err != nil {
		return err
	}
	label := nameKey(cmp.Or(tag.Label, tag.Name))
	at := closest(faces, tag.Box)
	if tag.Box.Empty() && label != "" {
		at = slices.IndexFunc(faces, func(f face) bool { return f.label == label })
	}
	if at >= 0 && faces[at].outranks(tag, label, source) {
		return nil
	}
	p, err := e.personFor(tag)
	if err != nil {
		return err
	}
	if at < 0 && tag.Box.Empty() {
		at = slices.IndexFunc(faces, func(f face) bool { return f.personID == p.id && f.said != byMachine })
		if at >= 0 && (!tag.Not || faces[at].said > source) {
			return nil
		}
	}
	if at < 0 && len(faces) >= maxFaces {
		return nil
	}
	var before []face
	f := newFace(photo, tag.Box)
	if at >= 0 {
		before, f = faces[at:at+1], faces[at]
	}
	if f.label == "" || tag.Key == "" {
		f.label = label
	}
	if !tag.Not {
		f.give(p.id, source)
		return e.regroup(before, []face{f})
	}
	if f.said < source || f.personID == p.id {
		f.deny()
	}
	return e.refuse(before, []face{f}, p.id)
}

// outranks reports whether a tag must leave the face as it is: someone who counts for more has spoken, or it says nothing new.
func (f *face) outranks(tag Tag, label string, source authority) bool {
	if tag.Not {
		return f.said == byUser // one face may be denied to several people
	}
	repeated := f.said == source && f.label == label && tag.Key == ""
	return f.said > source || f.said == byUser || repeated
}

// give records who has said whose the face is.
func (f *face) give(personID string, said authority) {
	if f.personID != personID {
		f.place(personID)
	}
	f.said = said
}

// personFor finds or makes the person that a tag means.
func (e *editor) personFor(tag Tag) (person, error) {
	if tag.Key != "" {
		return e.personForKey(tag)
	}
	found, err := e.peopleNamed(tag.Name)
	if err == nil && len(found) == 0 {
		found, err = e.formerlyNamed(tag.Name)
	}
	if err != nil {
		return person{}, err
	}
	if len(found) > 0 {
		return found[0], nil
	}
	p := person{id: id.New(), name: tag.Name, known: true}
	return p, e.writePeople(p)
}

// formerlyNamed returns the person, if any, whom the user has made of most of the faces that files call by a name.
func (e *editor) formerlyNamed(name string) ([]person, error) {
	labelled := "SELECT person_id FROM faces" + e.UseIndex("faces_label") + "WHERE user_id = ? AND label = ? AND said = ? LIMIT ?"
	return peopleWhere(e.Conn, "id = (SELECT person_id FROM ("+labelled+") labelled GROUP BY person_id ORDER BY COUNT(*) DESC, 1 LIMIT 1)",
		e.userID, nameKey(name), int(byUser), sampleSize)
}

// personForKey takes a namesake for the exported person, unless that one is another of the export's.
func (e *editor) personForKey(tag Tag) (person, error) {
	for _, column := range []string{"id", "source"} {
		found, err := peopleWhere(e.Conn, column+" = ? AND user_id = ? AND known = 1", tag.Key, e.userID)
		if err != nil {
			return person{}, err
		}
		if len(found) > 0 {
			return found[0], nil
		}
	}
	namesakes, err := e.peopleNamed(tag.Name)
	if err != nil {
		return person{}, err
	}
	p := person{id: id.New(), name: tag.Name, known: true}
	if at := slices.IndexFunc(namesakes, func(p person) bool { return p.source == "" }); at >= 0 {
		p = namesakes[at]
	}
	confirmed, err := e.Exists("SELECT 1 FROM faces WHERE person_id = ? AND said = ?", p.id, int(byUser))
	if err != nil {
		return person{}, err
	}
	p.source, p.hidden = tag.Key, p.hidden || tag.Hidden && !confirmed
	return p, e.writePeople(p)
}

// peopleNamed returns the people of a name, the most photographed first.
func (e *editor) peopleNamed(name string) ([]person, error) {
	if name == "" {
		return nil, nil
	}
	return peopleWhere(e.Conn, "user_id = ? AND name_key = ? ORDER BY total DESC, id", e.userID, nameKey(name))
}

// Tags returns, by medium, all that an export needs to give the same people again.
// It leaves out the people that only the machine knows of, since the machine will find them again.
func Tags(conn db.Conn, mediaIDs []string) (map[string][]Tag, error) {
	const columns = "f.media_id, p.name, p.id, p.hidden, f.label, f.x, f.y, f.width, f.height, f.said"
	tags := map[string][]Tag{}
	err := conn.Each(func(row db.Scanner) error {
		var mediaID string
		var t Tag
		err := row.Scan(&mediaID, &t.Name, &t.Key, &t.Hidden, &t.Label,
			&t.Box.X, &t.Box.Y, &t.Box.Width, &t.Box.Height, (*int)(&t.said), &t.Not)
		if t.Label == nameKey(t.Name) {
			t.Label = ""
		}
		tags[mediaID] = append(tags[mediaID], t)
		return err
	}, "SELECT "+columns+", 0 FROM faces f"+conn.ThenJoin()+"people p ON p.id = f.person_id WHERE f.media_id IN (?) AND p.known = 1"+
		" UNION ALL SELECT "+columns+", 1 FROM face_refusals r"+conn.ThenJoin()+"faces f ON f.media_id = r.media_id AND f.id = r.face_id"+
		conn.ThenJoin()+"people p ON p.id = r.person_id WHERE r.media_id IN (?) ORDER BY 11, 6, 7, 3", mediaIDs, mediaIDs)
	if err != nil {
		return nil, fmt.Errorf("reading who is in %d media: %w", len(mediaIDs), err)
	}
	return tags, nil
}
