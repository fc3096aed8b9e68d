package share

import (
	"cmp"
	"slices"
	"time"

	"albumen/internal/library"
	"albumen/internal/store/db"
)

const (
	// sittingGap is the pause after which what someone does in an album makes a new item.
	sittingGap = 3 * time.Hour
	// mostPreviews is how many of its media an item names.
	mostPreviews = 4
)

// rowsOf is an SQL subquery for all that is in sight of a kind of activity. Each kind has the same columns.
func rowsOf(dialect db.Dialect, kind string) string {
	if kind == Added {
		return library.AdditionsAsNews(dialect)
	}
	return `(SELECT r.album_id, r.media_id, r.created_at AS at, r.author, COALESCE(r.user_id, '') AS user_id, r.name, r.body, 0 AS video
		FROM reactions r WHERE r.kind = '` + kind + "' AND " + library.InSight("r.album_id", "r.media_id") + ")"
}

// activitiesSince finds what others have done in the caller's albums, without the details that describeNews adds.
func activitiesSince(conn db.Conn, caller library.Caller, since, readAt int64) ([]NewsItem, error) {
	followed, err := library.FollowedAlbums(conn, caller)
	if err != nil {
		return nil, err
	}
	byStart := map[int64][]string{}
	for albumID, joinedAt := range followed {
		start := max(since, joinedAt)
		byStart[start] = append(byStart[start], albumID)
	}
	var hours []NewsItem
	for start, albumIDs := range byStart {
		for batch := range slices.Chunk(albumIDs, library.MaxBatch) {
			for _, kind := range []string{Added, Commented, Hearted} {
				found, err := db.All(conn, func(n *NewsItem) []any {
					n.Kind = kind
					return []any{&n.AlbumID, &n.author, &n.userID, &n.Unread, db.AsTime(&n.first), db.AsTime(&n.At), &n.Count, &n.Videos}
				}, `SELECT album_id, author, user_id, at > ? AS unread, MIN(at), MAX(at), COUNT(*), SUM(video)
					FROM `+rowsOf(conn.Dialect, kind)+` n
					WHERE album_id IN (?) AND at > ? AND author <> ? GROUP BY album_id, author, user_id, unread, at - at % 3600000`,
					readAt, batch, start, caller.UserID)
				if err != nil {
					return nil, err
				}
				hours = append(hours, found...)
			}
		}
	}
	return joinSittings(hours), nil
}

// joinSittings makes one item of the hours that follow each other closely. What has been read stays apart from what hasn't.
func joinSittings(hours []NewsItem) (sittings []NewsItem) {
	compareWho := func(a, b *NewsItem) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.AlbumID, b.AlbumID), cmp.Compare(a.author, b.author))
	}
	slices.SortFunc(hours, func(a, b NewsItem) int { return cmp.Or(compareWho(&a, &b), a.At.Compare(b.At)) })
	for _, hour := range hours {
		if len(sittings) > 0 {
			last := &sittings[len(sittings)-1]
			if compareWho(last, &hour) == 0 && last.Unread == hour.Unread && hour.first.Sub(last.At) < sittingGap {
				last.At = hour.At
				last.Count += hour.Count
				last.Videos += hour.Videos
				continue
			}
		}
		sittings = append(sittings, hour)
	}
	return sittings
}

// describeNews adds titles, names and the latest media to activities. It leaves out those that have vanished meanwhile.
func describeNews(conn db.Conn, items []NewsItem) ([]NewsItem, error) {
	var albumIDs []string
	for i := range items {
		if items[i].isInvitation() {
			continue
		}
		if err := items[i].readLatest(conn); err != nil {
			return nil, err
		}
		albumIDs = append(albumIDs, items[i].AlbumID)
	}
	albums, err := library.Heads(conn, albumIDs)
	for i := range items {
		items[i].AlbumTitle = cmp.Or(items[i].AlbumTitle, albums[items[i].AlbumID].Title)
	}
	return slices.DeleteFunc(items, func(item NewsItem) bool { return !item.isInvitation() && len(item.MediaIDs) == 0 }), err
}

func (item *NewsItem) readLatest(conn db.Conn) error {
	item.Visitor = item.userID == ""
	return conn.Each(func(row db.Scanner) error {
		var mediaID, name, text string
		if err := row.Scan(&mediaID, &name, &text); err != nil {
			return err
		}
		if len(item.MediaIDs) == 0 {
			item.Name, item.Text = name, text
		}
		if !slices.Contains(item.MediaIDs, mediaID) {
			item.MediaIDs = append(item.MediaIDs, mediaID)
		}
		return nil
	}, `SELECT media_id, COALESCE((SELECT name FROM users WHERE id = n.user_id), n.name), body FROM `+rowsOf(conn.Dialect, item.Kind)+` n
		WHERE album_id = ? AND at BETWEEN ? AND ? AND author = ? ORDER BY at DESC LIMIT ?`,
		item.AlbumID, item.first.UnixMilli(), item.At.UnixMilli(), item.author, mostPreviews)
}
