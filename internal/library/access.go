package library

import (
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Caller is who asks for something: a user, or else the visitor of a link.
type Caller struct {
	db.Seen
	Link     *Link  // set only once its password was given
	Uploader string // the ID of the upload-only token, if the user came with one
}

// Link is what a share link lets its visitors do.
type Link struct {
	ID, AlbumID, OwnerID string
	Downloads, Positions bool
	Guest                string // tells one visitor's uploads from another's; may be empty
}

// Role is what a caller may do with something. Each includes those before it.
type Role int

// The roles.
const (
	Stranger Role = iota
	Viewer
	Contributor
	Owner
)

var roleNames = []string{"stranger", "viewer", "contributor", "owner"}

func (r Role) String() string { return roleNames[r] }

// RoleNamed is the reverse of String.
func RoleNamed(name string) Role { return max(Stranger, Role(slices.Index(roleNames, name))) }

// Thing is a kind of thing that access is decided for.
type Thing string

// The things.
const (
	AnAlbum Thing = "album"
	AMedium Thing = "photo or video"
)

// Roles is the one function that decides access. Conn must be the primary. What doesn't exist has no entry.
//
// Sharing an album shares the media in it, and none of the albums around or inside it.
// Someone else's medium can only be viewed, and only while it is in such an album and out of the trash.
func Roles(conn db.Conn, caller Caller, thing Thing, ids []string) (map[string]Role, error) {
	if thing == AnAlbum {
		return albumRoles(conn, caller, ids)
	}
	roles := make(map[string]Role, len(ids))
	byOwner, err := db.Grouped(conn, "SELECT user_id, id FROM media WHERE id IN (?)", ids)
	var others []string
	for ownerID, mediaIDs := range byOwner {
		if ownerID != caller.UserID {
			others = append(others, mediaIDs...)
			continue
		}
		for _, id := range mediaIDs {
			roles[id] = Owner
		}
	}
	if err != nil || len(others) == 0 {
		return roles, err
	}
	// A Live Photo's clip goes wherever its still is.
	byAlbum, err := db.Grouped(conn, "SELECT am.album_id, m.id FROM media m"+conn.ThenJoin()+`album_media am
		ON am.media_id = CASE WHEN m.still_id = '' THEN m.id ELSE m.still_id END WHERE m.id IN (?) AND m.trashed_at IS NULL`, others)
	if err != nil {
		return nil, err
	}
	albums, err := albumRoles(conn, caller, slices.Collect(maps.Keys(byAlbum)))
	for albumID := range albums {
		for _, id := range byAlbum[albumID] {
			roles[id] = Viewer
		}
	}
	return roles, err
}

func albumRoles(conn db.Conn, caller Caller, ids []string) (map[string]Role, error) {
	query, args := `SELECT id, 'owner' FROM albums WHERE id IN (?) AND user_id = ?
		UNION ALL SELECT album_id, role FROM album_members WHERE album_id IN (?) AND user_id = ? AND joined_at IS NOT NULL`,
		[]any{ids, caller.UserID, ids, caller.UserID}
	if link := caller.Link; link != nil {
		// Asked every time, since the link may have been revoked or changed hands while its request waited for a lock.
		query, args = `SELECT a.id, CASE WHEN l.upload_cap > 0 THEN 'contributor' ELSE 'viewer' END FROM links l
			JOIN albums a ON a.id = l.album_id JOIN users u ON u.id = a.user_id
			WHERE l.id = ? AND a.id IN (?) AND u.id = ? AND u.disabled_at IS NULL AND (l.expires_at IS NULL OR l.expires_at > ?)`,
			[]any{link.ID, ids, link.OwnerID, db.Now()}
	}
	roles := map[string]Role{}
	err := conn.Each(func(row db.Scanner) error {
		var id, role string
		err := row.Scan(&id, &role)
		roles[id] = RoleNamed(role)
		return err
	}, query, args...)
	return roles, err
}

// Require fails unless the caller has the role on all of them. A stranger can't tell them from what doesn't exist.
func Require(conn db.Conn, caller Caller, need Role, thing Thing, ids ...string) error {
	roles, err := Roles(conn, caller, thing, ids)
	if err != nil {
		return err
	}
	for _, id := range ids {
		switch role := roles[id]; {
		case role == Stranger:
			return fault.Missing(string(thing))
		case role < need:
			return fault.New(fault.Forbidden, "forbidden", "You can see this %s, but not change it in that way.", thing)
		}
	}
	return nil
}

// MayDownload reports whether the caller may have the originals of what they see.
func (c Caller) MayDownload() bool { return c.Link == nil || c.Link.Downloads }

// MayLocate reports whether the caller may learn where a medium was taken. For a visitor it must come from LoadFor.
func (c Caller) MayLocate(m *Summary) bool { return c.Link == nil || m.located }

// LoadFor is Load for media that the caller sees, after which MayLocate can answer.
//
// A link shows only the positions that are its owner's to publish: not a contributor's, not a guest's,
// and not one that the owner has removed, which the original still holds.
func LoadFor(conn db.Conn, caller Caller, ids []string) ([]Medium, error) {
	media, err := Load(conn, ids)
	if err != nil || len(media) == 0 || caller.Link == nil || !caller.Link.Positions {
		return media, err
	}
	// The link is read again, since a ZIP may have begun hours ago.
	own, err := db.Column[string](conn, `SELECT m.id FROM media m WHERE m.id IN (?)
		AND NOT EXISTS (SELECT 1 FROM guest_media g WHERE g.media_id = m.id)
		AND EXISTS (SELECT 1 FROM links l JOIN albums a ON a.id = l.album_id WHERE l.id = ? AND l.positions = 1 AND a.user_id = m.user_id)`,
		ids, caller.Link.ID)
	for i := range media {
		m := &media[i]
		removed := m.Edited&editedPosition != 0 && m.Lat == nil
		m.located = slices.Contains(own, m.ID) && !removed
	}
	return media, err
}

// withhold blanks what the caller may not learn of other people's media.
func withhold(conn db.Conn, caller Caller, media []Medium) error {
	var others []*Medium
	var albumIDs []string
	for i := range media {
		if media[i].UserID != caller.UserID {
			others, albumIDs = append(others, &media[i]), append(albumIDs, media[i].AlbumIDs...)
		}
	}
	if len(others) == 0 {
		return nil
	}
	slices.Sort(albumIDs)
	albums, err := Roles(conn, caller, AnAlbum, slices.Compact(albumIDs))
	for _, m := range others {
		m.Favourite, m.Archived = false, false
		m.AlbumIDs = slices.DeleteFunc(m.AlbumIDs, func(id string) bool { return albums[id] == Stranger })
		if !caller.MayLocate(&m.Summary) {
			// Keywords often name the place. With the hash, the blanked bytes of an original could be guessed.
			m.Lat, m.Lon, m.Keywords.V, m.SHA256 = nil, nil, nil, ""
		}
	}
	return err
}
