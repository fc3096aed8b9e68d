package people

import (
	"cmp"
	"slices"

	"albumen/internal/store/db"
)

const (
	// clearWeight is how many unclear faces weigh as much as a clear one in a group's mean.
	clearWeight = 8
	// triesPerJoin is how many of the most alike groups are tried, where corrections or shared photos rule some out.
	triesPerJoin = 4
	// sampleSize bounds the faces of a group that one decision reads.
	sampleSize = 50
)

// group is faces that look alike. All are of one person, and their vectors are of one model.
type group struct {
	id, personID string
	model        int
	faces, clear int
	vectors      sum
}

var groupColumns = []string{"id", "person_id", "model", "faces", "clear", "vectors"}

func (g *group) fields() []any {
	return []any{&g.id, &g.personID, &g.model, &g.faces, &g.clear, &g.vectors}
}

func (g *group) mean() vector { return g.vectors.mean(g.faces + g.clear*(clearWeight-1)) }

// with returns the group once a face is added, or taken away if the sign is -1.
func (g group) with(f face, sign int) group {
	if sign > 0 {
		g.id, g.personID, g.model = f.groupID, f.personID, f.model
	}
	g.faces += sign
	g.clear += sign * count(f.clear)
	g.vectors.add(f.vector, sign*(1+count(f.clear)*(clearWeight-1)))
	return g
}

func groupsWhere(conn db.Conn, condition string, args ...any) ([]group, error) {
	return db.All(conn, (*group).fields, "SELECT "+list(groupColumns)+" FROM face_groups WHERE "+condition, args...)
}

// group is nil for one that has joined another.
func (e *editor) group(groupID string) (*group, error) {
	found, err := groupsWhere(e.Conn, "id = ?", groupID)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// needed is the likeness at which two groups with these numbers of clear faces are one person.
// Two strangers' faces are sometimes alike by chance, and many seldom are, so small groups need more.
func needed(ownClear, otherClear int) float64 {
	const amongMany, byChance = 0.4, 0.1
	return amongMany + byChance/float64(max(ownClear, 1)*max(otherClear, 1))
}

// settle lets a group join others for as long as any is alike enough, and returns the group that its faces end in, if it has any.
// Each join moves its mean, which is how groups that began apart find each other later.
func (e *editor) settle(groupID string) (*group, error) {
	for {
		g, err := e.group(groupID)
		if err != nil || g == nil {
			return nil, err
		}
		groupID, err = e.joinClosest(g)
		if err != nil || groupID == "" {
			return g, err
		}
	}
}

// joinClosest returns the ID of the joined group, or "" if there was none to join.
func (e *editor) joinClosest(g *group) (string, error) {
	if err := e.needRoster(); err != nil {
		return "", err
	}
	for _, otherID := range e.roster.alike(g, needed) {
		other, err := e.group(otherID)
		if err != nil {
			return "", err
		}
		if other == nil {
			e.roster.remove(otherID)
			continue
		}
		large, small := other, g
		if small.faces > large.faces {
			large, small = small, large
		}
		personID, err := e.personOfBoth(large, small)
		if err != nil {
			return "", err
		}
		if personID != "" {
			return large.id, e.join(large, small, personID)
		}
	}
	return "", nil
}

// alike returns a few groups that are as alike to g as is needed, the closest first. Unclear faces alone are like nobody.
func (r *roster) alike(g *group, needed func(ownClear, otherClear int) float64) []string {
	type match struct {
		groupID  string
		likeness float64
	}
	var matches []match
	mean := g.mean()
	for _, s := range r.seats() {
		if s.free() || s.model() != g.model || s.clear()+g.clear == 0 {
			continue
		}
		if found := likeness(mean, s.mean()); found >= needed(g.clear, s.clear()) && string(s.groupID()) != g.id {
			matches = append(matches, match{string(s.groupID()), found})
		}
	}
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(b.likeness, a.likeness) })
	var ids []string
	for _, m := range matches[:min(len(matches), triesPerJoin)] {
		ids = append(ids, m.groupID)
	}
	return ids
}

// personOfBoth returns whose two groups would be as one, or "" if they must stay apart.
func (e *editor) personOfBoth(large, small *group) (string, error) {
	if large.personID == small.personID {
		return large.personID, nil
	}
	for _, pair := range [][2]*group{{small, large}, {large, small}} {
		from, to := pair[0], pair[1]
		yields, err := e.yields(from, to)
		if err != nil {
			return "", err
		}
		if !yields {
			continue
		}
		refused, err := isRefused(e.Conn, from.id, to.personID)
		if err != nil || refused {
			return "", err
		}
		together, err := seenTogether(e.Conn, small, large.personID)
		if err != nil || together {
			return "", err
		}
		return to.personID, nil
	}
	return "", nil
}

// yields reports whether the machine may give a group to another's person.
// A name that it has only inferred gives way to one that was stated.
func (e *editor) yields(from, to *group) (bool, error) {
	p, err := e.person(from.personID)
	if err != nil || !p.known || p.name == "" {
		return !p.known, err
	}
	stated, err := e.isStated(from.id)
	if err != nil || stated {
		return false, err
	}
	return e.isStated(to.id)
}

// isStated reports whether a file or the user has said whose any face of a group is.
func (e *editor) isStated(groupID string) (bool, error) {
	return e.Exists("SELECT 1 FROM faces WHERE group_id = ? AND said BETWEEN ? AND ?", groupID, int(byFile), int(byUser))
}

// isRefused reports whether the user has said of any face of a group that it is not this person.
func isRefused(conn db.Conn, groupID, personID string) (bool, error) {
	return conn.Exists("SELECT 1 FROM face_refusals r"+conn.ThenJoin()+
		"faces f ON f.media_id = r.media_id AND f.id = r.face_id WHERE r.person_id = ? AND f.group_id = ?", personID, groupID)
}

// seenTogether reports whether a group is in the same photos as a person more often than mirrors and collages explain.
func seenTogether(conn db.Conn, g *group, personID string) (bool, error) {
	const oneIn = 10
	shared, err := db.Value[int](conn, `SELECT COUNT(CASE WHEN f.person_id = ? AND f.width > 0 THEN 1 END)
		FROM (SELECT media_id FROM faces WHERE group_id = ? LIMIT ?) own`+conn.ThenJoin()+"faces f ON f.media_id = own.media_id",
		personID, g.id, sampleSize)
	return shared*oneIn > min(g.faces, sampleSize), err
}

// join moves the smaller group's faces, so no face moves more often than its group doubles.
func (e *editor) join(large, small *group, personID string) error {
	if large.personID != personID {
		if err := e.moveGroup(large.id, large.id, personID); err != nil {
			return err
		}
	}
	return e.moveGroup(small.id, large.id, personID)
}

func (e *editor) moveGroup(fromID, toID, personID string) error {
	faces, err := facesWhere(e.Conn, "group_id = ?", fromID)
	if err != nil {
		return err
	}
	_, err = e.change(faces, func(f *face) { f.groupID, f.personID = toID, personID })
	return err
}

// regroup saves faces, and lets the machine go on from those that have a new group.
func (e *editor) regroup(before, after []face) error {
	if err := e.save(before, after); err != nil {
		return err
	}
	return e.settleNew(before, after)
}

func (e *editor) settleNew(before, after []face) error {
	earlier := distinct(before, groupOf)
	for _, groupID := range distinct(after, groupOf) {
		if slices.Contains(earlier, groupID) {
			continue
		}
		g, err := e.settle(groupID)
		if err != nil {
			return err
		}
		if err := e.review(g); err != nil {
			return err
		}
	}
	return nil
}
