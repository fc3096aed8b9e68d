package account

import (
	"cmp"
	"context"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

const maxInvitations = 500

var errSpentInvitation = fault.New(fault.Forbidden, "invalid_invitation",
	"This invitation was used, has expired or was withdrawn. Ask the admin for a new one.")

// InvitationRequest describes a new invitation.
type InvitationRequest struct {
	Note          string `json:"note,omitempty" maxLength:"200" doc:"Whom it is for; only admins see it"`
	ExpiresInDays int    `json:"expiresInDays,omitempty" minimum:"1" maximum:"90" doc:"By default 7"`
}

// Invitation lets one person create an account.
type Invitation struct {
	ID        string    `json:"id"`
	Note      string    `json:"note"`
	CreatedAt time.Time `json:"createdAt"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// IssuedInvitation is an invitation with its secret.
type IssuedInvitation struct {
	Invitation
	Token string `json:"token" doc:"Shown only this once. The web app takes it at /invite#TOKEN"`
}

// Invite makes an invitation, of which only a digest is kept.
func (a *Accounts) Invite(ctx context.Context, admin Principal, r InvitationRequest) (IssuedInvitation, error) {
	now, expiresAt := db.Now(), db.After(time.Duration(cmp.Or(r.ExpiresInDays, 7))*day)
	issued := IssuedInvitation{
		Invitation: Invitation{ID: id.New(), Note: strings.TrimSpace(r.Note), CreatedAt: db.Time(now), ExpiresAt: db.Time(expiresAt)},
		Token:      id.Secret(),
	}
	return issued, a.db.Tx(ctx, func(tx *db.Tx) error {
		if err := admin.stillAdmin(tx); err != nil {
			return err
		}
		open, err := db.Value[int](tx.Conn, "SELECT COUNT(*) FROM invitations WHERE expires_at > ?", now)
		if err != nil {
			return err
		}
		if open >= maxInvitations {
			return fault.New(fault.Conflict, "too_many_invitations",
				"%d invitations can be open at once. Withdraw one first.", maxInvitations)
		}
		return tx.Exec("INSERT INTO invitations (id, digest, admin_id, note, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
			issued.ID, id.Digest(issued.Token), admin.UserID, issued.Note, now, expiresAt)
	})
}

// Invitations lists those that can still be used, newest first.
func (a *Accounts) Invitations(ctx context.Context) ([]Invitation, error) {
	return db.All(a.db.Primary(ctx), func(i *Invitation) []any {
		return []any{&i.ID, &i.Note, db.AsTime(&i.CreatedAt), db.AsTime(&i.ExpiresAt)}
	}, "SELECT id, note, created_at, expires_at FROM invitations WHERE expires_at > ? ORDER BY created_at DESC, id", db.Now())
}

// WithdrawInvitation ends an invitation that hasn't been used.
func (a *Accounts) WithdrawInvitation(ctx context.Context, invitationID string) error {
	return matchedOr(fault.Missing("invitation"))(a.db.Exec(ctx, "DELETE FROM invitations WHERE id = ?", invitationID))
}

// CheckInvitation fails unless the invitation can still be used.
func (a *Accounts) CheckInvitation(ctx context.Context, token string) error {
	return need(a.db.Primary(ctx), errSpentInvitation,
		"SELECT 1 FROM invitations WHERE digest = ? AND expires_at > ?", id.Digest(strings.TrimSpace(token)), db.Now())
}

func spendInvitation(tx *db.Tx, token string) error {
	spent, err := tx.Count("DELETE FROM invitations WHERE digest = ? AND expires_at > ?", id.Digest(strings.TrimSpace(token)), db.Now())
	return matchedOr(errSpentInvitation)(spent, err)
}
