package places

import (
	"slices"

	"albumen/internal/store/db"
)

// cellsAtOnce is how many cells one transaction counts again.
const cellsAtOnce = 100

// Repin replaces the pins of some of a user's media, and leaves the counts to Recount.
func Repin(tx *db.Tx, userID string, mediaIDs []string, pins []Pin) error {
	if err := tx.Exec("DELETE FROM map_pins WHERE media_id IN (?)", mediaIDs); err != nil {
		return err
	}
	rows := make([][]any, len(pins))
	for i, pin := range pins {
		rows[i] = pin.row(userID)
	}
	return tx.Insert(pinColumns, rows, "")
}

// StrayPins lists the media that have a pin and no row.
func StrayPins(conn db.Conn) ([]string, error) {
	return db.Column[string](conn, "SELECT media_id FROM map_pins p WHERE NOT EXISTS (SELECT 1 FROM media m WHERE m.id = p.media_id)")
}

// Owners lists the users who have anything on their map.
func Owners(conn db.Conn) ([]string, error) {
	return db.Column[string](conn, "SELECT user_id FROM map_pins UNION SELECT user_id FROM map_cells UNION SELECT user_id FROM map_places")
}

// Recount derives a user's cells and places from their pins, in small transactions that inTx runs as the user's.
// Each level is counted from the finer one, which is right by then. Changes in between add to the counts, and so keep them right.
func Recount(conn db.Conn, userID string, inTx func(func(*db.Tx) error) error) error {
	finer, err := readCells(conn, finest, "SELECT DISTINCT y, x FROM map_pins WHERE user_id = ?", userID)
	if err != nil {
		return err
	}
	if err := recountPlaces(conn, userID, finer, inTx); err != nil {
		return err
	}
	for _, level := range levels {
		cells, err := readCells(conn, level, "SELECT y, x FROM map_cells WHERE user_id = ? AND level = ?", userID, level)
		if err != nil {
			return err
		}
		for _, c := range finer {
			cells = append(cells, c.box().SouthWest.cell(level))
		}
		slices.SortFunc(cells, finestFirst)
		finer = slices.Compact(cells)
		for some := range slices.Chunk(finer, cellsAtOnce) {
			if err := inTx(func(tx *db.Tx) error { return recountCells(tx, userID, some) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func readCells(conn db.Conn, level int, query string, args ...any) ([]cell, error) {
	return db.All(conn, func(c *cell) []any {
		c.level = level
		return []any{&c.y, &c.x}
	}, query, args...)
}

func recountCells(tx *db.Tx, userID string, cells []cell) error {
	u := update{tx: tx, userID: userID, cells: map[cell]*tally{}}
	var stored []db.Match
	for _, c := range cells {
		if err := u.countWithin(c); err != nil {
			return err
		}
		stored = append(stored, u.key(c))
	}
	if err := db.AnyOf(stored, u.deleteFrom("map_cells")); err != nil {
		return err
	}
	return u.saveCells()
}

// countWithin tallies a cell from the cells of the next finer level, or from the positions of its media.
func (u *update) countWithin(c cell) error {
	if c.level == finest {
		pins := u.coverWithin(c)
		return u.tx.Each(func(row db.Scanner) error {
			var mediaID string
			var lat, lon float64
			err := row.Scan(&mediaID, &lat, &lon)
			add(u.cells, c, Pin{MediaID: mediaID, Point: PointAt(lat, lon)}, 1)
			return err
		}, "SELECT m.id, m.lat, m.lon FROM ("+pins.SQL+") p"+u.tx.ThenJoin()+"media m ON m.id = p.media_id", pins.Args...)
	}
	var t tally
	within := cellsIn(u.userID, levels[slices.Index(levels, c.level)-1], c.box())
	err := u.tx.Row(`SELECT COALESCE(SUM(total), 0), COALESCE(SUM(sum_y), 0), COALESCE(SUM(sum_x), 0), COALESCE(MAX(cover_id), '')
		FROM map_cells WHERE `+within.SQL, within.Args...).Scan(&t.total, &t.sumY, &t.sumX, &t.coverID)
	if t.total > 0 {
		u.cells[c] = &t
	}
	return err
}

// recountPlaces counts the places that are stored, and those of the cells that have pins.
func recountPlaces(conn db.Conn, userID string, pinned []cell, inTx func(func(*db.Tx) error) error) error {
	ids, err := db.Column[int64](conn, "SELECT place_id FROM map_places WHERE user_id = ?", userID)
	if err != nil {
		return err
	}
	for _, c := range pinned {
		ids = append(ids, placeID(c.place()))
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if err := inTx(func(tx *db.Tx) error { return recountPlace(tx, userID, id) }); err != nil {
			return err
		}
	}
	return nil
}

func recountPlace(tx *db.Tx, userID string, id int64) error {
	const ofPlace = " WHERE user_id = ? AND place_id = ?"
	if err := tx.Exec("DELETE FROM map_places"+ofPlace, userID, id); err != nil || id == 0 {
		return err
	}
	t, at := &tally{}, cell{level: finest}
	err := tx.Row("SELECT media_id, y, x, (SELECT COUNT(*) FROM map_pins"+ofPlace+") FROM map_pins"+ofPlace+" LIMIT 1",
		userID, id, userID, id).Scan(&t.coverID, &at.y, &at.x, &t.total)
	if db.IsNoRows(err) {
		return nil
	}
	if err != nil {
		return err
	}
	t.place = at.place()
	u := update{tx: tx, userID: userID, places: map[int64]*tally{id: t}}
	return u.savePlaces()
}
