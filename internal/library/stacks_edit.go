package library

import (
	"context"
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// Placement is where a medium stands among the stacks.
type Placement struct {
	StackID string      `json:"stackId,omitempty" pattern:"^[0-9a-z]{1,26}$" doc:"Absent outside any stack"`
	Choice  StackChoice `json:"choice,omitempty" enum:"user,top" doc:"Present if the user put it there, or on top"`
}

// Placed is a medium and its placement. Setting those that a change returned undoes that change.
type Placed struct {
	ID string `json:"id" maxLength:"100"`
	Placement
}

// Placement says where the medium stands.
func (m *Medium) Placement() Placement {
	placement := Placement{Choice: m.StackChoice}
	if m.StackID != nil {
		placement.StackID = *m.StackID
	}
	return placement
}

func (m *Medium) place(placement Placement) {
	m.StackID, m.StackChoice = nil, placement.Choice
	if placement.StackID != "" {
		m.StackID = &placement.StackID
	}
}

// Stack makes one stack of exactly these media. It returns their earlier placements, as the other changes to stacks do.
func (l *Library) Stack(ctx context.Context, caller Caller, ids []string) ([]Placed, error) {
	stackID := id.New()
	return l.placeOwn(ctx, caller, ids, func(_ db.Conn, media []Medium) (map[string]Placement, error) {
		if len(media) < 2 {
			return nil, fault.New(fault.Invalid, "stack_too_small", "A stack needs at least two files.")
		}
		return allAt(media, Placement{StackID: stackID, Choice: ByUser}), nil
	})
}

// Unstack takes media out of their stacks, for good.
func (l *Library) Unstack(ctx context.Context, caller Caller, ids []string) ([]Placed, error) {
	return l.placeOwn(ctx, caller, ids, func(_ db.Conn, media []Medium) (map[string]Placement, error) {
		members := slices.DeleteFunc(media, func(m Medium) bool { return m.StackID == nil })
		return allAt(members, Placement{Choice: ByUser}), nil
	})
}

// PutOnTop makes a medium the top of its stack, which is the user's own from then on.
func (l *Library) PutOnTop(ctx context.Context, caller Caller, mediaID string) ([]Placed, error) {
	return l.placeOwn(ctx, caller, []string{mediaID}, func(conn db.Conn, media []Medium) (map[string]Placement, error) {
		if len(media) == 0 || media[0].StackID == nil {
			return nil, fault.New(fault.Conflict, "not_stacked", "This file is in no stack.")
		}
		stackID := *media[0].StackID
		memberIDs, err := db.Column[string](conn, "SELECT id"+inStacks, []string{stackID}, caller.UserID)
		placements := map[string]Placement{}
		for _, memberID := range memberIDs {
			placements[memberID] = Placement{StackID: stackID, Choice: ByUser}
		}
		placements[mediaID] = Placement{StackID: stackID, Choice: TopByUser}
		return placements, err
	})
}

// Place gives each medium a placement. It is safe to repeat.
func (l *Library) Place(ctx context.Context, caller Caller, items []Placed) ([]Placed, error) {
	placements := map[string]Placement{}
	for _, item := range items {
		placements[item.ID] = item.Placement
	}
	given := func(db.Conn, []Medium) (map[string]Placement, error) { return placements, nil }
	return l.placeOwn(ctx, caller, slices.Collect(maps.Keys(placements)), given)
}

func allAt(media []Medium, placement Placement) map[string]Placement {
	placements := map[string]Placement{}
	for _, m := range media {
		placements[m.ID] = placement
	}
	return placements
}

// placer decides on new placements, given the media that a request names.
type placer func(conn db.Conn, media []Medium) (map[string]Placement, error)

func (l *Library) placeOwn(ctx context.Context, caller Caller, ids []string, decide placer) (before []Placed, err error) {
	defer fault.While(&err, "changing stacks")
	err = l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		before = []Placed{}
		if err := Require(tx.Conn, caller, Owner, AMedium, ids...); err != nil {
			return err
		}
		media, err := Load(tx.Conn, ids)
		if err != nil {
			return err
		}
		placements, err := decide(tx.Conn, slices.DeleteFunc(media, func(m Medium) bool { return !m.Listed() }))
		if err != nil {
			return err
		}
		return modify(tx, slices.Collect(maps.Keys(placements)), func(m *Medium) error {
			before = append(before, Placed{ID: m.ID, Placement: m.Placement()})
			m.place(placements[m.ID])
			return nil
		})
	})
	return before, err
}

// Stacks reads, for each of the media that is in a list, what that list holds of its stack, the top first.
func (l *Library) Stacks(ctx context.Context, caller Caller, list List, ids []string) (_ [][]Summary, err error) {
	defer fault.While(&err, "reading stacks")
	if list.isHouseholdFavourites() {
		return l.householdFavouriteStacks(ctx, caller, list, ids)
	}
	inList, err := l.holder(ctx, caller, list)
	if err != nil {
		return nil, err
	}
	conn := l.db.Primary(ctx)
	media, err := Load(conn, ids)
	if err != nil {
		return nil, err
	}
	var asked []*Medium
	found := byID(media)
	for _, mediaID := range ids {
		if found[mediaID] != nil {
			asked = append(asked, found[mediaID])
		}
	}
	asked, err = inList(asked)
	if err != nil {
		return nil, err
	}
	stacks, err := loadStacks(conn, asked, "")
	if err != nil {
		return nil, err
	}
	var answer [][]Summary
	var all []*Summary
	for _, m := range asked {
		members := []*Medium{m}
		if m.StackID != nil {
			members, err = inList(stacks[stackKey{m.UserID, *m.StackID}])
			if err != nil {
				return nil, err
			}
		}
		summaries := make([]Summary, len(members))
		for i, member := range members {
			summaries[i] = member.Summary
			grantListed(caller, &summaries[i])
		}
		answer = append(answer, summaries)
		for i := range summaries {
			all = append(all, &summaries[i])
		}
	}
	return answer, markEachFavourite(conn, caller, all, func(m **Summary) *Summary { return *m })
}

// holder returns a function that picks the media which a list holds.
func (l *Library) holder(ctx context.Context, caller Caller, list List) (func([]*Medium) ([]*Medium, error), error) {
	together, err := l.openHousehold(ctx, caller, list)
	if err != nil {
		return nil, err
	}
	if together != nil {
		return func(media []*Medium) ([]*Medium, error) { return together.heldAmong(l.db.Primary(ctx), media) }, nil
	}
	src, err := l.open(ctx, caller, list)
	outside := func(m *Medium) bool {
		if src.borrows {
			return !m.isListedIn(src.id)
		}
		return !slices.Contains(m.lists(), src.id)
	}
	return func(media []*Medium) ([]*Medium, error) { return slices.DeleteFunc(slices.Clone(media), outside), nil }, err
}
