package share

import (
	"context"
	"fmt"

	"albumen/internal/account/revocation"
	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Sweep widens a removal, against a flood.
type Sweep struct {
	AllFrom string `query:"allFrom" enum:"author,link" doc:"Also all else in the album from its author, or from its link's visitors"`
}

var errNoReaction = fault.Missing("heart or comment")

// RemoveReaction removes a heart or a comment: any for the album's owner, and their own for anyone else.
func (s *Shares) RemoveReaction(ctx context.Context, w Writer, reactionID string, sweep Sweep) (err error) {
	defer fault.While(&err, "removing reaction %s", reactionID)
	// It counts as a heart does, since tidying up is quicker than writing.
	return s.react(ctx, w, heart, func(tx *db.Tx, p participant) error {
		where, args, err := p.sees(tx.Conn)
		if err != nil {
			return err
		}
		var author, linkID string
		err = tx.Row("SELECT r.author, r.link_id FROM reactions r WHERE "+where+" AND r.id = ?", append(args, reactionID)...).
			Scan(&author, &linkID)
		switch {
		case db.IsNoRows(err):
			return errNoReaction
		case err != nil:
			return err
		case !p.isOwner && (author != p.author || sweep.AllFrom == "link"):
			return fault.New(fault.Forbidden, "forbidden", "Only its author and the album's owner can remove a heart or a comment.")
		case sweep.AllFrom == "author":
			return removeReactions(tx, "album_id = ? AND author = ?", p.albumID, author)
		case sweep.AllFrom == "link":
			return removeReactions(tx, "album_id = ? AND (id = ? OR link_id = ? AND user_id IS NULL)", p.albumID, reactionID, linkID)
		default:
			return removeReactions(tx, "id = ?", reactionID)
		}
	})
}

// removeReactions records the comments that it deletes, so that neither a restore nor a late request brings one back.
func removeReactions(tx *db.Tx, where string, args ...any) error {
	commentIDs, err := db.Column[string](tx.Conn, "SELECT id FROM reactions WHERE kind = 'comment' AND "+where, args...)
	if err != nil {
		return err
	}
	if err := revocation.End(tx, revocation.Comment, commentIDs...); err != nil {
		return err
	}
	return deleteReactions(tx, where, args...)
}

func deleteReactions(tx *db.Tx, where string, args ...any) error {
	linksByAlbum, err := db.Grouped(tx.Conn, "SELECT DISTINCT album_id, link_id FROM reactions WHERE "+where, args...)
	if err != nil || len(linksByAlbum) == 0 {
		return err
	}
	for albumID, linkIDs := range linksByAlbum {
		announceReactions(tx, albumID, linkIDs...)
	}
	return tx.Exec("DELETE FROM reactions WHERE "+where, args...)
}

// RemoveCommentAgain applies the removal of a comment to a database that is older than it.
func RemoveCommentAgain(tx *db.Tx, commentID string) error {
	return tx.Exec("DELETE FROM reactions WHERE id = ?", commentID)
}

// forgetReactionsBy removes all that a user has said, as their account is deleted.
func forgetReactionsBy(tx *db.Tx, userID string) error {
	if err := deleteReactions(tx, "user_id = ?", userID); err != nil {
		return fmt.Errorf("removing their hearts and comments: %w", err)
	}
	return nil
}
