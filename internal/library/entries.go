package library

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"albumen/internal/kit/text"
	"albumen/internal/store/db"
)

// Shelf is one of the lists that every user has.
type Shelf string

// The shelves. A medium is on one of Main, Archive and Trash, and may be among the Favourites besides.
const (
	Main       Shelf = "library"
	Favourites Shelf = "favourites"
	Archive    Shelf = "archive"
	Trash      Shelf = "trash"
)

// ListID names a user's shelf in the entries table. An album's list has the album's ID.
func (s Shelf) ListID(userID string) string { return userID + ":" + string(s[0]) }

// A sort key begins with the digits of the wall clock, so a month or a day is a prefix.
const (
	monthLayout = "200601"
	dayLayout   = "20060102"
	// afterDigits sorts behind every key that has a given prefix of digits.
	afterDigits = ":"
)

// SortKey orders by capture time, then name, then ID. Being one value, it is always compared whole.
func (s *Summary) SortKey() string {
	taken := time.UnixMicro(s.orderedAt()).UTC()
	return fmt.Sprintf("%s%06d%s\x01%s", taken.Format("20060102150405"), taken.Nanosecond()/1000, text.Clip(s.Name, 255), s.ID)
}

// Listed reports whether the medium appears in any list: a clip, a replaced file and a corrupt upload don't.
func (m *Medium) Listed() bool {
	return m != nil && m.State != Corrupt && m.StillID == "" && m.ReplacedBy == ""
}

func (m *Medium) lists() []string {
	switch {
	case !m.Listed():
		return nil
	case m.TrashedAt != nil && m.Whereabouts == Missing:
		return nil
	case m.TrashedAt != nil:
		return []string{Trash.ListID(m.UserID)}
	}
	lists := append([]string{Main.ListID(m.UserID)}, m.AlbumIDs...)
	if m.Archived {
		lists[0] = Archive.ListID(m.UserID)
	}
	for _, albumID := range m.privateAlbums() {
		lists = append(lists, privateListID(albumID))
	}
	if m.Favourite {
		lists = append(lists, Favourites.ListID(m.UserID))
	}
	return lists
}

// storedEntry is a row of entries.
type storedEntry struct{ list, key, mediaID string }

// storedEntries returns the medium's entry in each of its lists, and in the manual order of the albums that have one.
func (m *Medium) storedEntries() []storedEntry {
	lists := m.lists()
	if lists == nil {
		return nil
	}
	var entries []storedEntry
	key := m.SortKey()
	for _, list := range lists {
		entries = append(entries, storedEntry{list, key, m.ID})
		if place := m.Additions[strings.TrimSuffix(list, privateSuffix)].place; place > 0 {
			entries = append(entries, storedEntry{orderListID(list), placeKey(place, m.ID), m.ID})
		}
	}
	return entries
}

// listMonth names a stored count: of a list's entries in a month, or of those among them that have one mark of twins.
type listMonth struct{ list, month, twins string }

// monthCount is how many entries a list has in a month, and how many of them lie beneath the top of a stack.
type monthCount struct{ total, covered int }

// monthCounts holds what is to be added to the stored counts.
type monthCounts map[listMonth]monthCount

func (c monthCounts) add(list, sortKey string, more monthCount) {
	c.addAt(listMonth{list: list, month: sortKey[:len(monthLayout)]}, more)
}

func (c monthCounts) addMarked(list, sortKey, twins string, more monthCount) {
	if twins != "" {
		c.addAt(listMonth{list: list, month: sortKey[:len(monthLayout)], twins: twins}, more)
	}
}

func (c monthCounts) addAt(at listMonth, more monthCount) {
	c[at] = monthCount{c[at].total + more.total, c[at].covered + more.covered}
}

// entry is what a list says of a medium at a sort key.
type entry struct {
	key, twins string
	stackSize  int
}

func lockEntries(tx *db.Tx, list string, keys []string) ([]entry, error) {
	return db.All(tx.Conn, func(e *entry) []any { return []any{&e.key, &e.twins, &e.stackSize} },
		"SELECT sort_key, twins, stack_size FROM entries WHERE list_id = ? AND sort_key IN (?)"+tx.ForUpdate(), list, keys)
}

// updateEntries keeps the lists and their counts by month in step with the media.
func updateEntries(tx *db.Tx, changes []change) error {
	counts, restacked := monthCounts{}, touchingStacks(changes)
	marks, err := unmarkTwins(tx, changes, counts)
	if err != nil {
		return err
	}
	if err := uncover(tx, restacked, counts); err != nil {
		return err
	}
	if err := moveEntries(tx, changes, counts); err != nil {
		return err
	}
	if err := cover(tx, restacked, counts); err != nil {
		return err
	}
	if err := marks.write(tx, counts); err != nil {
		return err
	}
	return addToMonths(tx, counts)
}

func moveEntries(tx *db.Tx, changes []change, counts monthCounts) error {
	var added [][]any
	removed := map[string][]string{}
	for _, c := range changes {
		was, is := c.before.storedEntries(), c.after.storedEntries()
		for _, e := range was {
			if !slices.Contains(is, e) {
				removed[e.list] = append(removed[e.list], e.key)
				counts.add(e.list, e.key, monthCount{total: -1})
			}
		}
		for _, e := range is {
			if !slices.Contains(was, e) {
				added = append(added, []any{e.list, e.key, e.mediaID})
				counts.add(e.list, e.key, monthCount{total: 1})
			}
		}
	}
	for list, keys := range removed {
		if err := tx.Exec("DELETE FROM entries WHERE list_id = ? AND sort_key IN (?)", list, keys); err != nil {
			return err
		}
	}
	return tx.Insert("entries (list_id, sort_key, media_id)", added, "")
}

func addToMonths(tx *db.Tx, counts monthCounts) error {
	// In one order, because several people write a shared album's counts.
	sorted := slices.SortedFunc(maps.Keys(counts), func(a, b listMonth) int {
		return cmp.Or(cmp.Compare(a.list, b.list), cmp.Compare(a.month, b.month))
	})
	var whole, marked [][]any
	for _, at := range sorted {
		switch count := counts[at]; {
		case count == monthCount{}:
		case at.twins == "":
			whole = append(whole, []any{at.list, at.month, count.total, count.covered})
		default:
			marked = append(marked, []any{at.list, at.month, at.twins, count.total, count.covered})
		}
	}
	adding := func(table string) string {
		return tx.OnConflict() + fmt.Sprintf("total = %[1]s.total + excluded.total, covered = %[1]s.covered + excluded.covered", table)
	}
	if err := tx.Insert("list_months (list_id, month, total, covered)", whole, adding("list_months")); err != nil {
		return err
	}
	return tx.Insert("twin_months (list_id, month, twins, total, covered)", marked, adding("twin_months"))
}

func dropList(tx *db.Tx, listID string) error {
	if err := tx.Exec("DELETE FROM entries WHERE list_id = ?", listID); err != nil {
		return err
	}
	return tx.Exec("DELETE FROM list_months WHERE list_id = ?", listID)
}
