package library

import (
	"context"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// A link to a few photos is a link to an album that exists only for it. No list of albums shows such a selection.

// MaxSelections is the most selections that one user has links to.
const MaxSelections = 10_000

func selectionDigest(ids []string) string {
	return id.Digest(strings.Join(slices.Compact(slices.Sorted(slices.Values(ids))), " "))
}

// SelectionsOf returns the user's selections that were made of exactly these media, and hold no others.
func SelectionsOf(conn db.Conn, userID string, ids []string) (_ []string, err error) {
	defer fault.While(&err, "looking for an earlier selection of the same media")
	return db.Column[string](conn, `SELECT a.id FROM albums a WHERE a.user_id = ? AND a.selection = ?
		AND NOT EXISTS (SELECT 1 FROM album_media WHERE album_id = a.id AND media_id NOT IN (?))`, userID, selectionDigest(ids), ids)
}

// CreateSelection makes an empty selection for these media. The transaction must be the user's.
func CreateSelection(tx *db.Tx, userID, title string, ids []string) (albumID string, err error) {
	defer fault.While(&err, "creating a selection")
	count, err := db.Value[int](tx.Conn, "SELECT COUNT(*) FROM albums WHERE user_id = ? AND selection > ''", userID)
	if err != nil {
		return "", err
	}
	if count >= MaxSelections {
		return "", fault.New(fault.Conflict, "selection_limit", "You have %d links to selections. End some first.", MaxSelections)
	}
	albumID, err = insertAlbum(tx, userID, NewAlbum{Title: title})
	if err != nil {
		return "", err
	}
	// Without a key, no search matches its title.
	return albumID, tx.Exec("UPDATE albums SET selection = ?, title_key = '', sort = ? WHERE id = ?",
		selectionDigest(ids), oldestFirst, albumID)
}

func isSelection(conn db.Conn, albumIDs ...string) (bool, error) {
	return conn.Exists("SELECT 1 FROM albums WHERE id IN (?) AND selection <> ''", albumIDs)
}

// RequireListed fails for a selection, which has neither members nor a place among the albums.
func RequireListed(conn db.Conn, albumIDs ...string) error {
	selection, err := isSelection(conn, albumIDs...)
	if selection {
		return ErrNoAlbum
	}
	return err
}

// DropIfUnlinked removes a selection whose last link has ended, and leaves any other album. The transaction must be its owner's.
func DropIfUnlinked(tx *db.Tx, albumID string) (err error) {
	defer fault.While(&err, "removing selection %s", albumID)
	unlinked, err := tx.Exists(`SELECT 1 FROM albums a WHERE a.id = ? AND a.selection <> ''
		AND NOT EXISTS (SELECT 1 FROM links WHERE album_id = a.id)`, albumID)
	if err != nil || !unlinked {
		return err
	}
	return dropAlbum(tx, albumID)
}

// Selections reads a page of the caller's selections, the newest first.
func (l *Library) Selections(ctx context.Context, caller Caller, paging Paging) (_ Page[Album], err error) {
	defer fault.While(&err, "listing selections")
	after, err := paging.After()
	if err != nil {
		return Page[Album]{}, err
	}
	conn := l.db.Primary(ctx)
	ids, err := db.Column[string](conn, "SELECT id FROM albums"+conn.UseIndex("albums_selection")+
		"WHERE user_id = ? AND selection > '' AND (? = '' OR id < ?) ORDER BY id DESC LIMIT ?", caller.UserID, after, after, paging.Limit+1)
	if err != nil {
		return Page[Album]{}, err
	}
	albums, err := readAlbums(conn, "WHERE a.id IN (?) ORDER BY a.id DESC", ids)
	if err != nil {
		return Page[Album]{}, err
	}
	albums, err = visibleAlbums(conn, caller, albums)
	return PageOf(albums, paging.Limit, func(a *Album) string { return a.ID }), err
}

// listedAlbums returns the albums that a medium is in, without the selections.
func (m *Medium) listedAlbums() []string {
	return slices.DeleteFunc(slices.Clone(m.AlbumIDs), func(albumID string) bool { return m.Additions[albumID].selection })
}
