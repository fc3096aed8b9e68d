package library

import (
	"slices"
	"time"

	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// picture is what anyone who sees a medium can notice of it. Its owner's marks and the stages' records are not among that.
type picture struct {
	name, state, caption, title, clipID string
	version, rotation                   int
	takenLocal                          int64
	precision, playback, whereabouts    any
	crop                                cropState
}

func (m *Medium) picture() picture {
	return picture{
		name: m.Name, state: m.State, caption: m.Caption, title: m.Title, clipID: m.ClipID,
		version: m.Version, rotation: m.Rotation, takenLocal: m.TakenLocal,
		precision: m.TakenPrecision, playback: m.Playback, whereabouts: m.Whereabouts, crop: m.crop,
	}
}

// position is where the medium was taken, or zeros.
func (m *Medium) position() [2]float64 {
	if m.Lat == nil || m.Lon == nil {
		return [2]float64{}
	}
	return [2]float64{*m.Lat, *m.Lon}
}

// noticed is what others can notice of a change.
type noticed struct{ picture, position, findable bool }

func (c change) noticed() noticed {
	if c.before == nil || c.after == nil {
		return noticed{}
	}
	return noticed{
		picture:  c.before.picture() != c.after.picture(),
		position: c.before.position() != c.after.position() || !slices.Equal(c.before.Keywords.V, c.after.Keywords.V),
		findable: c.before.recognised != c.after.recognised,
	}
}

// onMainShelf reports whether partners may see a medium, which may be nil.
func (m *Medium) onMainShelf() bool { return m.findable() && !m.Archived }

// announceParent hints that an album is about to leave the one around it.
func announceParent(tx *db.Tx, albumID string) error {
	parentID, err := db.Value[*string](tx.Conn, "SELECT parent_id FROM albums WHERE id = ?", albumID)
	if parentID != nil {
		tx.Announce(hint.Inside(*parentID))
	}
	return err
}

// announceShared hints at the changes that other people can see, and at no others. It costs no query.
func announceShared(tx *db.Tx, changes []change) {
	albums := map[string]bool{}
	moved := map[string]string{}     // by album, a medium whose position has changed
	latest := map[string]time.Time{} // by owner, the capture time of the latest medium that partners see change
	for _, c := range changes {
		seen := c.noticed()
		was, is := c.before.shownIn(), c.after.shownIn()
		for _, albumID := range slices.Concat(was, is) {
			switch {
			case seen.picture || slices.Contains(was, albumID) != slices.Contains(is, albumID):
				albums[albumID] = true
			case seen.position:
				moved[albumID] = c.after.ID
			}
		}
		if seen == (noticed{}) && c.before.onMainShelf() == c.after.onMainShelf() {
			continue
		}
		for _, m := range []*Medium{c.before, c.after} {
			if m.onMainShelf() && !m.Taken().Before(latest[m.UserID]) {
				latest[m.UserID] = m.Taken()
			}
		}
	}
	for albumID := range albums {
		tx.Announce(hint.Album(albumID))
	}
	for albumID, mediumID := range moved {
		tx.Announce(hint.Position(albumID, mediumID))
	}
	for ownerID, taken := range latest {
		tx.Announce(hint.Library(ownerID).Until(taken.Format(time.DateOnly)))
	}
}
