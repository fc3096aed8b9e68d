package revocation

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

const prefix = "state/revocations/"

// Waiting reports whether a record isn't in the store yet.
func Waiting(conn db.Conn) (bool, error) {
	return conn.Exists("SELECT 1 FROM revocations WHERE copied = 0")
}

// Copy puts the records that are waiting into the store. The database must have learned what is there.
func Copy(ctx context.Context, database *db.DB, store blob.Store) error {
	for {
		// Withdrawals sort last. They come in thousands, and a link that is revoked meanwhile must not wait for them.
		records, err := read(database.Primary(ctx), " WHERE copied = 0 ORDER BY kind, subject LIMIT 50")
		if err != nil || len(records) == 0 {
			return err
		}
		if err := put(ctx, database, store, records); err != nil {
			return err
		}
	}
}

func put(ctx context.Context, database *db.DB, store blob.Store, records []Record) error {
	for _, r := range records {
		text, err := json.Marshal(r)
		if err != nil {
			return err
		}
		key := prefix + string(r.Kind) + "/" + r.Subject
		if err := store.Put(ctx, key, bytes.NewReader(text), int64(len(text))); err != nil {
			return fmt.Errorf("write %s: %w", key, err)
		}
		// If the record has changed meanwhile, this may have overwritten another instance's copy of the newer one.
		_, err = database.Exec(ctx, "UPDATE revocations SET copied = (version = ?) WHERE kind = ? AND subject = ?",
			r.Version, string(r.Kind), r.Subject)
		if err != nil {
			return fmt.Errorf("note that %s is written: %w", key, err)
		}
	}
	return nil
}

// CopyAgain has all records copied once more, for a database that goes to another store.
func CopyAgain(tx *db.Tx) error { return tx.Exec("UPDATE revocations SET copied = 0") }

// InStore reads all the records that a store has. One that is damaged is left out: it must not stop a restore.
func InStore(ctx context.Context, store blob.Store) ([]Record, error) {
	var records []Record
	for object, err := range store.List(ctx, prefix) {
		if err != nil {
			return nil, fmt.Errorf("list the revocations: %w", err)
		}
		text, err := readObject(ctx, store, object.Key)
		if err != nil && !blob.IsLost(err) {
			return nil, fmt.Errorf("read %s: %w", object.Key, err)
		}
		var r Record
		if json.Unmarshal(text, &r) == nil {
			records = append(records, r)
		}
	}
	return records, nil
}

func readObject(ctx context.Context, store blob.Store, key string) ([]byte, error) {
	object, err := store.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer object.Close()
	return io.ReadAll(io.LimitReader(object, 4096))
}
