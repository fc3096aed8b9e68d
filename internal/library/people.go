package library

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/library/people"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// People reads a page of people: the named ones first, and then the most photographed.
func (l *Library) People(
	ctx context.Context, caller Caller, whose Whose, hidden bool, paging Paging,
) (page Page[people.Person], err error) {
	after, err := paging.After()
	if err != nil {
		return page, err
	}
	rank, ok := people.ParseRank(after)
	if after == "" {
		rank = people.Top
	} else if !ok {
		return page, ErrBadCursor
	}
	err = l.looking(ctx, caller, whose, func(s *sight) error {
		found, err := s.peopleAfter(hidden, rank, paging.Limit+1)
		page = PageOf(found, paging.Limit, func(p *people.Person) string { return p.Rank().String() })
		return err
	})
	return page, err
}

// Person reads one person.
func (l *Library) Person(ctx context.Context, caller Caller, whose Whose, personID string) (person people.Person, err error) {
	err = l.looking(ctx, caller, whose, func(s *sight) error {
		person, err = s.person(personID)
		return err
	})
	return person, err
}

// Suggestions returns a round of questions about one of the caller's people, or about all that have names.
func (l *Library) Suggestions(ctx context.Context, caller Caller, personID string) (round []people.Suggestion, err error) {
	err = l.db.Listing(ctx, caller.Seen, func(conn db.Conn) error {
		round, err = people.Suggest(conn, caller.UserID, personID)
		return err
	})
	return round, err
}

// EditPerson names or hides one of the caller's people, or names one of a partner's.
func (l *Library) EditPerson(ctx context.Context, caller Caller, personID string, edit people.PersonEdit) (people.Person, error) {
	edited, err := l.correct(ctx, caller, personID, func(tx *db.Tx) error { return people.Change(tx, caller.UserID, personID, edit) })
	if !errors.Is(err, people.ErrNoPerson) && !errors.Is(err, people.ErrOff) {
		return edited, err
	}
	named, partnersErr := l.namePartnersPerson(ctx, caller, personID, edit)
	if errors.Is(partnersErr, people.ErrNoPerson) {
		return edited, err
	}
	return named, partnersErr
}

// MergePeople makes others the same person as one.
func (l *Library) MergePeople(ctx context.Context, caller Caller, personID string, otherIDs []string) (people.Person, error) {
	return l.correct(ctx, caller, personID, func(tx *db.Tx) error { return people.Merge(tx, caller.UserID, personID, otherIDs) })
}

// KeepPeopleApart records that another is not this person.
func (l *Library) KeepPeopleApart(ctx context.Context, caller Caller, personID, otherID string) (people.Person, error) {
	return l.correct(ctx, caller, personID, func(tx *db.Tx) error { return people.KeepApart(tx, caller.UserID, personID, otherID) })
}

// RemoveFromPerson records that a person is in none of these media. It passes over those that aren't theirs.
func (l *Library) RemoveFromPerson(ctx context.Context, caller Caller, personID string, mediaIDs []string) (people.Person, error) {
	return l.correct(ctx, caller, personID, func(tx *db.Tx) error { return people.Remove(tx, caller.UserID, personID, mediaIDs) })
}

// correct makes a correction, and returns the person as they are after it.
func (l *Library) correct(ctx context.Context, caller Caller, personID string, work func(*db.Tx) error) (after people.Person, err error) {
	defer fault.While(&err, "correcting person %s", personID)
	err = l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := work(tx); err != nil {
			return err
		}
		tx.Announce(hint.Library(caller.UserID))
		after, err = people.Get(tx.Conn, caller.UserID, personID)
		return err
	})
	return after, err
}

// Faces reads who is in one of the caller's or a partner's media.
func (l *Library) Faces(ctx context.Context, caller Caller, mediaID string) (faces []people.Face, err error) {
	conn := l.db.Primary(ctx)
	m, err := recognisedMedium(conn, caller, mediaID)
	if err != nil {
		return nil, err
	}
	if m.UserID == caller.UserID {
		return m.faces(conn)
	}
	err = l.looking(ctx, caller, Whose{Household: true}, func(s *sight) error {
		faces, err = s.sharedFaces(m)
		return err
	})
	return faces, err
}

// MarkFace says who is in one of the caller's media, and returns its faces. The box is of the preview.
func (l *Library) MarkFace(ctx context.Context, caller Caller, mediaID string, marking people.Marking) (faces []people.Face, err error) {
	defer fault.While(&err, "marking a face in %s", mediaID)
	err = l.withOwnMedium(ctx, caller, mediaID, func(tx *db.Tx, m *Medium) error {
		upright := marking
		if marking.Box != nil {
			upright.Box = new(m.boxInOriginal(*marking.Box))
		}
		if upright.Box != nil && upright.Box.Empty() {
			return fault.New(fault.Invalid, "invalid_marking", "The box lies outside the picture.")
		}
		if err := people.Mark(tx, m.photo(), upright); err != nil {
			return err
		}
		tx.Announce(hint.Library(caller.UserID))
		faces, err = m.faces(tx.Conn)
		return err
	})
	return faces, err
}

func (m *Medium) faces(conn db.Conn) ([]people.Face, error) {
	off, err := people.Off(conn, m.UserID)
	if err != nil || off {
		return []people.Face{}, err
	}
	faces, err := people.FacesIn(conn, m.ID, m.Version)
	for i, f := range faces {
		if f.Box == nil {
			continue
		}
		*f.Box = m.boxInPreview(*f.Box)
		if f.Box.Empty() {
			faces[i].Box = nil
		}
	}
	// From left to right, and then those whose place is unknown.
	left := func(f people.Face) float64 { return cmp.Or(f.Box, &people.Box{X: 1}).X }
	slices.SortStableFunc(faces, func(a, b people.Face) int { return cmp.Compare(left(a), left(b)) })
	return faces, err
}

func errStillProcessing(m *Medium) error {
	return fault.New(fault.Conflict, "still_processing", "%q hasn't been read yet. Try again in a moment.", m.Name)
}
