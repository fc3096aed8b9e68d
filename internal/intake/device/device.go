// Package device lets a phone's backup app send photos: it has a password of its own, and sees a folder of what it sent.
//
// The folder is a record of paths, apart from the library. An app that lists it finds every file that it has sent,
// whatever has become of the photo, and nothing that it does there removes a photo.
package device

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"albumen/internal/account"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/throttle"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

const (
	maxDevices = 50
	// A device that has sent photos is called silent once it has sent none for this long.
	silence = 7 * 24 * time.Hour
)

var errNoDevice = fault.Missing("device")

// Devices is the backup devices of all users.
type Devices struct {
	db       *db.DB
	store    blob.Store
	outbox   *outbox.Outbox
	accounts *account.Accounts
	library  *library.Library
	uploads  *upload.Uploads

	failures *throttle.Limit
}

// New returns the devices, and subscribes them to their events.
func New(uploads *upload.Uploads, accounts *account.Accounts, events *outbox.Outbox, rateLimit bool) *Devices {
	d := &Devices{
		db: uploads.DB, store: uploads.Store, library: uploads.Library, uploads: uploads, accounts: accounts, outbox: events,
		failures: throttle.New(rateLimit, failuresAtOnce, failureInterval),
	}
	events.Subscribe(sidecarMatched, d.applySidecar)
	return d
}

// Device is a phone, or anything else with a backup app.
type Device struct {
	ID           string     `json:"id"`
	Name         string     `json:"name"`
	Username     string     `json:"username"`
	AlbumID      string     `json:"albumId,omitempty" doc:"Where its photos go, besides the library"`
	CreatedAt    time.Time  `json:"createdAt"`
	LastUploadAt *time.Time `json:"lastUploadAt" doc:"Of a photo or a video; null before the first"`
	Silent       bool       `json:"silent" doc:"It has sent nothing for a week, and its owner hasn't dismissed that"`
	LoggedOut    bool       `json:"loggedOut" doc:"Its password was revoked, as by a reset of the account's; give it a new one"`
	Counts
}

// Counts says what became of the files that a device has sent.
type Counts struct {
	Added      int64 `json:"added"`
	AddedBytes int64 `json:"addedBytes"`
	Duplicates int64 `json:"duplicates"`
	Trashed    int64 `json:"trashed" doc:"Files that the user had deleted before, which are kept in the trash"`
	SmallFiles int64 `json:"smallFiles" doc:"Files in its folder that are no photo or video"`
}

// Settings describes a new device.
type Settings struct {
	Name    string `json:"name"`
	AlbumID string `json:"albumId,omitempty" maxLength:"100"`
}

// Change is an edit of a device. What it leaves out stays.
type Change struct {
	Name    *string `json:"name,omitempty"`
	AlbumID *string `json:"albumId,omitempty" maxLength:"100" doc:"Empty for none"`
	Hush    bool    `json:"hush,omitempty" doc:"Dismisses its silence, until it has sent again"`
}

// usernameOf is short, because people type it on a phone. The password alone tells devices apart.
func usernameOf(deviceID string) string { return "phone-" + deviceID[len(deviceID)-8:len(deviceID)-2] }

// List returns a user's devices, oldest first.
func (d *Devices) List(ctx context.Context, userID string) ([]Device, error) {
	type row struct {
		Device
		tokenID string
	}
	conn := d.db.Primary(ctx)
	rows, err := db.All(conn, func(r *row) []any {
		return []any{
			&r.ID, &r.tokenID, &r.Name, &r.AlbumID, db.AsTime(&r.CreatedAt), db.AsOptionalTime(&r.LastUploadAt), &r.Silent,
			&r.Added, &r.AddedBytes, &r.Duplicates, &r.Trashed, &r.SmallFiles,
		}
	}, `SELECT id, token_id, name, album_id, created_at, last_upload_at, COALESCE(hushed = 0 AND last_upload_at < ?, 0),
		added, added_bytes, duplicates, trashed, small_files
		FROM devices WHERE user_id = ? AND removed_at IS NULL ORDER BY created_at, id`, db.After(-silence), userID)
	if err != nil {
		return nil, fmt.Errorf("list the devices: %w", err)
	}
	live, err := account.LiveDeviceSecrets(conn, userID)
	if err != nil {
		return nil, fmt.Errorf("list the devices' passwords: %w", err)
	}
	devices := make([]Device, len(rows))
	for i, r := range rows {
		r.Username = usernameOf(r.ID)
		r.LoggedOut = !slices.Contains(live, r.tokenID)
		devices[i] = r.Device
	}
	return devices, nil
}

// CountSilent returns how many of a user's devices are silent.
func (d *Devices) CountSilent(ctx context.Context, userID string) (int, error) {
	count, err := db.Value[int](d.db.Primary(ctx),
		"SELECT COUNT(*) FROM devices WHERE user_id = ? AND removed_at IS NULL AND hushed = 0 AND last_upload_at < ?",
		userID, db.After(-silence))
	if err != nil {
		return 0, fmt.Errorf("count the silent devices: %w", err)
	}
	return count, nil
}

// Update edits one of the caller's devices.
func (d *Devices) Update(ctx context.Context, caller library.Caller, deviceID string, change Change) error {
	if change.Name != nil {
		change.Name = new(strings.TrimSpace(*change.Name))
		if err := account.CheckName(*change.Name); err != nil {
			return err
		}
	}
	return d.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if _, err := tokenOf(tx.Conn, caller.UserID, deviceID); err != nil {
			return err
		}
		if change.AlbumID != nil {
			if err := checkAlbum(tx.Conn, caller, *change.AlbumID); err != nil {
				return err
			}
		}
		return tx.Exec("UPDATE devices SET name = COALESCE(?, name), album_id = COALESCE(?, album_id), hushed = hushed OR ? WHERE id = ?",
			change.Name, change.AlbumID, change.Hush, deviceID)
	})
}

// Remove revokes a device and forgets its paths. Its photos stay in the library, and its small files in the user's export.
func (d *Devices) Remove(ctx context.Context, userID, deviceID string) error {
	return d.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		tokenID, err := tokenOf(tx.Conn, userID, deviceID)
		if err != nil {
			return err
		}
		if _, err := account.EndDeviceSecret(tx, tokenID); err != nil {
			return err
		}
		if err := tx.Exec("DELETE FROM devices WHERE id = ? AND small_bytes = 0", deviceID); err != nil {
			return err
		}
		if err := tx.Exec("DELETE FROM device_entries WHERE device_id = ? AND kind = ?", deviceID, Medium); err != nil {
			return err
		}
		if err := tx.Exec("DELETE FROM device_transfers WHERE device_id = ?", deviceID); err != nil {
			return err
		}
		return tx.Exec("UPDATE devices SET removed_at = ? WHERE id = ?", db.Now(), deviceID)
	})
}

// tokenOf fails unless the device is the user's.
func tokenOf(conn db.Conn, userID, deviceID string) (string, error) {
	tokenID, err := db.Value[string](conn,
		"SELECT token_id FROM devices WHERE id = ? AND user_id = ? AND removed_at IS NULL", deviceID, userID)
	if db.IsNoRows(err) {
		return "", errNoDevice
	}
	if err != nil {
		return "", fmt.Errorf("find the device: %w", err)
	}
	return tokenID, nil
}

func checkAlbum(conn db.Conn, caller library.Caller, albumID string) error {
	if albumID == "" {
		return nil
	}
	return library.Require(conn, caller, library.Contributor, library.AnAlbum, albumID)
}
