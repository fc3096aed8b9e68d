package library

import (
	"maps"
	"slices"

	"albumen/internal/account"
	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Caller is who asks for something: a user, or else the visitor of a link.
type Caller struct {
	db.Seen
	Link     *Link  // set only once its password was given
	Uploader string // the ID of the upload-only token, if the user came with one
}

// CallerOf is the caller that a logged-in user or an API token is.
func CallerOf(who account.Principal) Caller {
	caller := Caller{Seen: who.Seen}
	if who.Scope == account.UploadScope {
		caller.Uploader = who.TokenID
	}
	return caller
}

// Link is what a share link lets its visitors do.
type Link struct {
	ID, AlbumID, OwnerID string
	Downloads, Positions bool
	Inside               bool   // it includes the albums inside its own
	PasswordHash         string // empty if it has no password
	Guest                string // tells one visitor's uploads from another's; may be empty
}

// Role is what a caller may do with something. Each includes those before it.
type Role int

// The roles.
const (
	Stranger Role = iota
	Viewer
	Contributor // to an album
	Partner     // of a medium's owner
	Editor      // a partner who may edit
	Owner
)

var roleNames = []string{"stranger", "viewer", "contributor", "partner", "editor", "owner"}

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

// Roles says what the caller is to each of the things, from which grantFor derives what they may see and fetch.
// Conn must be the primary. What doesn't exist has no entry.
//
// Sharing an album shares the media in it, none of the albums around it, and those inside only if the share says so.
// Someone else's medium can be viewed while it is in such an album and out of the trash, or in a library that is shared with the caller.
func Roles(conn db.Conn, caller Caller, thing Thing, ids []string) (_ map[string]Role, err error) {
	defer fault.While(&err, "deciding access")
	if thing == AnAlbum {
		return albumRoles(conn, caller, ids)
	}
	roles := make(map[string]Role, len(ids))
	byOwner, err := db.Grouped(conn, "SELECT user_id, id FROM media WHERE id IN (?)", ids)
	if err != nil {
		return nil, err
	}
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
	if len(others) == 0 {
		return roles, nil
	}
	asPartner, err := partnerRoles(conn, caller, byOwner)
	if err != nil {
		return nil, err
	}
	maps.Copy(roles, asPartner)
	// A Live Photo's clip goes wherever its still is.
	byAlbum, err := db.Grouped(conn, "SELECT am.album_id, m.id FROM media m"+conn.ThenJoin()+`album_media am
		ON am.media_id = CASE WHEN m.still_id = '' THEN m.id ELSE m.still_id END WHERE m.id IN (?) AND m.trashed_at IS NULL`, others)
	if err != nil {
		return nil, err
	}
	albums, err := albumRoles(conn, caller, slices.Collect(maps.Keys(byAlbum)))
	for albumID := range albums {
		for _, id := range byAlbum[albumID] {
			roles[id] = max(roles[id], Viewer)
		}
	}
	return roles, err
}

// directRoles says what the caller is to albums by their own members and links.
func directRoles(conn db.Conn, caller Caller, ids []string) (map[string]Role, error) {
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
