package people

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"albumen/internal/store/db"
)

// A person's total counts shots and not files: a RAW with its JPEG, or a burst, is one photo of them.

// shots has the stack of each of some media, or "" for one that is in none.
type shots map[string]string

// shotsAround reads some media with all the others of their stacks, and of some more stacks.
func (e *editor) shotsAround(mediaIDs, stackIDs []string) (shots, error) {
	found, err := db.Map[string, string](e.Conn, "SELECT id, COALESCE(stack_id, '') FROM media WHERE id IN (?)", mediaIDs)
	if err != nil {
		return nil, err
	}
	stackIDs = slices.AppendSeq(slices.Clone(stackIDs), maps.Values(found))
	stackIDs = slices.DeleteFunc(stackIDs, func(stackID string) bool { return stackID == "" })
	if len(stackIDs) == 0 {
		return found, nil
	}
	stacked, err := db.Map[string, string](e.Conn,
		"SELECT id, stack_id FROM media WHERE stack_id IN (?) AND stack_id IS NOT NULL AND user_id = ?", stackIDs, e.userID)
	maps.Copy(found, stacked)
	return found, err
}

// totalsIn counts in how many of the shots each person is shown.
func (e *editor) totalsIn(among shots) (map[string]int, error) {
	type sighting struct{ personID, stackID, mediaID string }
	seen := map[sighting]bool{}
	for mediaIDs := range slices.Chunk(slices.Collect(maps.Keys(among)), facesAtOnce) {
		err := e.Each(func(row db.Scanner) error {
			var s sighting
			err := row.Scan(&s.personID, &s.mediaID)
			s.stackID = among[s.mediaID]
			if s.stackID != "" {
				s.mediaID = ""
			}
			seen[s] = true
			return err
		}, "SELECT person_id, media_id FROM faces WHERE media_id IN (?) AND shown = 1", mediaIDs)
		if err != nil {
			return nil, err
		}
	}
	totals := map[string]int{}
	for s := range seen {
		totals[s.personID]++
	}
	return totals, nil
}

// Restack keeps the totals true once some of a user's media have changed stacks. Earlier has the stack that each was in, or "".
func Restack(tx *db.Tx, userID string, earlier map[string]string) error {
	err := edit(tx, userID, func(e *editor) error { return e.restack(earlier) })
	if err != nil && !errors.Is(err, ErrOff) {
		return fmt.Errorf("counting people's photos as stacks change: %w", err)
	}
	return nil
}

func (e *editor) restack(earlier shots) error {
	around, err := e.shotsAround(slices.Collect(maps.Keys(earlier)), slices.Collect(maps.Values(earlier)))
	if err != nil {
		return err
	}
	totals, err := e.totalsIn(around)
	if err != nil || len(totals) == 0 {
		return err
	}
	maps.Copy(around, earlier)
	totalsBefore, err := e.totalsIn(around)
	if err != nil {
		return err
	}
	shown, err := peopleWhere(e.Conn, "id IN (?)", slices.Collect(maps.Keys(totals)))
	if err != nil {
		return err
	}
	for i, p := range shown {
		shown[i].total += totals[p.id] - totalsBefore[p.id]
	}
	return e.writePeople(shown...)
}
