package share

import (
	"context"
	"errors"

	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// NewOwner names the member who takes an album over.
type NewOwner struct {
	UserID string `json:"userId" maxLength:"100"`
	Versioned
}

// HandOver makes a member the owner, and the owner a contributor. Every medium stays with whoever uploaded it.
// Links keep working, without the old owner's notes and figures, and without what the new owner never agreed to:
// showing their positions, and filling their storage.
func (s *Shares) HandOver(ctx context.Context, caller library.Caller, albumID string, to NewOwner) (err error) {
	defer fault.While(&err, "handing over album %s", albumID)
	return s.apply(ctx, caller, change{
		albumID: albumID, version: to.Version, need: library.Owner,
		check: func(conn db.Conn, r *Roster) (string, error) {
			if member, _ := r.find(to.UserID); member.Invited {
				return "", fault.New(fault.Conflict, "not_accepted", "That person hasn't accepted the invitation yet.")
			}
			return isMember(to.UserID)(conn, r)
		},
		write: func(tx *db.Tx, heirID string) error {
			disabled, err := tx.Exists("SELECT 1 FROM users WHERE id = ? AND disabled_at IS NOT NULL", heirID)
			if err != nil {
				return err
			}
			if disabled {
				return fault.New(fault.Conflict, "member_disabled",
					"That person's account is disabled, so they couldn't look after the album.")
			}
			album, err := library.HeadOf(tx.Conn, albumID)
			if err != nil {
				return err
			}
			if err := makeOwner(tx, albumID, heirID); err != nil {
				return err
			}
			if err := endGuestUploads(tx, "album_id = ?", albumID); err != nil {
				return err
			}
			err = tx.Exec(`UPDATE links SET label = '', positions = 0, upload_cap = 0, uploaded_bytes = 0, uploaded_files = 0
				WHERE album_id = ?`, albumID)
			if err != nil {
				return err
			}
			return tx.Exec(`INSERT INTO album_members (album_id, user_id, role, positions, invited_at, joined_at)
				VALUES (?, ?, ?, ?, ?, ?)`, albumID, caller.UserID, library.Contributor.String(), album.Positions, db.Now(), db.Now())
		},
	})
}

// makeOwner turns a member of an album into its owner, who keeps their choice about positions.
// The albums that they put inside it aren't shared until they say so.
func makeOwner(tx *db.Tx, albumID, heirID string) error {
	showsPositions, err := tx.Exists("SELECT 1 FROM album_members WHERE album_id = ? AND user_id = ? AND positions = 1", albumID, heirID)
	if err != nil {
		return err
	}
	if err := library.GiveAlbum(tx, albumID, heirID); err != nil {
		return err
	}
	if err := library.SetOwnersPositions(tx, albumID, heirID, showsPositions); err != nil {
		return err
	}
	for _, table := range []string{"links", "album_members"} {
		if err := tx.Exec("UPDATE "+table+" SET inside = 0 WHERE album_id = ?", albumID); err != nil {
			return err
		}
	}
	return tx.Exec("DELETE FROM album_members WHERE album_id = ? AND user_id = ?", albumID, heirID)
}

// DeleteAlbum removes an album with its links, and refunds what guests were sending through them.
func (s *Shares) DeleteAlbum(ctx context.Context, caller library.Caller, albumID string) (err error) {
	defer fault.While(&err, "deleting album %s", albumID)
	return s.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := library.Require(tx.Conn, caller, library.Owner, library.AnAlbum, albumID); err != nil {
			return err
		}
		if err := endGuestUploads(tx, "album_id = ?", albumID); err != nil {
			return err
		}
		if err := recordEnd(tx, "album_id = ?", albumID); err != nil {
			return err
		}
		return library.DeleteAlbum(tx, albumID)
	})
}

// endGuestUploads refunds what guests are still sending through some links. The transaction must be the owner's.
func endGuestUploads(tx *db.Tx, where string, args ...any) error {
	linkIDs, err := db.Column[string](tx.Conn, "SELECT id FROM links WHERE "+where, args...)
	if err != nil {
		return err
	}
	return upload.DiscardGuests(tx, linkIDs)
}

// Depart undoes all of a user's sharing, in the transaction that deletes their account.
// Their links and partnerships end, and their media leave every album. An album of theirs passes to its heir, if it has one.
func Depart(tx *db.Tx, userID string) (err error) {
	defer fault.While(&err, "ending the sharing of user %s", userID)
	if err := library.EndPartnerships(tx, userID); err != nil {
		return err
	}
	if err := forgetReactionsBy(tx, userID); err != nil {
		return err
	}
	const ofOwnAlbum = "album_id IN " + library.AlbumsOfUser
	if err := recordEnd(tx, ofOwnAlbum, userID); err != nil {
		return err
	}
	if err := tx.Exec("DELETE FROM links WHERE "+ofOwnAlbum, userID); err != nil {
		return err
	}
	albumIDs, err := db.Column[string](tx.Conn, `SELECT album_id FROM album_members WHERE user_id = ?
		UNION SELECT album_id FROM album_members WHERE `+ofOwnAlbum+" ORDER BY 1", userID, userID)
	if err != nil {
		return err
	}
	for _, albumID := range albumIDs {
		if err := departFrom(tx, albumID, userID); err != nil {
			return err
		}
	}
	return nil
}

// heirOf finds who takes an album over when its owner's account is deleted: the longest-standing contributor who can log in.
// There may be no row.
func heirOf(conn db.Conn, albumID string) (userID string, err error) {
	return db.Value[string](conn, `SELECT u.id FROM album_members am JOIN users u ON u.id = am.user_id
		WHERE am.album_id = ? AND am.role = ? AND am.joined_at IS NOT NULL AND u.disabled_at IS NULL
		ORDER BY am.joined_at, u.id LIMIT 1`, albumID, library.Contributor.String())
}

// ownerAfter returns who owns an album once a user has gone. If it is that user's, it passes to its heir, who may not exist.
func ownerAfter(tx *db.Tx, albumID, leavingID string) (string, error) {
	album, err := library.HeadOf(tx.Conn, albumID)
	if err != nil || album.OwnerID != leavingID {
		return album.OwnerID, err
	}
	heirID, err := heirOf(tx.Conn, albumID)
	if err != nil {
		return "", err
	}
	return heirID, makeOwner(tx, albumID, heirID)
}

func departFrom(tx *db.Tx, albumID, userID string) error {
	// A deletion can't be asked to try again, so any other change of the members that is under way fails instead.
	if err := library.ForceVersion(tx, albumID); err != nil {
		return err
	}
	ownerID, err := ownerAfter(tx, albumID, userID)
	if db.IsNoRows(err) || errors.Is(err, library.ErrNoAlbum) {
		return library.Disband(tx, albumID)
	}
	if err != nil {
		return err
	}
	// Raising the owner's revision keeps their lists from being read on a replica that still has these media.
	if err := tx.Touch(ownerID); err != nil && !errors.Is(err, db.ErrUserGone) {
		return err
	}
	return dismiss(tx, albumID, userID)
}
