package library

import (
	"cmp"
	"context"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Branch is an album together with what is inside it. Its cover may be one from inside.
type Branch struct {
	Album
	Total       int       // a medium counts once for each album that it is in
	First, Last time.Time // of capture, on the wall clock; zero if it is empty
}

// withAlbumsInside returns an album and all the albums in it, at any depth. It checks no access.
func withAlbumsInside(conn db.Conn, albumID string) ([]string, error) {
	return db.Column[string](conn, `WITH RECURSIVE down (id) AS (SELECT id FROM albums WHERE id = ?
		UNION ALL SELECT c.id FROM down d`+conn.ThenJoin()+"albums c ON c.parent_id = d.id) SELECT id FROM down", albumID)
}

// AlbumsOfLink returns the albums that a link's visitor sees: its own, and those inside if it includes them.
func AlbumsOfLink(conn db.Conn, caller Caller) (_ []string, err error) {
	defer fault.While(&err, "reading the albums of a link")
	candidates, err := candidatesInside(conn, caller, caller.Link.AlbumID)
	if err != nil {
		return nil, err
	}
	var seen []string
	for ids := range slices.Chunk(candidates, MaxBatch) {
		roles, err := Roles(conn, caller, AnAlbum, ids)
		if err != nil {
			return nil, err
		}
		seen = append(seen, slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return roles[id] == Stranger })...)
	}
	return seen, nil
}

// candidatesInside spares most links the walk through albums that Roles would refuse anyway.
func candidatesInside(conn db.Conn, caller Caller, albumID string) ([]string, error) {
	if caller.Link != nil && !caller.Link.Inside {
		return []string{albumID}, nil
	}
	return withAlbumsInside(conn, albumID)
}

// Tree reads an album, followed by the albums inside it that the caller sees, depth first and by title. It leaves out empty branches.
func (l *Library) Tree(ctx context.Context, caller Caller, albumID string) (_ []Branch, err error) {
	defer fault.While(&err, "reading the albums inside album %s", albumID)
	conn := l.db.Primary(ctx)
	if err := Require(conn, caller, Viewer, AnAlbum, albumID); err != nil {
		return nil, err
	}
	candidates, err := candidatesInside(conn, caller, albumID)
	if err != nil {
		return nil, err
	}
	var root *Branch
	children := map[string][]Branch{}
	for ids := range slices.Chunk(candidates, MaxBatch) {
		branches, err := readBranches(conn, caller, ids)
		if err != nil {
			return nil, err
		}
		for _, branch := range branches {
			if branch.ID == albumID {
				root = &branch
			} else if branch.ParentID != nil {
				children[*branch.ParentID] = append(children[*branch.ParentID], branch)
			}
		}
	}
	if root == nil {
		return nil, ErrNoAlbum
	}
	return root.unfold(children), nil
}

// readBranches reads albums as if nothing were inside them.
func readBranches(conn db.Conn, caller Caller, ids []string) ([]Branch, error) {
	albums, err := readAlbums(conn, "WHERE a.id IN (?)", ids)
	if err != nil {
		return nil, err
	}
	albums, err = visibleAlbums(conn, caller, albums)
	if err != nil {
		return nil, err
	}
	if err := addPrivateLoans(conn, caller, albums); err != nil {
		return nil, err
	}
	first, err := timesAtEnd(conn, ids, " ASC")
	if err != nil {
		return nil, err
	}
	last, err := timesAtEnd(conn, ids, " DESC")
	branches := make([]Branch, len(albums))
	for i, album := range albums {
		branches[i] = Branch{Album: album, Total: album.Count, First: first[album.ID], Last: last[album.ID]}
	}
	return branches, err
}

// timesAtEnd reads, by album, when the medium at one end of its list was taken.
func timesAtEnd(conn db.Conn, albumIDs []string, direction string) (map[string]time.Time, error) {
	taken, err := db.Map[string, *int64](conn, "SELECT a.id, (SELECT m.taken_local FROM entries e"+conn.ThenJoin()+
		"media m ON m.id = e.media_id WHERE e.list_id = a.id ORDER BY e.list_id"+direction+", e.sort_key"+direction+
		" LIMIT 1) FROM albums a WHERE a.id IN (?)", albumIDs)
	times := map[string]time.Time{}
	for albumID, micros := range taken {
		if micros != nil {
			times[albumID] = time.UnixMicro(*micros).UTC()
		}
	}
	return times, err
}

// unfold returns the branch, summed up, and then those inside it.
func (b Branch) unfold(children map[string][]Branch) []Branch {
	inside := children[b.ID]
	slices.SortFunc(inside, func(x, y Branch) int { return cmp.Or(cmp.Compare(x.titleKey, y.titleKey), cmp.Compare(x.ID, y.ID)) })
	tree := []Branch{b}
	for _, child := range inside {
		below := child.unfold(children)
		if below[0].Total > 0 {
			tree[0].add(below[0])
			tree = append(tree, below...)
		}
	}
	return tree
}

func (b *Branch) add(inner Branch) {
	if b.Total == 0 || inner.First.Before(b.First) {
		b.First = inner.First
	}
	if b.Total == 0 || inner.Last.After(b.Last) {
		b.Last = inner.Last
	}
	b.Total += inner.Total
	b.Cover = cmp.Or(b.Cover, inner.Cover)
}
