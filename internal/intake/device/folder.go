package device

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"albumen/internal/account"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// ErrNoEntry means that the folder has nothing at a path.
var ErrNoEntry = fault.Missing("file or folder")

// Not "not found", which an app that syncs both ways could take for a reason to delete its own copy.
var errNotInLibrary = fault.New(http.StatusGone, "not_in_library", "This file was received, but the library no longer has it.")

// Folder is what one device sees, for the length of a request. A device's password reaches nothing else.
type Folder struct {
	DeviceID, Name, Username string
	Version                  string // is new after each change anywhere in the folder

	devices   *Devices
	caller    library.Caller
	tokenID   string
	albumID   string
	createdAt time.Time
}

// Storage is the owner's quota.
func (f *Folder) Storage(ctx context.Context) (quota.Storage, error) {
	storage, err := f.devices.library.Storage(ctx, f.caller.UserID)
	if free := f.devices.library.FreeOnDisk(storage); free != nil {
		storage.LimitBytes = storage.UsedBytes + storage.ReservedBytes + *free // apps show how much is free
	}
	return storage, err
}

// Rewound is when an older database was last put back, in Unix milliseconds, or 0.
func (f *Folder) Rewound(ctx context.Context) (int64, error) {
	return account.Rewound(f.devices.db.Primary(ctx))
}

// Stat finds the entry at a path.
func (f *Folder) Stat(ctx context.Context, p Path) (Entry, error) {
	return f.find(f.devices.db.Primary(ctx), p)
}

// List visits the entries in a subfolder. It reads them in pages, so a slow app holds neither memory nor a connection.
func (f *Folder) List(ctx context.Context, parent Entry, visit func(Entry) error) error {
	const pageSize = 1000
	after := ""
	for {
		page, err := f.entries(f.devices.db.Primary(ctx), "parent_id = ? AND name > ? ORDER BY name LIMIT ?", parent.ID, after, pageSize)
		if err != nil {
			return err
		}
		for _, entry := range page {
			if err := visit(entry); err != nil {
				return err
			}
			after = entry.Name
		}
		if len(page) < pageSize {
			return nil
		}
	}
}

// Read opens the bytes that the device sent to a path.
func (f *Folder) Read(ctx context.Context, entry Entry) (io.ReadSeekCloser, error) {
	if entry.Kind == SmallFile {
		content, err := readSmall(f.devices.db.Primary(ctx), f.DeviceID, entry.ID)
		return inMemory{bytes.NewReader(content)}, err
	}
	medium, err := f.mediumOf(ctx, entry)
	if err != nil {
		return nil, err
	}
	return library.Originals{DB: f.devices.db, Store: f.devices.store}.Open(ctx, medium.Keys())
}

type inMemory struct{ io.ReadSeeker }

func (inMemory) Close() error { return nil }

// Picture opens the tile, or else the preview, of a photo or a video that the device sent.
func (f *Folder) Picture(ctx context.Context, entry Entry, large bool) (blob.Object, error) {
	medium, err := f.mediumOf(ctx, entry)
	if err != nil {
		return nil, err
	}
	if medium.Version == 0 {
		return nil, fault.Missing("picture")
	}
	if large {
		return f.devices.store.Open(ctx, medium.Keys().Preview())
	}
	return f.devices.store.Open(ctx, medium.Keys().Tile())
}

// ByID finds an entry by its number.
func (f *Folder) ByID(ctx context.Context, entryID int64) (Entry, error) {
	found, err := f.entries(f.devices.db.Primary(ctx), "id = ?", entryID)
	if err != nil {
		return Entry{}, err
	}
	if len(found) == 0 {
		return Entry{}, ErrNoEntry
	}
	return found[0], nil
}

// mediumOf finds the medium with an entry's bytes, unless the user has deleted it. The device has proved that it had them.
func (f *Folder) mediumOf(ctx context.Context, entry Entry) (*library.Medium, error) {
	conn := f.devices.db.Primary(ctx)
	held, err := library.Holding(conn, f.caller.UserID, []string{entry.SHA256})
	if err != nil {
		return nil, fmt.Errorf("find a path's medium: %w", err)
	}
	media, err := library.Load(conn, []string{held[entry.Bytes]})
	if err != nil {
		return nil, fmt.Errorf("read a path's medium: %w", err)
	}
	if len(media) == 0 || media[0].TrashedAt != nil {
		return nil, errNotInLibrary
	}
	return &media[0], nil
}

// change runs an edit of the folder in a transaction of its own.
func (f *Folder) change(ctx context.Context, edit func(*editor) error) error {
	return f.devices.db.TxFor(ctx, f.caller.UserID, func(tx *db.Tx) error { return f.changeIn(tx, edit) })
}
