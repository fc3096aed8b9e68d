package library

import (
	"fmt"
	"strings"

	"albumen/internal/store/db"
)

// noMonth stands for the whole of an album in manual order, which its months don't divide.
const noMonth = "0000-00"

// orderListID names the list that has an album's media by place.
func orderListID(albumID string) string { return albumID + ":o" }

// placeKey is the sort key in such a list. It is counted by its first digits as other lists are by month,
// in sections of about a thousand, so that a jump to any depth skips few entries.
func placeKey(place int64, mediaID string) string { return fmt.Sprintf("%018d%s", place, mediaID) }

// manualPage reads a page of an album in manual order: after a sort key, or else after skipping media from its start.
func (s source) manualPage(conn db.Conn, caller Caller, from string, skip, limit int) (_ Page[Summary], err error) {
	list := source{id: orderListID(s.id), oldestFirst: true, stacked: s.stacked}
	if from != "" {
		skip = 0
	}
	if skip > 0 {
		from, skip, err = list.sectionAt(conn, skip)
		if err != nil {
			return Page[Summary]{}, err
		}
	}
	type placed struct {
		Summary
		key string
	}
	shown, size := "", "0"
	if s.stacked {
		shown, size = " AND stack_size > 0", "stack_size"
	}
	found, err := db.All(conn, func(m *placed) []any { return append(m.Fields(), &m.StackSize, &m.key) },
		"SELECT "+SummaryColumns+", "+size+", sort_key FROM entries"+conn.ThenJoin()+
			"media m ON m.id = media_id WHERE list_id = ? AND sort_key > ?"+shown+" ORDER BY sort_key LIMIT ? OFFSET ?",
		list.id, from, limit+1, skip)
	read := PageOf(found, limit, func(m *placed) string { return m.key })
	page := Page[Summary]{Items: make([]Summary, len(read.Items)), NextCursor: read.NextCursor}
	for i := range read.Items {
		page.Items[i] = read.Items[i].Summary
		grantListed(caller, &page.Items[i])
	}
	return page, err
}

// sectionAt finds the section that holds the entry at an index, and the entry's index within it.
func (s source) sectionAt(conn db.Conn, index int) (prefix string, within int, err error) {
	sections, err := monthsOf(conn, s)
	for _, section := range sections {
		if index < section.Count {
			return strings.ReplaceAll(section.Month, "-", ""), index, err
		}
		index -= section.Count
	}
	return afterDigits, 0, err
}

// asOneStretch sums up the months of an album in manual order.
func asOneStretch(months []MonthCount) []MonthCount {
	if len(months) == 0 {
		return months
	}
	whole := MonthCount{Month: noMonth}
	for _, month := range months {
		whole.Count += month.Count
	}
	return []MonthCount{whole}
}

// InManualOrder reads the IDs of an album's media by place, without those in the trash. The caller must see the album.
func InManualOrder(conn db.Conn, caller Caller, album *Album) ([]string, error) {
	albumID, lists := album.ID, []string{orderListID(album.ID)}
	if caller.seesPrivateLoans(album.Role) {
		lists = append(lists, orderListID(privateListID(albumID)))
	}
	ids, err := db.Column[string](conn, "SELECT media_id FROM entries WHERE list_id IN (?) ORDER BY sort_key", lists)
	if err != nil {
		return nil, fmt.Errorf("reading the order of album %s: %w", albumID, err)
	}
	return ids, nil
}

// IsManual reports whether the album is shown in the order that its owner gave it.
func (a *Album) IsManual() bool { return a.Sort == manualOrder }
