package search

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"albumen/internal/library/places"
	"albumen/internal/store/db"
)

// A search reads a few blocks first, since a common word fills its page there, and then ever more at once.
const (
	firstWave   = 4
	largestWave = 256
)

// Query is what every medium found must match.
type Query struct {
	Text     string
	Labels   []string
	Box      *places.Box
	Place    *places.Area
	From, To int64 // capture times, both included
	After    Rank  // where the page before ended, or Top
}

// Rank is a place in the order of results: by capture time, then by slot.
type Rank struct {
	taken int64
	at    slotID
}

// Top comes before every result.
var Top = Rank{taken: math.MaxInt64}

func (r Rank) String() string { return fmt.Sprintf("%d/%d", r.taken, r.at) }

// ParseRank reads what String wrote.
func ParseRank(s string) (r Rank, ok bool) {
	_, err := fmt.Sscanf(s, "%d/%d", &r.taken, &r.at)
	return r, err == nil && r.String() == s
}

func newestFirst(a, b Rank) int {
	return cmp.Or(cmp.Compare(b.taken, a.taken), cmp.Compare(b.at, a.at))
}

// Find returns the IDs of the newest matches and, if there are more, the rank of the last.
func Find(conn db.Conn, userID string, q Query, limit int) (mediaIDs []string, last *Rank, err error) {
	conditions, err := conditionsOf(conn, userID, q)
	if err != nil {
		return nil, nil, err
	}
	blocks, err := blocksBetween(conn, userID, q.From, min(q.To, q.After.taken))
	if err != nil {
		return nil, nil, err
	}
	best := leaders{want: limit + 1}
	for size := firstWave; len(blocks) > 0 && best.admits(blocks[0]); size = min(size*4, largestWave) {
		var wave []int64
		for len(wave) < size && len(blocks) > 0 && best.admits(blocks[0]) {
			wave, blocks = append(wave, blocks[0].at.block()), blocks[1:]
		}
		if err := q.searchBlocks(conn, wave, conditions, &best); err != nil {
			return nil, nil, err
		}
	}
	if len(best.ranks) > limit {
		best.ranks, last = best.ranks[:limit], &best.ranks[limit-1]
	}
	mediaIDs, err = mediaAt(conn, best.ranks)
	return mediaIDs, last, err
}

// blocksBetween returns the best rank that each block could hold, in order.
func blocksBetween(conn db.Conn, userID string, from, to int64) ([]Rank, error) {
	blocks, err := db.All(conn, func(r *Rank) []any { return []any{&r.taken, (*int64)(&r.at)} },
		"SELECT newest, id FROM search_blocks"+conn.UseIndex("search_blocks_user")+"WHERE user_id = ? AND newest >= ? AND oldest <= ?",
		userID, from, to)
	for i := range blocks {
		blocks[i].at = slotIn(int64(blocks[i].at), slotsPerBlock-1)
	}
	slices.SortFunc(blocks, newestFirst)
	return blocks, err
}

func (q Query) searchBlocks(conn db.Conn, blockIDs []int64, conditions []condition, best *leaders) error {
	var matching map[int64]*slotSet
	for i, c := range conditions {
		found, err := c.slots(conn, blockIDs)
		if err != nil {
			return err
		}
		if i > 0 {
			maps.DeleteFunc(found, func(blockID int64, slots *slotSet) bool {
				slots.keepOnly(matching[blockID])
				return slots.empty()
			})
		}
		matching = found
		blockIDs = slices.DeleteFunc(blockIDs, func(id int64) bool { return found[id] == nil })
		if len(blockIDs) == 0 {
			return nil
		}
	}
	err := readMarks(conn, blockIDs, func(blockID int64, m marks) {
		for slot := range matching[blockID].all() {
			if !m.has(slot) {
				continue
			}
			taken, point := m.at(slot)
			rank := Rank{taken, slotIn(blockID, slot)}
			if taken >= q.From && taken <= q.To && q.covers(point) && newestFirst(q.After, rank) < 0 {
				best.offer(rank)
			}
		}
	})
	best.settle()
	return err
}

func (q Query) covers(point places.Point) bool {
	return (q.Box == nil || q.Box.Contains(point)) && (q.Place == nil || q.Place.Contains(point))
}

// leaders keeps the best ranks seen so far.
type leaders struct {
	want  int
	ranks []Rank
	bar   *Rank // the last of them, once there are enough
}

func (l *leaders) admits(r Rank) bool { return l.bar == nil || newestFirst(r, *l.bar) < 0 }

func (l *leaders) offer(r Rank) {
	if l.admits(r) {
		l.ranks = append(l.ranks, r)
		if len(l.ranks) >= 4*l.want {
			l.settle()
		}
	}
}

func (l *leaders) settle() {
	slices.SortFunc(l.ranks, newestFirst)
	if len(l.ranks) >= l.want {
		l.ranks, l.bar = l.ranks[:l.want], new(l.ranks[l.want-1])
	}
}

func mediaAt(conn db.Conn, ranks []Rank) ([]string, error) {
	if len(ranks) == 0 {
		return nil, nil
	}
	slots := make([]slotID, len(ranks))
	for i, rank := range ranks {
		slots[i] = rank.at
	}
	among := db.In("id", slots)
	return db.Column[string](conn, "SELECT media_id FROM search_slots WHERE "+among.SQL, among.Args...)
}
