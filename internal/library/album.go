package library

import (
	"context"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/library/quota"
	"albumen/internal/store/db"
)

// The orders of an album.
const (
	newestFirst = "newest"
	oldestFirst = "oldest"
	manualOrder = "manual"
)

// ErrNoAlbum is the answer for an album that doesn't exist, or that the caller may not know of.
var ErrNoAlbum = fault.Missing(string(AnAlbum))

// Album is a named list of media.
type Album struct {
	ID, UserID         string
	ParentID           *string
	Title, Description string
	Sort               string
	Version            int64
	CreatedAt          int64
	Count              int
	Cover              *Summary // nil while nothing in it is ready
	Role               Role     // the caller's
	OwnerName          string
	MemberCount        int  // besides the owner, invited ones too
	LinkCount          int  // that haven't expired
	InTimeline         bool // the caller shows it there

	Above        Above // those of its members and links that belong to albums around it
	SharesInside bool  // an album that is put into it becomes shared
	Inherited    bool  // the caller is none of its people, and views it through an album around it

	titleKey string
	coverID  *string
}

// Created is when the album was made.
func (a *Album) Created() time.Time { return db.Time(a.CreatedAt) }

// albumQuery counts each album and picks its cover: the chosen one while that is there, or else the newest.
func albumQuery(dialect db.Dialect) string {
	return `SELECT a.id, a.user_id, a.parent_id, a.title, a.description, a.sort, a.version, a.created_at, a.title_key,
		(SELECT name FROM users WHERE id = a.user_id), (SELECT COUNT(*) FROM album_members WHERE album_id = a.id),
		(SELECT COUNT(*) FROM links WHERE album_id = a.id AND (expires_at IS NULL OR expires_at > ` + dialect.Clock() + `)),
		EXISTS (SELECT 1 FROM links WHERE album_id = a.id AND inside = 1)
			OR EXISTS (SELECT 1 FROM album_members WHERE album_id = a.id AND inside = 1),
		(SELECT COALESCE(SUM(total), 0) FROM list_months WHERE list_id = a.id),
		COALESCE(
			(SELECT m.id FROM album_media am JOIN media m ON m.id = am.media_id
				WHERE am.album_id = a.id AND am.media_id = a.cover_id AND m.state = 'ready' AND m.trashed_at IS NULL),
			(SELECT m.id FROM entries e` + dialect.ThenJoin() + `media m ON m.id = e.media_id
				WHERE e.list_id = a.id AND m.state = 'ready' ORDER BY e.list_id DESC, e.sort_key DESC LIMIT 1))
		FROM albums a `
}

func readAlbums(conn db.Conn, where string, args ...any) ([]Album, error) {
	albums, err := db.All(conn, func(a *Album) []any {
		return []any{
			&a.ID, &a.UserID, &a.ParentID, &a.Title, &a.Description, &a.Sort, &a.Version, &a.CreatedAt, &a.titleKey,
			&a.OwnerName, &a.MemberCount, &a.LinkCount, &a.SharesInside, &a.Count, &a.coverID,
		}
	}, albumQuery(conn.Dialect)+where, args...)
	if err != nil {
		return nil, err
	}
	if err := countSharedAbove(conn, albums); err != nil {
		return nil, err
	}
	var coverIDs []string
	for _, album := range albums {
		if album.coverID != nil {
			coverIDs = append(coverIDs, *album.coverID)
		}
	}
	covers, err := Summaries(conn, coverIDs)
	for i, album := range albums {
		if album.coverID != nil {
			albums[i].Cover = covers[*album.coverID]
		}
	}
	return albums, err
}

// Summaries reads the media that exist among ids. It checks no access.
func Summaries(conn db.Conn, ids []string) (_ map[string]*Summary, err error) {
	defer fault.While(&err, "reading summaries of media")
	byID := make(map[string]*Summary, len(ids))
	if len(ids) == 0 {
		return byID, nil
	}
	found, err := db.All(conn, (*Summary).Fields, "SELECT "+SummaryColumns+" FROM media m WHERE m.id IN (?)", ids)
	for i := range found {
		byID[found[i].ID] = &found[i]
	}
	return byID, err
}

// Album reads one album.
func (l *Library) Album(ctx context.Context, caller Caller, albumID string) (_ Album, err error) {
	defer fault.While(&err, "reading album %s", albumID)
	conn := l.db.Primary(ctx)
	albums, err := readAlbums(conn, "WHERE a.id = ?", albumID)
	if err != nil {
		return Album{}, err
	}
	albums, err = visibleAlbums(conn, caller, albums)
	if err != nil {
		return Album{}, err
	}
	if len(albums) == 0 {
		return Album{}, ErrNoAlbum
	}
	if err := addPrivateLoans(conn, caller, albums); err != nil {
		return Album{}, err
	}
	err = markShown(conn, caller, albums)
	return albums[0], err
}

// Albums reads a page of the albums that the caller owns, has joined or views through one of those, by title.
func (l *Library) Albums(ctx context.Context, caller Caller, paging Paging) (page Page[Album], err error) {
	defer fault.While(&err, "listing albums")
	after, err := paging.After()
	if err != nil {
		return page, err
	}
	afterID, afterTitle, _ := strings.Cut(after, " ")
	if after != "" && len(afterID) != id.Length {
		return page, ErrBadCursor
	}
	seen, err := seenIn(l.db.Primary(ctx), caller)
	if err != nil {
		return page, err
	}
	// The account may not be set up yet, and a client that doesn't find the first album would make another of that name.
	_, err = quota.Of(l.db.Primary(ctx), caller.UserID)
	if db.IsNoRows(err) {
		seen = db.Seen{}
		err = l.openStorageAlone(ctx, caller.UserID)
	}
	if err != nil {
		return page, err
	}
	const beyond = "a.title_key >= ? AND (a.title_key > ? OR a.id > ?) ORDER BY a.title_key, a.id LIMIT ?"
	args := []any{caller.UserID, afterTitle, afterTitle, afterID, paging.Limit + 1}
	var albums []Album
	err = l.db.Listing(ctx, seen, func(conn db.Conn) (err error) {
		albums, err = readAlbums(conn, "WHERE a.user_id = ? AND a.selection = '' AND "+beyond, args...)
		return err
	})
	for i := range albums {
		albums[i].cutTo(caller, Owner)
	}
	if err == nil && seen != caller.Seen {
		err = addPrivateLoans(l.db.Primary(ctx), caller, albums)
	}
	if err == nil && seen != caller.Seen {
		albums, err = withJoined(l.db.Primary(ctx), caller, albums, beyond, args)
	}
	if err == nil {
		err = markShown(l.db.Primary(ctx), caller, albums)
	}
	return PageOf(albums, paging.Limit, func(a *Album) string { return a.ID + " " + a.titleKey }), err
}
