package library

import (
	"maps"
	"reflect"
	"slices"

	"albumen/internal/store/db"
)

// An entry's stack_size is how many of its list's media it stands for: 1 alone, more on top of a stack, and 0 beneath.

// stackSizes holds the sizes that entries should have, by list and sort key.
type stackSizes map[string]map[string]int

func (s stackSizes) set(list, key string, size int) {
	if s[list] == nil {
		s[list] = map[string]int{}
	}
	s[list][key] = size
}

// touchingStacks returns the changes that may alter what a list shows of a stack.
func touchingStacks(changes []change) []change {
	shown := func(m *Medium) any {
		if m == nil || m.StackID == nil {
			return nil
		}
		return []any{*m.StackID, m.StackChoice, m.storedEntries(), m.SortKey(), m.State, m.MIME, m.pixels()}
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return reflect.DeepEqual(shown(c.before), shown(c.after)) })
}

// uncover makes the entries that the media had before stand alone, so that they can be removed like any other.
func uncover(tx *db.Tx, changes []change, counts monthCounts) error {
	sizes := stackSizes{}
	for _, c := range changes {
		for _, e := range c.before.storedEntries() {
			sizes.set(e.list, e.key, 1)
		}
	}
	return resize(tx, sizes, counts)
}

// cover gives each list one top for each of the stacks that the changes touch. The rows of the media must be written already.
func cover(tx *db.Tx, changes []change, counts monthCounts) error {
	var touched []*Medium
	destroyed, sizes := map[string]bool{}, stackSizes{}
	for _, c := range changes {
		touched = append(touched, c.before, c.after)
		if c.after == nil {
			destroyed[c.before.ID] = true
		}
	}
	stacks, err := loadStacks(tx.Conn, touched, tx.ForUpdate())
	if err != nil {
		return err
	}
	for _, members := range stacks {
		if len(members) > MaxStack {
			return errStackTooLarge
		}
		keys := map[string][]string{}
		for _, m := range members {
			for _, e := range m.storedEntries() {
				if !destroyed[m.ID] {
					keys[e.list] = append(keys[e.list], e.key)
				}
			}
		}
		for list, inList := range keys {
			sizes.set(list, inList[0], len(inList))
			for _, beneath := range inList[1:] {
				sizes.set(list, beneath, 0)
			}
		}
	}
	return resize(tx, sizes, counts)
}

// resize writes the sizes that differ from the stored ones, and counts the entries that it covers and uncovers.
func resize(tx *db.Tx, sizes stackSizes, counts monthCounts) error {
	for list, wanted := range sizes {
		for keys := range slices.Chunk(slices.Collect(maps.Keys(wanted)), MaxBatch) {
			stored, err := lockEntries(tx, list, keys)
			if err != nil {
				return err
			}
			bySize := map[int][]string{}
			for _, e := range stored {
				was, is := e.stackSize, wanted[e.key]
				if is != was {
					more := monthCount{covered: min(was, 1) - min(is, 1)}
					bySize[is] = append(bySize[is], e.key)
					counts.add(list, e.key, more)
					counts.addMarked(list, e.key, e.twins, more)
				}
			}
			for size, keys := range bySize {
				if err := tx.Exec("UPDATE entries SET stack_size = ? WHERE list_id = ? AND sort_key IN (?)", size, list, keys); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// repairStackSizes puts the sizes of the media's entries right. It leaves the months to be counted again.
func repairStackSizes(tx *db.Tx, media []Medium) error {
	changes := make([]change, len(media))
	for i := range media {
		changes[i] = change{before: &media[i], after: &media[i]}
	}
	if err := uncover(tx, changes, monthCounts{}); err != nil {
		return err
	}
	return cover(tx, changes, monthCounts{})
}
