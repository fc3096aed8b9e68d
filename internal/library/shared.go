package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// Withdraw takes all of one user's media out of an album, those in the trash too. The transaction must be that user's.
func Withdraw(tx *db.Tx, albumID, userID string) (err error) {
	defer fault.While(&err, "taking a member's media out of album %s", albumID)
	ids, err := db.Column[string](tx.Conn, "SELECT m.id FROM album_media am"+tx.ThenJoin()+
		"media m ON m.id = am.media_id WHERE am.album_id = ? AND m.user_id = ?", albumID, userID)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, MaxBatch) {
		if err := modify(tx, batch, func(m *Medium) error { m.leave(albumID); return nil }); err != nil {
			return err
		}
	}
	return nil
}

func (m *Medium) leave(albumID string) {
	m.AlbumIDs = without(m.AlbumIDs, []string{albumID})
	m.setLoan(albumID, nil)
}

// CountContributed counts one user's media in an album, without those in the trash.
func CountContributed(conn db.Conn, albumID, userID string) (_ int, err error) {
	defer fault.While(&err, "counting a member's media in album %s", albumID)
	return db.Value[int](conn, "SELECT COUNT(*) FROM entries e"+conn.ThenJoin()+
		"media m ON m.id = e.media_id WHERE e.list_id = ? AND m.user_id = ?", albumID, userID)
}

// InAlbumAfter reads the next IDs of an album's media in the order of their IDs, without those in the trash.
func InAlbumAfter(conn db.Conn, caller Caller, albumID, afterID string, limit int) ([]string, error) {
	if err := Require(conn, caller, Viewer, AnAlbum, albumID); err != nil {
		return nil, err
	}
	ids, err := db.Column[string](conn, "SELECT am.media_id FROM album_media am"+conn.ThenJoin()+`media m ON m.id = am.media_id
		WHERE am.album_id = ? AND am.media_id > ? AND m.trashed_at IS NULL ORDER BY am.media_id LIMIT ?`, albumID, afterID, limit)
	if err != nil {
		return nil, fmt.Errorf("reading the media of album %s: %w", albumID, err)
	}
	lent, err := db.Column[string](conn, "SELECT l.media_id FROM albums a"+conn.ThenJoin()+`loans l ON l.album_id = a.id
		WHERE a.id = ? AND a.user_id = ? AND l.private = 1 AND l.media_id > ? ORDER BY l.media_id LIMIT ?`,
		albumID, caller.UserID, afterID, limit)
	if err != nil {
		return nil, fmt.Errorf("reading the partners' media in album %s: %w", albumID, err)
	}
	ids = distinctSorted(append(ids, lent...))
	return ids[:min(len(ids), limit)], nil
}

// WantPlaybackCopy has a copy made of a video that browsers play as it is, for a visitor who may not have its original.
func (l *Library) WantPlaybackCopy(ctx context.Context, video *Summary) (err error) {
	defer fault.While(&err, "asking for a playback copy of medium %s", video.ID)
	return l.db.TxFor(ctx, video.UserID, func(tx *db.Tx) error {
		return modify(tx, []string{video.ID}, func(m *Medium) error {
			if m.Playback != meta.PlayOriginal {
				return nil
			}
			return l.wantPlayback(tx, m)
		})
	})
}

// GiveAlbum moves an album to the top of another user's tree. The albums inside it stay behind, and move up.
// Its open invitations end: they would show the new owner and those invited each other's addresses.
func GiveAlbum(tx *db.Tx, albumID, userID string) (err error) {
	defer fault.While(&err, "giving album %s a new owner", albumID)
	if err := endMemberships(tx, "album_id = ? AND joined_at IS NULL", albumID); err != nil {
		return err
	}
	if err := recallLoans(tx, albumID, userID); err != nil {
		return err
	}
	if err := rememberAlbumGone(tx, albumID); err != nil {
		return err
	}
	return reshape(tx, albumID, func() error {
		if err := liftChildren(tx, albumID); err != nil {
			return err
		}
		tx.Announce(hint.Album(albumID))
		return tx.Exec("UPDATE albums SET user_id = ?, parent_id = NULL WHERE id = ?", userID, albumID)
	})
}

// Disband ends all memberships of an album that is about to be deleted. It first waits for the members' own transactions.
func Disband(tx *db.Tx, albumID string) (err error) {
	defer fault.While(&err, "ending the memberships of album %s", albumID)
	return endMemberships(tx, "album_id = ?", albumID)
}

func endMemberships(tx *db.Tx, where, albumID string) error {
	memberIDs, err := db.Column[string](tx.Conn, "SELECT user_id FROM album_members WHERE "+where+" ORDER BY user_id", albumID)
	if err != nil {
		return err
	}
	for _, userID := range memberIDs {
		if err := tx.Touch(userID); err != nil && !errors.Is(err, db.ErrUserGone) {
			return err
		}
	}
	return tx.Exec("DELETE FROM album_members WHERE "+where, albumID)
}

// RemoveFromAlbum takes media out of an album: any for its owner, and their own for a member. They stay in the library.
func (l *Library) RemoveFromAlbum(ctx context.Context, caller Caller, albumID string, ids []string) (err error) {
	defer fault.While(&err, "taking media out of album %s", albumID)
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		roles, err := Roles(tx.Conn, caller, AnAlbum, []string{albumID})
		if err != nil {
			return err
		}
		need := Owner
		switch roles[albumID] {
		case Stranger:
			return ErrNoAlbum
		case Owner:
			need = Viewer
		}
		if err := Require(tx.Conn, caller, need, AMedium, ids...); err != nil {
			return err
		}
		return modifyStills(tx, ids, func(m *Medium) { m.leave(albumID) })
	})
}

// seenIn is how fresh a replica must be to list the caller's albums. If any is shared, other people's changes don't show
// in the caller's revision, so it is zero and the primary is read.
func seenIn(conn db.Conn, caller Caller) (db.Seen, error) {
	shares, err := conn.Exists(`SELECT 1 FROM album_members WHERE user_id = ?
		UNION ALL SELECT 1 FROM albums a JOIN album_members am ON am.album_id = a.id WHERE a.user_id = ?
		UNION ALL SELECT 1 FROM partners WHERE partner_id = ?`, caller.UserID, caller.UserID, caller.UserID)
	if shares {
		return db.Seen{}, err
	}
	return caller.Seen, err
}

// withJoined merges the albums that the caller has joined into their own, by title. Where and args select the page.
func withJoined(conn db.Conn, caller Caller, albums []Album, where string, args []any) ([]Album, error) {
	joined, err := readAlbums(conn, "JOIN "+joinedAlbums(conn.Dialect)+" ON j.album_id = a.id WHERE "+where, args...)
	if err != nil {
		return nil, err
	}
	joined, err = visibleAlbums(conn, caller, joined)
	albums = append(albums, joined...)
	slices.SortFunc(albums, func(a, b Album) int { return cmp.Or(cmp.Compare(a.titleKey, b.titleKey), cmp.Compare(a.ID, b.ID)) })
	// One that changed hands between the two reads is in both.
	return slices.CompactFunc(albums, func(a, b Album) bool { return a.ID == b.ID }), err
}
