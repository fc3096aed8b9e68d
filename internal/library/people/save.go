package people

import (
	"maps"
	"slices"
	"strings"

	"albumen/internal/store/db"
)

// facesAtOnce bounds the lists in one statement.
const facesAtOnce = 500

// editor changes one user's faces in that user's transaction.
type editor struct {
	*db.Tx
	userID string
	roster *roster // nil until it is needed
}

// edit runs work, unless the user has turned people off: then it returns ErrOff.
func edit(tx *db.Tx, userID string, work func(*editor) error) error {
	off, err := Off(tx.Conn, userID)
	if err != nil {
		return err
	}
	if off {
		return ErrOff
	}
	e := &editor{Tx: tx, userID: userID}
	if err := work(e); err != nil || e.roster == nil {
		return err
	}
	return e.roster.write(tx, userID)
}

func (e *editor) needRoster() (err error) {
	if e.roster == nil {
		e.roster, err = readRoster(e.Conn, e.userID)
	}
	return err
}

// change saves what alter does to copies of the faces, and returns those copies.
func (e *editor) change(faces []face, alter func(*face)) ([]face, error) {
	var changed []face
	for before := range slices.Chunk(faces, facesAtOnce) {
		after := slices.Clone(before)
		for i := range after {
			alter(&after[i])
		}
		if err := e.save(before, after); err != nil {
			return nil, err
		}
		changed = append(changed, after...)
	}
	return changed, nil
}

// save replaces faces by others. It alone changes whose a face is, so the sums and counts of groups and people stay true.
// Groups and people come into being with their first face.
func (e *editor) save(before, after []face) error {
	mediaIDs := distinct(slices.Concat(before, after), mediaOf)
	if len(mediaIDs) == 0 {
		return nil
	}
	shots, err := e.shotsAround(mediaIDs, nil)
	if err != nil {
		return err
	}
	totalsBefore, err := e.totalsIn(shots)
	if err != nil {
		return err
	}
	if err := e.writeFaces(before, after); err != nil {
		return err
	}
	totals, err := e.totalsIn(shots)
	if err != nil {
		return err
	}
	for personID, total := range totalsBefore {
		totals[personID] -= total
	}
	if err := e.updatePeople(before, after, totals); err != nil {
		return err
	}
	return e.updateGroups(before, after)
}

func (e *editor) writeFaces(before, after []face) error {
	kept := map[string]bool{}
	rows := make([][]any, len(after))
	for i := range after {
		kept[after[i].id] = true
		rows[i] = append(after[i].fields(), e.userID, after[i].quality())
	}
	var gone []db.Match
	for _, f := range before {
		if !kept[f.id] {
			gone = append(gone, db.Match{SQL: "media_id = ? AND id = ?", Args: []any{f.mediaID, f.id}})
		}
	}
	err := db.AnyOf(gone, func(where string, args ...any) error { return e.Exec("DELETE FROM faces WHERE "+where, args...) })
	if err != nil {
		return err
	}
	const keyColumns = 2
	return e.upsert("faces", slices.Concat(faceColumns, []string{"user_id", "quality"}), keyColumns, rows)
}

func (e *editor) updatePeople(before, after []face, totals map[string]int) error {
	ids := distinct(slices.Concat(before, after), personOf)
	stored, err := peopleWhere(e.Conn, "id IN (?)", ids)
	if err != nil {
		return err
	}
	people := map[string]*person{}
	for _, personID := range ids {
		people[personID] = &person{id: personID}
	}
	for _, p := range stored {
		*people[p.id] = p
	}
	eachWithSign(before, after, func(f face, sign int) {
		if p := people[f.personID]; p != nil {
			p.faces += sign
			p.clear += sign * count(f.clear)
		}
	})
	var kept []person
	var gone []string
	for _, personID := range ids {
		p := people[personID]
		p.total += totals[personID]
		if p.faces > 0 || p.known {
			kept = append(kept, *p)
		} else {
			gone = append(gone, personID)
		}
	}
	if err := e.deleteAmong("people", gone); err != nil {
		return err
	}
	return e.writePeople(kept...)
}

func (e *editor) updateGroups(before, after []face) error {
	ids := distinct(slices.Concat(before, after), groupOf)
	if len(ids) == 0 {
		return nil
	}
	stored, err := groupsWhere(e.Conn, "id IN (?)", ids)
	if err != nil {
		return err
	}
	was := map[string]group{}
	for _, g := range stored {
		was[g.id] = g
	}
	is := maps.Clone(was)
	eachWithSign(before, after, func(f face, sign int) {
		if f.groupID != "" {
			is[f.groupID] = is[f.groupID].with(f, sign)
		}
	})
	ids = slices.DeleteFunc(ids, func(groupID string) bool { return is[groupID] == was[groupID] })
	if len(ids) == 0 {
		return nil
	}
	if err := e.needRoster(); err != nil {
		return err
	}
	var rows [][]any
	var gone []string
	for _, groupID := range ids {
		if g := is[groupID]; g.faces > 0 {
			rows = append(rows, append(g.fields(), e.userID))
			e.roster.put(&g)
		} else {
			gone = append(gone, groupID)
			e.roster.remove(groupID)
		}
	}
	if err := e.deleteAmong("face_groups", gone); err != nil {
		return err
	}
	return e.upsert("face_groups", slices.Concat(groupColumns, []string{"user_id"}), 1, rows)
}

// eachWithSign visits the faces that are taken away with -1, and then those that are added with 1.
func eachWithSign(before, after []face, visit func(f face, sign int)) {
	for _, f := range before {
		visit(f, -1)
	}
	for _, f := range after {
		visit(f, 1)
	}
}

// upsert writes whole rows, whose first columns are the table's key.
func (e *editor) upsert(table string, columns []string, keyColumns int, rows [][]any) error {
	var assignments []string
	for _, column := range columns[keyColumns:] {
		assignments = append(assignments, column+" = excluded."+column)
	}
	return e.Insert(table+" ("+list(columns)+")", rows, e.OnConflict()+list(assignments))
}

func (e *editor) deleteAmong(table string, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	return e.Exec("DELETE FROM "+table+" WHERE id IN (?)", ids)
}

func list(items []string) string { return strings.Join(items, ", ") }

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
