package places

import (
	"cmp"
	"maps"
	"slices"

	"albumen/internal/media/gazetteer"
	"albumen/internal/store/db"
)

// Pin is a medium on the map.
type Pin struct {
	MediaID string
	Point
}

const pinColumns = "map_pins (user_id, place_id, y, x, media_id)"

func (p Pin) row(userID string) []any {
	at := p.cell(finest)
	return []any{userID, placeID(p.Place()), at.y, at.x, p.MediaID}
}

// tally is what a batch adds to a row.
type tally struct {
	total, sumY, sumX int64
	coverID           string // one that arrived
	lost              bool   // some left, so the row may be empty or have a wrong cover
	place             *gazetteer.Place
}

type update struct {
	tx      *db.Tx
	userID  string
	cells   map[cell]*tally
	places  map[int64]*tally
	removed map[string]bool
}

// Update takes pins off a user's map and puts others on.
func Update(tx *db.Tx, userID string, removed, added []Pin) error {
	u := update{tx: tx, userID: userID, cells: map[cell]*tally{}, places: map[int64]*tally{}, removed: map[string]bool{}}
	if err := u.unpin(removed); err != nil {
		return err
	}
	var rows [][]any
	for _, pin := range added {
		u.countInCells(pin, 1)
		if place := pin.Place(); place != nil {
			add(u.places, placeID(place), pin, 1).place = place
		}
		rows = append(rows, pin.row(userID))
	}
	if err := tx.Insert(pinColumns, rows, ""); err != nil {
		return err
	}
	if err := u.saveCells(); err != nil {
		return err
	}
	return u.savePlaces()
}

func (u *update) deleteFrom(table string) func(string, ...any) error {
	return func(where string, args ...any) error { return u.tx.Exec("DELETE FROM "+table+" WHERE "+where, args...) }
}

// unpin takes each pin from the place under which it is stored, since an earlier gazetteer may have chosen another.
func (u *update) unpin(pins []Pin) error {
	if len(pins) == 0 {
		return nil
	}
	byID := map[string]Pin{}
	for _, pin := range pins {
		byID[pin.MediaID], u.removed[pin.MediaID] = pin, true
		u.countInCells(pin, -1)
	}
	mediaIDs := slices.Collect(maps.Keys(byID))
	err := u.tx.Each(func(row db.Scanner) error {
		var mediaID string
		var storedPlace int64
		err := row.Scan(&mediaID, &storedPlace)
		if storedPlace != 0 {
			add(u.places, storedPlace, byID[mediaID], -1)
		}
		return err
	}, "SELECT media_id, place_id FROM map_pins WHERE media_id IN (?)", mediaIDs)
	if err != nil {
		return err
	}
	return u.tx.Exec("DELETE FROM map_pins WHERE media_id IN (?)", mediaIDs)
}

func (u *update) countInCells(pin Pin, sign int64) {
	for _, level := range levels {
		add(u.cells, pin.cell(level), pin, sign)
	}
}

func add[K comparable](tallies map[K]*tally, key K, pin Pin, sign int64) *tally {
	t := cmp.Or(tallies[key], &tally{})
	tallies[key] = t
	t.total, t.sumY, t.sumX = t.total+sign, t.sumY+sign*int64(pin.Y), t.sumX+sign*int64(pin.X)
	if sign > 0 {
		t.coverID = pin.MediaID
	} else {
		t.lost = true
	}
	return t
}

func adding(table string, columns ...string) string {
	assignments := "cover_id = CASE WHEN excluded.cover_id = '' THEN " + table + ".cover_id ELSE excluded.cover_id END"
	for _, column := range columns {
		assignments += ", " + column + " = " + table + "." + column + " + excluded." + column
	}
	return assignments
}

const cellKey = "user_id = ? AND level = ? AND y = ? AND x = ?"

func (u *update) key(c cell) db.Match {
	return db.Match{SQL: cellKey, Args: []any{u.userID, c.level, c.y, c.x}}
}

// finestFirst is the order in which covers are replaced, each from the level below.
func finestFirst(a, b cell) int {
	return cmp.Or(cmp.Compare(b.level, a.level), cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x))
}

func (u *update) saveCells() error {
	var rows [][]any
	var doubtful []db.Match
	for _, c := range slices.SortedFunc(maps.Keys(u.cells), finestFirst) {
		t := u.cells[c]
		rows = append(rows, []any{u.userID, c.level, c.y, c.x, t.total, t.sumY, t.sumX, t.coverID})
		if t.lost && t.coverID == "" {
			doubtful = append(doubtful, u.key(c))
		}
	}
	err := u.tx.Insert("map_cells (user_id, level, y, x, total, sum_y, sum_x, cover_id)", rows,
		u.tx.OnConflict()+adding("map_cells", "total", "sum_y", "sum_x"))
	if err != nil {
		return err
	}
	var empty []db.Match
	var uncovered []cell
	err = db.AnyOf(doubtful, func(where string, args ...any) error {
		return u.tx.Each(func(row db.Scanner) error {
			var c cell
			var t tally
			err := row.Scan(&c.level, &c.y, &c.x, &t.total, &t.coverID)
			if t.total <= 0 {
				empty = append(empty, u.key(c))
			} else if u.removed[t.coverID] {
				uncovered = append(uncovered, c)
			}
			return err
		}, "SELECT level, y, x, total, cover_id FROM map_cells WHERE "+where, args...)
	})
	if err != nil {
		return err
	}
	if err := db.AnyOf(empty, u.deleteFrom("map_cells")); err != nil {
		return err
	}
	slices.SortFunc(uncovered, finestFirst)
	for _, c := range uncovered {
		if err := u.replaceCover("map_cells", u.key(c), u.coverWithin(c)); err != nil {
			return err
		}
	}
	return nil
}

// coverWithin is a query for the media that could stand for a cell.
func (u *update) coverWithin(c cell) db.Match {
	if c.level == finest {
		return db.Match{
			SQL:  "SELECT media_id FROM map_pins WHERE user_id = ? AND place_id = ? AND y = ? AND x = ?",
			Args: []any{u.userID, placeID(c.place()), c.y, c.x},
		}
	}
	within := cellsIn(u.userID, levels[slices.Index(levels, c.level)-1], c.box())
	return db.Match{SQL: "SELECT cover_id FROM map_cells WHERE " + within.SQL, Args: within.Args}
}

func (u *update) replaceCover(table string, row, candidates db.Match) error {
	coverID, err := db.Value[string](u.tx.Conn, candidates.SQL+" LIMIT 1", candidates.Args...)
	if err != nil && !db.IsNoRows(err) {
		return err
	}
	return u.tx.Exec("UPDATE "+table+" SET cover_id = ? WHERE "+row.SQL, append([]any{coverID}, row.Args...)...)
}

// A pin that arrives brings its place's name as this version spells it.
const takeNewName = ", place = CASE WHEN excluded.cover_id = '' THEN map_places.place ELSE excluded.place END"

func (u *update) savePlaces() error {
	var rows [][]any
	var doubtful []int64
	for _, id := range slices.Sorted(maps.Keys(u.places)) {
		t := u.places[id]
		rows = append(rows, []any{u.userID, id, db.JSON[*gazetteer.Place]{V: t.place}, t.total, t.coverID})
		if t.lost && t.coverID == "" {
			doubtful = append(doubtful, id)
		}
	}
	err := u.tx.Insert("map_places (user_id, place_id, place, total, cover_id)", rows,
		u.tx.OnConflict()+adding("map_places", "total")+takeNewName)
	if err != nil || len(doubtful) == 0 {
		return err
	}
	among := db.In("place_id", doubtful).And("user_id = ?", u.userID)
	if err := u.tx.Exec("DELETE FROM map_places WHERE total <= 0 AND "+among.SQL, among.Args...); err != nil {
		return err
	}
	among = among.And("cover_id IN (?)", slices.Collect(maps.Keys(u.removed)))
	uncovered, err := db.Column[int64](u.tx.Conn, "SELECT place_id FROM map_places WHERE "+among.SQL, among.Args...)
	if err != nil {
		return err
	}
	for _, id := range uncovered {
		row := db.Match{SQL: "user_id = ? AND place_id = ?", Args: []any{u.userID, id}}
		pins := db.Match{SQL: "SELECT media_id FROM map_pins WHERE " + row.SQL, Args: row.Args}
		if err := u.replaceCover("map_places", row, pins); err != nil {
			return err
		}
	}
	return nil
}
