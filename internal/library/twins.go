package library

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"albumen/internal/store/db"
)

// A twin is a medium with the same bytes in a library that comes earlier in somebody's Sources.
// Looking for twins while reading would make counting a timeline cost a look-up for each medium. So each entry of a shared
// library carries a mark that names its twins' owners, and twin_months counts the entries by their marks.
//
// A mark states facts and gives no access. It is the same for every partner, and stays true when terms change. A reader tests it
// only for the sources that they have now, so what an ended partnership leaves behind does no harm.

// A mark is a sequence of a user's ID and eight characters for their twin: the day on which it was taken, or one of these.
const (
	sameDay     = "========" // the usual case, which leaves few marks to count in a month
	notShared   = "00000000" // archived or not read yet, so it hides the entry only from its own user
	earliestDay = "00000001"
)

// unreadMark is the whole mark of a medium that hasn't been read yet, which no partner sees.
const unreadMark = "unread"

// rivalry holds the users whose copies win over a user's in some timeline, and those over whose copies the user's win.
type rivalry struct {
	shares         bool // only then do the user's entries have marks
	above, beneath []string
}

func rivalryOf(conn db.Conn, userID string) (r rivalry, err error) {
	owners, err := db.Grouped(conn, `SELECT partner_id, owner_id FROM partners WHERE partner_id = ? AND accepted_at IS NOT NULL
		UNION ALL SELECT o.partner_id, o.owner_id FROM partners p`+conn.ThenJoin()+`partners o ON o.partner_id = p.partner_id
		WHERE p.owner_id = ? AND p.accepted_at IS NOT NULL AND o.accepted_at IS NOT NULL`, userID, userID)
	for partnerID, ownerIDs := range owners {
		order := append([]string{partnerID}, slices.Sorted(slices.Values(ownerIDs))...)
		at := slices.Index(order, userID)
		r.shares = r.shares || at > 0
		r.above, r.beneath = append(r.above, order[:at]...), append(r.beneath, order[at+1:]...)
	}
	r.above, r.beneath = distinctSorted(r.above), distinctSorted(r.beneath)
	return r, err
}

func distinctSorted(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// latchTwins makes those whose marks depend on each other take turns. Otherwise two who add one file at once would both miss the twin.
func latchTwins(tx *db.Tx, userIDs []string) error {
	for _, userID := range distinctSorted(userIDs) {
		if err := tx.Latch("twins " + userID); err != nil {
			return err
		}
	}
	return nil
}

// remarking is the marks that one save must write again.
type remarking struct {
	hashes    map[string][]string // by user
	rivalries map[string]rivalry
	destroyed []string // their rows are still there
}

// unmarkTwins takes the marks off the entries that may move or go, so that those can be treated like any other.
func unmarkTwins(tx *db.Tx, changes []change, counts monthCounts) (r remarking, err error) {
	r = remarking{hashes: map[string][]string{}, rivalries: map[string]rivalry{}}
	byUser := map[string][]change{}
	for _, c := range changes {
		if !reflect.DeepEqual(c.before.twinFacts(), c.after.twinFacts()) {
			byUser[c.medium().UserID] = append(byUser[c.medium().UserID], c)
		}
	}
	for _, userID := range slices.Sorted(maps.Keys(byUser)) {
		rivals, err := rivalryOf(tx.Conn, userID)
		if err != nil {
			return r, err
		}
		if !rivals.shares && rivals.beneath == nil {
			continue
		}
		if err := latchTwins(tx, append([]string{userID}, rivals.beneath...)); err != nil {
			return r, err
		}
		r.rivalries[userID] = rivals
		cleared := map[string]string{}
		for _, c := range byUser[userID] {
			r.note(c)
			if c.before != nil && rivals.shares {
				cleared[c.before.SortKey()] = ""
			}
		}
		if err := setMarks(tx, userID, cleared, counts); err != nil {
			return r, err
		}
	}
	return r, nil
}

// twinFacts is all of a medium on which marks depend. The medium may be nil.
func (m *Medium) twinFacts() any {
	if !m.Listed() || m.TrashedAt != nil {
		return nil
	}
	return []any{m.SHA256, m.SortKey(), m.Archived, m.State == Processing}
}

func (c change) medium() *Medium {
	if c.after == nil {
		return c.before
	}
	return c.after
}

func (r *remarking) note(c change) {
	for _, m := range []*Medium{c.before, c.after} {
		if m != nil {
			r.hashes[m.UserID] = append(r.hashes[m.UserID], m.SHA256)
		}
	}
	if c.after == nil {
		r.destroyed = append(r.destroyed, c.before.ID)
	}
}

// write marks the changed media and those whose twins they are or were. Their rows and entries must be written already.
func (r remarking) write(tx *db.Tx, counts monthCounts) error {
	for userID, all := range r.hashes {
		for hashes := range slices.Chunk(distinctSorted(all), MaxBatch) {
			holderIDs, err := db.Column[string](tx.Conn, "SELECT DISTINCT user_id FROM media"+tx.UseIndex("media_bytes")+
				"WHERE user_id IN (?) AND sha256 IN (?)", append([]string{userID}, r.rivalries[userID].beneath...), hashes)
			if err != nil {
				return err
			}
			for _, holderID := range holderIDs {
				if err := markTwins(tx, holderID, hashes, r.destroyed, counts); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// markTwins gives the right marks to a user's entries that have these bytes.
func markTwins(tx *db.Tx, userID string, hashes, destroyed []string, counts monthCounts) error {
	rivals, err := rivalryOf(tx.Conn, userID)
	if err != nil || !rivals.shares {
		return err
	}
	copies, err := db.All(tx.Conn, func(m *Medium) []any {
		return []any{&m.ID, &m.UserID, &m.SHA256, &m.Name, &m.State, &m.TakenLocal, (*int)(&m.TakenPrecision), &m.Archived}
	}, "SELECT id, user_id, sha256, name, state, taken_local, taken_precision, archived FROM media m"+tx.UseIndex("media_bytes")+
		"WHERE user_id IN (?) AND sha256 IN (?) AND "+isListedAndKept, append(rivals.above, userID), hashes)
	if err != nil {
		return err
	}
	byHash := map[string][]*Medium{}
	for i := range copies {
		if m := &copies[i]; !slices.Contains(destroyed, m.ID) {
			byHash[m.SHA256] = append(byHash[m.SHA256], m)
		}
	}
	marks := map[string]string{}
	for _, same := range byHash {
		for _, m := range same {
			if m.UserID == userID {
				marks[m.SortKey()] = m.markAmong(same)
			}
		}
	}
	return setMarks(tx, userID, marks, counts)
}

// markAmong writes a medium's mark, given the media that have its bytes.
func (m *Medium) markAmong(same []*Medium) string {
	if m.State == Processing {
		return unreadMark
	}
	days := map[string]string{} // the latest of each user's, which is the last that a later date takes out of sight
	for _, twin := range same {
		if twin.UserID != m.UserID {
			days[twin.UserID] = max(days[twin.UserID], twin.sharedDay())
		}
	}
	var mark strings.Builder
	for _, userID := range slices.Sorted(maps.Keys(days)) {
		day := days[userID]
		if day == m.Taken().Format(dayLayout) {
			day = sameDay
		}
		mark.WriteString(userID + day)
	}
	return mark.String()
}

func (m *Medium) sharedDay() string {
	if m.Archived || m.State == Processing {
		return notShared
	}
	return m.Taken().Format(dayLayout)
}

// setMarks writes the marks of a library's entries, by sort key, where they differ from the stored ones.
func setMarks(tx *db.Tx, userID string, marks map[string]string, counts monthCounts) error {
	list := Main.ListID(userID)
	for keys := range slices.Chunk(slices.Sorted(maps.Keys(marks)), MaxBatch) {
		stored, err := lockEntries(tx, list, keys)
		if err != nil {
			return err
		}
		byMark := map[string][]string{}
		for _, e := range stored {
			if mark := marks[e.key]; mark != e.twins {
				covered := 1 - min(e.stackSize, 1)
				byMark[mark] = append(byMark[mark], e.key)
				counts.addMarked(list, e.key, e.twins, monthCount{total: -1, covered: -covered})
				counts.addMarked(list, e.key, mark, monthCount{total: 1, covered: covered})
			}
		}
		for mark, keys := range byMark {
			if err := tx.Exec("UPDATE entries SET twins = ? WHERE list_id = ? AND sort_key IN (?)", mark, list, keys); err != nil {
				return err
			}
		}
	}
	return nil
}
