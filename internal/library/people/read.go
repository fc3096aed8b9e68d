package people

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// ErrNoFace answers for a face that a medium doesn't have.
var ErrNoFace = fault.Missing("face")

// Person is somebody in a user's media.
type Person struct {
	ID       string    `json:"id" doc:"A search with it as personId finds their media"`
	Name     string    `json:"name" doc:"Empty until they are named"`
	Count    int       `json:"count" doc:"Of their media outside the trash. A stack counts once"`
	Hidden   bool      `json:"hidden"`
	Portrait *Portrait `json:"portrait,omitempty" doc:"Their best face"`

	OwnerID string `json:"ownerId,omitempty" doc:"The partner whose person this is. Absent for the caller's own"`
	CanName bool   `json:"canName,omitempty" doc:"That partner allows editing"`
}

// Portrait names the small picture of a face.
type Portrait struct {
	MediaID string `json:"mediaId"`
	FaceID  string `json:"faceId"`
	Version string `json:"version" doc:"Changes whenever the picture does"`
}

// Face is a face in a medium, or a person who is in it somewhere.
type Face struct {
	ID       string   `json:"id"`
	Box      *Box     `json:"box,omitempty" doc:"In the preview. Absent where only the name is known"`
	PersonID string   `json:"personId,omitempty" doc:"Absent for someone who isn't among the listed people"`
	Name     string   `json:"name"`
	Hidden   bool     `json:"hidden"`
	Portrait Portrait `json:"portrait"`
}

func portraitOf(f face, renditions int) Portrait {
	digest := crc32.ChecksumIEEE(fmt.Append(nil, renditions, f.box))
	return Portrait{MediaID: f.mediaID, FaceID: f.id, Version: strconv.FormatUint(uint64(digest), 36)}
}

// Rank is a place in the list of people: the named come first, and then the most photographed.
type Rank struct {
	weight int64
	id     string
}

const (
	namedWeight = 1_000_000_000
	weightSQL   = "(total + CASE WHEN name = '' THEN 0 ELSE 1000000000 END)"
)

// Top comes before every person.
var Top = Rank{weight: 2 * namedWeight}

// Rank is the person's place in the list.
func (p *Person) Rank() Rank { return Rank{int64(p.Count + namedWeight*count(p.Name != "")), p.ID} }

// Compare is negative if the rank comes before the other.
func (r Rank) Compare(other Rank) int {
	return cmp.Or(cmp.Compare(other.weight, r.weight), cmp.Compare(r.id, other.id))
}

func (r Rank) String() string { return fmt.Sprintf("%d %s", r.weight, r.id) }

// ParseRank reads what String wrote.
func ParseRank(s string) (r Rank, ok bool) {
	_, err := fmt.Sscanf(s, "%d %s", &r.weight, &r.id)
	return r, err == nil
}

// List returns the user's people after a rank, either the hidden ones or the others.
func List(conn db.Conn, userID string, hidden bool, after Rank, limit int) (_ []Person, err error) {
	defer fault.While(&err, "listing people")
	found, err := db.All(conn, (*person).fields, "SELECT "+list(personColumns)+" FROM people"+conn.UseIndex("people_listed")+
		"WHERE user_id = ? AND listed = 1 AND hidden = ? AND ("+weightSQL+" < ? OR "+weightSQL+" = ? AND id > ?)"+
		" ORDER BY "+weightSQL+" DESC, id LIMIT ?", userID, hidden, after.weight, after.weight, after.id, limit)
	if err != nil {
		return nil, err
	}
	return withPortraits(conn, found)
}

// Get returns one of the user's people.
func Get(conn db.Conn, userID, personID string) (_ Person, err error) {
	defer fault.While(&err, "reading a person")
	p, err := personOfUser(conn, userID, personID)
	if err != nil {
		return Person{}, err
	}
	shown, err := withPortraits(conn, []person{p})
	if err != nil {
		return Person{}, err
	}
	return shown[0], nil
}

func withPortraits(conn db.Conn, people []person) ([]Person, error) {
	shown := make([]Person, len(people))
	for i, p := range people {
		shown[i] = Person{ID: p.id, Name: p.name, Count: p.total, Hidden: p.hidden}
	}
	return shown, AddPortraits(conn, shown)
}

// AddPortraits gives their best face to those of the caller's own people who have no portrait yet.
func AddPortraits(conn db.Conn, people []Person) error {
	var ids []string
	for _, p := range people {
		if p.Portrait == nil && p.OwnerID == "" {
			ids = append(ids, p.ID)
		}
	}
	// The order repeats the whole index, so that neither engine sorts a person's faces.
	best := func(column string) string {
		return "(SELECT " + column + " FROM faces" + conn.UseIndex("faces_person") +
			"WHERE person_id = p.id AND shown = 1 ORDER BY person_id DESC, shown DESC, quality DESC, media_id DESC, id DESC LIMIT 1)"
	}
	portraits := map[string]*Portrait{}
	err := conn.Each(func(row db.Scanner) error {
		var f face
		var renditions int
		err := row.Scan(&f.personID, &f.mediaID, &f.id, &f.box.X, &f.box.Y, &f.box.Width, &f.box.Height, &renditions)
		portraits[f.personID] = new(portraitOf(f, renditions))
		return err
	}, "SELECT p.id, f.media_id, f.id, f.x, f.y, f.width, f.height, m.version FROM people p"+
		conn.ThenJoin()+"faces f ON f.media_id = "+best("media_id")+" AND f.id = "+best("id")+
		conn.ThenJoin()+"media m ON m.id = f.media_id WHERE p.id IN (?)", ids)
	for i, p := range people {
		people[i].Portrait = cmp.Or(p.Portrait, portraits[p.ID])
	}
	return err
}

// FacesIn returns who is in a medium, whose renditions have that version. The boxes are of the upright original.
func FacesIn(conn db.Conn, mediaID string, renditions int) (_ []Face, err error) {
	defer fault.While(&err, "reading the faces of %s", mediaID)
	faces, err := facesWhere(conn, "media_id = ? ORDER BY width = 0, id", mediaID)
	if err != nil {
		return nil, err
	}
	people, err := peopleWhere(conn, "id IN (?) AND (listed = 1 OR known = 1)", distinct(faces, personOf))
	shown := []Face{}
	for _, f := range faces {
		one := Face{ID: f.id, Portrait: portraitOf(f, renditions)}
		if at := slices.IndexFunc(people, func(p person) bool { return p.id == f.personID }); at >= 0 {
			one.PersonID, one.Name, one.Hidden = f.personID, people[at].name, people[at].hidden
		}
		if !f.box.Empty() {
			one.Box = &f.box
		}
		if one.Box != nil || one.PersonID != "" && !slices.ContainsFunc(shown, func(s Face) bool { return s.PersonID == one.PersonID }) {
			shown = append(shown, one)
		}
	}
	return shown, err
}

// NameTest returns whether a word may name one of the user's people: as they are called now, or as the files of some media call them.
// With people turned off nothing tells names from other words, so any may be one.
func NameTest(conn db.Conn, userID string, mediaIDs []string) (mayBeName func(string) bool, err error) {
	defer fault.While(&err, "reading which words are names")
	off, err := Off(conn, userID)
	if err != nil || off {
		return func(string) bool { return true }, err
	}
	names, err := db.Map[string, int](conn, "SELECT name_key, 1 FROM people"+conn.UseIndex("people_name")+
		"WHERE user_id = ? AND name_key > '' UNION SELECT label, 1 FROM faces WHERE media_id IN (?) AND label <> ''", userID, mediaIDs)
	return func(word string) bool { return names[nameKey(word)] > 0 }, err
}

// Slots returns the slots in the search index of the media that show any of these people. Another user's people have none.
// People aren't terms of the index, since every merge would then rewrite it for thousands of media.
func Slots(conn db.Conn, userID string, personIDs []string) (_ []int64, err error) {
	defer fault.While(&err, "finding the media of people")
	return db.Column[int64](conn, "SELECT s.id FROM people p"+
		conn.ThenJoin()+"faces f"+conn.UseIndex("faces_person")+"ON f.person_id = p.id AND f.shown = 1"+
		conn.ThenJoin()+"search_slots s ON s.media_id = f.media_id WHERE p.id IN (?) AND p.user_id = ?", personIDs, userID)
}
