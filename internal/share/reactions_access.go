package share

import (
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// participant is a caller who may read an album's reactions.
type participant struct {
	library.Caller
	albumID string // for a visitor, the link's own
	isOwner bool
	linkID  string // empty for a user
	author  string // empty for a visitor who sent no key
}

// takePart checks that a caller may read and write an album's reactions.
func takePart(conn db.Conn, caller library.Caller, albumID string) (participant, error) {
	roles, err := library.Roles(conn, caller, library.AnAlbum, []string{albumID})
	if err != nil {
		return participant{}, err
	}
	if roles[albumID] == library.Stranger {
		return participant{}, library.ErrNoAlbum
	}
	p := participant{Caller: caller, albumID: albumID, isOwner: roles[albumID] == library.Owner, author: authorOf(caller)}
	if caller.Link == nil {
		return p, nil
	}
	p.linkID = caller.Link.ID
	allowed, err := conn.Exists("SELECT 1 FROM links WHERE id = ? AND reactions = 1", p.linkID)
	if err == nil && !allowed {
		err = fault.New(fault.Forbidden, "reactions_off", "This link doesn't allow hearts and comments.")
	}
	return p, err
}

// authorOf tells one author from another. A visitor is someone else at each link.
func authorOf(caller library.Caller) string {
	switch {
	case caller.Link == nil:
		return caller.UserID
	case caller.Link.Guest == "":
		return ""
	default:
		return id.Digest(caller.Link.ID + caller.Link.Guest)
	}
}

// sees is the condition on `reactions r` for what a participant may read and count.
func (p participant) sees(conn db.Conn) (where string, args []any, err error) {
	inSight := library.InSight("r.album_id", "r.media_id")
	if p.Link == nil {
		return "r.album_id = ? AND " + inSight, []any{p.albumID}, nil
	}
	albumIDs, err := db.Column[string](conn, "SELECT DISTINCT album_id FROM reactions WHERE link_id = ?", p.linkID)
	if err != nil {
		return "", nil, err
	}
	roles, err := library.Roles(conn, p.Caller, library.AnAlbum, albumIDs)
	albumIDs = slices.DeleteFunc(albumIDs, func(albumID string) bool { return roles[albumID] == library.Stranger })
	return "r.link_id = ? AND r.album_id IN (?) AND " + inSight, []any{p.linkID, albumIDs}, err
}

// albumsOf says in which album the participant's reaction to each medium would be. One that they can't react to has no entry.
func (p participant) albumsOf(conn db.Conn, mediaIDs []string) (map[string]string, error) {
	showing, err := library.AlbumsShowing(conn, p.Caller, mediaIDs)
	albums := map[string]string{}
	for mediaID, albumIDs := range showing {
		switch {
		case slices.Contains(albumIDs, p.albumID):
			albums[mediaID] = p.albumID
		case p.Link != nil:
			albums[mediaID] = albumIDs[0]
		}
	}
	return albums, err
}

func (p participant) albumOf(conn db.Conn, mediaID string) (string, error) {
	albums, err := p.albumsOf(conn, []string{mediaID})
	if err == nil && albums[mediaID] == "" {
		err = fault.Missing(string(library.AMedium))
	}
	return albums[mediaID], err
}
