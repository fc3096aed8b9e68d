package library

import (
	"context"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/text"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// MaxNesting is how many albums deep a tree may be.
const MaxNesting = 32

// NewAlbum is what an album starts with.
type NewAlbum struct {
	Title       string `json:"title" maxLength:"255"`
	Description string `json:"description,omitempty" maxLength:"10000"`
	ParentID    string `json:"parentId,omitempty"`
	Source      string `json:"source,omitempty" maxLength:"64" doc:"What a client made it from, to know it again in GET /album-histories"`
}

// AlbumChange holds the fields to change.
type AlbumChange struct {
	Title       *string `json:"title,omitempty" maxLength:"255"`
	Description *string `json:"description,omitempty" maxLength:"10000"`
	Sort        *string `json:"sort,omitempty" enum:"newest,oldest,manual"`
	CoverID     *string `json:"coverId,omitempty" doc:"A medium in the album, or empty for its newest"`
	ParentID    *string `json:"parentId,omitempty" doc:"The album to move it into, or empty for the top"`
}

var errNoTitle = fault.New(fault.Invalid, "invalid_title", "An album needs a title.")

// CreateAlbum makes an empty album.
func (l *Library) CreateAlbum(ctx context.Context, caller Caller, album NewAlbum) (albumID string, err error) {
	defer fault.While(&err, "creating an album")
	err = l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		albumID, err = insertAlbum(tx, caller.UserID, album)
		if err != nil || album.ParentID == "" {
			return err
		}
		return moveAlbum(tx, caller, albumID, album.ParentID)
	})
	return albumID, err
}

func insertAlbum(tx *db.Tx, userID string, album NewAlbum) (string, error) {
	albumID, title := id.New(), strings.TrimSpace(album.Title)
	if title == "" {
		return "", errNoTitle
	}
	if album.Source != "" {
		if err := noteOfAlbum(tx, userID, albumID, "source", album.Source); err != nil {
			return "", err
		}
	}
	// Clients tell albums of one title apart by their age, so neither a tie nor a clock that lags may reorder them.
	key := titleKey(title)
	latest, err := db.Value[int64](tx.Conn, "SELECT COALESCE(MAX(created_at), 0) FROM albums WHERE user_id = ? AND title_key = ?",
		userID, key)
	if err != nil {
		return "", err
	}
	return albumID, tx.Exec(`INSERT INTO albums (id, user_id, title, title_key, description, sort, cover_id, version, created_at)
		VALUES (?, ?, ?, ?, ?, ?, '', 1, ?)`, albumID, userID, title, key, album.Description, newestFirst, max(db.Now(), latest+1))
}

func titleKey(title string) string { return text.Clip(text.Fold(title), 255) }

// UpdateAlbum renames, describes, sorts, covers or moves an album.
func (l *Library) UpdateAlbum(ctx context.Context, caller Caller, albumID string, change AlbumChange) (err error) {
	defer fault.While(&err, "changing album %s", albumID)
	var title, key *string
	if change.Title != nil {
		title = new(strings.TrimSpace(*change.Title))
		if *title == "" {
			return errNoTitle
		}
		key = new(titleKey(*title))
	}
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := Require(tx.Conn, caller, Owner, AnAlbum, albumID); err != nil {
			return err
		}
		if change.CoverID != nil && *change.CoverID != "" {
			inside, err := tx.Exists(`SELECT 1 FROM album_media WHERE album_id = ? AND media_id = ?
				UNION ALL SELECT 1 FROM loans WHERE album_id = ? AND media_id = ? AND private = 1`,
				albumID, *change.CoverID, albumID, *change.CoverID)
			if err != nil {
				return err
			}
			if !inside {
				return errNotInAlbum
			}
		}
		if change.ParentID != nil {
			err := reshape(tx, albumID, func() error { return moveAlbum(tx, caller, albumID, *change.ParentID) })
			if err != nil {
				return err
			}
		}
		if change.Sort != nil && *change.Sort == manualOrder {
			if err := sortManually(tx, albumID, false); err != nil {
				return err
			}
		}
		if change != (AlbumChange{ParentID: change.ParentID}) { // those who have only this album don't see where it is
			tx.Announce(hint.Album(albumID))
		}
		if err := noteOfAlbum(tx, caller.UserID, albumID, "edited_at", db.Now()); err != nil {
			return err
		}
		return tx.Exec(`UPDATE albums SET title = COALESCE(?, title), title_key = COALESCE(?, title_key),
			description = COALESCE(?, description), sort = COALESCE(?, sort), cover_id = COALESCE(?, cover_id) WHERE id = ?`,
			title, key, change.Description, change.Sort, change.CoverID, albumID)
	})
}

func moveAlbum(tx *db.Tx, caller Caller, albumID, parentID string) error {
	if err := announceParent(tx, albumID); err != nil {
		return err
	}
	if parentID == "" {
		return tx.Exec("UPDATE albums SET parent_id = NULL WHERE id = ?", albumID)
	}
	if err := Require(tx.Conn, caller, Owner, AnAlbum, parentID); err != nil {
		return err
	}
	if err := RequireListed(tx.Conn, albumID, parentID); err != nil {
		return err
	}
	var above, below int
	var inItself bool
	err := tx.Row(`WITH RECURSIVE
		up (id, parent_id) AS (SELECT id, parent_id FROM albums WHERE id = ?
			UNION ALL SELECT a.id, a.parent_id FROM up JOIN albums a ON a.id = up.parent_id),
		down (id, depth) AS (SELECT id, 1 FROM albums WHERE id = ?
			UNION ALL SELECT a.id, down.depth + 1 FROM down JOIN albums a ON a.parent_id = down.id)
		SELECT (SELECT COUNT(*) FROM up), (SELECT MAX(depth) FROM down), EXISTS (SELECT 1 FROM up WHERE id = ?)`,
		parentID, albumID, albumID).Scan(&above, &below, &inItself)
	switch {
	case err != nil:
		return err
	case inItself:
		return fault.New(fault.Invalid, "album_cycle", "An album can't go into itself or into an album that it holds.")
	case above+below > MaxNesting:
		return fault.New(fault.Invalid, "too_deep", "Albums nest at most %d deep.", MaxNesting)
	}
	tx.Announce(hint.Inside(parentID))
	return tx.Exec("UPDATE albums SET parent_id = ? WHERE id = ?", parentID, albumID)
}

// DeleteAlbum removes an album. Its media stay in the library, and the albums in it move up.
// The transaction must be its owner's.
func DeleteAlbum(tx *db.Tx, albumID string) (err error) {
	defer fault.While(&err, "removing album %s from the library", albumID)
	if err := Disband(tx, albumID); err != nil {
		return err
	}
	if err := rememberAlbumDeleted(tx, albumID); err != nil {
		return err
	}
	return reshape(tx, albumID, func() error { return dropAlbum(tx, albumID) })
}

func liftChildren(tx *db.Tx, albumID string) error {
	parentID, err := db.Value[*string](tx.Conn, "SELECT parent_id FROM albums WHERE id = ?"+tx.ForUpdate(), albumID)
	if err != nil {
		return err
	}
	if parentID != nil {
		tx.Announce(hint.Inside(*parentID))
	}
	return tx.Exec("UPDATE albums SET parent_id = ? WHERE parent_id = ?", parentID, albumID)
}

func dropAlbum(tx *db.Tx, albumID string) error {
	if err := liftChildren(tx, albumID); err != nil {
		return err
	}
	userIDs, err := db.Column[string](tx.Conn, "SELECT DISTINCT m.user_id FROM "+placed+tx.ThenJoin()+
		"media m ON m.id = placed.media_id", albumID, albumID)
	if err != nil {
		return err
	}
	if err := noteLastAlbumGoes(tx, albumID); err != nil {
		return err
	}
	// Deleting these rows first waits for any transaction that is still changing one of the album's entries.
	if err := tx.Exec("DELETE FROM album_media WHERE album_id = ?", albumID); err != nil {
		return err
	}
	if err := tx.Exec("DELETE FROM loans WHERE album_id = ?", albumID); err != nil {
		return err
	}
	if err := search.ForgetAlbum(tx, albumID, userIDs); err != nil {
		return err
	}
	for _, listID := range []string{albumID, orderListID(albumID), privateListID(albumID), orderListID(privateListID(albumID))} {
		if err := dropList(tx, listID); err != nil {
			return err
		}
	}
	return tx.Exec("DELETE FROM albums WHERE id = ?", albumID)
}

// AddToAlbum puts the caller's media into an album, or a partner's into one of the caller's own.
func (l *Library) AddToAlbum(ctx context.Context, caller Caller, albumID string, ids []string) error {
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error { return Add(tx, caller, albumID, ids) })
}

// Add is AddToAlbum within a transaction of the caller's.
func Add(tx *db.Tx, caller Caller, albumID string, ids []string) (err error) {
	defer fault.While(&err, "adding media to album %s", albumID)
	if err := Require(tx.Conn, caller, Contributor, AnAlbum, albumID); err != nil {
		return err
	}
	selection, err := isSelection(tx.Conn, albumID)
	if err != nil {
		return err
	}
	if err := requireCollectable(tx.Conn, caller, albumID, selection, ids); err != nil {
		return err
	}
	if err := requireJoinable(tx.Conn, caller, albumID, ids); err != nil {
		return err
	}
	addition := Addition{By: caller.UserID, At: db.Now(), selection: selection}
	return modifyStills(tx, ids, func(m *Medium) {
		if m.UserID != caller.UserID {
			m.lend(albumID, addition)
		} else if !slices.Contains(m.AlbumIDs, albumID) {
			m.joinAs(albumID, addition)
		}
	})
}
