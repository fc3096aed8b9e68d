package library

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// A favourite is personal. An owner's is in the medium's row, and anyone else's in others_favourites.
// That row gives no access: it counts only while its user may see the medium.

// markFavourites tells the caller which of the others' media in a list are their own favourites. It follows grantListed.
func markFavourites(conn db.Conn, caller Caller, media []Summary) error {
	return markEachFavourite(conn, caller, media, func(m *Summary) *Summary { return m })
}

func markEachFavourite[T any](conn db.Conn, caller Caller, media []T, summaryOf func(*T) *Summary) error {
	if caller.Link != nil {
		return nil
	}
	others := map[string][]*Summary{}
	for i := range media {
		if m := summaryOf(&media[i]); m.UserID != caller.UserID && m.Grant.Picture {
			m.Favourite = false
			others[m.ID] = append(others[m.ID], m)
		}
	}
	for ids := range slices.Chunk(slices.Collect(maps.Keys(others)), MaxBatch) {
		favoured, err := db.Column[string](conn, "SELECT media_id FROM others_favourites WHERE user_id = ? AND media_id IN (?)",
			caller.UserID, ids)
		if err != nil {
			return fmt.Errorf("reading the favourites among other people's media: %w", err)
		}
		for _, id := range favoured {
			for _, m := range others[id] {
				m.Favourite = true
			}
		}
	}
	return nil
}

// editWithFavourite makes an edit that sets the favourite, which is the owner's mark only on the caller's own media.
func (l *Library) editWithFavourite(ctx context.Context, caller Caller, ids []string, edit Edit) error {
	conn := l.db.Primary(ctx)
	own, err := db.Column[string](conn, "SELECT id FROM media WHERE id IN (?) AND user_id = ?", ids, caller.UserID)
	if err != nil {
		return err
	}
	favourite, others := *edit.Favourite, without(ids, own)
	if len(others) > 0 {
		if err := Require(conn, caller, Viewer, AMedium, others...); err != nil {
			return err
		}
		// The rest of the edit comes first, so that its refusal changes nothing.
		edit.Favourite = nil
		if !reflect.ValueOf(edit).IsZero() {
			if err := l.editDetails(ctx, caller, ids, edit); err != nil {
				return err
			}
		}
		edit = Edit{Favourite: &favourite}
		err := l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error { return l.setOthersFavourite(tx, caller, others, favourite) })
		if err != nil {
			return err
		}
	}
	if len(own) == 0 {
		return nil
	}
	if err := l.editDetails(ctx, caller, own, edit); err != nil || favourite {
		return err
	}
	return l.unfavourTwins(ctx, caller, own)
}

func (l *Library) setOthersFavourite(tx *db.Tx, caller Caller, ids []string, favourite bool) error {
	if !favourite {
		return dropOthersFavourites(tx, caller.UserID, ids)
	}
	// One that its owner has just destroyed is passed over.
	err := tx.Exec("INSERT INTO others_favourites (user_id, media_id) SELECT ?, id FROM media WHERE id IN (?)"+
		tx.KeepExisting("others_favourites.media_id"), caller.UserID, ids)
	if err != nil {
		return err
	}
	count, err := db.Value[int](tx.Conn, "SELECT COUNT(*) FROM others_favourites WHERE user_id = ?", caller.UserID)
	if err != nil || count <= l.FavouritesLimit {
		return err
	}
	// The caller can't take back those that are out of sight, so they make room.
	all, err := db.Column[string](tx.Conn, "SELECT media_id FROM others_favourites WHERE user_id = ?", caller.UserID)
	if err != nil {
		return err
	}
	visible, err := visibleAmong(tx.Conn, caller, all)
	if err != nil {
		return err
	}
	if len(visible) > l.FavouritesLimit {
		return fault.New(fault.Conflict, "favourites_limit",
			"At most %d of other people's photos and videos can be your favourites. Take some out first.", l.FavouritesLimit)
	}
	return dropOthersFavourites(tx, caller.UserID, slices.DeleteFunc(all, func(id string) bool { return visible[id] }))
}

func dropOthersFavourites(tx *db.Tx, userID string, ids []string) error {
	for batch := range slices.Chunk(ids, MaxBatch) {
		if err := tx.Exec("DELETE FROM others_favourites WHERE user_id = ? AND media_id IN (?)", userID, batch); err != nil {
			return err
		}
	}
	return nil
}

// visibleAmong asks Roles about any number of media.
func visibleAmong(conn db.Conn, caller Caller, ids []string) (map[string]bool, error) {
	visible := map[string]bool{}
	for batch := range slices.Chunk(ids, MaxBatch) {
		roles, err := Roles(conn, caller, AMedium, batch)
		if err != nil {
			return nil, err
		}
		for id, role := range roles {
			if role != Stranger {
				visible[id] = true
			}
		}
	}
	return visible, nil
}

// unfavourTwins follows the caller's own media out of the favourites with the others' that they stood for there.
func (l *Library) unfavourTwins(ctx context.Context, caller Caller, ownIDs []string) error {
	conn := l.db.Primary(ctx)
	twins, err := db.Column[string](conn, "SELECT m.id FROM others_favourites f"+conn.ThenJoin()+`media m ON m.id = f.media_id
		WHERE f.user_id = ? AND (m.sha256 IN (SELECT sha256 FROM media WHERE id IN (?))
			OR m.id IN (SELECT source_id FROM saved_copies WHERE copy_id IN (?)))`, caller.UserID, ownIDs, ownIDs)
	if err != nil || len(twins) == 0 {
		return err
	}
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error { return dropOthersFavourites(tx, caller.UserID, twins) })
}

// inheritFavourites gives other people's favourites to the medium that takes the place of some.
func inheritFavourites(tx *db.Tx, earlierIDs []string, successorID string) error {
	return tx.Exec("INSERT INTO others_favourites (user_id, media_id) SELECT f.user_id, ? FROM others_favourites f WHERE f.media_id IN (?)"+
		tx.KeepExisting("others_favourites.media_id"), successorID, earlierIDs)
}
