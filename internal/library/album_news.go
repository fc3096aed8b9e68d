package library

import (
	"cmp"
	"context"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// mostAdded bounds what one question about new media reads.
const mostAdded = 1000

// Added is what has joined a link's albums since a moment.
type Added struct {
	IDs    []string `json:"ids" doc:"The last 1,000 that were added, by capture time with the newest first"`
	More   bool     `json:"more" doc:"There are more than those"`
	Latest int64    `json:"latest" doc:"Send it as after, to learn what is added from now on"`
}

type addedMedium struct {
	id               string
	addedAt, takenAt int64
}

// AddedToLink lists the media that a visitor sees and that were added after a moment, in Unix milliseconds. Zero is now.
func (l *Library) AddedToLink(ctx context.Context, caller Caller, after int64) (_ Added, err error) {
	defer fault.While(&err, "listing what was added to a link's albums")
	conn := l.db.Primary(ctx)
	if err := Require(conn, caller, Viewer, AnAlbum, caller.Link.AlbumID); err != nil {
		return Added{}, err
	}
	albumIDs, err := AlbumsOfLink(conn, caller)
	if err != nil {
		return Added{}, err
	}
	now := db.Now()
	after = min(cmp.Or(after, now), now)
	// A medium that is in two of the albums counts once, and isn't new if either had it before.
	found, err := db.All(conn, func(m *addedMedium) []any { return []any{&m.id, &m.addedAt, &m.takenAt} },
		"SELECT m.id, am.added_at, m.taken_local FROM album_media am"+conn.ThenJoin()+`media m ON m.id = am.media_id
		WHERE am.album_id IN (?) AND am.added_at > ? AND m.trashed_at IS NULL AND m.state <> ? AND m.still_id = '' AND m.replaced_by = ''
		AND NOT EXISTS (SELECT 1 FROM album_media other WHERE other.media_id = am.media_id AND other.album_id IN (?)
			AND (other.added_at < am.added_at OR (other.added_at = am.added_at AND other.album_id < am.album_id)))
		ORDER BY am.added_at DESC LIMIT ?`, albumIDs, after, Corrupt, albumIDs, mostAdded+1)
	if err != nil {
		return Added{}, err
	}
	added := Added{IDs: []string{}, More: len(found) > mostAdded, Latest: after}
	found = found[:min(len(found), mostAdded)]
	slices.SortFunc(found, func(a, b addedMedium) int { return cmp.Or(cmp.Compare(b.takenAt, a.takenAt), cmp.Compare(b.id, a.id)) })
	for _, medium := range found {
		added.IDs = append(added.IDs, medium.id)
		added.Latest = max(added.Latest, medium.addedAt)
	}
	return added, nil
}
