package people

import (
	"cmp"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

const (
	// worthAsking is the likeness from which two groups are one person often enough to ask the user.
	worthAsking = 0.28
	// maxAnchors is how many of the named people's groups a round looks for, the largest first.
	maxAnchors     = 48
	maxSuggestions = 30
	// maxChecks bounds the pairs that are held against the corrections.
	maxChecks = 2000
)

// Suggestion asks whether a candidate, who has no name, is a person.
type Suggestion struct {
	Person    Person `json:"person"`
	Candidate Person `json:"candidate"`
}

type likelyPair struct {
	personID  string
	candidate *group
	likeness  float64
}

// Suggest returns a round of questions, the likeliest first: about one person, or about the named ones if the ID is empty.
// It looks at all groups, so it also finds those that have lost their seats in the roster.
func Suggest(conn db.Conn, userID, personID string) (_ []Suggestion, err error) {
	defer fault.While(&err, "looking for suggestions")
	anchors, err := anchorsOf(conn, userID, personID)
	if err != nil || len(anchors) == 0 {
		return []Suggestion{}, err
	}
	pairs, err := likelyPairs(conn, userID, anchors)
	if err != nil {
		return nil, err
	}
	suggestions, asked := []Suggestion{}, map[string]bool{}
	for _, pair := range pairs[:min(len(pairs), maxChecks)] {
		if len(suggestions) == maxSuggestions {
			break
		}
		if asked[pair.candidate.personID] {
			continue
		}
		suggestion, err := pair.question(conn, userID)
		if err != nil {
			return nil, err
		}
		if suggestion != nil {
			suggestions, asked[pair.candidate.personID] = append(suggestions, *suggestion), true
		}
	}
	return suggestions, nil
}

func anchorsOf(conn db.Conn, userID, personID string) ([]group, error) {
	const largest = " AND clear > 0 ORDER BY faces DESC, id LIMIT ?"
	if personID == "" {
		return groupsWhere(conn, `user_id = ? AND person_id IN (SELECT id FROM people WHERE user_id = ? AND name_key > '' AND hidden = 0)`+
			largest, userID, userID, maxAnchors)
	}
	if _, err := personOfUser(conn, userID, personID); err != nil {
		return nil, err
	}
	return groupsWhere(conn, "user_id = ? AND person_id = ?"+largest, userID, personID, maxAnchors)
}

func likelyPairs(conn db.Conn, userID string, anchors []group) ([]likelyPair, error) {
	means := make([]vector, len(anchors))
	for i := range anchors {
		means[i] = anchors[i].mean()
	}
	var pairs []likelyPair
	err := conn.Each(func(row db.Scanner) error {
		var g group
		if err := row.Scan(g.fields()...); err != nil {
			return err
		}
		mean := g.mean()
		for i := range anchors {
			anchor := &anchors[i]
			if found := likeness(means[i], mean); found >= worthAsking && anchor.model == g.model && anchor.personID != g.personID {
				pairs = append(pairs, likelyPair{anchor.personID, &g, found})
			}
		}
		return nil
	}, "SELECT "+list(groupColumns)+` FROM face_groups g WHERE user_id = ?
		AND EXISTS (SELECT 1 FROM people p WHERE p.id = g.person_id AND p.name = '' AND p.hidden = 0 AND p.total > 0)`, userID)
	slices.SortFunc(pairs, func(a, b likelyPair) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.candidate.id, b.candidate.id))
	})
	return pairs, err
}

// question is nil where the user has answered it, or where the photos do.
func (pair likelyPair) question(conn db.Conn, userID string) (*Suggestion, error) {
	candidateID := pair.candidate.personID
	answered, err := conn.Exists("SELECT 1 FROM face_refusals r"+conn.ThenJoin()+`faces f ON f.media_id = r.media_id AND f.id = r.face_id
		WHERE r.person_id IN (?) AND f.person_id IN (?)`, []string{pair.personID, candidateID}, []string{pair.personID, candidateID})
	if err != nil || answered {
		return nil, err
	}
	together, err := seenTogether(conn, pair.candidate, pair.personID)
	if err != nil || together {
		return nil, err
	}
	var suggestion Suggestion
	suggestion.Person, err = Get(conn, userID, pair.personID)
	if err != nil {
		return nil, err
	}
	suggestion.Candidate, err = Get(conn, userID, candidateID)
	return &suggestion, err
}
