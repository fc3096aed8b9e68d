package library

import (
	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// Party is a user, or all visitors of a link.
type Party struct{ UserID, LinkID string }

// Party is the one that a caller belongs to.
func (c Caller) Party() Party {
	if c.Link != nil {
		return Party{LinkID: c.Link.ID}
	}
	return Party{UserID: c.UserID}
}

// Near lists those whom a hint may concern, and perhaps more. Notices decides.
func Near(conn db.Conn, h hint.Hint) (_ []Party, err error) {
	defer fault.While(&err, "finding whom a change of %s %s concerns", h.About, h.ID)
	fields := func(p *Party) []any { return []any{&p.UserID, &p.LinkID} }
	switch h.About {
	case hint.AboutUser:
		return []Party{{UserID: h.ID}}, nil
	case hint.AboutLink:
		return []Party{{LinkID: h.ID}}, nil
	case hint.AboutLibrary:
		return db.All(conn, fields, `SELECT partner_id, '' FROM partners
			WHERE owner_id = ? AND accepted_at IS NOT NULL AND (? = '' OR since <= ?)`, h.ID, h.Day, h.Day)
	}
	onlyInside := h.About == hint.AboutInside
	// The owner of an album without members makes its changes, and has been told of them as their own.
	return db.All(conn, fields, `WITH RECURSIVE
		up (id, parent_id) AS (SELECT id, parent_id FROM albums WHERE id = ?
			UNION ALL SELECT a.id, a.parent_id FROM up JOIN albums a ON a.id = up.parent_id)
		SELECT am.user_id, '' FROM up`+conn.ThenJoin()+`album_members am ON am.album_id = up.id WHERE am.inside >= ?
		UNION SELECT '', l.id FROM up`+conn.ThenJoin()+`links l ON l.album_id = up.id WHERE l.inside >= ?
		UNION SELECT a.user_id, '' FROM albums a
			WHERE a.id = ? AND (? OR EXISTS (SELECT 1 FROM album_members am WHERE am.album_id = a.id))`,
		h.ID, onlyInside, onlyInside, h.ID, h.Reactions)
}

// Notices reports whether a caller who is Near a hint can see what has changed. Conn must be the primary.
func Notices(conn db.Conn, caller Caller, h hint.Hint) (bool, error) {
	switch {
	case h.About == hint.AboutUser, h.About == hint.AboutLink, h.About == hint.AboutLibrary:
		return true, nil
	case h.About == hint.AboutMembers && caller.Link != nil:
		return false, nil
	case h.About == hint.AboutPosition:
		media, err := loadGranted(conn, caller, []string{h.MediumID})
		return len(media) > 0 && media[0].Grant.Position, err
	}
	roles, err := Roles(conn, caller, AnAlbum, []string{h.ID})
	return roles[h.ID] != Stranger, err
}
