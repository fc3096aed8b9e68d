package library

import (
	"errors"

	"albumen/internal/account/revocation"
	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// EndPartnerships ends all of a user's, in the transaction that deletes their account.
func EndPartnerships(tx *db.Tx, userID string) (err error) {
	defer fault.While(&err, "ending the partnerships of user %s", userID)
	pairings, err := touchPartners(tx, userID)
	if err != nil {
		return err
	}
	return endPairings(tx, pairings)
}

// FollowDisabling takes a user's media out of sight in their partners' albums while the account is disabled, and back afterwards.
func FollowDisabling(tx *db.Tx, userID string) (err error) {
	defer fault.While(&err, "suspending or resuming the partnerships of user %s", userID)
	pairings, err := touchPartners(tx, userID)
	if err != nil {
		return err
	}
	for _, p := range pairings {
		if err := p.resettle(tx); err != nil {
			return err
		}
	}
	return nil
}

// CountPartners counts the users who see a user's library.
func CountPartners(conn db.Conn, userID string) (_ int, err error) {
	defer fault.While(&err, "counting the partners of user %s", userID)
	return db.Value[int](conn, "SELECT COUNT(*) FROM partners WHERE owner_id = ? AND accepted_at IS NOT NULL", userID)
}

// touchPartners makes a transaction that of all the users with whom one has a partnership or an offer, and returns those.
func touchPartners(tx *db.Tx, userID string) ([]pairing, error) {
	pairings, err := pairingsOf(tx.Conn, userID)
	if err != nil {
		return nil, err
	}
	for _, p := range pairings {
		otherID := p.ownerID
		if otherID == userID {
			otherID = p.partnerID
		}
		if err := tx.Touch(otherID); err != nil && !errors.Is(err, db.ErrUserGone) {
			return nil, err
		}
	}
	return pairings, nil
}

// EnforceTerms applies the latest terms of a partnership to a database that is older than them. It only ever narrows.
func EnforceTerms(tx *db.Tx, record revocation.Record) error {
	var p pairing
	p.ownerID, p.partnerID = revocation.SplitBetween(record.Subject)
	terms, err := p.terms(tx.Conn)
	if errors.Is(err, errNoPartner) {
		return nil
	}
	if err != nil {
		return err
	}
	if _, err := touchPartners(tx, p.ownerID); err != nil {
		return err
	}
	if record.Limits.Ended {
		return p.remove(tx)
	}
	terms.Accepted = terms.Accepted && !record.Limits.Unaccepted
	terms.CanEdit = terms.CanEdit && !record.Limits.NoEdits
	terms.Since = new(max(terms.since(), record.Limits.Since))
	return p.write(tx, terms)
}
