package library

import (
	"fmt"
	"slices"
	"strings"

	"albumen/internal/store/db"
)

// A merge changes what a shared album shows: the best copy takes another's place there, or learns what another copy says.
// It goes ahead only if the album's audience learns nothing by that. Otherwise the copy stays as it is.

// audience is the most that anybody but the caller sees of the media in an album.
type audience int

const (
	nobodyElse      audience = iota
	seesPictures             // a link that hides positions
	seesEverything           // members, or a link that shows positions
	closedToChanges          // the caller may not add to it
)

// audiencesOf reads the albums that any of the copies are in. Invitations and expired links count, since they can come to life.
func audiencesOf(conn db.Conn, caller Caller, copies []copyOfPhoto) (map[string]audience, error) {
	var albumIDs []string
	for _, m := range copies {
		albumIDs = append(albumIDs, without(m.AlbumIDs, albumIDs)...)
	}
	audiences, err := db.Map[string, audience](conn, `SELECT a.id, CASE
		WHEN EXISTS (SELECT 1 FROM album_members WHERE album_id = a.id) THEN ?
		WHEN EXISTS (SELECT 1 FROM links WHERE album_id = a.id AND positions = 1) THEN ?
		WHEN EXISTS (SELECT 1 FROM links WHERE album_id = a.id) THEN ? ELSE ? END FROM albums a WHERE a.id IN (?)`,
		int(seesEverything), int(seesEverything), int(seesPictures), int(nobodyElse), albumIDs)
	if err != nil {
		return nil, err
	}
	above, err := SharedAbove(conn, albumIDs)
	if err != nil {
		return nil, err
	}
	for albumID, shares := range above {
		audiences[albumID] = max(audiences[albumID], seesPictures)
		if slices.ContainsFunc(shares, func(s OuterShare) bool { return s.UserID != "" || s.Positions }) {
			audiences[albumID] = seesEverything
		}
	}
	roles, err := Roles(conn, caller, AnAlbum, albumIDs)
	for _, albumID := range albumIDs {
		if roles[albumID] < Contributor {
			audiences[albumID] = closedToChanges
		}
	}
	return audiences, err
}

// factsFor lists what an audience learns of a medium besides its picture, as values that can be compared.
func (m *Medium) factsFor(seen audience) []string {
	facts := slices.Concat(strings.Split(m.Caption, "\n"), []string{m.Title, m.Model})
	if seen >= seesEverything {
		facts = slices.Concat(facts, m.Keywords.V, m.Hierarchy.V)
		if m.Lat != nil {
			facts = append(facts, fmt.Sprintf("at %.5f, %.5f", *m.Lat, *m.Lon))
		}
	}
	return without(facts, []string{""})
}

// wouldReveal reports whether merging a copy would show anyone something new.
// Original is the kept medium before any merge, kept is what it is so far, and merged is what it would become.
func wouldReveal(original, kept, merged *Medium, other copyOfPhoto, audiences map[string]audience) bool {
	for _, albumID := range merged.AlbumIDs {
		seen := audiences[albumID]
		if seen == nobodyElse {
			continue
		}
		shown, known := merged.factsFor(seen), []string{}
		if slices.Contains(kept.AlbumIDs, albumID) {
			known = kept.factsFor(seen)
		} else {
			// Its file comes with it, and may hold a position or keywords that the user has since changed.
			fileMaySayMore := seen >= seesEverything && original.Edited&(editedPosition|editedKeywords) != 0
			// So does its clip, with the sound and with a position of its own.
			if seen == closedToChanges || fileMaySayMore || original.ClipID != "" {
				return true
			}
			shown = append(shown, original.factsFor(seen)...)
		}
		if slices.Contains(other.AlbumIDs, albumID) {
			if other.fromGuest {
				seen = seesPictures // no link shows where a guest's photo was taken
			}
			known = append(known, other.factsFor(seen)...)
		}
		if len(without(shown, known)) > 0 {
			return true
		}
	}
	return false
}
