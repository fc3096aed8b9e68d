package backup

import (
	"context"
	"errors"

	"albumen/internal/store/db"
)

// index is a set of keys with their sizes, on disk, so that memory doesn't grow with the library.
type index struct {
	ctx     context.Context
	file    *db.DB
	waiting [][]any
}

func newIndex(ctx context.Context, path string) (*index, error) {
	file, err := db.OpenSQLite(path)
	if err != nil {
		return nil, err
	}
	if _, err := file.Exec(ctx, "CREATE TABLE objects (name TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID"); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &index{ctx: ctx, file: file}, nil
}

func (x *index) add(key string, size int64) error {
	const keysAtOnce = 20_000
	x.waiting = append(x.waiting, []any{key, size})
	if len(x.waiting) < keysAtOnce {
		return nil
	}
	return x.flush()
}

func (x *index) flush() error {
	rows := x.waiting
	x.waiting = nil
	if len(rows) == 0 {
		return nil
	}
	return x.file.Tx(x.ctx, func(tx *db.Tx) error { return tx.Insert("objects (name, size)", rows, tx.KeepExisting("name")) })
}

// sizes leaves out the keys that aren't in the set.
func (x *index) sizes(keys []string) (map[string]int64, error) {
	if err := x.flush(); err != nil {
		return nil, err
	}
	return db.Map[string, int64](x.file.Primary(x.ctx), "SELECT name, size FROM objects WHERE name IN (?)", keys)
}
