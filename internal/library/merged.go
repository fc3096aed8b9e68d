package library

import (
	"cmp"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// merged is several lists read as one, in the order of their sort keys. No medium may be in two of its parts.
type merged struct {
	parts       []part
	oldestFirst bool
	stacked     bool
}

// part is the entries of one list that meet a condition.
type part struct {
	where db.Match // on `entries e`
	low   string   // all its keys are greater
	// count counts them by month. If it is nil, they are counted one by one.
	count func(conn db.Conn, counts map[string]int) error
}

func wholeList(listID string) db.Match { return db.Match{SQL: "e.list_id = ?", Args: []any{listID}} }

// whereMedium narrows entries to those whose `media m` meets a condition.
func whereMedium(conn db.Conn, entries, medium db.Match) db.Match {
	// The join keeps the planner from looking for the medium by anything but its ID.
	return entries.And("EXISTS (SELECT 1 FROM media listed"+conn.ThenJoin()+
		"media m ON m.id = listed.id WHERE listed.id = e.media_id AND "+medium.SQL+")", medium.Args...)
}

// keyRange lies strictly between two sort keys.
type keyRange struct{ low, high string }

var allKeys = keyRange{"", afterDigits}

// keysOf is the range of a month or a day.
func keysOf(digits string) keyRange { return keyRange{digits, digits + afterDigits} }

// after is what is left of a range once the list has been read as far as a key.
func (m merged) after(keys keyRange, key string) keyRange {
	if m.oldestFirst {
		return keyRange{max(keys.low, key), keys.high}
	}
	return keyRange{keys.low, min(keys.high, key)}
}

// before is the other side of after.
func (m merged) before(keys keyRange, key string) keyRange {
	m.oldestFirst = !m.oldestFirst
	return m.after(keys, key)
}

func (m merged) compare(a, b string) int {
	if m.oldestFirst {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(b, a)
}

func (m merged) order() string {
	return " ORDER BY sort_key" + source{oldestFirst: m.oldestFirst}.direction()
}

func (m merged) within(p part, keys keyRange) db.Match {
	where := p.where.And("e.sort_key > ? AND e.sort_key < ?", max(keys.low, p.low), keys.high)
	if m.stacked {
		return where.And("e.stack_size > 0")
	}
	return where
}

// page reads on from a sort key, or else from where the jump leads.
func (m merged) page(conn db.Conn, caller Caller, from string, jump Jump, limit int) (_ Page[Summary], err error) {
	keys := m.after(allKeys, from)
	if from == "" {
		keys, err = m.jumpTo(conn, strings.ReplaceAll(jump.Month, "-", ""), jump.Skip)
		if err != nil {
			return Page[Summary]{}, err
		}
	}
	entries, err := m.first(conn, keys, limit+1)
	if err != nil {
		return Page[Summary]{}, err
	}
	return m.pageOf(conn, caller, entries, limit)
}

// jumpTo gives the keys that are left after skipping entries from the start of a month, or of the list if that is empty.
func (m merged) jumpTo(conn db.Conn, month string, skip int) (keyRange, error) {
	switch {
	case skip == 0 && m.oldestFirst:
		return m.after(allKeys, month), nil
	case skip == 0 || m.parts == nil:
		return m.after(allKeys, month+afterDigits), nil
	}
	lastSkipped, err := m.keyAt(conn, month, skip-1)
	if db.IsNoRows(err) {
		return keyRange{}, nil
	}
	return m.after(allKeys, lastSkipped), err
}

// first reads the first entries in a range.
func (m merged) first(conn db.Conn, keys keyRange, limit int) ([]entry, error) {
	var first []entry
	for _, p := range m.parts {
		where := m.within(p, keys)
		more, err := db.All(conn, func(e *entry) []any { return []any{&e.key, &e.stackSize} },
			"SELECT sort_key, stack_size FROM entries e WHERE "+where.SQL+m.order()+" LIMIT ?", append(where.Args, limit)...)
		if err != nil {
			return nil, err
		}
		first = append(first, more...)
		slices.SortFunc(first, func(a, b entry) int { return m.compare(a.key, b.key) })
		if len(first) >= limit {
			// The next part is read only this far. It may be all twins, and would otherwise be searched to its end.
			first = first[:limit]
			keys = m.before(keys, first[limit-1].key)
		}
	}
	return first, nil
}

// pageOf makes a page from one entry more than the limit.
func (m merged) pageOf(conn db.Conn, caller Caller, entries []entry, limit int) (Page[Summary], error) {
	read := PageOf(entries, limit, func(e *entry) string { return e.key })
	ids := make([]string, len(read.Items))
	for i, e := range read.Items {
		ids[i] = e.key[len(e.key)-id.Length:]
	}
	found, err := Summaries(conn, ids)
	page := Page[Summary]{Items: make([]Summary, 0, len(ids)), NextCursor: read.NextCursor}
	for i, e := range read.Items {
		medium := found[ids[i]]
		if medium == nil { // destroyed between the two reads
			continue
		}
		if m.stacked {
			medium.StackSize = e.stackSize
		}
		grantListed(caller, medium)
		page.Items = append(page.Items, *medium)
	}
	return page, err
}

// keyAt finds the sort key that lies so many entries after the start of a month. Each query merges one month at most.
func (m merged) keyAt(conn db.Conn, month string, offset int) (string, error) {
	if month != "" {
		key, err := m.keyInMonth(conn, month, offset)
		if !db.IsNoRows(err) {
			return key, err
		}
	}
	months, err := m.months(conn)
	if err != nil {
		return "", err
	}
	for _, counted := range months {
		digits := strings.ReplaceAll(counted.Month, "-", "")
		if month != "" && m.compare(digits, month) < 0 {
			continue
		}
		if offset < counted.Count {
			return m.keyInMonth(conn, digits, offset)
		}
		offset -= counted.Count
	}
	return "", sql.ErrNoRows
}

func (m merged) keyInMonth(conn db.Conn, month string, offset int) (string, error) {
	var selects []string
	var args []any
	for _, p := range m.parts {
		where := m.within(p, keysOf(month))
		selects, args = append(selects, "SELECT sort_key FROM entries e WHERE "+where.SQL), append(args, where.Args...)
	}
	return db.Value[string](conn, strings.Join(selects, " UNION ALL ")+m.order()+" LIMIT 1 OFFSET ?", append(args, offset)...)
}

// months counts the list by month, in its order.
func (m merged) months(conn db.Conn) ([]MonthCount, error) {
	counts := map[string]int{}
	for _, p := range m.parts {
		count := p.count
		if count == nil {
			count = func(conn db.Conn, counts map[string]int) error { return m.countEach(conn, p, allKeys, counts) }
		}
		if err := count(conn, counts); err != nil {
			return nil, err
		}
	}
	months := []MonthCount{}
	for _, month := range slices.SortedFunc(maps.Keys(counts), m.compare) {
		if counts[month] > 0 {
			months = append(months, MonthCount{Month: month[:4] + "-" + month[4:], Count: counts[month]})
		}
	}
	return months, nil
}

func (m merged) countEach(conn db.Conn, p part, keys keyRange, counts map[string]int) error {
	where := m.within(p, keys)
	return addCounts(conn, counts, "SELECT SUBSTR(sort_key, 1, 6), COUNT(*) FROM entries e WHERE "+where.SQL+" GROUP BY 1", where.Args...)
}

// whole is the part that is all of a list.
func (m merged) whole(listID string) part {
	return part{where: wholeList(listID), count: func(conn db.Conn, counts map[string]int) error {
		return addCounts(conn, counts, "SELECT month, "+m.shownCount()+" FROM list_months WHERE list_id = ?", listID)
	}}
}

// shownCount is the SQL for how many of the entries in a row of stored counts the list shows.
func (m merged) shownCount() string {
	if m.stacked {
		return "(total - covered)"
	}
	return "total"
}

func addCounts(conn db.Conn, counts map[string]int, query string, args ...any) error {
	return conn.Each(func(row db.Scanner) error {
		var month string
		var count int
		err := row.Scan(&month, &count)
		counts[month] += count
		return err
	}, query, args...)
}
