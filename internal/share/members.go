package share

import (
	"context"
	"fmt"
	"slices"
	"time"

	"albumen/internal/account"
	"albumen/internal/account/revocation"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// Versioned is part of each change that an owner makes to an album's people.
type Versioned struct {
	Version int64 `json:"version,omitempty" doc:"The album's, as last read. If it has moved on, the answer is 409 album_changed"`
}

// NewMember invites a user.
type NewMember struct {
	Email string `json:"email" maxLength:"254"`
	RoleChange
}

// RoleChange says what a member may do.
type RoleChange struct {
	Role          string `json:"role" enum:"viewer,contributor"`
	IncludeInside *bool  `json:"includeInside,omitempty" doc:"They also view the albums inside, now and later. Off in a new invitation"`
	Versioned
}

// Invite asks a user to join an album. They see nothing in it until they accept.
func (s *Shares) Invite(ctx context.Context, caller library.Caller, albumID string, invited NewMember) (err error) {
	defer fault.While(&err, "inviting someone to album %s", albumID)
	return s.apply(ctx, caller, change{
		albumID: albumID, version: invited.Version, need: library.Owner,
		check: func(conn db.Conn, r *Roster) (string, error) {
			if err := library.RequireListed(conn, albumID); err != nil {
				return "", err
			}
			userID, err := s.userAt(conn, caller, invited.Email)
			if err != nil {
				return "", err
			}
			if _, there := r.find(userID); there || userID == r.Owner.UserID {
				return "", fault.New(fault.Conflict, "already_member", "That person is in this album already, or has been invited.")
			}
			if len(r.Members) >= s.MemberLimit {
				return "", fault.New(fault.Conflict, "member_limit",
					"An album has at most %d members. Remove one, or share a link.", s.MemberLimit)
			}
			return userID, nil
		},
		write: func(tx *db.Tx, userID string) error {
			return tx.Exec("INSERT INTO album_members (album_id, user_id, role, inside, invited_at) VALUES (?, ?, ?, COALESCE(?, 0), ?)",
				albumID, userID, invited.Role, invited.IncludeInside, db.Now())
		},
	})
}

func (s *Shares) userAt(conn db.Conn, caller library.Caller, email string) (string, error) {
	if err := s.invitations.Take(caller.UserID); err != nil {
		return "", err
	}
	userID, err := account.IDByEmail(conn, email)
	if db.IsNoRows(err) {
		return "", fault.New(fault.Invalid, "no_such_user",
			"Nobody on this server has that email address. Check it, or share a link instead.")
	}
	s.invitations.Forgive(caller.UserID)
	return userID, err
}

// AlbumInvitation is an album that a user has been asked to join.
type AlbumInvitation struct {
	AlbumID    string    `json:"albumId"`
	Title      string    `json:"title"`
	OwnerName  string    `json:"ownerName"`
	OwnerEmail string    `json:"ownerEmail" doc:"Unlike a name, nobody else can have it"`
	Role       string    `json:"role" enum:"viewer,contributor"`
	InvitedAt  time.Time `json:"invitedAt"`
}

// Invitations lists the newest of the caller's open invitations.
func (s *Shares) Invitations(ctx context.Context, caller library.Caller) ([]AlbumInvitation, error) {
	conn := s.db.Primary(ctx)
	invitations := []AlbumInvitation{}
	var albumIDs []string
	err := conn.Each(func(row db.Scanner) error {
		var i AlbumInvitation
		err := row.Scan(&i.AlbumID, &i.OwnerName, &i.OwnerEmail, &i.Role, db.AsTime(&i.InvitedAt))
		invitations = append(invitations, i)
		albumIDs = append(albumIDs, i.AlbumID)
		return err
	}, `SELECT am.album_id, u.name, COALESCE(u.email, ''), am.role, am.invited_at
		FROM album_members am`+conn.ThenJoin()+`users u ON u.id = `+library.OwnerOfAlbum("am.album_id")+`
		WHERE am.user_id = ? AND am.joined_at IS NULL ORDER BY am.invited_at DESC, am.album_id LIMIT ?`, caller.UserID, library.MaxBatch)
	if err != nil {
		return nil, fmt.Errorf("reading invitations to albums: %w", err)
	}
	albums, err := library.Heads(conn, albumIDs)
	if err != nil {
		return nil, err
	}
	for i := range invitations {
		invitations[i].Title = albums[invitations[i].AlbumID].Title
	}
	// An album that has no title was deleted between the two reads.
	return slices.DeleteFunc(invitations, func(i AlbumInvitation) bool { return i.Title == "" }), nil
}

// Answer accepts or declines the caller's invitation to an album. Accepting again changes nothing.
func (s *Shares) Answer(ctx context.Context, caller library.Caller, albumID string, accept bool) (err error) {
	defer fault.While(&err, "answering an invitation to album %s", albumID)
	return s.apply(ctx, caller, change{
		albumID: albumID,
		check: func(_ db.Conn, r *Roster) (string, error) {
			member, there := r.find(caller.UserID)
			if !there || !member.Invited && !accept {
				return "", library.ErrNoAlbum
			}
			return caller.UserID, nil
		},
		write: func(tx *db.Tx, userID string) error {
			if !accept {
				return dismiss(tx, albumID, userID)
			}
			return tx.Exec("UPDATE album_members SET joined_at = ? WHERE album_id = ? AND user_id = ? AND joined_at IS NULL",
				db.Now(), albumID, userID)
		},
	})
}

// Contribution is a member with what they have added.
type Contribution struct {
	Member
	MediaCount int `json:"mediaCount" doc:"Their media in the album, which leave with them"`
}

// Contribution reads one of an album's people, as far as Roster shows them.
func (s *Shares) Contribution(ctx context.Context, caller library.Caller, albumID, userID string) (Contribution, error) {
	r, err := s.Roster(ctx, caller, albumID)
	if err != nil {
		return Contribution{}, err
	}
	member, there := r.find(userID)
	if userID == r.Owner.UserID {
		member, there = r.Owner, true
	}
	if !there {
		return Contribution{}, errNoMember
	}
	count, err := library.CountContributed(s.db.Primary(ctx), albumID, userID)
	return Contribution{member, count}, err
}

// SetRole changes what a member may do. What they have contributed stays.
func (s *Shares) SetRole(ctx context.Context, caller library.Caller, albumID, userID string, to RoleChange) (err error) {
	defer fault.While(&err, "changing a role in album %s", albumID)
	return s.apply(ctx, caller, change{
		albumID: albumID, version: to.Version, need: library.Owner, check: isMember(userID),
		write: func(tx *db.Tx, userID string) error {
			err := tx.Exec("UPDATE album_members SET role = ?, inside = COALESCE(?, inside) WHERE album_id = ? AND user_id = ?",
				to.Role, to.IncludeInside, albumID, userID)
			if err != nil {
				return err
			}
			return recordMembersLimits(tx, albumID, userID)
		},
	})
}

// Remove ends a membership or an invitation: anyone's for the owner, and their own for a member.
func (s *Shares) Remove(ctx context.Context, caller library.Caller, albumID, userID string, version int64) (err error) {
	defer fault.While(&err, "removing a member from album %s", albumID)
	need := library.Owner
	if userID == caller.UserID {
		need = library.Viewer
	}
	return s.apply(ctx, caller, change{
		albumID: albumID, version: version, need: need, check: isMember(userID),
		write: func(tx *db.Tx, userID string) error { return dismiss(tx, albumID, userID) },
	})
}

func isMember(userID string) func(db.Conn, *Roster) (string, error) {
	return func(_ db.Conn, r *Roster) (string, error) {
		if userID == r.Owner.UserID {
			return "", fault.New(fault.Conflict, "is_owner", "An album needs its owner. Hand it over to a member first, or delete it.")
		}
		if _, there := r.find(userID); !there {
			return "", errNoMember
		}
		return userID, nil
	}
}

// dismiss takes a member out of an album, and their contributions with them.
func dismiss(tx *db.Tx, albumID, userID string) error {
	if err := tx.Exec("DELETE FROM album_members WHERE album_id = ? AND user_id = ?", albumID, userID); err != nil {
		return err
	}
	if err := revocation.End(tx, revocation.Member, revocation.InAlbum(albumID, userID)); err != nil {
		return err
	}
	// If they join again, their positions begin hidden.
	if err := revocation.End(tx, revocation.Positions, revocation.InAlbum(albumID, userID)); err != nil {
		return err
	}
	if err := library.StopShowing(tx, albumID, userID); err != nil {
		return err
	}
	return library.Withdraw(tx, albumID, userID)
}
