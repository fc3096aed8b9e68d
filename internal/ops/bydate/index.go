package bydate

import (
	"context"
	"errors"
	"fmt"
	"path"

	"albumen/internal/kit/filename"
	"albumen/internal/store/db"
)

// The index lies in the tree and not in the database, so that it stays true of the tree whatever is restored or moved.
const indexName = ".names.sqlite"

const indexSchema = `CREATE TABLE IF NOT EXISTS names (
	media_id TEXT PRIMARY KEY, wanted TEXT NOT NULL, given TEXT NOT NULL, folded TEXT NOT NULL UNIQUE) WITHOUT ROWID`

// index knows which name each original was given.
type index struct {
	ctx  context.Context
	file *db.DB
}

// name is a path in the tree. The one given has a number if the one wanted was taken.
type name struct{ wanted, given string }

func (t *Tree) openIndex(ctx context.Context) (*index, error) {
	file, err := db.OpenSQLite(t.at(indexName))
	if err != nil {
		return nil, fmt.Errorf("%w; %s may be deleted, and is then made again", err, t.root)
	}
	_, err = file.Exec(ctx, indexSchema)
	if err == nil {
		err = t.store.Owner.Give(t.at(indexName))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("prepare %s: %w", t.at(indexName), err), file.Close())
	}
	return &index{ctx: ctx, file: file}, nil
}

func (x *index) close() { _ = x.file.Close() } // every change is committed

func (x *index) of(mediaIDs []string) (map[string]name, error) {
	known := map[string]name{}
	err := x.file.Primary(x.ctx).Each(func(row db.Scanner) error {
		var mediaID string
		var n name
		err := row.Scan(&mediaID, &n.wanted, &n.given)
		known[mediaID] = n
		return err
	}, "SELECT media_id, wanted, given FROM names WHERE media_id IN (?)", mediaIDs)
	if err != nil {
		return nil, fmt.Errorf("read the names of originals: %w", err)
	}
	return known, nil
}

// give records a name for each original that differs from all others on every file system, and returns those names.
func (x *index) give(originals []original, isFree func(original, string) bool) ([]string, error) {
	if len(originals) == 0 {
		return nil, nil
	}
	given := make([]string, len(originals))
	err := x.file.Tx(x.ctx, func(tx *db.Tx) error {
		if err := tx.Exec("DELETE FROM names WHERE media_id IN (?)", idsOf(originals)); err != nil {
			return err
		}
		for i, o := range originals {
			var err error
			given[i], err = giveOne(tx, o, isFree)
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("record the names of originals: %w", err)
	}
	return given, nil
}

func giveOne(tx *db.Tx, o original, isFree func(original, string) bool) (string, error) {
	// Some apps call every photo image.jpg. Counting through thousands of them for each new one would take too long.
	const mostTries = 20
	folder, base := path.Split(o.wanted)
	for try := 1; try <= mostTries; try++ {
		candidate := folder + filename.Numbered(base, try)
		if try == mostTries {
			candidate = folder + o.id() + " " + base
		}
		if !isFree(o, candidate) {
			continue
		}
		added, err := tx.Count("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", o.id(), o.wanted, candidate, filename.Key(candidate))
		if err != nil || added == 1 {
			return candidate, err
		}
	}
	return "", fmt.Errorf("every name like %s is taken", o.wanted)
}

func (x *index) remove(mediaIDs []string) error {
	if _, err := x.file.Exec(x.ctx, "DELETE FROM names WHERE media_id IN (?)", mediaIDs); err != nil {
		return fmt.Errorf("forget the names of originals: %w", err)
	}
	return nil
}
