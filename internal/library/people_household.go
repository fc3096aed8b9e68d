package library

import (
	"context"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/library/people"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

var errNotToName = fault.New(fault.Forbidden, "forbidden", "You can see this person, but not change them in that way.")

// peopleAfter reads a part of the list of people.
func (s *sight) peopleAfter(hidden bool, after people.Rank, limit int) ([]people.Person, error) {
	if s.hasOwn() && len(s.partners()) == 0 {
		return people.List(s.Conn, s.UserID, hidden, after, limit)
	}
	all, err := remembered(s, &s.memos.people, s.allPeople)
	if err != nil {
		return nil, err
	}
	var page []people.Person
	for _, p := range all {
		if len(page) < limit && p.Hidden == hidden && after.Compare(p.Rank()) < 0 {
			page = append(page, p)
		}
	}
	return page, people.AddPortraits(s.Conn, page)
}

// allPeople reads every face of the partners' listed people, since their order depends on how many of those the caller may see.
func (s *sight) allPeople() ([]people.Person, error) {
	records, err := people.Listed(s.Conn, s.peopleOwners())
	if err != nil {
		return nil, err
	}
	cards, err := s.cardsOf(records)
	if err != nil {
		return nil, err
	}
	all, err := s.personsOf(cards)
	all = slices.DeleteFunc(all, func(p people.Person) bool { return p.Count == 0 })
	slices.SortFunc(all, func(a, b people.Person) int { return a.Rank().Compare(b.Rank()) })
	return all, err
}

// person reads the card that has a person, whose ID may be another's of the same name.
func (s *sight) person(personID string) (people.Person, error) {
	c, err := s.cardWith(personID)
	if err != nil {
		return people.Person{}, err
	}
	if c == nil {
		return people.Person{}, people.ErrNoPerson
	}
	persons, err := s.personsOf([]*card{c})
	if err != nil {
		return people.Person{}, err
	}
	err = people.AddPortraits(s.Conn, persons)
	return persons[0], err
}

// namePartnersPerson is all that an editing partner may do to people. Merging and hiding would reach faces that they can't see.
func (l *Library) namePartnersPerson(ctx context.Context, caller Caller, personID string, edit people.PersonEdit) (people.Person, error) {
	theirs := Whose{Household: true, WithoutMine: true}
	var ownerID string
	err := l.looking(ctx, caller, theirs, func(s *sight) error {
		c, err := s.cardWith(personID)
		if err != nil {
			return err
		}
		if c == nil || len(c.others) == 0 {
			return people.ErrNoPerson
		}
		for _, other := range c.others {
			if other.ID == personID {
				ownerID = other.UserID
			}
		}
		if !s.sources.mayEdit(ownerID) || edit.Hidden != nil {
			return errNotToName
		}
		return nil
	})
	if err != nil {
		return people.Person{}, err
	}
	err = l.db.TxFor(ctx, ownerID, func(tx *db.Tx) error {
		// The owner may have taken editing away while this waited.
		sources, err := SourcesOf(tx.Conn, caller, theirs)
		if err != nil {
			return err
		}
		if !sources.mayEdit(ownerID) {
			return errNotToName
		}
		tx.Announce(hint.Library(ownerID))
		return people.Change(tx, ownerID, personID, edit)
	})
	if err != nil {
		return people.Person{}, err
	}
	return l.Person(ctx, caller, Whose{Household: true}, personID)
}

// sharedFaces reads who is in a partner's medium: nobody who was cropped away, and no person whom the People page wouldn't show.
func (s *sight) sharedFaces(m *Medium) ([]people.Face, error) {
	faces, err := m.faces(s.Conn)
	if err != nil {
		return nil, err
	}
	shared := []people.Face{}
	for _, f := range faces {
		if m.crop != uncropped {
			box, _, err := people.Locate(s.Conn, m.ID, f.ID, m.Version)
			if err != nil {
				return nil, err
			}
			if m.conceals(box) {
				continue
			}
		}
		listed := !f.Hidden
		if listed && f.Name == "" && f.PersonID != "" {
			c, err := s.cardWith(f.PersonID)
			if err != nil {
				return nil, err
			}
			listed = c != nil
		}
		if !listed {
			f.PersonID, f.Name, f.Hidden = "", "", false
		}
		if f.Box != nil || f.PersonID != "" {
			shared = append(shared, f)
		}
	}
	return shared, nil
}
