package people

import (
	"slices"

	"albumen/internal/store/db"
)

// maxInferences bounds the groups that one photo's names lead to.
const maxInferences = 20

// inferNames gives the names that a photo has without boxes to the groups of its faces.
// A name that is settled leaves fewer choices in that group's other photos, so those follow.
func (e *editor) inferNames(mediaID string) error {
	faces, err := facesIn(e.Conn, mediaID)
	if err != nil {
		return err
	}
	waiting := distinct(faces, groupOf)
	for next := 0; next < min(len(waiting), maxInferences); next++ {
		neighbours, err := e.inferName(waiting[next])
		if err != nil {
			return err
		}
		waiting = append(waiting, neighbours...)
	}
	return nil
}

// inferName gives a group to the person whom most of its photos name. If it does, it returns the other groups in those photos.
func (e *editor) inferName(groupID string) (neighbours []string, err error) {
	g, err := e.group(groupID)
	if err != nil || g == nil {
		return nil, err
	}
	current, err := e.person(g.personID)
	if err != nil || current.known && current.name == "" {
		return nil, err
	}
	stated, err := e.isStated(groupID)
	if err != nil || stated {
		return nil, err
	}
	mediaIDs, err := db.Column[string](e.Conn, `SELECT own.media_id FROM faces own WHERE own.group_id = ?
		AND EXISTS (SELECT 1 FROM faces f WHERE f.media_id = own.media_id AND f.width = 0) LIMIT ?`, groupID, sampleSize)
	if err != nil {
		return nil, err
	}
	faces, err := facesIn(e.Conn, mediaIDs...)
	if err != nil {
		return nil, err
	}
	winner := elect(groupID, faces)
	if winner == "" || winner == g.personID {
		return nil, nil
	}
	refused, err := isRefused(e.Conn, groupID, winner)
	if err != nil || refused {
		return nil, err
	}
	if err := e.moveGroup(groupID, groupID, winner); err != nil {
		return nil, err
	}
	neighbours = slices.DeleteFunc(distinct(faces, groupOf), func(other string) bool { return other == groupID })
	_, err = e.settle(groupID)
	return neighbours, err
}

// elect returns the one person whom more than half of the photos could mean by the group's face, or "".
func elect(groupID string, faces []face) string {
	photos := map[string][]face{}
	for _, f := range faces {
		photos[f.mediaID] = append(photos[f.mediaID], f)
	}
	votes, voters := map[string]int{}, 0
	for _, photo := range photos {
		candidates := candidatesIn(photo, groupID)
		voters += count(len(candidates) > 0)
		for _, personID := range candidates {
			votes[personID]++
		}
	}
	winner, most := "", voters/2
	for personID, got := range votes {
		switch {
		case got > most:
			winner, most = personID, got
		case got == most:
			winner = ""
		}
	}
	return winner
}

// candidatesIn returns the people that a photo names and that no other face in it is.
// Where it has more faces than names left, the group's may be one that nobody named, and so it returns none.
func candidatesIn(photo []face, groupID string) []string {
	var names, others []face
	for _, f := range photo {
		switch {
		case f.box.Empty():
			names = append(names, f)
		case f.groupID != groupID:
			others = append(others, f)
		}
	}
	candidates, openFaces := distinct(names, personOf), 1
	for _, f := range others {
		stated := f.said >= byFile && f.said <= byUser
		if at := slices.Index(candidates, f.personID); at >= 0 {
			candidates = slices.Delete(candidates, at, at+1)
		} else if f.clear && !stated {
			openFaces++
		}
	}
	if openFaces > len(candidates) {
		return nil
	}
	return candidates
}
