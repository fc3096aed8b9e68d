package search

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"albumen/internal/store/db"
)

// Change is a medium's document before and after. Nil is a medium that searches don't find.
type Change struct {
	MediaID       string
	Before, After *Document
	Outdated      bool // another version wrote its terms, so Before doesn't tell which they are
}

// block is a row of search_blocks, with what a transaction does to it.
type block struct {
	id             int64
	month          int
	oldest, newest int64
	used           slotSet

	changed bool
	marked  map[int]*Document
	terms   map[string]*termChange
	wiped   slotSet // the slots that lose every stored term
}

type termChange struct{ removed, added slotSet }

func (b *block) term(term string) *termChange {
	if b.terms == nil {
		b.terms = map[string]*termChange{}
	}
	if b.terms[term] == nil {
		b.terms[term] = &termChange{}
	}
	return b.terms[term]
}

// write changes what one slot holds.
func (b *block) write(slot int, before, after *Document) {
	if before != nil && after != nil && slices.Equal(before.Texts, after.Texts) && slices.Equal(before.Writing, after.Writing) {
		before, after = before.withoutTexts(), after.withoutTexts() // splitting a long caption into terms takes time
	}
	was, is := before.terms(), after.terms()
	for term := range was {
		if !is[term] {
			b.term(term).removed.add(slot)
		}
	}
	for term := range is {
		if !was[term] {
			b.term(term).added.add(slot)
		}
	}
	switch {
	case after == nil:
		b.used.remove(slot)
		b.changed = true
	case before == nil || before.Taken != after.Taken || before.Point != after.Point:
		if b.marked == nil {
			b.marked = map[int]*Document{}
		}
		b.used.add(slot)
		b.oldest, b.newest = min(b.oldest, after.Taken), max(b.newest, after.Taken)
		b.marked[slot], b.changed = after, true
	}
}

func (d *Document) withoutTexts() *Document {
	bare := *d
	bare.Texts, bare.Writing = nil, nil
	return &bare
}

type update struct {
	tx      *db.Tx
	userID  string
	byID    map[int64]*block
	byMonth map[int][]*block
}

// Update brings a user's index in step with changes to their media.
func Update(tx *db.Tx, userID string, changes []Change) error {
	slots, err := slotsOf(tx, changes)
	if err != nil {
		return err
	}
	u := update{tx: tx, userID: userID, byID: map[int64]*block{}, byMonth: map[int][]*block{}}
	if err := u.lockBlocks(changes); err != nil {
		return err
	}
	var freed, resketched []slotID
	var arriving []Change
	for _, c := range changes {
		if at, held := slots[c.MediaID]; held {
			b := u.byID[at.block()]
			if b == nil {
				return fmt.Errorf("the search index has medium %s in another month than its date's", c.MediaID)
			}
			seen := c.Before.Seen
			if c.Outdated {
				b.wiped.add(at.slot())
				c.Before = nil
			}
			if c.After != nil && monthOf(c.After.Taken) == b.month {
				b.write(at.slot(), c.Before, c.After)
				continue
			}
			b.write(at.slot(), c.Before, nil)
			freed = append(freed, at)
			if seen {
				resketched = append(resketched, at)
			}
		}
		if c.After != nil {
			arriving = append(arriving, c)
		}
	}
	// In order of time, so that the blocks of a busy month overlap little.
	slices.SortStableFunc(arriving, func(a, b Change) int { return cmp.Compare(a.After.Taken, b.After.Taken) })
	var filled [][]any
	for _, c := range arriving {
		b := u.blockWithRoom(c.After.Taken)
		slot := b.used.firstFree()
		b.write(slot, nil, c.After)
		filled = append(filled, []any{slotIn(b.id, slot), c.MediaID})
		if c.After.Seen {
			resketched = append(resketched, slotIn(b.id, slot))
		}
	}
	if err := deleteAmong(tx, "search_slots", "id", freed); err != nil {
		return err
	}
	if err := tx.Insert("search_slots (id, media_id)", filled, ""); err != nil {
		return err
	}
	if err := u.save(); err != nil {
		return err
	}
	return sketchAround(tx, resketched)
}

func slotsOf(tx *db.Tx, changes []Change) (map[string]slotID, error) {
	var mediaIDs []string
	for _, c := range changes {
		if c.Before != nil {
			mediaIDs = append(mediaIDs, c.MediaID)
		}
	}
	if len(mediaIDs) == 0 {
		return nil, nil
	}
	return db.Map[string, slotID](tx.Conn, "SELECT media_id, id FROM search_slots WHERE media_id IN (?)", mediaIDs)
}

// lockBlocks reads the blocks of the months that change. Their locks guard their other rows too.
func (u *update) lockBlocks(changes []Change) (err error) {
	months := map[int]bool{}
	for _, c := range changes {
		for _, d := range []*Document{c.Before, c.After} {
			if d != nil {
				months[monthOf(d.Taken)] = true
			}
		}
	}
	among := db.In("month", slices.Sorted(maps.Keys(months))).And("user_id = ?", u.userID)
	return u.tx.Each(func(row db.Scanner) error {
		b := &block{}
		err := row.Scan(&b.id, &b.month, &b.oldest, &b.newest, &b.used)
		u.byID[b.id], u.byMonth[b.month] = b, append(u.byMonth[b.month], b)
		return err
	}, "SELECT id, month, oldest, newest, used FROM search_blocks"+u.tx.UseIndex("search_blocks_user")+
		"WHERE "+among.SQL+u.tx.ForUpdate(), among.Args...)
}

func (u *update) blockWithRoom(taken int64) *block {
	month := monthOf(taken)
	for _, b := range slices.Backward(u.byMonth[month]) {
		if b.used.firstFree() < slotsPerBlock {
			return b
		}
	}
	b := &block{id: rand.Int64() >> slotBits, month: month, oldest: taken, newest: taken}
	u.byID[b.id], u.byMonth[month] = b, append(u.byMonth[month], b)
	return b
}

func (u *update) save() error {
	var rows [][]any
	var emptied []int64
	var kept []*block
	for _, id := range slices.Sorted(maps.Keys(u.byID)) {
		b := u.byID[id]
		if b.used.empty() {
			emptied = append(emptied, b.id)
			continue
		}
		kept = append(kept, b)
		if b.changed {
			rows = append(rows, []any{b.id, u.userID, b.month, b.oldest, b.newest, &b.used})
		}
	}
	if err := dropBlocks(u.tx, emptied); err != nil {
		return err
	}
	err := u.tx.Insert("search_blocks (id, user_id, month, oldest, newest, used)", rows,
		u.tx.OnConflict()+"oldest = excluded.oldest, newest = excluded.newest, used = excluded.used")
	if err != nil {
		return err
	}
	if err := saveMarks(u.tx, kept); err != nil {
		return err
	}
	return saveTerms(u.tx, kept)
}

func saveMarks(tx *db.Tx, blocks []*block) error {
	var ids []int64
	for _, b := range blocks {
		if b.marked != nil {
			ids = append(ids, b.id)
		}
	}
	stored := map[int64]marks{}
	if err := readMarks(tx.Conn, ids, func(blockID int64, m marks) { stored[blockID] = slices.Clone(m) }); err != nil {
		return err
	}
	var rows [][]any
	for _, b := range blocks {
		m := stored[b.id]
		for slot, d := range b.marked {
			m = m.with(slot, d)
		}
		if b.marked != nil {
			rows = append(rows, []any{b.id, []byte(m)})
		}
	}
	return tx.Insert("search_marks (block_id, marks)", rows, tx.OnConflict()+"marks = excluded.marks")
}

func saveTerms(tx *db.Tx, blocks []*block) error {
	byID := map[int64]*block{}
	var touched []db.Match
	for _, b := range blocks {
		byID[b.id] = b
		if b.wiped.empty() {
			touched = append(touched, termsIn(b.id, slices.Collect(maps.Keys(b.terms)))...)
		} else {
			touched = append(touched, db.Match{SQL: "block_id = ?", Args: []any{b.id}})
		}
	}
	err := db.AnyOf(touched, func(where string, args ...any) error {
		return tx.Each(func(row db.Scanner) error {
			var blockID int64
			var term string
			var stored slotSet
			if err := row.Scan(&blockID, &term, &stored); err != nil {
				return err
			}
			byID[blockID].merge(term, stored)
			return nil
		}, "SELECT block_id, term, slots FROM search_terms WHERE "+where, args...)
	})
	if err != nil {
		return err
	}
	var rows [][]any
	var unused []db.Match
	for _, b := range blocks {
		var gone []string
		for _, term := range slices.Sorted(maps.Keys(b.terms)) {
			if slots := &b.terms[term].added; slots.empty() {
				gone = append(gone, term)
			} else {
				rows = append(rows, []any{b.id, term, slots})
			}
		}
		unused = append(unused, termsIn(b.id, gone)...)
	}
	err = db.AnyOf(unused, func(where string, args ...any) error {
		return tx.Exec("DELETE FROM search_terms WHERE "+where, args...)
	})
	if err != nil {
		return err
	}
	return tx.Insert("search_terms (block_id, term, slots)", rows, tx.OnConflict()+"slots = excluded.slots")
}

// merge makes a term's change the whole set of its slots, or drops the change if the stored set is right already.
func (b *block) merge(term string, stored slotSet) {
	slots := stored
	slots.removeAll(&b.wiped)
	if change := b.terms[term]; change != nil {
		slots.removeAll(&change.removed)
		slots.addAll(&change.added)
	}
	if slots == stored {
		delete(b.terms, term)
	} else {
		b.term(term).added = slots
	}
}

func termsIn(blockID int64, terms []string) (matches []db.Match) {
	const perMatch = 200
	for chunk := range slices.Chunk(terms, perMatch) {
		matches = append(matches, db.In("term", chunk).And("block_id = ?", blockID))
	}
	return matches
}

func deleteAmong[T any](tx *db.Tx, table, column string, values []T) error {
	if len(values) == 0 {
		return nil
	}
	among := db.In(column, values)
	return tx.Exec("DELETE FROM "+table+" WHERE "+among.SQL, among.Args...)
}

func dropBlocks(tx *db.Tx, ids []int64) error {
	for _, id := range ids {
		if err := tx.Exec("DELETE FROM search_sketches WHERE id BETWEEN ? AND ?", slotIn(id, 0), slotIn(id, slotsPerBlock-1)); err != nil {
			return err
		}
	}
	if err := deleteAmong(tx, "search_terms", "block_id", ids); err != nil {
		return err
	}
	if err := deleteAmong(tx, "search_marks", "block_id", ids); err != nil {
		return err
	}
	return deleteAmong(tx, "search_blocks", "id", ids)
}

// ForgetAlbum takes a deleted album out of the indexes of the users who had media in it.
func ForgetAlbum(tx *db.Tx, albumID string, userIDs []string) error {
	const blocksAtOnce = 500
	blockIDs, err := db.Column[int64](tx.Conn,
		"SELECT id FROM search_blocks"+tx.UseIndex("search_blocks_user")+"WHERE user_id IN (?)", userIDs)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(blockIDs, blocksAtOnce) {
		among := db.In("block_id", some).And("term IN (?, ?)", albumMark+albumID, albumMark+privately(albumID)[0])
		if err := tx.Exec("DELETE FROM search_terms WHERE "+among.SQL, among.Args...); err != nil {
			return err
		}
	}
	return nil
}

// EraseSome removes a part of a user's index, and reports whether any may be left.
func EraseSome(tx *db.Tx, userID string) (more bool, err error) {
	const blocksAtOnce = 16
	ids, err := db.Column[int64](tx.Conn, "SELECT id FROM search_blocks WHERE user_id = ? LIMIT ?"+tx.ForUpdate(), userID, blocksAtOnce)
	if err != nil {
		return false, err
	}
	for _, id := range ids {
		if err := tx.Exec("DELETE FROM search_slots WHERE id BETWEEN ? AND ?", slotIn(id, 0), slotIn(id, slotsPerBlock-1)); err != nil {
			return false, err
		}
	}
	return len(ids) == blocksAtOnce, dropBlocks(tx, ids)
}
