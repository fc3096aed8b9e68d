package library

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// household is the timeline of several sources. It is merged while it is read, so it follows every change of terms at once.
type household struct {
	merged
	sources Sources
}

// openHousehold returns nil if the list is the caller's own after all. Otherwise it must be read from the primary.
func (l *Library) openHousehold(ctx context.Context, caller Caller, list List) (*household, error) {
	if !list.Household || list.AlbumID != "" || list.Shelf == Favourites {
		return nil, nil
	}
	if list.Shelf == Archive || list.Shelf == Trash { // these are never shared
		if list.WithoutMine {
			return &household{}, nil
		}
		return nil, nil
	}
	conn := l.db.Primary(ctx)
	sources, err := SourcesOf(conn, caller, list.Whose)
	if err != nil || sources.OnlyOwn() {
		return nil, err
	}
	h := &household{merged: merged{stacked: list.Stacked}, sources: sources}
	for i, from := range sources {
		switch {
		case from.Own:
			h.parts = append(h.parts, h.whole(Main.ListID(from.OwnerID)))
		case from.AlbumID == "":
			h.parts = append(h.parts, h.partnersPart(i))
		default:
			shown, err := sources.Shows(conn, i)
			if err != nil {
				return nil, err
			}
			h.parts = append(h.parts, part{where: whereMedium(conn, wholeList(from.AlbumID), shown)})
		}
	}
	return h, nil
}

// firstDay is how the sort keys of a partner's library begin, at the least.
func (s Source) firstDay() string { return max(strings.ReplaceAll(s.Since, "-", ""), earliestDay) }

// repeated is the SQL condition that a mark names a twin in a library before that index. OwnDay is SQL for the marked entry's day.
func (all Sources) repeated(index int, ownDay string) db.Match {
	found := db.Match{SQL: "0"}
	for _, earlier := range all[:index] {
		if earlier.Own {
			found.SQL += " OR INSTR(twins, ?) > 0"
			found.Args = append(found.Args, earlier.OwnerID)
			continue
		}
		found.SQL += fmt.Sprintf(" OR INSTR(twins, ?) > 0 AND REPLACE(SUBSTR(twins, INSTR(twins, ?) + %d, %d), '%s', %s) >= ?",
			id.Length, len(dayLayout), sameDay, ownDay)
		found.Args = append(found.Args, earlier.OwnerID, earlier.OwnerID, earlier.firstDay())
	}
	found.SQL = "(" + found.SQL + ")"
	return found
}

const entrysDay = "SUBSTR(sort_key, 1, 8)"

func (h *household) partnersPart(index int) part {
	from := h.sources[index]
	repeated := h.sources.repeated(index, entrysDay)
	shown := wholeList(Main.ListID(from.OwnerID)).
		And("(twins = '' OR twins <> '"+unreadMark+"' AND NOT "+repeated.SQL+")", repeated.Args...)
	p := part{where: shown, low: from.firstDay()}
	p.count = func(conn db.Conn, counts map[string]int) error { return h.countPartners(conn, index, p, counts) }
	return p
}

// countPartners reads the stored counts. They can't serve for a month in which sharing begins, which is counted one by one.
func (h *household) countPartners(conn db.Conn, index int, p part, counts map[string]int) error {
	from := h.sources[index]
	var divided []string
	for _, library := range h.sources[:index+1] {
		divided = append(divided, library.firstDay()[:len(monthLayout)])
	}
	divided = distinctSorted(divided)
	whole := db.Match{SQL: "list_id = ? AND month > ? AND month NOT IN (?)", Args: []any{Main.ListID(from.OwnerID), p.low, divided}}
	if err := addCounts(conn, counts, "SELECT month, "+h.shownCount()+" FROM list_months WHERE "+whole.SQL, whole.Args...); err != nil {
		return err
	}
	repeated := h.sources.repeated(index, "month")
	hidden := whole.And("(twins = '"+unreadMark+"' OR "+repeated.SQL+")", repeated.Args...)
	err := addCounts(conn, counts, "SELECT month, -SUM("+h.shownCount()+") FROM twin_months WHERE "+hidden.SQL+" GROUP BY month",
		hidden.Args...)
	if err != nil {
		return err
	}
	for _, month := range divided {
		if err := h.countEach(conn, p, keysOf(month), counts); err != nil {
			return err
		}
	}
	return nil
}

// media reads a page of the timeline.
func (h *household) media(conn db.Conn, caller Caller, from string, jump Jump, limit int) (Page[Summary], error) {
	page, err := h.page(conn, caller, from, jump, limit)
	if err != nil {
		return page, err
	}
	return h.finish(conn, caller, page)
}

// onDays reads a page of what was taken on some days, which are given newest first.
func (h *household) onDays(conn db.Conn, caller Caller, days []string, after string, limit int) (Page[Summary], error) {
	dated := merged{}
	for _, p := range h.parts {
		dayKnown := db.Match{SQL: "m.taken_precision <= ?", Args: []any{int(meta.ToTheDay)}}
		dated.parts = append(dated.parts, part{where: whereMedium(conn, p.where, dayKnown), low: p.low})
	}
	var entries []entry
	for _, day := range days {
		if len(entries) > limit {
			break
		}
		more, err := dated.first(conn, dated.after(keysOf(day), after), limit+1-len(entries))
		if err != nil {
			return Page[Summary]{}, fmt.Errorf("reading the media of %s: %w", day, err)
		}
		entries = append(entries, more...)
	}
	page, err := dated.pageOf(conn, caller, entries, limit)
	if err != nil {
		return page, err
	}
	return h.finish(conn, caller, page)
}

// finish adds to a page what its entries don't say.
func (h *household) finish(conn db.Conn, caller Caller, page Page[Summary]) (Page[Summary], error) {
	var unread []string
	for _, m := range page.Items {
		if m.State == Processing && m.UserID != caller.UserID {
			unread = append(unread, m.ID)
		}
	}
	if unread != nil { // they lack their marks until the sweep of a library that was just accepted comes to them
		roles, err := Roles(conn, caller, AMedium, unread)
		if err != nil {
			return page, err
		}
		page.Items = slices.DeleteFunc(page.Items, func(m Summary) bool {
			return slices.Contains(unread, m.ID) && roles[m.ID] == Stranger
		})
	}
	if err := h.resizeStacks(conn, page.Items); err != nil {
		return page, err
	}
	return page, markFavourites(conn, caller, page.Items)
}

// heldAmong returns those of the media that some source adds to the timeline, even if an earlier one has their bytes.
func (h *household) heldAmong(conn db.Conn, media []*Medium) ([]*Medium, error) {
	ids := make([]string, len(media))
	for i, m := range media {
		ids[i] = m.ID
	}
	held := map[string]bool{}
	for _, from := range h.sources {
		where := from.Holds("m")
		if from.Own {
			where = where.And("m.archived = 0")
		}
		found, err := matching(conn, ids, where)
		if err != nil {
			return nil, err
		}
		for _, id := range found {
			held[id] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(media), func(m *Medium) bool { return !held[m.ID] }), nil
}

// sharedBy returns the source that is a partner's library, or nil.
func (h *household) sharedBy(ownerID string) *Source {
	at := slices.IndexFunc(h.sources, func(s Source) bool { return s.OwnerID == ownerID && !s.Own })
	if at < 0 {
		return nil
	}
	return &h.sources[at]
}

// resizeStacks leaves out of the size of a partner's stack what was taken before sharing begins.
func (h *household) resizeStacks(conn db.Conn, items []Summary) error {
	tops := map[*Source][]string{}
	for _, m := range items {
		if from := h.sharedBy(m.UserID); from != nil && from.Since != "" && m.StackSize > 1 && m.TakenLocal >= from.From() {
			tops[from] = append(tops[from], m.ID)
		}
	}
	for from, ids := range tops {
		held := from.Holds("m").And("top.id IN (?)", ids)
		sizes, err := db.Map[string, int](conn, "SELECT top.id, COUNT(*) FROM media top"+conn.ThenJoin()+"media m"+
			conn.UseIndex("media_stack")+"ON m.stack_id = top.stack_id AND m.stack_id IS NOT NULL WHERE "+held.SQL+" GROUP BY top.id",
			held.Args...)
		if err != nil {
			return err
		}
		for i := range items {
			if size, resized := sizes[items[i].ID]; resized {
				items[i].StackSize = size
			}
		}
	}
	return nil
}

// Repeats returns the media that the source at that index holds and doesn't show, because an earlier one has their bytes.
func (all Sources) Repeats(conn db.Conn, index int) (_ []string, err error) {
	defer fault.While(&err, "reading what a source repeats")
	from := all[index]
	switch {
	case from.Own:
		return nil, nil
	case from.AlbumID != "":
		shown, err := all.Shows(conn, index)
		if err != nil {
			return nil, err
		}
		held := from.Holds("m").And("NOT ("+shown.SQL+")", shown.Args...)
		where := whereMedium(conn, wholeList(from.AlbumID), held)
		return db.Column[string](conn, "SELECT media_id FROM entries e WHERE "+where.SQL, where.Args...)
	}
	list := Main.ListID(from.OwnerID)
	var first, last *string
	err = conn.Row("SELECT MIN(month), MAX(month) FROM twin_months WHERE list_id = ? AND twins <> ? AND total > 0", list, unreadMark).
		Scan(&first, &last)
	if err != nil || first == nil || index == 0 {
		return nil, err
	}
	repeated := all.repeated(index, entrysDay)
	where := wholeList(list).And("sort_key > ? AND sort_key < ? AND twins <> ''", max(*first, from.firstDay()), *last+afterDigits).
		And(repeated.SQL, repeated.Args...)
	return db.Column[string](conn, "SELECT media_id FROM entries e WHERE "+where.SQL, where.Args...)
}
