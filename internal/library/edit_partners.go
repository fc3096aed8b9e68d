package library

import (
	"context"
	"maps"
	"slices"

	"albumen/internal/store/db"
)

// An editing partner changes the owner's data, in the owner's transaction and time zone, exactly as the owner would.

// ownersDetails are an owner's marks, which no partner reads or sets.
var ownersDetails = []string{archivedDetail, favouriteDetail, ratingDetail, labelDetail}

// roleToSet is what it takes to set these details of a medium.
func roleToSet(details []string) Role {
	if len(without(details, ownersDetails)) < len(details) {
		return Owner
	}
	return Editor
}

// editAllowed is editOwn for media that are the caller's or, if the role that is needed allows, their editing partners'.
func (l *Library) editAllowed(ctx context.Context, caller Caller, need Role, ids []string, newText map[string]int, edit editor) error {
	conn := l.db.Primary(ctx)
	byOwner, err := db.Grouped(conn, "SELECT user_id, id FROM media WHERE id IN (?)", ids)
	if err != nil {
		return err
	}
	if len(byOwner) == 0 || len(byOwner) == 1 && byOwner[caller.UserID] != nil {
		return l.editOwn(ctx, caller, ids, newText, edit)
	}
	if err := Require(conn, caller, need, AMedium, ids...); err != nil {
		return err
	}
	// Each owner's part is a transaction of its own, so all are tried first: a refusal must change nothing.
	for ownerID, owned := range byOwner {
		if _, _, err := applyEditor(conn, callerNamed(ownerID), owned, "", edit); err != nil {
			return err
		}
	}
	for _, ownerID := range slices.Sorted(maps.Keys(byOwner)) {
		owner := callerNamed(ownerID)
		err := l.inTurns(ctx, owner, bulk{ids: byOwner[ownerID], newText: newText, apply: func(tx *db.Tx, ids []string) error {
			// Ending or narrowing a partnership is a transaction of the owner's too, so this answer holds until the commit.
			if err := Require(tx.Conn, caller, need, AMedium, ids...); err != nil {
				return err
			}
			changes, set, err := applyEditor(tx.Conn, owner, ids, tx.ForUpdate(), edit)
			if err != nil {
				return err
			}
			return l.saveEdits(tx, owner, changes, set)
		}})
		if err != nil {
			return err
		}
		ctx = context.WithoutCancel(ctx) // a caller who goes away must not leave it half done
	}
	return nil
}

func callerNamed(userID string) Caller { return Caller{Seen: db.Seen{UserID: userID}} }

// loadEditable reads those of the media that the caller may edit, whole.
func loadEditable(conn db.Conn, caller Caller, ids []string) ([]Medium, error) {
	roles, err := Roles(conn, caller, AMedium, ids)
	if err != nil {
		return nil, err
	}
	return Load(conn, slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return roles[id] < Editor }))
}
