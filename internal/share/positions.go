package share

import (
	"context"

	"albumen/internal/account/revocation"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// PositionChoice is what one of an album's people has decided about their own media.
type PositionChoice struct {
	Shown bool `json:"shown" doc:"Whether the album's other people see where the caller's media were taken"`
}

// ChoosePositions shows or hides the caller's positions in an album that they own or have joined.
func (s *Shares) ChoosePositions(ctx context.Context, caller library.Caller, albumID string, choice PositionChoice) (err error) {
	defer fault.While(&err, "choosing who sees positions in album %s", albumID)
	return s.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := library.Require(tx.Conn, caller, library.Viewer, library.AnAlbum, albumID); err != nil {
			return err
		}
		r, err := readRoster(tx.Conn, albumID)
		if err != nil {
			return err
		}
		if member, there := r.find(caller.UserID); r.Owner.UserID != caller.UserID && (!there || member.Invited) {
			return errNoMember
		}
		if err := setPositions(tx, albumID, caller.UserID, choice.Shown); err != nil {
			return err
		}
		tx.Announce(hint.Members(albumID))
		if choice.Shown {
			return revocation.Lift(tx, revocation.Positions, revocation.InAlbum(albumID, caller.UserID))
		}
		return revocation.End(tx, revocation.Positions, revocation.InAlbum(albumID, caller.UserID))
	})
}

// setPositions serves an owner and a member alike, since an older database may have the user as either.
func setPositions(tx *db.Tx, albumID, userID string, shown bool) error {
	if err := library.SetOwnersPositions(tx, albumID, userID, shown); err != nil {
		return err
	}
	return tx.Exec("UPDATE album_members SET positions = ? WHERE album_id = ? AND user_id = ?", shown, albumID, userID)
}

// EnforcePositions hides a user's positions again in a database that is older than their choice.
func EnforcePositions(tx *db.Tx, record revocation.Record) error {
	if !record.Limits.Ended {
		return nil
	}
	albumID, userID := revocation.SplitInAlbum(record.Subject)
	return setPositions(tx, albumID, userID, false)
}
