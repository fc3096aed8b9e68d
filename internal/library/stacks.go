package library

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// A stack is the media of one user that have one stack ID. Each list shows the best of those that it holds, and covers the rest.
// So nothing is hidden behind a top that is in the trash or in another album, and nobody learns of media outside a list.

// MaxStack is the most media in one stack.
const MaxStack = 200

// StackChoice says who put a medium into its stack, or left it outside any.
type StackChoice string

// The choices. Evidence never moves a medium that the user has placed.
const (
	ByEvidence StackChoice = ""
	ByUser     StackChoice = "user"
	TopByUser  StackChoice = "top"
)

var errStackTooLarge = fault.New(fault.Invalid, "stack_too_large", "A stack holds at most %d files.", MaxStack)

// stackByEvidence joins a medium and its relatives, together with the stacks that they are in already.
func stackByEvidence(tx *db.Tx, m *Medium, relatives []Medium) error {
	relatives = slices.DeleteFunc(relatives, func(other Medium) bool { return other.takenApart() })
	if len(relatives) == 0 || m.takenApart() {
		return nil
	}
	groups, err := groupsOf(tx.Conn, m.UserID, append([]Medium{*m}, relatives...))
	if err != nil {
		return err
	}
	// The user's own stack stays, and otherwise the largest that has room.
	own, others := groups[0], groups[1:]
	slices.SortStableFunc(others, func(a, b stackGroup) int { return cmp.Or(trueFirst(a.chosen, b.chosen), len(b.ids)-len(a.ids)) })
	target, moving := own, []string{}
	for _, other := range others {
		if target.chosen && other.chosen || len(target.ids)+len(moving)+len(other.ids) > MaxStack {
			continue
		}
		if other.chosen || !target.chosen && len(other.ids) > len(target.ids) {
			target, other = other, target
		}
		moving = append(moving, other.ids...)
	}
	if len(moving) == 0 {
		return nil
	}
	if target.stackID == nil {
		target.stackID, moving = new(id.New()), append(moving, target.ids...)
	}
	return modify(tx, moving, func(m *Medium) error {
		m.StackID = target.stackID
		return nil
	})
}

func (m *Medium) takenApart() bool { return m.StackID == nil && m.StackChoice != ByEvidence }

// stackGroup is a stack, or a medium that is in none.
type stackGroup struct {
	stackID *string
	ids     []string
	chosen  bool // the user has placed some of them
}

// groupsOf reads the distinct groups that the media are in, in their order.
func groupsOf(conn db.Conn, userID string, media []Medium) ([]stackGroup, error) {
	var groups []stackGroup
	seen := map[string]bool{}
	for _, m := range media {
		key := *cmp.Or(m.StackID, &m.ID)
		if seen[key] {
			continue
		}
		seen[key] = true
		if m.StackID == nil {
			groups = append(groups, stackGroup{ids: []string{m.ID}})
			continue
		}
		choices, err := db.Map[string, StackChoice](conn, "SELECT id, stack_choice"+inStacks, []string{key}, userID)
		if err != nil {
			return nil, err
		}
		chosen := slices.ContainsFunc(slices.Collect(maps.Values(choices)), func(c StackChoice) bool { return c != ByEvidence })
		groups = append(groups, stackGroup{stackID: m.StackID, ids: slices.Collect(maps.Keys(choices)), chosen: chosen})
	}
	return groups, nil
}

// inStacks ends a query for the members of stacks. It takes their IDs and their owner's.
const inStacks = " FROM media WHERE stack_id IN (?) AND stack_id IS NOT NULL AND user_id = ?"

// stackKey names a stack. A client may choose the ID, so it means something only together with the owner.
type stackKey struct{ userID, stackID string }

// loadStacks reads the members of the stacks that any of the media are in, the best of each first.
func loadStacks(conn db.Conn, media []*Medium, locking string) (map[stackKey][]*Medium, error) {
	wanted := map[string][]string{}
	for _, m := range media {
		if m != nil && m.StackID != nil && !slices.Contains(wanted[m.UserID], *m.StackID) {
			wanted[m.UserID] = append(wanted[m.UserID], *m.StackID)
		}
	}
	stacks := map[stackKey][]*Medium{}
	for userID, stackIDs := range wanted {
		ids, err := db.Column[string](conn, "SELECT id"+inStacks, stackIDs, userID)
		if err != nil {
			return nil, err
		}
		for batch := range slices.Chunk(ids, MaxBatch) {
			members, err := load(conn, batch, locking)
			if err != nil {
				return nil, err
			}
			for _, member := range members {
				if member.StackID != nil { // it may have left between the two reads
					key := stackKey{userID, *member.StackID}
					stacks[key] = append(stacks[key], &member)
				}
			}
		}
	}
	for _, members := range stacks {
		slices.SortFunc(members, compareForTop)
	}
	return stacks, nil
}

// compareForTop puts the better top first. Among the frames of a burst, the largest file is usually the sharpest.
func compareForTop(a, b *Medium) int {
	return cmp.Or(
		trueFirst(a.StackChoice == TopByUser, b.StackChoice == TopByUser),
		trueFirst(a.State == Ready, b.State == Ready),
		trueFirst(a.Favourite, b.Favourite),
		trueFirst(a.isEditedCopy(), b.isEditedCopy()),
		trueFirst(!a.IsRAW(), !b.IsRAW()),
		trueFirst(a.isBurstCover(), b.isBurstCover()),
		cmp.Compare(b.pixels(), a.pixels()),
		cmp.Compare(b.Size, a.Size),
		cmp.Compare(a.SHA256, b.SHA256),
		cmp.Compare(a.ID, b.ID),
	)
}

// isBurstCover reports whether an Android phone chose the frame as the best.
func (s *Summary) isBurstCover() bool { return strings.Contains(s.Name, "_COVER.") }

func (s *Summary) pixels() int { return s.Width * s.Height }

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}
