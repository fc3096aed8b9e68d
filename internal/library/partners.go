package library

import (
	"context"
	"errors"
	"slices"
	"time"

	"albumen/internal/account/revocation"
	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// A partnership runs one way, from the owner of a library to their partner. Two people who share with each other have two.

// MaxPartners is how many people a library can be offered to, and how many libraries a user can accept.
const MaxPartners = 8

var (
	errNoPartner    = fault.Missing("partner")
	errPartnerLimit = fault.New(fault.Conflict, "partner_limit",
		"A library is shared with at most %[1]d partners, and a user sees at most %[1]d other libraries. End one first.", MaxPartners)
)

// Terms say how a library is shared with a partner.
type Terms struct {
	_        struct{} `nullable:"true"`
	Accepted bool     `json:"accepted" doc:"Nothing is shared before that"`
	Since    *string  `json:"since" example:"2024-04-14" doc:"The first day of capture that is shared; null for all"`
	CanEdit  bool     `json:"canEdit"`
}

// TermsChange holds the terms to set.
type TermsChange struct {
	Since   *string `json:"since,omitempty" maxLength:"10" example:"2024-04-14" doc:"The first day of capture to share; empty for all"`
	CanEdit *bool   `json:"canEdit,omitempty" doc:"To change details, and to show the media through their albums and links"`
}

// Partnership is what a user and another have offered each other.
type Partnership struct {
	UserID   string `json:"userId"`
	Name     string `json:"name"`
	Email    string `json:"email"`
	Given    *Terms `json:"given" doc:"The caller's library, to this user"`
	Received *Terms `json:"received" doc:"This user's library, to the caller"`
}

// Direction picks one of the two partnerships between two users. Empty is both.
type Direction string

// The directions, as the caller sees them.
const (
	Given    Direction = "given"
	Received Direction = "received"
)

// pairing names a partnership.
type pairing struct{ ownerID, partnerID string }

const termsColumns = "accepted_at IS NOT NULL, NULLIF(since, ''), can_edit"

func (t *Terms) fields() []any { return []any{&t.Accepted, &t.Since, &t.CanEdit} }

// Partners lists everyone with whom the caller has an offer or a partnership, the oldest first.
func (l *Library) Partners(ctx context.Context, caller Caller) (_ []Partnership, err error) {
	defer fault.While(&err, "listing partners")
	all := []Partnership{}
	err = l.db.Primary(ctx).Each(func(row db.Scanner) error {
		var other Partnership
		var terms Terms
		var given bool
		if err := row.Scan(append([]any{&other.UserID, &other.Name, &other.Email, &given}, terms.fields()...)...); err != nil {
			return err
		}
		at := slices.IndexFunc(all, func(p Partnership) bool { return p.UserID == other.UserID })
		if at < 0 {
			at, all = len(all), append(all, other)
		}
		if given {
			all[at].Given = &terms
		} else {
			all[at].Received = &terms
		}
		return nil
	}, "SELECT u.id, u.name, COALESCE(u.email, ''), p.given, "+termsColumns+` FROM (
			SELECT partner_id AS other_id, 1 AS given, since, can_edit, offered_at, accepted_at FROM partners WHERE owner_id = ?
			UNION ALL SELECT owner_id, 0, since, can_edit, offered_at, accepted_at FROM partners WHERE partner_id = ?
		) p JOIN users u ON u.id = p.other_id ORDER BY p.offered_at, u.id`, caller.UserID, caller.UserID)
	return all, err
}

// Partner reads what the caller and one user have offered each other.
func (l *Library) Partner(ctx context.Context, caller Caller, userID string) (Partnership, error) {
	all, err := l.Partners(ctx, caller)
	if err != nil {
		return Partnership{}, err
	}
	at := slices.IndexFunc(all, func(p Partnership) bool { return p.UserID == userID })
	if at < 0 {
		return Partnership{}, errNoPartner
	}
	return all[at], nil
}

// OfferLibrary offers the caller's library to a user, who sees nothing of it until they accept.
func (l *Library) OfferLibrary(ctx context.Context, caller Caller, userID string, change TermsChange) (err error) {
	defer fault.While(&err, "offering a library")
	if userID == caller.UserID {
		return fault.New(fault.Invalid, "own_address", "That is your own email address. Give your partner's.")
	}
	var terms Terms
	if err := change.applyTo(&terms); err != nil {
		return err
	}
	p := pairing{ownerID: caller.UserID, partnerID: userID}
	return l.txOfPair(ctx, p, func(tx *db.Tx) error {
		offered, err := db.Column[string](tx.Conn, "SELECT partner_id FROM partners WHERE owner_id = ?", p.ownerID)
		switch {
		case err != nil:
			return err
		case slices.Contains(offered, userID):
			return fault.New(fault.Conflict, "already_offered", "You have offered your library to that person already.")
		case len(offered) >= MaxPartners:
			return errPartnerLimit
		}
		err = tx.Exec("INSERT INTO partners (owner_id, partner_id, since, can_edit, offered_at) VALUES (?, ?, '', 0, ?)",
			p.ownerID, p.partnerID, db.Now())
		if err != nil {
			return err
		}
		return p.agree(tx, terms)
	})
}

// ChangeTerms changes how the caller's library is shared with a partner.
func (l *Library) ChangeTerms(ctx context.Context, caller Caller, userID string, change TermsChange) (err error) {
	defer fault.While(&err, "changing what partner %s may see", userID)
	p := pairing{ownerID: caller.UserID, partnerID: userID}
	return l.txOfPair(ctx, p, func(tx *db.Tx) error {
		terms, err := p.terms(tx.Conn)
		if err != nil {
			return err
		}
		if err := change.applyTo(&terms); err != nil {
			return err
		}
		return p.agree(tx, terms)
	})
}

// AcceptLibrary accepts a user's offer. Accepting again changes nothing.
func (l *Library) AcceptLibrary(ctx context.Context, caller Caller, userID string) (err error) {
	defer fault.While(&err, "accepting the library of user %s", userID)
	p := pairing{ownerID: userID, partnerID: caller.UserID}
	return l.txOfPair(ctx, p, func(tx *db.Tx) error {
		terms, err := p.terms(tx.Conn)
		if err != nil || terms.Accepted {
			return err
		}
		accepted, err := db.Value[int](tx.Conn,
			"SELECT COUNT(*) FROM partners WHERE partner_id = ? AND accepted_at IS NOT NULL", p.partnerID)
		if err != nil {
			return err
		}
		if accepted >= MaxPartners {
			return errPartnerLimit
		}
		terms.Accepted = true
		if err := p.agree(tx, terms); err != nil {
			return err
		}
		return l.beginSweeps(tx, p.partnerID)
	})
}

// EndPartnership ends, withdraws or declines what the caller and a user have offered each other.
func (l *Library) EndPartnership(ctx context.Context, caller Caller, userID string, direction Direction) (err error) {
	defer fault.While(&err, "ending the partnership with user %s", userID)
	given := pairing{ownerID: caller.UserID, partnerID: userID}
	return l.txOfPair(ctx, given, func(tx *db.Tx) error {
		pairings, err := pairingsOf(tx.Conn, caller.UserID)
		if err != nil {
			return err
		}
		pairings = slices.DeleteFunc(pairings, func(p pairing) bool {
			meant := p.partnerID == userID && direction != Received || p.ownerID == userID && direction != Given
			return !meant
		})
		if len(pairings) == 0 || userID == caller.UserID {
			return errNoPartner
		}
		return endPairings(tx, pairings)
	})
}

// txOfPair is a transaction of both users, so it waits for whatever either is doing with the other's media.
func (l *Library) txOfPair(ctx context.Context, p pairing, work func(*db.Tx) error) error {
	return l.db.Tx(ctx, func(tx *db.Tx) error {
		for _, userID := range []string{min(p.ownerID, p.partnerID), max(p.ownerID, p.partnerID)} {
			err := tx.Touch(userID)
			if errors.Is(err, db.ErrUserGone) {
				return errNoPartner
			}
			if err != nil {
				return err
			}
		}
		return work(tx)
	})
}

func (c TermsChange) applyTo(terms *Terms) error {
	if c.CanEdit != nil {
		terms.CanEdit = *c.CanEdit
	}
	switch {
	case c.Since == nil:
	case *c.Since == "":
		terms.Since = nil
	default:
		if _, err := time.Parse(time.DateOnly, *c.Since); err != nil {
			return fault.New(fault.Invalid, "invalid_date", "since must be a day such as 2024-04-14, or empty for the whole library.")
		}
		terms.Since = c.Since
	}
	return nil
}

// since is empty for the whole library.
func (t Terms) since() string {
	if t.Since == nil {
		return ""
	}
	return *t.Since
}

func (p pairing) terms(conn db.Conn) (terms Terms, err error) {
	err = conn.Row("SELECT "+termsColumns+" FROM partners WHERE owner_id = ? AND partner_id = ?", p.ownerID, p.partnerID).
		Scan(terms.fields()...)
	if db.IsNoRows(err) {
		return terms, errNoPartner
	}
	return terms, err
}

// pairingsOf reads all that a user has given and received, accepted or not.
func pairingsOf(conn db.Conn, userID string) ([]pairing, error) {
	return db.All(conn, func(p *pairing) []any { return []any{&p.ownerID, &p.partnerID} },
		`SELECT owner_id, partner_id FROM partners WHERE owner_id = ?
		UNION ALL SELECT owner_id, partner_id FROM partners WHERE partner_id = ?`, userID, userID)
}

// agree sets the terms, and records them so that no restore brings wider ones back.
func (p pairing) agree(tx *db.Tx, terms Terms) error {
	limits := revocation.Limits{Unaccepted: !terms.Accepted, Since: terms.since(), NoEdits: !terms.CanEdit}
	if err := revocation.Limit(tx, revocation.Partner, limits, revocation.Between(p.ownerID, p.partnerID)); err != nil {
		return err
	}
	return p.write(tx, terms)
}

func (p pairing) write(tx *db.Tx, terms Terms) error {
	err := tx.Exec(`UPDATE partners SET since = ?, can_edit = ?, accepted_at = CASE WHEN ? THEN COALESCE(accepted_at, ?) END
		WHERE owner_id = ? AND partner_id = ?`, terms.since(), terms.CanEdit, terms.Accepted, db.Now(), p.ownerID, p.partnerID)
	if err != nil {
		return err
	}
	return p.resettle(tx)
}

func (p pairing) remove(tx *db.Tx) error {
	if err := tx.Exec("DELETE FROM partners WHERE owner_id = ? AND partner_id = ?", p.ownerID, p.partnerID); err != nil {
		return err
	}
	return p.resettle(tx)
}

func endPairings(tx *db.Tx, pairings []pairing) error {
	for _, p := range pairings {
		if err := revocation.End(tx, revocation.Partner, revocation.Between(p.ownerID, p.partnerID)); err != nil {
			return err
		}
		if err := p.remove(tx); err != nil {
			return err
		}
	}
	return nil
}
