package library

import (
	"context"
	"errors"
	"slices"

	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// Index is a set of tables that follow from the media and their albums.
type Index struct {
	Name string
	// Digest sums up what the index means, which a rebuild leaves the same unless it had drifted. It needs SQLite.
	Digest func(db.Conn) (db.Digest, error)
	tables []string
	update func(*db.Tx, []change) error
	repair func(*Library, context.Context) error
}

// Indexes lists everything that save derives.
var Indexes = []Index{
	{
		Name: "lists", Digest: digestLists,
		tables: []string{"entries", "list_months", "twin_months"}, update: updateEntries, repair: (*Library).repairLists,
	},
	{
		Name: "search and places", Digest: digestFinding,
		tables: slices.Concat(search.Tables, places.Tables), update: updateIndexes, repair: (*Library).repairFinding,
	},
}

// ErrCatchingUp means that an index can't be checked yet, because it is still partly another version's.
var ErrCatchingUp = errors.New("the index is still catching up with this release")

func digestLists(conn db.Conn) (digest db.Digest, err error) {
	err = digest.AddRows(conn,
		"SELECT list_id, sort_key, media_id, stack_size FROM entries",
		"SELECT list_id, month, total, covered FROM list_months WHERE total <> 0 OR covered <> 0")
	if err != nil {
		return digest, err
	}
	err = digestTwins(conn, &digest)
	return digest, err
}

func digestFinding(conn db.Conn) (digest db.Digest, err error) {
	media, err := db.All(conn, (*Medium).stageFields, "SELECT DISTINCT "+stageColumns+" FROM media")
	if err != nil {
		return digest, err
	}
	if slices.ContainsFunc(media, func(m Medium) bool { return m.indexedOtherwise() }) {
		return digest, ErrCatchingUp
	}
	err = errors.Join(search.Describe(conn, &digest), places.Describe(conn, &digest))
	return digest, err
}

// Rebuild derives the index afresh in one transaction, which suits only a copy of the database. Repair is for one in use.
func (index Index) Rebuild(ctx context.Context, tx *db.Tx) error {
	for _, table := range index.tables {
		if err := tx.Exec("DELETE FROM " + table); err != nil {
			return err
		}
	}
	for after := ""; ctx.Err() == nil; {
		ids, err := db.Column[string](tx.Conn, "SELECT id FROM media WHERE id > ? ORDER BY id LIMIT ?", after, MaxBatch)
		if err != nil || len(ids) == 0 {
			return err
		}
		turns, err := bulk{ids: ids}.turns(tx.Conn) // here they only bound the memory
		if err != nil {
			return err
		}
		for _, ids := range turns {
			if err := index.add(tx, ids); err != nil {
				return err
			}
		}
		after = ids[len(ids)-1]
	}
	return ctx.Err()
}

func (index Index) add(tx *db.Tx, ids []string) error {
	media, err := load(tx.Conn, ids, tx.ForUpdate())
	if err != nil {
		return err
	}
	changes := make([]change, len(media))
	for i := range media {
		changes[i].after = &media[i]
	}
	return index.update(tx, changes)
}
