package library

import (
	"slices"
	"strings"

	"albumen/internal/library/people"
	"albumen/internal/store/db"
)

// hideNames takes the names of people out of the keywords of other people's media.
// Takeout, Lightroom and digiKam all repeat who is in a photo among its keywords, and that is for its owner and their partners.
// An owner who has turned people off shares no names, except with a partner who may edit the keywords.
func hideNames(conn db.Conn, media []Medium) error {
	byOwner := map[string][]*Medium{}
	for i := range media {
		m := &media[i]
		if !m.Grant.Edit && len(m.Keywords.V)+len(m.Hierarchy.V) > 0 {
			byOwner[m.UserID] = append(byOwner[m.UserID], m)
		}
	}
	for ownerID, owned := range byOwner {
		off, err := people.Off(conn, ownerID)
		if err != nil {
			return err
		}
		owned = slices.DeleteFunc(owned, func(m *Medium) bool { return m.Grant.People && !off })
		if len(owned) == 0 {
			continue
		}
		ids := make([]string, len(owned))
		for i, m := range owned {
			ids[i] = m.ID
		}
		mayBeName, err := people.NameTest(conn, ownerID, ids)
		if err != nil {
			return err
		}
		holdsName := func(path string) bool { return slices.ContainsFunc(strings.Split(path, pathSeparator), mayBeName) }
		for _, m := range owned {
			m.Keywords.V = slices.DeleteFunc(m.Keywords.V, mayBeName)
			m.Hierarchy.V = slices.DeleteFunc(m.Hierarchy.V, holdsName)
		}
	}
	return nil
}
