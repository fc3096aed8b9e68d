package search

import (
	"slices"
	"strings"

	"albumen/internal/kit/fault"
)

// maxPrefixes bounds the work of one search.
const maxPrefixes = 40

// part is a query as one share answers it.
type part struct {
	Share
	conditions []condition
	among      []Slots
}

// partsOf leaves out the shares in which the caller may not ask what the query asks.
func (v *View) partsOf(q Query) ([]part, error) {
	prefixes := prefixesOf(q.Text)
	if len(prefixes) > maxPrefixes {
		return nil, fault.New(fault.Invalid, "query_too_long", "Search for %d words at most.", maxPrefixes)
	}
	onlyPunctuation := len(prefixes) == 0 && strings.TrimSpace(q.Text) != ""
	if onlyPunctuation || q.Place != nil && q.Place.Empty() {
		return nil, nil
	}
	var words []condition
	for _, prefix := range prefixes {
		word, err := v.wordCondition(prefix, q.Reach)
		if err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	var parts []part
	for _, share := range v.Shares {
		asked, err := v.withOwnFavourites(q, share)
		if err != nil {
			return nil, err
		}
		if share.answers(asked) {
			parts = append(parts, v.partOf(share, asked, words))
		}
	}
	return parts, nil
}

// withOwnFavourites makes a query ask for the caller's favourites where the label would be the owner's.
func (v *View) withOwnFavourites(q Query, share Share) (Query, error) {
	if share.OwnerID == v.UserID || v.Favourites == nil || !slices.Contains(q.Labels, FavouriteLabel) {
		return q, nil
	}
	favourites, err := v.Favourites()
	q.Labels = slices.DeleteFunc(slices.Clone(q.Labels), func(label string) bool { return label == FavouriteLabel })
	q.Among = append(slices.Clip(q.Among), favourites)
	return q, err
}

func (s Share) answers(q Query) bool {
	guarded := func(label string) bool { return !s.passes(guardOfLabel(label)) }
	byPosition := q.Box != nil || q.Place != nil
	return !slices.ContainsFunc(q.Labels, guarded) &&
		!slices.ContainsFunc(q.Ranges, func(labels [2]string) bool { return guarded(labels[0]) }) &&
		(!byPosition || s.passes(ByPosition))
}

func (v *View) partOf(share Share, q Query, words []condition) part {
	conditions := v.bounds(share)
	for _, label := range q.Labels {
		conditions = append(conditions, labelled(label, label))
	}
	for _, labels := range q.Ranges {
		conditions = append(conditions, labelled(labels[0], labels[1]))
	}
	for _, word := range words {
		conditions = append(conditions, word.guardedFor(share))
	}
	if q.Box != nil {
		conditions = append(conditions, areasOf(*q.Box))
	}
	if q.Place != nil {
		conditions = append(conditions, areasOf(q.Place.Box))
	}
	if conditions == nil {
		conditions = []condition{labelled("", "")}
	}
	return part{Share: share, conditions: conditions, among: q.Among}
}

// searches reports whether the part may have a match in a block.
func (p part) searches(blockID int64, s span) bool {
	lacks := func(among Slots) bool { return among[blockID] == nil }
	return s.ownerID == p.OwnerID && s.newest >= p.Since && !slices.ContainsFunc(p.among, lacks)
}

// slots finds where every condition holds in some blocks.
func (p part) slots(v *View, blockIDs []int64) (Slots, error) {
	blockIDs = slices.DeleteFunc(slices.Clone(blockIDs), func(id int64) bool { return !p.searches(id, v.spans[id]) })
	var matching Slots
	for i := 0; i < len(p.conditions) && len(blockIDs) > 0; i++ {
		found, err := p.conditions[i].slots(v.Conn, blockIDs)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			found.keepOnly(matching)
		}
		for _, among := range p.among {
			found.keepOnly(among)
		}
		matching = found
		blockIDs = slices.DeleteFunc(blockIDs, func(id int64) bool { return found[id] == nil })
	}
	return matching, v.dropEarlier(matching, p.Since)
}
