package library

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"albumen/internal/store/db"
)

// change is one medium before and after. Before is nil for a new one, and after for one that is destroyed.
type change struct{ before, after *Medium }

var insertMedia = "media (" + strings.Join(mediumColumnNames, ", ") + ")"

// save is the only writer of media and their memberships, so that everything derived from them stays true.
func save(tx *db.Tx, changes []change) error {
	if err := settleLoans(tx.Conn, changes); err != nil {
		return err
	}
	var added [][]any
	var destroyed []string
	for _, c := range changes {
		if c.after != nil {
			c.noteStages()
			c.after.clutter = c.after.findClutter()
		}
		switch {
		case c.after == nil:
			destroyed = append(destroyed, c.before.ID)
		case c.before == nil:
			added = append(added, c.after.fields())
		default:
			if err := updateRow(tx, c); err != nil {
				return err
			}
		}
	}
	if err := tx.Insert(insertMedia, added, ""); err != nil {
		return err
	}
	if err := saveLoans(tx, changes); err != nil {
		return err
	}
	if err := saveAlbums(tx, changes); err != nil {
		return err
	}
	announceRefiled(tx, changes)
	announceShared(tx, changes)
	if err := rememberLeaving(tx, changes); err != nil {
		return err
	}
	if err := recordWithdrawals(tx, changes); err != nil {
		return err
	}
	if err := updateFaces(tx, changes); err != nil {
		return err
	}
	if err := updateIndexes(tx, changes); err != nil {
		return err
	}
	if err := updateAttachedSizes(tx, changes); err != nil {
		return err
	}
	if err := updateDuplicates(tx, changes); err != nil {
		return err
	}
	if err := updateEntries(tx, changes); err != nil || len(destroyed) == 0 {
		return err
	}
	return tx.Exec("DELETE FROM media WHERE id IN (?)", destroyed)
}

// updateRow sets only the columns that differ, since SQLite rewrites the entry of every index whose columns a statement names.
func updateRow(tx *db.Tx, c change) error {
	was, is := c.before.fields(), c.after.fields()
	var columns []string
	var values []any
	for i, value := range is {
		if !reflect.DeepEqual(was[i], value) {
			columns, values = append(columns, mediumColumnNames[i]), append(values, value)
		}
	}
	if columns == nil {
		return nil
	}
	return tx.Exec("UPDATE media SET "+strings.Join(columns, " = ?, ")+" = ? WHERE id = ?", append(values, c.after.ID)...)
}

// modify locks the media, lets edit change a copy of each, and saves the difference.
// Edit replaces pointers and slices; it never writes through them.
func modify(tx *db.Tx, ids []string, edit func(*Medium) error) error {
	media, err := load(tx.Conn, ids, tx.ForUpdate())
	if err != nil {
		return err
	}
	changes := make([]change, len(media))
	for i := range media {
		after := media[i]
		if err := edit(&after); err != nil {
			return err
		}
		changes[i] = change{before: &media[i], after: &after}
	}
	return save(tx, changes)
}

// modifyOwn is modify as a whole request, on media that must all be the caller's. It covers both halves of a Live Photo.
func (l *Library) modifyOwn(ctx context.Context, caller Caller, ids []string, edit func(*Medium) error) error {
	return l.inTurns(ctx, caller, bulk{ids: ids, apply: func(tx *db.Tx, ids []string) error {
		whole, err := withAllFiles(tx.Conn, ids)
		if err != nil {
			return err
		}
		return modify(tx, whole, edit)
	}})
}

func without(all, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(unwanted, id) })
}
