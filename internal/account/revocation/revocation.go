// Package revocation records access that was taken away, so that putting an older database back doesn't give it again.
//
// A record is written in the transaction that revokes, and copied to the store within seconds.
package revocation

import (
	"fmt"
	"slices"
	"strings"

	"albumen/internal/store/db"
)

// Kind is a kind of thing that lets someone in.
type Kind string

// The kinds. Sessions, invitations and reset links need no record: none outlives a restore.
const (
	Account    Kind = "account"
	Token      Kind = "token"
	Identity   Kind = "identity" // at the OpenID Connect provider
	Link       Kind = "link"
	Member     Kind = "member"
	Partner    Kind = "partner"
	Factor     Kind = "factor"     // of two-step login
	Withdrawal Kind = "withdrawal" // of a medium from a shared album
	Nesting    Kind = "nesting"    // of an album in a shared one, at any depth
	Positions  Kind = "positions"  // that a user showed to an album's other people
	People     Kind = "people"     // of a user who has erased them. They let nobody in, but must not come back either
	Comment    Kind = "comment"    // that was removed
)

// Limits is what a thing doesn't allow any more. The zero value takes nothing away.
type Limits struct {
	Ended        bool   `json:"ended,omitempty"`
	PasswordHash string `json:"passwordHash,omitempty"` // of an account or a link: no earlier password works
	Disabled     bool   `json:"disabled,omitempty"`
	NotAdmin     bool   `json:"notAdmin,omitempty"`
	ExpiresAt    *int64 `json:"expiresAt,omitempty"`
	NoDownloads  bool   `json:"noDownloads,omitempty"`
	NoPositions  bool   `json:"noPositions,omitempty"`
	NoUploads    bool   `json:"noUploads,omitempty"` // by a link's guests, or by a member
	NoReactions  bool   `json:"noReactions,omitempty"`
	NoInside     bool   `json:"noInside,omitempty"` // a link or a membership leaves out the albums inside

	Unaccepted bool   `json:"unaccepted,omitempty"` // by a partner
	Since      string `json:"since,omitempty"`      // a partner sees nothing that was taken before this day
	NoEdits    bool   `json:"noEdits,omitempty"`

	FactorSecret    string   `json:"factorSecret,omitempty"`    // no login works without it, and no earlier one does
	RecoveryDigests []string `json:"recoveryDigests,omitempty"` // no other recovery code works
}

// Record is the latest limits of one thing.
type Record struct {
	Kind    Kind   `json:"kind"`
	Subject string `json:"subject"`
	Version int64  `json:"version"` // grows with each change, so no clock has to say which is the later
	Limits  Limits `json:"limits"`
}

// InAlbum is the subject for a member, a medium or an inner album of an album.
func InAlbum(albumID, id string) string { return albumID + "-" + id }

// SplitInAlbum is the reverse of InAlbum.
func SplitInAlbum(subject string) (albumID, id string) {
	albumID, id, _ = strings.Cut(subject, "-")
	return albumID, id
}

// Between is the subject for the partnership by which one user shares their library with another.
func Between(ownerID, partnerID string) string { return ownerID + "-" + partnerID }

// SplitBetween is the reverse of Between.
func SplitBetween(subject string) (ownerID, partnerID string) {
	ownerID, partnerID, _ = strings.Cut(subject, "-")
	return ownerID, partnerID
}

const into = "revocations (kind, subject, version, limits, copied)"

// End records that things are gone.
func End(tx *db.Tx, kind Kind, subjects ...string) error {
	return Limit(tx, kind, Limits{Ended: true}, subjects...)
}

// Limit records all the limits that things have now.
func Limit(tx *db.Tx, kind Kind, limits Limits, subjects ...string) error {
	rows := make([][]any, len(subjects))
	for i, subject := range subjects {
		rows[i] = []any{string(kind), subject, 1, db.JSON[Limits]{V: limits}, false}
	}
	err := tx.Insert(into, rows, tx.OnConflict()+"version = revocations.version + 1, limits = excluded.limits, copied = 0")
	if err != nil {
		return fmt.Errorf("record the revocation of a %s: %w", kind, err)
	}
	return nil
}

// Lift records that things have no limits any more. One that never had any needs no record.
func Lift(tx *db.Tx, kind Kind, subjects ...string) error {
	const subjectsAtOnce = 500
	for batch := range slices.Chunk(subjects, subjectsAtOnce) {
		limited, err := db.Column[string](tx.Conn, "SELECT subject FROM revocations WHERE kind = ? AND subject IN (?)", string(kind), batch)
		if err != nil {
			return fmt.Errorf("find the revocations of a %s: %w", kind, err)
		}
		if err := Limit(tx, kind, Limits{}, limited...); err != nil {
			return err
		}
	}
	return nil
}

// Learn keeps a record from elsewhere, and reports whether it was news. If so, the transaction must enforce it.
func Learn(tx *db.Tx, r Record) (news bool, err error) {
	known, err := tx.Exists("SELECT 1 FROM revocations WHERE kind = ? AND subject = ? AND version >= ?",
		string(r.Kind), r.Subject, r.Version)
	if err != nil || known {
		return false, err
	}
	row := []any{string(r.Kind), r.Subject, r.Version, db.JSON[Limits]{V: r.Limits}, false}
	return true, tx.Insert(into, [][]any{row}, tx.OnConflict()+"version = excluded.version, limits = excluded.limits, copied = 0")
}

// InDatabase reads all the records that a database has.
func InDatabase(conn db.Conn) ([]Record, error) { return read(conn, "") }

func read(conn db.Conn, where string) ([]Record, error) {
	var records []Record
	err := conn.Each(func(row db.Scanner) error {
		var r Record
		var limits db.JSON[Limits]
		err := row.Scan((*string)(&r.Kind), &r.Subject, &r.Version, &limits)
		r.Limits = limits.V
		records = append(records, r)
		return err
	}, "SELECT kind, subject, version, limits FROM revocations"+where)
	if err != nil {
		return nil, fmt.Errorf("read the revocations: %w", err)
	}
	return records, nil
}
