package people

import (
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// A household's people are read from several libraries, of which a caller may see only parts. Package library knows which.

// Record is a person as their own library has them, without a portrait.
type Record struct {
	Person
	UserID string
	// Key is the same for names that count as one. It is empty without a name.
	Key string

	known bool
}

func recordsWhere(conn db.Conn, index, condition string, args ...any) (_ []Record, err error) {
	defer fault.While(&err, "reading a household's people")
	if index != "" {
		index = conn.UseIndex(index)
	}
	// Erasing takes a while, and the choice counts at once.
	return db.All(conn, func(r *Record) []any { return []any{&r.ID, &r.Name, &r.Count, &r.Hidden, &r.UserID, &r.Key, &r.known} },
		"SELECT id, name, total, hidden, user_id, name_key, known FROM people "+index+"WHERE "+condition+
			" AND NOT EXISTS (SELECT 1 FROM people_off o WHERE o.user_id = people.user_id)", args...)
}

// Listed returns all the listed people of some users.
func Listed(conn db.Conn, userIDs []string) ([]Record, error) {
	return recordsWhere(conn, "people_listed", "user_id IN (?) AND listed = 1", userIDs)
}

// Named returns those of them who have names.
func Named(conn db.Conn, userIDs []string) ([]Record, error) {
	return recordsWhere(conn, "people_name", "user_id IN (?) AND name_key > '' AND total > 0", userIDs)
}

// WithNamesakes returns one of some users' people, and then the others of that name. It is empty if they have no such person.
func WithNamesakes(conn db.Conn, userIDs []string, personID string) ([]Record, error) {
	found, err := recordsWhere(conn, "", "id = ? AND user_id IN (?)", personID, userIDs)
	if err != nil || len(found) == 0 || found[0].Key == "" {
		return found, err
	}
	others, err := recordsWhere(conn, "people_name", "user_id IN (?) AND name_key = ? AND id <> ? AND total > 0",
		userIDs, found[0].Key, personID)
	return append(found, others...), err
}

// Sighting is a face of a person in a medium that searches find.
type Sighting struct {
	Slot    int64 // the medium's, in the search index
	MediaID string
	Box     Box // in the upright original; empty where only the name is known
	Cropped bool

	personID, faceID, stackID string
	quality, renditions       int
}

// SightingsOf returns the faces of some people, by person.
func SightingsOf(conn db.Conn, personIDs []string) (_ map[string][]Sighting, err error) {
	defer fault.While(&err, "reading where people are seen")
	const atOnce = 500
	byPerson := map[string][]Sighting{}
	for some := range slices.Chunk(personIDs, atOnce) {
		err := conn.Each(func(row db.Scanner) error {
			var s Sighting
			err := row.Scan(&s.personID, &s.MediaID, &s.faceID, &s.Box.X, &s.Box.Y, &s.Box.Width, &s.Box.Height, &s.quality,
				&s.Slot, &s.renditions, &s.stackID, &s.Cropped)
			byPerson[s.personID] = append(byPerson[s.personID], s)
			return err
		}, `SELECT f.person_id, f.media_id, f.id, f.x, f.y, f.width, f.height, f.quality,
			s.id, m.version, COALESCE(m.stack_id, ''), m.crop_state <> 0 FROM faces f`+conn.UseIndex("faces_person")+
			conn.ThenJoin()+"search_slots s ON s.media_id = f.media_id"+
			conn.ThenJoin()+"media m ON m.id = f.media_id WHERE f.person_id IN (?) AND f.shown = 1", some)
		if err != nil {
			return nil, err
		}
	}
	return byPerson, nil
}

// Shots counts the media of some sightings, and each stack once.
func Shots(sightings []Sighting) int {
	shots := map[[2]string]bool{}
	for _, s := range sightings {
		if s.stackID == "" {
			shots[[2]string{"", s.MediaID}] = true
		} else {
			shots[[2]string{s.stackID, ""}] = true
		}
	}
	return len(shots)
}

// ListedBy reports whether the person would be listed if these were all their faces.
func (r Record) ListedBy(sightings []Sighting) bool {
	p := person{known: r.known, total: Shots(sightings)}
	p.clear = count(slices.ContainsFunc(sightings, func(s Sighting) bool { return s.quality >= qualitySteps }))
	return p.listed()
}

// BestPortrait chooses as a person's own page does. It is nil without a sighting.
func BestPortrait(sightings []Sighting) *Portrait {
	if len(sightings) == 0 {
		return nil
	}
	best := sightings[0]
	for _, s := range sightings {
		if s.quality > best.quality || s.quality == best.quality && s.MediaID+s.faceID > best.MediaID+best.faceID {
			best = s
		}
	}
	return new(portraitOf(face{mediaID: best.MediaID, id: best.faceID, box: best.Box}, best.renditions))
}
