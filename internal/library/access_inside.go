package library

import (
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// A link or a membership can include the albums inside its own, at any depth. They can only be viewed through it,
// so nobody's media are ever left in an album to which they have lost the way.

// around begins a query with the table `around r`: each of some albums, with every album that it lies in. It takes their IDs.
func around(dialect db.Dialect) string {
	return `WITH RECURSIVE around (id, outer_id) AS (SELECT id, parent_id FROM albums WHERE id IN (?) AND parent_id IS NOT NULL
		UNION ALL SELECT r.id, a.parent_id FROM around r` + dialect.ThenJoin() + `albums a ON a.id = r.outer_id
			WHERE a.parent_id IS NOT NULL) `
}

// albumRoles is Roles for albums.
func albumRoles(conn db.Conn, caller Caller, ids []string) (map[string]Role, error) {
	roles, err := directRoles(conn, caller, ids)
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return roles[id] != Stranger })
	through, err := viewedThrough(conn, caller, others)
	for albumID := range through {
		roles[albumID] = Viewer
	}
	return roles, err
}

// viewedThrough returns, by album, the albums around it whose sharing with the caller includes it.
func viewedThrough(conn db.Conn, caller Caller, ids []string) (map[string][]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	pairs := around(conn.Dialect) + "SELECT r.id, r.outer_id FROM around r" + conn.ThenJoin()
	link := caller.Link
	if link == nil {
		return db.Grouped(conn, pairs+`album_members j ON j.album_id = r.outer_id
			WHERE j.user_id = ? AND j.inside = 1 AND j.joined_at IS NOT NULL`, ids, caller.UserID)
	}
	through, err := db.Grouped(conn, pairs+"links l ON l.album_id = r.outer_id WHERE l.id = ? AND l.inside = 1", ids, link.ID)
	if err != nil || len(through) == 0 {
		return nil, err
	}
	working, err := directRoles(conn, caller, []string{link.AlbumID})
	if working[link.AlbumID] == Stranger {
		return nil, err
	}
	return through, err
}

// OuterShare is a link or a membership of an album around another, which includes that one.
type OuterShare struct {
	LinkID, UserID string // one of them is set
	Dormant        bool   // an expired link or an open invitation, either of which can come to life
	Positions      bool   // of a link
}

// SharedAbove returns, by album, the shares that reach it from the albums around it. It checks no access.
// A person counts once, and not at all if they have joined the album itself.
func SharedAbove(conn db.Conn, albumIDs []string) (_ map[string][]OuterShare, err error) {
	defer fault.While(&err, "reading who sees albums through those around them")
	shares := map[string][]OuterShare{}
	for ids := range slices.Chunk(albumIDs, MaxBatch) {
		err := conn.Each(func(row db.Scanner) error {
			var albumID string
			var share OuterShare
			err := row.Scan(&albumID, &share.LinkID, &share.UserID, &share.Dormant, &share.Positions)
			shares[albumID] = append(shares[albumID], share)
			return err
		}, around(conn.Dialect)+`SELECT r.id, l.id, '', COALESCE(l.expires_at <= ?, 0), l.positions
			FROM around r`+conn.ThenJoin()+`links l ON l.album_id = r.outer_id WHERE l.inside = 1
			UNION ALL SELECT r.id, '', j.user_id, MAX(j.joined_at) IS NULL, 0
			FROM around r`+conn.ThenJoin()+`album_members j ON j.album_id = r.outer_id WHERE j.inside = 1 AND NOT EXISTS
				(SELECT 1 FROM album_members WHERE album_id = r.id AND user_id = j.user_id AND joined_at IS NOT NULL)
			GROUP BY r.id, j.user_id`, ids, db.Now())
		if err != nil {
			return nil, err
		}
	}
	return shares, nil
}

// sharedAmong returns the albums that somebody else sees or may come to see, directly or through an album around them.
func sharedAmong(conn db.Conn, albumIDs []string) ([]string, error) {
	direct, err := db.Column[string](conn,
		"SELECT album_id FROM links WHERE album_id IN (?) UNION SELECT album_id FROM album_members WHERE album_id IN (?)",
		albumIDs, albumIDs)
	if err != nil {
		return nil, err
	}
	above, err := SharedAbove(conn, without(albumIDs, direct))
	return slices.AppendSeq(direct, maps.Keys(above)), err
}

// Above counts those who see an album through the albums around it.
type Above struct {
	Members int `json:"members" doc:"Invited ones too"`
	Links   int `json:"links" doc:"Those that work"`
}

// countSharedAbove adds the shares from above to the albums' counts, by which people and programs judge who will see a photo.
func countSharedAbove(conn db.Conn, albums []Album) error {
	var nested []string
	for _, album := range albums {
		if album.ParentID != nil {
			nested = append(nested, album.ID)
		}
	}
	shares, err := SharedAbove(conn, nested)
	for i := range albums {
		album := &albums[i]
		for _, share := range shares[album.ID] {
			switch {
			case share.UserID != "":
				album.Above.Members++
			case !share.Dormant:
				album.Above.Links++
			}
		}
		album.MemberCount += album.Above.Members
		album.LinkCount += album.Above.Links
		album.SharesInside = album.SharesInside || album.Above != Above{}
	}
	return err
}

// visibleAlbums keeps the albums that the caller may see, and cuts them to that. Conn must be the primary.
// Somebody else's album keeps its parent only if the caller sees it through one around it.
func visibleAlbums(conn db.Conn, caller Caller, albums []Album) ([]Album, error) {
	if len(albums) == 0 {
		return nil, nil
	}
	var ids, nested []string
	for _, album := range albums {
		ids = append(ids, album.ID)
		if album.UserID != caller.UserID && album.ParentID != nil {
			nested = append(nested, album.ID)
		}
	}
	roles, err := Roles(conn, caller, AnAlbum, ids)
	if err != nil {
		return nil, err
	}
	through, err := viewedThrough(conn, caller, nested)
	if err != nil {
		return nil, err
	}
	var direct map[string]Role
	if len(through) > 0 {
		direct, err = directRoles(conn, caller, nested)
	}
	albums = slices.DeleteFunc(albums, func(album Album) bool { return roles[album.ID] == Stranger })
	for i := range albums {
		album := &albums[i]
		parentID := album.ParentID
		album.cutTo(caller, roles[album.ID])
		if through[album.ID] != nil {
			album.ParentID, album.Inherited = parentID, direct[album.ID] == Stranger
		}
	}
	return albums, err
}

// joinedAlbums is an SQL table `j` of the albums that a user has joined, and of those inside that come with them. It takes the user's ID.
func joinedAlbums(dialect db.Dialect) string {
	return `(WITH RECURSIVE reached (album_id, inside) AS (
		SELECT album_id, inside FROM album_members WHERE user_id = ? AND joined_at IS NOT NULL
		UNION ALL SELECT c.id, r.inside FROM reached r` + dialect.ThenJoin() + `albums c ON c.parent_id = r.album_id WHERE r.inside = 1)
		SELECT DISTINCT album_id FROM reached) j`
}
