package library

import (
	"context"
	"fmt"

	"albumen/internal/library/quota"
	"albumen/internal/store/db"
)

const firstAlbumTitle = "My photos"

// OpenStorage returns a user's quota within their transaction, and is the only way in which an account is set up.
// The sign-up's event normally opens it first, but nothing that needs a quota has to wait for that event.
func (l *Library) OpenStorage(tx *db.Tx, userID string) (quota.Storage, error) {
	storage, err := quota.Of(tx.Conn, userID)
	if !db.IsNoRows(err) {
		return storage, err
	}
	limit, err := l.initialLimit(tx.Conn, userID)
	if err == nil {
		err = setUp(tx, userID, limit)
	}
	if err != nil {
		return quota.Storage{}, fmt.Errorf("setting up account %s: %w", userID, err)
	}
	return quota.Storage{LimitBytes: limit}, nil
}

// initialLimit is the limit of a new account. Only the first account is an admin from its start.
func (l *Library) initialLimit(conn db.Conn, userID string) (int64, error) {
	if !l.FirstAccountUnlimited {
		return l.defaultQuota, nil
	}
	isFirst, err := conn.Exists(`SELECT 1 FROM users u WHERE u.id = ? AND u.admin = 1
		AND NOT EXISTS (SELECT 1 FROM users other WHERE other.admin = 1 AND other.id <> u.id)`, userID)
	if isFirst {
		return quota.NoLimit, err
	}
	return l.defaultQuota, err
}

// setUp gives a new user their quota and their first album.
func setUp(tx *db.Tx, userID string, limit int64) error {
	if err := quota.Create(tx, userID, limit); err != nil {
		return err
	}
	_, err := insertAlbum(tx, userID, NewAlbum{Title: firstAlbumTitle})
	return err
}

// openStorageAlone is OpenStorage in a transaction of its own.
func (l *Library) openStorageAlone(ctx context.Context, userID string) error {
	return l.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		_, err := l.OpenStorage(tx, userID)
		return err
	})
}

// SetLimit changes a user's limit, in their transaction. What is used or reserved stays, even above it.
func (l *Library) SetLimit(tx *db.Tx, userID string, limit int64) error {
	if _, err := l.OpenStorage(tx, userID); err != nil {
		return err
	}
	return quota.SetLimit(tx, userID, limit)
}

// Storage reads a user's quota.
func (l *Library) Storage(ctx context.Context, userID string) (quota.Storage, error) {
	storages, err := l.Storages(ctx, []string{userID})
	return storages[userID], err
}

// Storages reads the quotas of several users. One who isn't set up yet has the default.
func (l *Library) Storages(ctx context.Context, userIDs []string) (map[string]quota.Storage, error) {
	storages, err := quota.OfEach(l.db.Primary(ctx), userIDs)
	if err != nil {
		return nil, err
	}
	for _, userID := range userIDs {
		storage, opened := storages[userID]
		if !opened {
			storage.LimitBytes, err = l.initialLimit(l.db.Primary(ctx), userID)
			if err != nil {
				return nil, fmt.Errorf("reading a new account's limit: %w", err)
			}
		}
		storage.Unlimited = storage.LimitBytes == quota.NoLimit
		storages[userID] = storage
	}
	return storages, nil
}

// FreeOnDisk says how many more bytes an account without a quota can upload. It is nil for any other, and where the store is no disk.
func (l *Library) FreeOnDisk(storage quota.Storage) *int64 {
	if !storage.Unlimited || l.RoomOnDisk == nil {
		return nil
	}
	room, err := l.RoomOnDisk()
	if err != nil {
		return nil // a disk that is away is reported elsewhere
	}
	return &room
}

// Tally is a user's quota as it is recorded, and as their media and uploads add up.
type Tally struct {
	Used, Reserved         int64
	TrueUsed, TrueReserved int64
}

// TallyOf reads both at one instant. It is zero for a user who isn't set up yet.
func TallyOf(conn db.Conn, userID string) (Tally, error) {
	var t Tally
	err := conn.Row(`SELECT used_bytes, reserved_bytes,
		(SELECT COALESCE(SUM(size), 0) FROM media m WHERE m.user_id = q.user_id AND m.state <> ? AND `+isInStore+`),
		(SELECT COALESCE(SUM(size), 0) FROM uploads u WHERE u.user_id = q.user_id)
		FROM quotas q WHERE q.user_id = ?`, Corrupt, userID).Scan(&t.Used, &t.Reserved, &t.TrueUsed, &t.TrueReserved)
	if err != nil && !db.IsNoRows(err) {
		return Tally{}, fmt.Errorf("adding up the bytes of user %s: %w", userID, err)
	}
	return t, nil
}

// Recount makes a user's quota agree with their media and uploads. The transaction must be the user's.
func Recount(tx *db.Tx, userID string) error {
	t, err := TallyOf(tx.Conn, userID)
	if err != nil {
		return err
	}
	err = tx.Exec("UPDATE quotas SET used_bytes = ?, reserved_bytes = ? WHERE user_id = ?", t.TrueUsed, t.TrueReserved, userID)
	if err != nil {
		return fmt.Errorf("correcting the quota of user %s: %w", userID, err)
	}
	return nil
}
