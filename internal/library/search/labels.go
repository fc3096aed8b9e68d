package search

import (
	"cmp"
	"fmt"
	"maps"
	"math"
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

// CommonestLabels returns up to limit of the labels of a user's media that begin alike, the commonest first.
func CommonestLabels(conn db.Conn, userID, beginning string, limit int) ([]Labelled, error) {
	blocks, err := blocksBetween(conn, userID, math.MinInt64, math.MaxInt64)
	if err != nil {
		return nil, fmt.Errorf("list the blocks of the search index: %w", err)
	}
	byTerm := map[string]Labelled{}
	for some := range slices.Chunk(blocks, largestWave) {
		where := db.In("block_id", blockIDsOf(some)).And("term BETWEEN ? AND ?", labelMark+beginning, labelMark+beginning+lastRune)
		err := conn.Each(func(row db.Scanner) error {
			var blockID int64
			var term string
			var slots slotSet
			err := row.Scan(&blockID, &term, &slots)
			for slot := range slots.all() {
				count := byTerm[term].Count + slots.count()
				byTerm[term] = Labelled{Label: strings.TrimPrefix(term, labelMark), Count: count, example: slotIn(blockID, slot)}
				break
			}
			return err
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
	holders, err := holdersAt(conn, examples)
	for i := range labels {
		labels[i].MediaID = holders[labels[i].example]
	}
	return labels, err
}
