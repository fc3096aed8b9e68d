package library

import (
	"time"

	"albumen/internal/store/db"
)

// AddedBy says who put a medium into one of its albums.
type AddedBy struct {
	AlbumID string    `json:"albumId"`
	UserID  string    `json:"userId,omitempty" doc:"Absent for a guest's upload"`
	Name    string    `json:"name,omitempty"`
	At      time.Time `json:"at"`
}

// nameAdders tells a user who added the media to the albums that the user sees them in. A link's visitors learn no names.
func nameAdders(conn db.Conn, caller Caller, media []Full) error {
	if caller.Link != nil || caller.Uploader != "" {
		return nil
	}
	var userIDs []string
	for i := range media {
		for _, albumID := range media[i].AlbumIDs {
			userIDs = append(userIDs, without([]string{media[i].Additions[albumID].By}, userIDs)...)
		}
	}
	if len(userIDs) == 0 {
		return nil
	}
	names, err := db.Map[string, string](conn, "SELECT id, name FROM users WHERE id IN (?)", userIDs)
	for i := range media {
		m := &media[i]
		for _, albumID := range m.AlbumIDs {
			added := m.Additions[albumID]
			m.AddedBy = append(m.AddedBy, AddedBy{AlbumID: albumID, UserID: added.By, Name: names[added.By], At: db.Time(added.At)})
		}
	}
	return err
}
