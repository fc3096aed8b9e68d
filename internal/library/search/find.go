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
	Reach    Reach
	Labels   []string
	Ranges   [][2]string // it must have a label from the first to the last of each
	Among    []Slots     // it must be in each
	Box      *places.Box
	Place    *places.Area
	From, To int64                  // capture times, both included
	When     func(taken int64) bool // if set, it narrows them further
}

// Reach is what the words of a query match.
type Reach int

// The reaches. The wider two also look at the text in pictures, and at the titles of the albums around a medium's albums.
const (
	Beginnings       Reach = iota // of the words that describe a medium
	WholeWords                    // with or without the s of a plural or a possessive
	WidestBeginnings              // which cover all that the others match, except for a word without its s
)

// Rank is a place in the order of results: by a measure, the highest first, and then by slot.
type Rank struct {
	measure int64 // the capture time, or in a ranking by content the cosine
	at      slotID
}

// Top comes before every result.
var Top = Rank{measure: math.MaxInt64}

func (r Rank) String() string { return fmt.Sprintf("%d/%d", r.measure, r.at) }

// ParseRank reads what String wrote.
func ParseRank(s string) (r Rank, ok bool) {
	_, err := fmt.Sscanf(s, "%d/%d", &r.measure, &r.at)
	return r, err == nil && r.String() == s
}

func bestFirst(a, b Rank) int {
	return cmp.Or(cmp.Compare(b.measure, a.measure), cmp.Compare(b.at, a.at))
}

// Find returns the IDs of the newest matches after a rank and, if there are more, the rank of the last.
func (v *View) Find(q Query, after Rank, limit int) (mediaIDs []string, last *Rank, err error) {
	f, err := v.finder(q)
	if err != nil {
		return nil, nil, err
	}
	ranks, err := f.newest(after, nil, limit+1)
	if err != nil {
		return nil, nil, fmt.Errorf("read the search index: %w", err)
	}
	if len(ranks) > limit {
		ranks, last = ranks[:limit], &ranks[limit-1]
	}
	mediaIDs, err = mediaAt(v.Conn, ranks)
	return mediaIDs, last, err
}

// Matching returns which of some media a query finds.
func (v *View) Matching(q Query, mediaIDs []string) (map[string]bool, error) {
	const mediaAtOnce = 500
	f, err := v.finder(q)
	if err != nil {
		return nil, err
	}
	matching := map[string]bool{}
	for some := range slices.Chunk(mediaIDs, mediaAtOnce) {
		holders, err := db.Map[int64, string](v.Conn, "SELECT id, media_id FROM search_slots WHERE media_id IN (?)", some)
		if err != nil {
			return nil, fmt.Errorf("find the slots of media: %w", err)
		}
		found, err := f.among(SlotsWith(slices.Collect(maps.Keys(holders))))
		if err == nil {
			err = f.once(found)
		}
		if err != nil {
			return nil, fmt.Errorf("read the search index: %w", err)
		}
		for id, mediaID := range holders {
			matching[mediaID] = found.Has(id)
		}
	}
	return matching, nil
}

// finder holds one query against one view.
type finder struct {
	Query
	view  *View
	parts []part
}

func (v *View) finder(q Query) (*finder, error) {
	if err := v.readSpans(); err != nil {
		return nil, err
	}
	parts, err := v.partsOf(q)
	return &finder{Query: q, view: v, parts: parts}, err
}

// newest returns the first matches after a rank, other than some.
func (f *finder) newest(after Rank, except Slots, want int) ([]Rank, error) {
	blocks := f.blocksUntil(after.measure)
	best := leaders{want: want}
	for size := firstWave; len(blocks) > 0 && best.admits(blocks[0]); size = min(size*4, largestWave) {
		var wave []int64
		for len(wave) < size && len(blocks) > 0 && best.admits(blocks[0]) {
			wave, blocks = append(wave, blocks[0].at.block()), blocks[1:]
		}
		matching, err := f.byTerms(wave)
		if err != nil {
			return nil, err
		}
		if err := f.once(matching); err != nil {
			return nil, err
		}
		err = f.byMarks(matching, func(rank Rank, _ places.Point) {
			if bestFirst(after, rank) < 0 && !except.has(rank.at) {
				best.offer(rank)
			}
		})
		if err != nil {
			return nil, err
		}
		best.settle()
	}
	return best.ranks, nil
}

// all returns every match.
func (f *finder) all() (Slots, error) {
	found, err := f.inBlocks(blockIDsOf(f.blocksUntil(f.To)))
	f.view.Copies.KeepFirst(found)
	return found, err
}

// among returns those of some slots that match, copies included.
func (f *finder) among(slots Slots) (Slots, error) {
	found, err := f.inBlocks(slices.Collect(maps.Keys(slots)))
	found.keepOnly(slots)
	return found, err
}

// inBlocks returns the matches in some blocks, copies included.
func (f *finder) inBlocks(blockIDs []int64) (Slots, error) {
	needsMarks := f.From > math.MinInt64 || f.To < math.MaxInt64 || f.When != nil || f.Box != nil || f.Place != nil
	found := Slots{}
	for some := range slices.Chunk(blockIDs, largestWave) {
		matching, err := f.byTerms(some)
		if err != nil {
			return nil, err
		}
		if !needsMarks {
			found.addAll(matching)
			continue
		}
		if err := f.byMarks(matching, func(rank Rank, _ places.Point) { found.add(rank.at) }); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// blocksUntil returns, in order, the best rank that each block could hold of those that may have a match up to a time.
func (f *finder) blocksUntil(to int64) []Rank {
	var blocks []Rank
	for blockID, s := range f.view.spans {
		searched := slices.ContainsFunc(f.parts, func(p part) bool { return p.searches(blockID, s) })
		if searched && s.newest >= f.From && s.oldest <= min(f.To, to) {
			blocks = append(blocks, Rank{s.newest, slotIn(blockID, slotsPerBlock-1)})
		}
	}
	slices.SortFunc(blocks, bestFirst)
	return blocks
}

func blockIDsOf(ranks []Rank) []int64 {
	blockIDs := make([]int64, len(ranks))
	for i, rank := range ranks {
		blockIDs[i] = rank.at.block()
	}
	return blockIDs
}

// byTerms finds where all the conditions of any part hold in some blocks.
func (f *finder) byTerms(blockIDs []int64) (Slots, error) {
	matching := Slots{}
	for _, p := range f.parts {
		found, err := p.slots(f.view, blockIDs)
		if err != nil {
			return nil, err
		}
		matching.addAll(found)
	}
	return matching, nil
}

// byMarks visits those of the slots whose capture time and position match.
func (f *finder) byMarks(slots Slots, visit func(Rank, places.Point)) error {
	return readMarks(f.view.Conn, slices.Collect(maps.Keys(slots)), func(blockID int64, m marks) {
		for slot := range slots[blockID].all() {
			if !m.has(slot) {
				continue
			}
			taken, point := m.at(slot)
			if taken >= f.From && taken <= f.To && f.covers(point) && (f.When == nil || f.When(taken)) {
				visit(Rank{taken, slotIn(blockID, slot)}, point)
			}
		}
	})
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

func (l *leaders) admits(r Rank) bool { return l.bar == nil || bestFirst(r, *l.bar) < 0 }

func (l *leaders) offer(r Rank) {
	if l.admits(r) {
		l.ranks = append(l.ranks, r)
		if len(l.ranks) >= 4*l.want {
			l.settle()
		}
	}
}

func (l *leaders) settle() {
	slices.SortFunc(l.ranks, bestFirst)
	if len(l.ranks) >= l.want {
		l.ranks, l.bar = l.ranks[:l.want], new(l.ranks[l.want-1])
	}
}

// mediaAt returns the media in the order of their ranks.
func mediaAt(conn db.Conn, ranks []Rank) ([]string, error) {
	holders, err := holdersAt(conn, slotsAt(ranks))
	var mediaIDs []string
	for _, rank := range ranks {
		if mediaID, held := holders[rank.at]; held {
			mediaIDs = append(mediaIDs, mediaID)
		}
	}
	return mediaIDs, err
}

func holdersAt(conn db.Conn, slots []slotID) (map[slotID]string, error) {
	if len(slots) == 0 {
		return nil, nil
	}
	among := db.In("id", slots)
	holders, err := db.Map[slotID, string](conn, "SELECT id, media_id FROM search_slots WHERE "+among.SQL, among.Args...)
	if err != nil {
		return nil, fmt.Errorf("read which media were found: %w", err)
	}
	return holders, nil
}

func slotsAt(ranks []Rank) []slotID {
	slots := make([]slotID, len(ranks))
	for i, rank := range ranks {
		slots[i] = rank.at
	}
	return slots
}
