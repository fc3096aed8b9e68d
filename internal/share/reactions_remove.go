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
		var author, linkID string
		where, args := p.sees()
		err := tx.Row("SELECT r.author, r.link_id FROM reactions r WHERE "+where+" AND r.id = ?", append(args, reactionID)...).
			Scan(&author, &linkID)
		switch {
		case db.IsNoRows(err):
			return errNoReaction
		case err != nil:
			return err
		case !p.isOwner && (author != p.author || sweep.AllFrom == "link"):
			return fault.New(fault.Forbidden, "forbidden", "Only its author and the album's owner can remove a heart or a comment.")
		case sweep.AllFrom == "author":
			return removeReactions(tx, p.albumID, "author = ?", author)
		case sweep.AllFrom == "link":
			return removeReactions(tx, p.albumID, "(id = ? OR link_id = ? AND user_id IS NULL)", reactionID, linkID)
		default:
			return removeReactions(tx, p.albumID, "id = ?", reactionID)
		}
	})
}

// removeReactions deletes some of an album's reactions.
// It records the comments, so that neither a restore nor a late request brings one back.
func removeReactions(tx *db.Tx, albumID, where string, args ...any) error {
	from, args := " FROM reactions WHERE "+where+" AND album_id = ?", append(args, albumID)
	linkIDs, err := db.Column[string](tx.Conn, "SELECT DISTINCT link_id"+from, args...)
	if err != nil || len(linkIDs) == 0 {
		return err
	}
	announceReactions(tx, albumID, linkIDs...)
	commentIDs, err := db.Column[string](tx.Conn, "SELECT id"+from+" AND kind = 'comment'", args...)
	if err != nil {
		return err
	}
	if err := revocation.End(tx, revocation.Kind(comment), commentIDs...); err != nil {
		return err
	}
	return tx.Exec("DELETE"+from, args...)
}

// RemoveCommentAgain applies the removal of a comment to a database that is older than it.
func RemoveCommentAgain(tx *db.Tx, commentID string) error {
	return tx.Exec("DELETE FROM reactions WHERE id = ?", commentID)
}

// forgetReactionsBy removes all that a user has said, as their account is deleted.
func forgetReactionsBy(tx *db.Tx, userID string) error {
	linksByAlbum, err := db.Grouped(tx.Conn, "SELECT DISTINCT album_id, link_id FROM reactions WHERE user_id = ?", userID)
	if err != nil {
		return fmt.Errorf("finding their hearts and comments: %w", err)
	}
	for albumID, linkIDs := range linksByAlbum {
		announceReactions(tx, albumID, linkIDs...)
	}
	return tx.Exec("DELETE FROM reactions WHERE user_id = ?", userID)
}
