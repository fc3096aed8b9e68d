package search

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/library/places"
	"albumen/internal/store/db"
)

// maxPrefixes bounds the work of one search.
const maxPrefixes = 40

// termRange is the terms from one to another, both included, that accept lets through.
type termRange struct {
	first, last string
	accept      func(term string) bool // nil for all
}

// condition holds for a medium that has a term in any of its ranges.
type condition []termRange

func conditionsOf(conn db.Conn, userID string, q Query) ([]condition, error) {
	prefixes := prefixesOf(q.Text)
	if len(prefixes) > maxPrefixes {
		return nil, fault.New(fault.Invalid, "query_too_long", "Search for %d words at most.", maxPrefixes)
	}
	if len(prefixes) == 0 && strings.TrimSpace(q.Text) != "" {
		return []condition{nil}, nil // punctuation alone matches nothing
	}
	if q.Place != nil && q.Place.Empty() {
		return []condition{nil}, nil
	}
	var conditions []condition
	for _, label := range q.Labels {
		conditions = append(conditions, condition{{first: labelMark + label, last: labelMark + label}})
	}
	for _, prefix := range prefixes {
		albums, err := albumsTitled(conn, userID, prefix)
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, append(albums, termRange{first: prefix, last: prefix + "\U0010ffff"}))
	}
	if q.Box != nil {
		conditions = append(conditions, areasOf(*q.Box))
	}
	if q.Place != nil {
		conditions = append(conditions, areasOf(q.Place.Box))
	}
	if conditions == nil {
		return []condition{{{first: labelMark, last: labelMark}}}, nil
	}
	return conditions, nil
}

// albumsTitled matches the media in the user's albums whose title has the prefix.
func albumsTitled(conn db.Conn, userID, prefix string) (condition, error) {
	terms := map[string]bool{}
	// A title's key is folded, so the engine can sift by it, unless it was cut short.
	err := conn.Each(func(row db.Scanner) error {
		var albumID, title string
		err := row.Scan(&albumID, &title)
		if slices.ContainsFunc(termsOf(title), func(term string) bool { return strings.HasPrefix(term, prefix) }) {
			terms[albumMark+albumID] = true
		}
		return err
	}, "SELECT id, title FROM albums WHERE user_id = ? AND (INSTR(title_key, ?) > 0 OR OCTET_LENGTH(title_key) > 250)", userID, prefix)
	if err != nil || len(terms) == 0 {
		return nil, err
	}
	sorted := slices.Sorted(maps.Keys(terms))
	return condition{{first: sorted[0], last: sorted[len(sorted)-1], accept: func(term string) bool { return terms[term] }}}, nil
}

// areasOf matches the media in and near a box. Their marks say which are inside.
func areasOf(box places.Box) condition {
	halves := box.Halves()
	accept := func(term string) bool {
		x, _ := strconv.ParseUint(term[len(term)-3:], 16, 32) // areaTerm wrote it
		return slices.ContainsFunc(halves, func(half places.Box) bool {
			return uint32(x) >= half.SouthWest.X>>areaShift && uint32(x) <= half.NorthEast.X>>areaShift
		})
	}
	return condition{{first: areaTerm(halves[len(halves)-1].SouthWest), last: areaTerm(halves[0].NorthEast), accept: accept}}
}

// slots finds where the condition holds in some blocks.
func (c condition) slots(conn db.Conn, blockIDs []int64) (map[int64]*slotSet, error) {
	found := map[int64]*slotSet{}
	for _, r := range c {
		var blockID int64
		var term string
		var slots slotSet
		columns, into := "block_id, slots", []any{&blockID, &slots}
		if r.accept != nil {
			columns, into = columns+", term", append(into, &term)
		}
		where := db.In("block_id", blockIDs).And("term BETWEEN ? AND ?", r.first, r.last)
		err := conn.Each(func(row db.Scanner) error {
			if err := row.Scan(into...); err != nil || (r.accept != nil && !r.accept(term)) {
				return err
			}
			if found[blockID] == nil {
				found[blockID] = &slotSet{}
			}
			found[blockID].addAll(&slots)
			return nil
		}, "SELECT "+columns+" FROM search_terms WHERE "+where.SQL, where.Args...)
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}
