package search

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"albumen/internal/library/places"
	"albumen/internal/store/db"
)

// lastRune ends the range of the terms that have a beginning.
const lastRune = string(unicode.MaxRune)

// termRange is the terms from one to another, both included, that accept lets through.
type termRange struct {
	first, last string
	accept      func(term string) bool // nil for all
}

// condition holds for a medium that has a term in any of its ranges.
type condition []termRange

// labelled matches the labels from one to another.
func labelled(first, last string) condition {
	return condition{{first: labelMark + first, last: labelMark + last}}
}

// guardedFor leaves of a word's condition the terms that a share may match.
func (c condition) guardedFor(share Share) condition {
	if share.passes(ByMarks) {
		return c
	}
	guarded := slices.Clone(c)
	for i, r := range c {
		guarded[i].accept = func(term string) bool { return share.mayMatch(term) && (r.accept == nil || r.accept(term)) }
	}
	return guarded
}

func wholeWord(word string) termRange { return termRange{first: word, last: word + string(lastGuard)} }

// matching is the terms that one word of a query matches.
func (r Reach) matching(word string) condition {
	first, _ := utf8.DecodeRuneInString(word)
	// Where words don't stand apart, nothing tells a whole one from a part. But one character is a part of too many.
	standsApart := classOf(first) != unspaced || utf8.RuneCountInString(word) == 1
	if r != WholeWords || !standsApart {
		return condition{{first: word, last: word + lastRune}}
	}
	forms := condition{wholeWord(word)}
	if classOf(first) != spaced || unicode.IsDigit(first) {
		return forms
	}
	for _, other := range inOtherNumber(word) {
		forms = append(forms, wholeWord(other))
	}
	return forms
}

// plurals are the endings of English nouns, in the singular and the plural.
var plurals = [][2]string{{"", "s"}, {"y", "ies"}, {"ch", "ches"}, {"sh", "shes"}, {"x", "xes"}, {"ss", "sses"}}

// inOtherNumber returns what a word's singular or plural may be.
func inOtherNumber(word string) (others []string) {
	const shortestNoun = 3
	for _, endings := range plurals {
		singular, plural := endings[0], endings[1]
		stem, isPlural := strings.CutSuffix(word, plural)
		switch {
		case isPlural && len(stem+singular) >= shortestNoun:
			others = append(others, stem+singular)
		case !isPlural && strings.HasSuffix(word, singular) && len(word) >= shortestNoun:
			others = append(others, strings.TrimSuffix(word, singular)+plural)
		}
	}
	return others
}

func (c condition) holdsFor(term string) bool {
	return slices.ContainsFunc(c, func(r termRange) bool { return r.first <= term && term <= r.last })
}

// wordCondition matches the media that have a word among their own terms, in their pictures, or in their albums' titles.
func (v *View) wordCondition(word string, reach Reach) (condition, error) {
	forms := reach.matching(word)
	albumIDs, err := v.albumsMatching(forms, reach)
	if err != nil {
		return nil, fmt.Errorf("match the titles of albums: %w", err)
	}
	c := slices.Concat(forms, inAlbums(albumIDs))
	if reach == Beginnings {
		return c, nil
	}
	for _, form := range forms {
		written := termRange{first: marked(writingMark, form.first), last: marked(writingMark, form.first)}
		if strings.HasSuffix(form.last, lastRune) {
			written.last += lastRune
		}
		c = append(c, written)
	}
	return c, nil
}

// albumsMatching returns the albums that a word names: the caller's own, with what only they see in them, and those of the shares.
func (v *View) albumsMatching(forms condition, reach Reach) ([]string, error) {
	own, err := v.albumsTitled(forms, db.Match{SQL: "user_id = ?", Args: []any{v.UserID}})
	if err == nil && reach != Beginnings {
		own, err = withAlbumsInside(v.Conn, v.UserID, own)
	}
	if err != nil {
		return nil, err
	}
	albumIDs := slices.Concat(own, privately(own...))
	for _, share := range v.Shares {
		if len(share.AlbumIDs) == 0 {
			continue
		}
		shown, err := v.albumsTitled(forms, db.In("id", share.AlbumIDs))
		if err != nil {
			return nil, err
		}
		albumIDs = append(albumIDs, shown...)
	}
	return albumIDs, nil
}

// albumsTitled returns those among some albums whose title has one of the forms of a word.
func (v *View) albumsTitled(forms condition, among db.Match) (albumIDs []string, err error) {
	stem := slices.MinFunc(forms, func(a, b termRange) int { return len(a.first) - len(b.first) }).first
	if len(forms) > 1 {
		stem = strings.TrimSuffix(stem, "y") // which "parties" lacks
	}
	// A title's key is folded, so the engine can sift by it, unless it was cut short.
	where := among.And("(INSTR(title_key, ?) > 0 OR OCTET_LENGTH(title_key) > 250)", stem)
	err = v.Conn.Each(func(row db.Scanner) error {
		var albumID, title string
		err := row.Scan(&albumID, &title)
		if slices.ContainsFunc(termsOf(title), forms.holdsFor) {
			albumIDs = append(albumIDs, albumID)
		}
		return err
	}, "SELECT id, title FROM albums WHERE "+where.SQL, where.Args...)
	return albumIDs, err
}

func withAlbumsInside(conn db.Conn, userID string, albumIDs []string) ([]string, error) {
	if len(albumIDs) == 0 {
		return nil, nil
	}
	children, err := db.Grouped(conn, "SELECT parent_id, id FROM albums WHERE user_id = ? AND parent_id IS NOT NULL", userID)
	for i := 0; i < len(albumIDs); i++ {
		inside := children[albumIDs[i]]
		delete(children, albumIDs[i])
		albumIDs = append(albumIDs, inside...)
	}
	return albumIDs, err
}

func inAlbums(albumIDs []string) condition {
	if len(albumIDs) == 0 {
		return nil
	}
	terms := map[string]bool{}
	for _, albumID := range albumIDs {
		terms[albumMark+albumID] = true
	}
	accept := func(term string) bool { return terms[term] }
	return condition{{first: albumMark + slices.Min(albumIDs), last: albumMark + slices.Max(albumIDs), accept: accept}}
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
func (c condition) slots(conn db.Conn, blockIDs []int64) (Slots, error) {
	found := Slots{}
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
			found.in(blockID).addAll(&slots)
			return nil
		}, "SELECT "+columns+" FROM search_terms WHERE "+where.SQL, where.Args...)
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}
