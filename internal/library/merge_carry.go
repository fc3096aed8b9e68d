package library

import (
	"maps"
	"slices"

	"albumen/internal/library/people"
	"albumen/internal/media/likeness"
	"albumen/internal/store/db"
)

// A merge also hands on what lies outside a medium's own row: who is in it, what it is no duplicate of, the covers that it is,
// and its hearts and comments. Each step notes in the merge's record what it has changed.

// plannedMerge is a merge that is about to be saved.
type plannedMerge struct {
	mergeRecord
	kept   copyOfPhoto
	copies []copyOfPhoto // those that go
}

func carryPeopleToKept(tx *db.Tx, plans []*plannedMerge, copyIDs []string) error {
	tags, err := people.Tags(tx.Conn, copyIDs)
	if err != nil {
		return err
	}
	for _, plan := range plans {
		for _, other := range plan.copies {
			if len(tags[other.ID]) == 0 {
				continue
			}
			degrees := (other.Rotation + likeness.Turn(plan.kept.fingerprint, other.fingerprint) + 360 - plan.kept.Rotation) % 360
			carried, err := carryPeople(tx, tags[other.ID], plan.kept.Medium, degrees)
			if err != nil {
				return err
			}
			plan.People = append(plan.People, carried)
		}
	}
	return nil
}

func carryDistinctMarks(tx *db.Tx, plans []*plannedMerge) error {
	added := map[string][]string{}
	for _, plan := range plans {
		for _, other := range plan.copies {
			plan.Marks = append(plan.Marks, without(other.marks, slices.Concat(plan.kept.marks, plan.Marks))...)
		}
		added[plan.kept.ID] = plan.Marks
	}
	return addDistinctMarks(tx, added)
}

func carryCovers(tx *db.Tx, plans []*plannedMerge, copyIDs []string) error {
	covers, err := db.Grouped(tx.Conn, "SELECT am.media_id, a.id FROM album_media am"+tx.ThenJoin()+
		"albums a ON a.id = am.album_id WHERE am.media_id IN (?) AND a.cover_id = am.media_id", copyIDs)
	if err != nil {
		return err
	}
	for _, plan := range plans {
		plan.Covers = map[string]string{}
		for _, copyID := range plan.CopyIDs {
			for _, albumID := range covers[copyID] {
				plan.Covers[albumID] = copyID
				if err := replaceCover(tx, albumID, copyID, plan.kept.ID); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// takeBackCarried undoes all that for the kept medium as it is now.
func takeBackCarried(tx *db.Tx, kept *Medium, record mergeRecord) error {
	if err := takeBackReactions(tx, record); err != nil {
		return err
	}
	for _, carried := range slices.Backward(record.People) {
		if err := people.TakeBack(tx, kept.photo(), carried); err != nil {
			return err
		}
	}
	for _, albumID := range slices.Sorted(maps.Keys(record.Covers)) {
		if err := replaceCover(tx, albumID, kept.ID, record.Covers[albumID]); err != nil {
			return err
		}
	}
	if len(record.Marks) == 0 {
		return nil
	}
	if err := tx.Exec("DELETE FROM distinct_media WHERE media_id = ? AND mark IN (?)", kept.ID, record.Marks); err != nil {
		return err
	}
	return regroupAround(tx, []string{kept.ID})
}

func replaceCover(tx *db.Tx, albumID, was, is string) error {
	return tx.Exec("UPDATE albums SET cover_id = ? WHERE id = ? AND cover_id = ?", is, albumID, was)
}
