package search

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"albumen/internal/store/db"
)

// Labelled counts the media that have one label.
type Labelled struct {
	Label   string
	Count   int
	MediaID string // one of them

	example slotID
}

// CommonestLabels returns up to limit of the labels of the view's media that begin alike, the commonest first.
func (v *View) CommonestLabels(beginning string, limit int) ([]Labelled, error) {
	scope, err := v.passing(guardOfLabel(beginning))
	if err != nil {
		return nil, err
	}
	return v.commonestIn(scope, beginning, limit)
}

func (v *View) commonestIn(scope Slots, beginning string, limit int) ([]Labelled, error) {
	byTerm := map[string]Labelled{}
	for some := range slices.Chunk(slices.Sorted(maps.Keys(scope)), largestWave) {
		where := db.In("block_id", some).And("term BETWEEN ? AND ?", labelMark+beginning, labelMark+beginning+lastRune)
		err := v.Conn.Each(func(row db.Scanner) error {
			var blockID int64
			var term string
			var slots slotSet
			if err := row.Scan(&blockID, &term, &slots); err != nil {
				return err
			}
			slots.keepOnly(scope[blockID])
			for slot := range slots.all() {
				count := byTerm[term].Count + slots.count()
				byTerm[term] = Labelled{Label: strings.TrimPrefix(term, labelMark), Count: count, example: slotIn(blockID, slot)}
				break
			}
			return nil
		}, "SELECT block_id, term, slots FROM search_terms WHERE "+where.SQL, where.Args...)
		if err != nil {
			return nil, fmt.Errorf("count labels: %w", err)
		}
	}
	labels := slices.SortedFunc(maps.Values(byTerm), func(a, b Labelled) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Label, b.Label))
	})
	labels = labels[:min(len(labels), limit)]
	examples := make([]slotID, len(labels))
	for i := range labels {
		examples[i] = labels[i].example
	}
	holders, err := holdersAt(v.Conn, examples)
	for i := range labels {
		labels[i].MediaID = holders[labels[i].example]
	}
	return labels, err
}

// passing returns the media of the shares that pass a guard, each file once.
func (v *View) passing(guard Guard) (Slots, error) {
	f, err := v.finder(Anything())
	if err != nil {
		return nil, err
	}
	f.parts = slices.DeleteFunc(f.parts, func(p part) bool { return !p.passes(guard) })
	scope, err := f.all()
	if err != nil {
		return nil, fmt.Errorf("read the search index: %w", err)
	}
	return scope, nil
}
