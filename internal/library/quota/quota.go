// Package quota counts each user's bytes. Reserved bytes become used, or are released.
package quota

import (
	"fmt"

	"albumen/internal/store/db"
)

// Storage is a user's limit and how much of it is taken.
type Storage struct {
	LimitBytes    int64 `json:"limitBytes"`
	UsedBytes     int64 `json:"usedBytes" doc:"The sum of the originals, trash included"`
	ReservedBytes int64 `json:"reservedBytes" doc:"Held by uploads that aren't complete"`
	Unlimited     bool  `json:"unlimited,omitempty" doc:"There is no quota, and limitBytes is larger than any disk"`
}

// NoLimit is the limit of an account that only the disk limits. JavaScript still counts exactly that far.
const NoLimit = 9_000_000_000_000_000

// Free is what a new reservation can still take.
func (s Storage) Free() int64 { return max(0, s.LimitBytes-s.UsedBytes-s.ReservedBytes) }

// Of reads a user's storage. It finds no row before Create.
func Of(conn db.Conn, userID string) (Storage, error) {
	var storage Storage
	err := conn.Row("SELECT limit_bytes, used_bytes, reserved_bytes FROM quotas WHERE user_id = ?", userID).
		Scan(&storage.LimitBytes, &storage.UsedBytes, &storage.ReservedBytes)
	if err != nil {
		return Storage{}, fmt.Errorf("reading the quota of user %s: %w", userID, err)
	}
	return storage, nil
}

// OfEach reads the storage of those of the users who have one.
func OfEach(conn db.Conn, userIDs []string) (map[string]Storage, error) {
	storages := map[string]Storage{}
	err := conn.Each(func(row db.Scanner) error {
		var userID string
		var storage Storage
		err := row.Scan(&userID, &storage.LimitBytes, &storage.UsedBytes, &storage.ReservedBytes)
		storages[userID] = storage
		return err
	}, "SELECT user_id, limit_bytes, used_bytes, reserved_bytes FROM quotas WHERE user_id IN (?)", userIDs)
	if err != nil {
		return nil, fmt.Errorf("reading quotas: %w", err)
	}
	return storages, nil
}

// Create gives a limit to a user who has none. The transaction must be the user's.
func Create(tx *db.Tx, userID string, limit int64) error {
	err := tx.Exec("INSERT INTO quotas (user_id, limit_bytes, used_bytes, reserved_bytes) VALUES (?, ?, 0, 0)", userID, limit)
	if err != nil {
		return fmt.Errorf("creating the quota of user %s: %w", userID, err)
	}
	return nil
}

// SetLimit changes a limit. What is used or reserved stays, even above it.
func SetLimit(tx *db.Tx, userID string, limit int64) error {
	if err := tx.Exec("UPDATE quotas SET limit_bytes = ? WHERE user_id = ?", limit, userID); err != nil {
		return fmt.Errorf("changing the limit of user %s: %w", userID, err)
	}
	return nil
}

// Reserve holds bytes if they fit. The condition, not any lock, is what keeps the quota exact.
func Reserve(tx *db.Tx, userID string, bytes int64) (fits bool, err error) {
	matched, err := tx.Count(`UPDATE quotas SET reserved_bytes = reserved_bytes + ?
		WHERE user_id = ? AND used_bytes + reserved_bytes + ? <= limit_bytes`, bytes, userID, bytes)
	if err != nil {
		return false, fmt.Errorf("reserving bytes for user %s: %w", userID, err)
	}
	return matched == 1, nil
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
	err := tx.Exec("UPDATE quotas SET used_bytes = used_bytes + ?, reserved_bytes = reserved_bytes + ? WHERE user_id = ?",
		used, reserved, userID)
	if err != nil {
		return fmt.Errorf("counting the bytes of user %s: %w", userID, err)
	}
	return nil
}
