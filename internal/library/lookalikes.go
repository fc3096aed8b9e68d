package library

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/media/likeness"
	"albumen/internal/store/db"
)

// Grouping puts photos whose pixels are alike into one set. That is the slow part, and nothing that a user does changes it.
// The groups to review are then derived from each set, whenever one of its photos changes.

const (
	// maxSet bounds that work, and so the size of a group.
	maxSet = 50
	// nearestTried is how many of the photos with the closest hashes each photo is compared with.
	nearestTried = 4
	// pairsAtOnce is how many pairs one transaction joins.
	pairsAtOnce = 250
)

type photoPair struct {
	first, second string
	distance      int
}

// Group holds a user's new fingerprints against all of their others. It is safe to repeat, and to cut off.
func (l *Library) Group(ctx context.Context, userID string) (err error) {
	defer fault.While(&err, "grouping the photos of user %s", userID)
	conn := l.db.Primary(ctx)
	tickets, err := db.Map[string, string](conn, "SELECT media_id, ticket FROM ungrouped WHERE user_id = ?", userID)
	if err != nil || len(tickets) == 0 {
		return err
	}
	pairs, err := nearPairs(conn, userID, tickets)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(pairs, pairsAtOnce) {
		alike, err := keepAlike(conn, some)
		if err != nil {
			return err
		}
		if len(alike) == 0 {
			continue
		}
		if err := l.db.TxFor(ctx, userID, func(tx *db.Tx) error { return joinSets(tx, alike) }); err != nil {
			return err
		}
	}
	return l.markGrouped(ctx, userID, tickets)
}

// nearPairs finds, by their hashes, the pairs that have a new photo in them. The closest come first, and so get the room in a set.
func nearPairs(conn db.Conn, userID string, fresh map[string]string) ([]photoPair, error) {
	var ids, freshIDs []string
	var hashes, freshHashes []likeness.Hashes
	err := conn.Each(func(row db.Scanner) error {
		var mediaID string
		var stored []byte
		err := row.Scan(&mediaID, &stored)
		parsed := likeness.ParseHashes(stored)
		ids, hashes = append(ids, mediaID), append(hashes, parsed)
		if fresh[mediaID] != "" {
			freshIDs, freshHashes = append(freshIDs, mediaID), append(freshHashes, parsed)
		}
		return err
	}, "SELECT media_id, hashes FROM fingerprints"+conn.UseIndex("fingerprints_user")+"WHERE user_id = ?", userID)
	if err != nil {
		return nil, err
	}
	var pairs []photoPair
	index := likeness.NewIndex(freshHashes)
	for i, mediaID := range ids {
		for _, match := range index.Near(hashes[i], nearestTried+1) { // a new photo also finds itself
			if otherID := freshIDs[match.Position]; otherID != mediaID {
				pairs = append(pairs, photoPair{min(mediaID, otherID), max(mediaID, otherID), match.Distance})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b photoPair) int {
		return cmp.Or(a.distance-b.distance, cmp.Compare(a.first, b.first), cmp.Compare(a.second, b.second))
	})
	return slices.Compact(pairs), nil
}

func idsIn(pairs []photoPair) (ids []string) {
	for _, p := range pairs {
		ids = append(ids, p.first, p.second)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func keepAlike(conn db.Conn, pairs []photoPair) ([]photoPair, error) {
	fingerprints, err := loadFingerprints(conn, idsIn(pairs))
	return slices.DeleteFunc(pairs, func(p photoPair) bool {
		first, second := fingerprints[p.first], fingerprints[p.second]
		return first == nil || second == nil || likeness.Compare(first, second) == likeness.Different
	}), err
}

// joinSets puts the two photos of each pair into one set, as far as there is room.
func joinSets(tx *db.Tx, pairs []photoPair) error {
	// Some may have been deleted since they were compared.
	setOf, err := db.Map[string, string](tx.Conn, `SELECT f.media_id, COALESCE(l.set_id, '') FROM fingerprints f
		LEFT JOIN lookalikes l ON l.media_id = f.media_id WHERE f.media_id IN (?)`, idsIn(pairs))
	if err != nil {
		return err
	}
	members, err := membersOfSets(tx.Conn, slices.Collect(maps.Values(setOf)))
	if err != nil {
		return err
	}
	for mediaID, setID := range setOf {
		if setID == "" {
			setID = id.New()
			setOf[mediaID], members[setID] = setID, []string{mediaID}
		}
	}
	changed := map[string]bool{}
	for _, p := range pairs {
		to, from := setOf[p.first], setOf[p.second]
		if to == "" || from == "" || to == from || len(members[to])+len(members[from]) > maxSet {
			continue
		}
		for _, mediaID := range members[from] {
			setOf[mediaID] = to
		}
		members[to], members[from] = append(members[to], members[from]...), nil
		changed[to], changed[from] = true, true
	}
	var rows [][]any
	for setID := range changed {
		for _, mediaID := range members[setID] {
			rows = append(rows, []any{mediaID, setID})
		}
	}
	if err := tx.Insert("lookalikes (media_id, set_id)", rows, tx.OnConflict()+"set_id = excluded.set_id"); err != nil {
		return err
	}
	return regroup(tx, slices.Collect(maps.Keys(changed)), nil)
}

func setsOf(conn db.Conn, ids []string) ([]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return db.Column[string](conn, "SELECT DISTINCT set_id FROM lookalikes WHERE media_id IN (?)", ids)
}

func membersOfSets(conn db.Conn, setIDs []string) (map[string][]string, error) {
	return db.Grouped(conn, "SELECT set_id, media_id FROM lookalikes WHERE set_id IN (?)", setIDs)
}

// markGrouped ends a pass, and asks for another if fingerprints have come meanwhile.
func (l *Library) markGrouped(ctx context.Context, userID string, tickets map[string]string) error {
	left := len(tickets)
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(tickets)), 2*MaxBatch) {
		left -= len(ids)
		seen := make([]string, len(ids))
		for i, mediaID := range ids {
			seen[i] = tickets[mediaID]
		}
		err := l.db.TxFor(ctx, userID, func(tx *db.Tx) error {
			if err := tx.Exec("DELETE FROM ungrouped WHERE media_id IN (?) AND ticket IN (?)", ids, seen); err != nil || left > 0 {
				return err
			}
			more, err := anyUngrouped(tx.Conn, userID)
			if err != nil || !more {
				return err
			}
			return l.wantGrouping(tx, userID)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
