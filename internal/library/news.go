package library

import (
	"maps"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// FollowedAlbums finds the albums in which others may have done something for a user to see.
// With each comes the time after which that is news: what a member finds on joining is none.
func FollowedAlbums(conn db.Conn, caller Caller) (_ map[string]int64, err error) {
	defer fault.While(&err, "finding the albums that a user shares")
	since := map[string]int64{}
	err = conn.Each(func(row db.Scanner) error {
		var albumID string
		var joinedAt int64
		err := row.Scan(&albumID, &joinedAt)
		since[albumID] = joinedAt
		return err
	}, `WITH RECURSIVE
		joined (id, since, inside) AS (SELECT album_id, joined_at, inside FROM album_members WHERE user_id = ? AND joined_at IS NOT NULL
			UNION ALL SELECT a.id, joined.since, joined.inside FROM joined JOIN albums a ON a.parent_id = joined.id WHERE joined.inside = 1)
		SELECT id, MIN(since) FROM joined GROUP BY id
		UNION ALL SELECT a.id, 0 FROM albums a WHERE a.user_id = ? AND (EXISTS (SELECT 1 FROM album_members WHERE album_id = a.id)
			OR EXISTS (SELECT 1 FROM links WHERE album_id = a.id AND (upload_cap > 0 OR uploaded_files > 0))
			OR EXISTS (SELECT 1 FROM reactions WHERE album_id = a.id))`,
		caller.UserID, caller.UserID)
	if err != nil {
		return nil, err
	}
	for batch := range slices.Chunk(slices.Collect(maps.Keys(since)), MaxBatch) {
		roles, err := Roles(conn, caller, AnAlbum, batch)
		if err != nil {
			return nil, err
		}
		for _, albumID := range batch {
			if roles[albumID] == Stranger {
				delete(since, albumID)
			}
		}
	}
	return since, nil
}

// AdditionsAsNews is an SQL subquery for the media that albums show, with the columns that share reads news from.
func AdditionsAsNews(dialect db.Dialect) string {
	return `(SELECT am.album_id, am.media_id, am.added_at AS at, am.added_by AS author, am.added_by AS user_id, '' AS name, '' AS body,
			m.kind = '` + string(meta.Video) + `' AS video
		FROM album_media am` + dialect.UseIndex("album_media_added") + dialect.ThenJoin() + `media m ON m.id = am.media_id
		WHERE m.trashed_at IS NULL AND m.state <> '` + Corrupt + `' AND m.still_id = '' AND m.replaced_by = '')`
}

// Offer is a library that a user has been offered, and hasn't accepted.
type Offer struct {
	OwnerID, OwnerName, OwnerEmail string
	At                             time.Time
}

// OpenOffers lists the offers that wait for a user's answer.
func OpenOffers(conn db.Conn, userID string) (_ []Offer, err error) {
	defer fault.While(&err, "reading offers of libraries")
	return db.All(conn, func(o *Offer) []any { return []any{&o.OwnerID, &o.OwnerName, &o.OwnerEmail, db.AsTime(&o.At)} },
		`SELECT u.id, u.name, COALESCE(u.email, ''), p.offered_at FROM partners p JOIN users u ON u.id = p.owner_id
		WHERE p.partner_id = ? AND p.accepted_at IS NULL`, userID)
}
