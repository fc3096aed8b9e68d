package library

import (
	"maps"
	"slices"

	"albumen/internal/store/db"
)

// Addition is how a medium came into one of its albums.
type Addition struct {
	By string // a user's ID, or empty for a guest
	At int64

	place     int64 // in the album's manual order; 0 if it has none
	selection bool  // the album only carries a link
}

// join puts a medium into albums, as added by its owner.
func (m *Medium) join(albumIDs ...string) { m.joinBy(m.UserID, albumIDs...) }

// joinBy puts a medium into the albums that it isn't in yet. A guest has no user ID.
func (m *Medium) joinBy(userID string, albumIDs ...string) {
	for _, albumID := range without(albumIDs, m.AlbumIDs) {
		m.joinAs(albumID, Addition{By: userID, At: db.Now()})
	}
}

// joinInsteadOf puts a medium into the albums of one that it takes over from, at the same places and as nothing new.
func (m *Medium) joinInsteadOf(other *Medium) {
	for albumID := range other.loans {
		m.lend(albumID, other.additionTo(albumID))
	}
	for _, albumID := range without(other.AlbumIDs, m.AlbumIDs) {
		m.joinAs(albumID, other.additionTo(albumID))
	}
}

func (m *Medium) joinAs(albumID string, addition Addition) {
	m.AlbumIDs = slices.Concat(m.AlbumIDs, []string{albumID})
	m.setAddition(albumID, addition)
}

// setAddition replaces the map, which the medium shares with its copy from before the change.
func (m *Medium) setAddition(albumID string, addition Addition) {
	additions := map[string]Addition{}
	maps.Copy(additions, m.Additions)
	additions[albumID] = addition
	m.Additions = additions
}

// additionTo also serves a generated medium, which names only its albums.
func (m *Medium) additionTo(albumID string) Addition {
	if addition, known := m.Additions[albumID]; known {
		return addition
	}
	return Addition{By: m.UserID, At: m.UploadedAt}
}

// loadAlbums fills in the albums that the media are in.
func loadAlbums(conn db.Conn, media []Medium, locking string) error {
	if len(media) == 0 {
		return nil
	}
	found := byID(media)
	return conn.Each(func(row db.Scanner) error {
		var mediaID, albumID string
		var addition Addition
		if err := row.Scan(&mediaID, &albumID, &addition.By, &addition.At, &addition.place, &addition.selection); err != nil {
			return err
		}
		m := found[mediaID]
		if m.Additions == nil {
			m.Additions = map[string]Addition{}
		}
		m.AlbumIDs = append(m.AlbumIDs, albumID)
		m.Additions[albumID] = addition
		return nil
	}, `SELECT media_id, album_id, added_by, added_at, place, (SELECT a.selection <> '' FROM albums a WHERE a.id = am.album_id)
		FROM album_media am WHERE media_id IN (?)`+locking, slices.Collect(maps.Keys(found)))
}

// saveAlbums is save's part in the albums. It gives the media their places before anything is derived from them.
func saveAlbums(tx *db.Tx, changes []change) error {
	joining, moved, left := map[string][]*Medium{}, map[string][]*Medium{}, map[string][]string{}
	for _, c := range changes {
		was, is := c.before.albums(), c.after.albums()
		for _, albumID := range is {
			if !slices.Contains(was, albumID) {
				joining[albumID] = append(joining[albumID], c.after)
			} else if c.before.additionTo(albumID).place != c.after.additionTo(albumID).place {
				moved[albumID] = append(moved[albumID], c.after)
			}
		}
		for _, albumID := range without(was, is) {
			left[albumID] = append(left[albumID], c.before.ID)
		}
	}
	if err := placeAtEnd(tx, joining); err != nil {
		return err
	}
	const into = "album_media (album_id, media_id, added_by, added_at, place)"
	if err := tx.Insert(into, additionRows(joining), ""); err != nil {
		return err
	}
	if err := tx.Insert(into, additionRows(moved), tx.OnConflict()+"place = excluded.place"); err != nil {
		return err
	}
	for albumID, mediaIDs := range left {
		if err := tx.Exec("DELETE FROM album_media WHERE album_id = ? AND media_id IN (?)", albumID, mediaIDs); err != nil {
			return err
		}
	}
	return nil
}

// albums returns the IDs of a medium's albums. The medium may be nil.
func (m *Medium) albums() []string {
	if m == nil {
		return nil
	}
	return m.AlbumIDs
}

func additionRows(byAlbum map[string][]*Medium) (rows [][]any) {
	for albumID, media := range byAlbum {
		for _, m := range media {
			addition := m.additionTo(albumID)
			rows = append(rows, []any{albumID, m.ID, addition.By, addition.At, addition.place})
		}
	}
	return rows
}
