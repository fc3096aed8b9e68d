package people

import (
	"math"
	"math/bits"
)

const (
	// neighbourly is the likeness from which a group may hold faces that belong to another.
	neighbourly = 0.1
	// astray is the likeness to the rest of its group below which a face leaves it.
	astray = 0.28
	// betterBy is how much more alike another group must be for a face to go there.
	betterBy = 0.05
	// reviewedFaces bounds the faces that a review reads of each group.
	reviewedFaces = 100
)

// review mends the machine's own early mistakes, each time that a group has doubled. A face that arrived before the others
// of its person may have joined a look-alike, and only now is there a better place for it.
func (e *editor) review(g *group) error {
	if g == nil || g.clear < 2 || bits.OnesCount(uint(g.clear)) > 1 {
		return nil
	}
	neighbourIDs := e.roster.alike(g, func(_, otherClear int) float64 {
		if otherClear < 2 {
			return math.Inf(1)
		}
		return neighbourly
	})
	groups, err := groupsWhere(e.Conn, "id IN (?)", append(neighbourIDs, g.id))
	if err != nil {
		return err
	}
	var leaving []face
	for _, own := range groups {
		faces, err := facesWhere(e.Conn, "group_id = ? AND said = ? LIMIT ?", own.id, int(byMachine), reviewedFaces)
		if err != nil {
			return err
		}
		leaving = append(leaving, misplaced(faces, own, groups)...)
	}
	left, err := e.change(leaving, func(f *face) { f.place("") })
	if err != nil {
		return err
	}
	for _, f := range left {
		if _, err := e.settle(f.groupID); err != nil {
			return err
		}
	}
	return nil
}

// misplaced returns those of a group's faces that are unlike the rest of it, or more like another person's group.
func misplaced(faces []face, own group, groups []group) (found []face) {
	means := make([]vector, len(groups))
	for i := range groups {
		means[i] = groups[i].mean()
	}
	for _, f := range faces {
		rest := own.with(f, -1)
		fit := likeness(f.vector, rest.mean())
		leaves := fit < astray
		for i, other := range groups {
			elsewhere := likeness(f.vector, means[i])
			leaves = leaves || other.personID != own.personID && elsewhere >= max(fit+betterBy, needed(1, other.clear))
		}
		if leaves {
			found = append(found, f)
		}
	}
	return found
}
