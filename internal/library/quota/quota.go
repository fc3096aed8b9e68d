// Package quota counts each user's bytes. Reserved bytes become used, or are released.
package quota

import "albumen/internal/store/db"

// Storage is a user's limit and how much of it is taken.
type Storage struct {
	LimitBytes    int64 `json:"limitBytes"`
	UsedBytes     int64 `json:"usedBytes" doc:"The sum of the originals, trash included"`
	ReservedBytes int64 `json:"reservedBytes" doc:"Held by uploads that aren't complete"`
}

// Free is what a new reservation can still take.
func (s Storage) Free() int64 { return max(0, s.LimitBytes-s.UsedBytes-s.ReservedBytes) }

// Of reads a user's storage. It finds no row before Open.
func Of(conn db.Conn, userID string) (storage Storage, err error) {
	err = conn.Row("SELECT limit_bytes, used_bytes, reserved_bytes FROM quotas WHERE user_id = ?", userID).
		Scan(&storage.LimitBytes, &storage.UsedBytes, &storage.ReservedBytes)
	return storage, err
}

// Open gives a user a limit, and reports whether they had none. The transaction must be the user's.
func Open(tx *db.Tx, userID string, limit int64) (opened bool, err error) {
	if _, err := Of(tx.Conn, userID); !db.IsNoRows(err) {
		return false, err
	}
	return true, tx.Exec("INSERT INTO quotas (user_id, limit_bytes, used_bytes, reserved_bytes) VALUES (?, ?, 0, 0)", userID, limit)
}

// Reserve holds bytes if they fit. The condition, not any lock, is what keeps the quota exact.
func Reserve(tx *db.Tx, userID string, bytes int64) (fits bool, err error) {
	matched, err := tx.Count("UPDATE quotas SET reserved_bytes = reserved_bytes + ? WHERE user_id = ? AND used_bytes + reserved_bytes + ? <= limit_bytes",
		bytes, userID, bytes)
	return matched == 1, err
}

// Settle turns reserved bytes into used ones.
func Settle(tx *db.Tx, userID string, bytes int64) error { return add(tx, userID, bytes, -bytes) }

// Release gives reserved bytes back.
func Release(tx *db.Tx, userID string, bytes int64) error { return add(tx, userID, 0, -bytes) }

// Use counts bytes that were stored without a reservation, whether or not they fit.
func Use(tx *db.Tx, userID string, bytes int64) error { return add(tx, userID, bytes, 0) }

// Refund gives used bytes back.
func Refund(tx *db.Tx, userID string, bytes int64) error { return add(tx, userID, -bytes, 0) }

func add(tx *db.Tx, userID string, used, reserved int64) error {
	return tx.Exec("UPDATE quotas SET used_bytes = used_bytes + ?, reserved_bytes = reserved_bytes + ? WHERE user_id = ?", used, reserved, userID)
}
