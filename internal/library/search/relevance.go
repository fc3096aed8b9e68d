package search

import (
	"fmt"

	"albumen/internal/store/db"
)

// The depth of a ranking by content is how many media are read whole. It stays several times the number shown,
// so that a hit is hardly ever missed for a sketch that sold it short.
const (
	firstDepth  = 400
	depthPerHit = 4
	maxDepth    = 10_000
)

// Tier is one kind of match. The results by relevance are those of several tiers, one after the other, each medium in its first.
type Tier struct {
	Query
	// Shows, if set, ranks the matches by how near they are to a direction. If it returns nil the tier is empty.
	// Without it they come newest first.
	Shows func() *Direction
	Cut   Cut

	Empty    bool // it can have no results on this server
	Fallback bool // it is left out if the ranking by content before it was convincing
	Unlikely bool // it is left out unless asked for, as are the tiers after it
}

// Ranking is a search by relevance.
type Ranking struct {
	Tiers    []Tier
	ExceptID string // a medium that is never found
	Unlikely bool
	Count    bool
	After    Position
	Limit    int
}

// Position is a place among the results of a Ranking. The zero value is their start.
type Position struct {
	tier, depth int
	rank        Rank
}

func (p Position) String() string { return fmt.Sprintf("%d/%d/%s", p.tier, p.depth, p.rank) }

// ParsePosition reads what String wrote.
func ParsePosition(s string) (p Position, ok bool) {
	_, err := fmt.Sscanf(s, "%d/%d/%d/%d", &p.tier, &p.depth, &p.rank.measure, &p.rank.at)
	return p, err == nil && p.String() == s && p.tier >= 0 && p.depth > 0 && p.depth <= maxDepth
}

// Ranked is a page of a Ranking.
type Ranked struct {
	MediaIDs    []string
	Next        *Position // nil on the last page
	HasUnlikely bool      // on the last page: the tiers that were left out may have more
	FellBack    bool      // a Fallback tier was the first to find anything

	// Count is that of all results, if it was asked for. With AtLeast, there are too many hits by content to count them all.
	Count   int
	AtLeast bool
}

// Rank returns a page of a search by relevance.
func (m *Memory) Rank(v *View, ranking Ranking) (Ranked, error) {
	r := ranker{Ranking: ranking, memory: m, view: v, earlier: Slots{}}
	if r.After.depth == 0 {
		r.After = Position{depth: firstDepth, rank: Top}
	}
	r.depth = min(r.After.depth+depthPerHit*r.Limit, maxDepth)
	except, err := db.Column[int64](v.Conn, "SELECT id FROM search_slots WHERE media_id = ?", r.ExceptID)
	if err != nil {
		return Ranked{}, fmt.Errorf("find the slot of a medium: %w", err)
	}
	v.Copies.addWithCopies(r.earlier, SlotsWith(except))
	for i := 0; i < len(r.Tiers) && (r.Count || !r.full()); i++ {
		if r.Tiers[i].Empty {
			continue
		}
		if r.Tiers[i].Unlikely {
			r.addGuesses()
		}
		if r.Tiers[i].Unlikely && !r.Unlikely {
			r.result.HasUnlikely, err = r.mayHaveMore()
			break
		}
		if err := r.addTier(i); err != nil {
			return Ranked{}, fmt.Errorf("rank what was found: %w", err)
		}
	}
	if err != nil {
		return Ranked{}, err
	}
	if r.full() {
		r.page, r.result.Next, r.result.HasUnlikely = r.page[:r.Limit], &r.page[r.Limit-1], false
	}
	ranks := make([]Rank, len(r.page))
	for i, position := range r.page {
		ranks[i] = position.rank
	}
	r.result.MediaIDs, err = mediaAt(v.Conn, ranks)
	return r.result, err
}

type ranker struct {
	Ranking
	memory *Memory
	view   *View
	depth  int

	earlier    Slots      // the results of the tiers so far, with their copies
	ranked     bool       // there has been a ranking by content
	convinced  bool       // by the last such ranking
	passedOver int        // the media that those rankings have found unlikely
	guesses    []Position // the first hits that weren't convincing
	page       []Position
	result     Ranked
}

// full reports whether the page is known to have a successor.
func (r *ranker) full() bool { return len(r.page) > r.Limit }

func (r *ranker) foundNothing() bool { return r.result.Count == 0 && len(r.page) == 0 }

// after is where in a tier the page begins. It reports false for a tier that earlier pages have passed.
func (r *ranker) after(tier int) (Rank, bool) {
	if tier == r.After.tier {
		return r.After.rank, true
	}
	return Top, tier > r.After.tier
}

func (r *ranker) addTier(tier int) error {
	if r.Tiers[tier].Fallback && r.convinced {
		return nil
	}
	f, err := r.view.finder(r.Tiers[tier].Query)
	if err != nil {
		return err
	}
	if r.Tiers[tier].Shows != nil {
		return r.addByContent(tier, f)
	}
	return r.addNewest(tier, f)
}

func (r *ranker) addNewest(tier int, f *finder) error {
	if after, reached := r.after(tier); reached && !r.full() {
		ranks, err := f.newest(after, r.earlier, r.Limit+1-len(r.page))
		if err != nil {
			return err
		}
		for _, rank := range ranks {
			r.page = append(r.page, Position{tier: tier, depth: r.After.depth, rank: rank})
		}
		if len(ranks) == 0 && after == Top || r.full() && !r.Count {
			return nil // it has no matches that later tiers must leave out, or there will be no later tiers
		}
	}
	matches, err := f.all()
	matches.removeAll(r.earlier)
	r.view.Copies.addWithCopies(r.earlier, matches)
	r.result.Count += matches.count()
	return err
}

func (r *ranker) addByContent(tier int, f *finder) error {
	scope, err := f.all()
	if err != nil {
		return err
	}
	scope.removeAll(r.earlier)
	ranks, field, err := r.memory.nearest(r.view, scope, r.Tiers[tier].Shows, r.depth)
	if err != nil {
		return err
	}
	hits, convincing := r.Tiers[tier].Cut(ranks, field)
	positions := make([]Position, len(hits))
	for i, rank := range hits {
		positions[i] = Position{tier: tier, depth: r.depth, rank: rank}
	}
	r.ranked, r.convinced = true, convincing
	r.passedOver += field.Size
	switch {
	case convincing:
		r.result.FellBack = r.result.FellBack || r.Tiers[tier].Fallback && r.foundNothing()
		r.addHits(positions)
		r.result.AtLeast = r.result.AtLeast || (field.Size > len(ranks) && len(hits) > len(ranks)/depthPerHit)
	case len(r.guesses) == 0:
		r.guesses = positions
	}
	return nil
}

func (r *ranker) addHits(hits []Position) {
	found := Slots{}
	for _, hit := range hits {
		found.add(hit.rank.at)
		if after, reached := r.after(hit.tier); reached && !r.full() && bestFirst(after, hit.rank) < 0 {
			r.page = append(r.page, hit)
		}
	}
	r.view.Copies.addWithCopies(r.earlier, found)
	r.passedOver -= len(hits)
	r.result.Count += len(hits)
}

// addGuesses follows the likely tiers. Beside anything that those have found, a guess would only be in the way.
func (r *ranker) addGuesses() {
	if r.foundNothing() {
		r.addHits(r.guesses)
	}
	r.guesses = nil
}

// mayHaveMore tells, without asking a model, whether unlikely tiers are worth offering.
func (r *ranker) mayHaveMore() (bool, error) {
	if r.ranked {
		return r.passedOver > 0, nil
	}
	return r.view.AnySeen()
}
