package device

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// The Nextcloud apps send a large file in chunks, so that they can resume. The chunks wait in the store,
// where every server of a cluster finds them, and become a file only when the app asks for that.
const (
	maxTransfers = 1000   // for each device
	maxChunks    = 10_000 // for each transfer

	// wholeFile is a number that no chunk can have. Its row holds the size that the app has declared for all chunks together.
	wholeFile = -1
)

var (
	errNoTransfer   = fault.Missing("upload in chunks")
	errChunkName    = fault.New(fault.BadRequest, "invalid_chunk", "A chunk's name must be its number, or its first and last offsets.")
	errChunkLength  = fault.New(http.StatusLengthRequired, "invalid_chunk", "A chunk needs a Content-Length.")
	errMissingChunk = fault.New(fault.BadRequest, "incomplete", "Not all of the chunks have arrived.")
	errChunksFull   = fault.New(fault.NoSpace, "too_many_chunks",
		"The unfinished uploads are larger than the account's storage, or more than a device can have.")

	chunkName = regexp.MustCompile(`^(\d{1,18})(-\d{1,18})?$`)
)

// Transfer is a file that is being sent in chunks.
type Transfer struct {
	folder *Folder
	id     string
}

// Chunk is a part of a transfer that has arrived whole.
type Chunk struct {
	Name string
	Size int64

	number   int64
	objectID string
}

// BeginTransfer starts a transfer under the app's name for it.
func (f *Folder) BeginTransfer(ctx context.Context, name string) error {
	err := f.devices.db.TxFor(ctx, f.caller.UserID, func(tx *db.Tx) error {
		count, err := db.Value[int](tx.Conn, "SELECT COUNT(*) FROM device_transfers WHERE device_id = ?", f.DeviceID)
		if err != nil {
			return fmt.Errorf("count the transfers: %w", err)
		}
		if count >= maxTransfers {
			return errChunksFull
		}
		return tx.Exec("INSERT INTO device_transfers (id, device_id, name, touched_at) VALUES (?, ?, ?, ?)",
			id.New(), f.DeviceID, name, db.Now())
	})
	if db.IsDuplicate(err) {
		return errExists
	}
	return err
}

// Transfer finds a transfer that was begun.
func (f *Folder) Transfer(ctx context.Context, name string) (Transfer, error) {
	transferID, err := db.Value[string](f.devices.db.Primary(ctx),
		"SELECT id FROM device_transfers WHERE device_id = ? AND name = ?", f.DeviceID, name)
	if db.IsNoRows(err) {
		return Transfer{}, errNoTransfer
	}
	if err != nil {
		return Transfer{}, fmt.Errorf("find a transfer: %w", err)
	}
	return Transfer{folder: f, id: transferID}, nil
}

// Room fails if a file of that size couldn't be stored once its chunks are in.
func (f *Folder) Room(ctx context.Context, size int64) error {
	_, err := f.devices.uploads.Room(ctx, f.caller, size)
	return err
}

// Chunks lists those that have arrived whole, in order.
func (t Transfer) Chunks(ctx context.Context) ([]Chunk, error) {
	chunks, err := db.All(t.folder.devices.db.Primary(ctx), func(c *Chunk) []any { return []any{&c.Name, &c.Size, &c.number, &c.objectID} },
		"SELECT name, size, number, object_id FROM device_chunks WHERE transfer_id = ? AND object_id <> '' ORDER BY number", t.id)
	if err != nil {
		return nil, fmt.Errorf("list the chunks: %w", err)
	}
	return chunks, nil
}

// Expect notes the whole file's size, if the app has declared it, and fails if there is no room for that.
// The Android app declares it only with the chunks, and never sends a last chunk that would be of one byte.
func (t Transfer) Expect(ctx context.Context, size int64) error {
	if size == upload.UnknownSize {
		return nil
	}
	expected, err := t.expectedSize(ctx)
	if err != nil || expected == size {
		return err
	}
	if err := t.folder.Room(ctx, size); err != nil {
		return err
	}
	return t.folder.devices.db.TxFor(ctx, t.folder.caller.UserID, func(tx *db.Tx) error {
		if err := t.touch(tx); err != nil {
			return err
		}
		return t.writeRow(tx, Chunk{number: wholeFile, Size: size})
	})
}

func (t Transfer) expectedSize(ctx context.Context) (int64, error) {
	size, err := db.Value[int64](t.folder.devices.db.Primary(ctx),
		"SELECT size FROM device_chunks WHERE transfer_id = ? AND number = ?", t.id, wholeFile)
	if db.IsNoRows(err) {
		return upload.UnknownSize, nil
	}
	if err != nil {
		return 0, fmt.Errorf("read a transfer's size: %w", err)
	}
	return size, nil
}

// touch gives the transfer another day, or fails if it is over.
func (t Transfer) touch(tx *db.Tx) error {
	there, err := tx.Count("UPDATE device_transfers SET touched_at = ? WHERE id = ?", db.Now(), t.id)
	if err != nil {
		return fmt.Errorf("keep a transfer alive: %w", err)
	}
	if there == 0 {
		return errNoTransfer
	}
	return nil
}

// writeRow records a chunk that has no object yet.
func (t Transfer) writeRow(tx *db.Tx, chunk Chunk) error {
	row := []any{t.id, chunk.number, chunk.Name, chunk.Size, ""}
	return tx.Insert("device_chunks (transfer_id, number, name, size, object_id)", [][]any{row},
		tx.OnConflict()+"name = excluded.name, size = excluded.size, object_id = ''")
}

// PutChunk stores a chunk, or replaces the one with that number.
func (t Transfer) PutChunk(ctx context.Context, name string, body io.Reader, size int64) error {
	parts := chunkName.FindStringSubmatch(name)
	if parts == nil {
		return errChunkName
	}
	if size == upload.UnknownSize {
		return errChunkLength
	}
	chunk := Chunk{Name: name, Size: size, objectID: id.New()}
	chunk.number, _ = strconv.ParseInt(parts[1], 10, 64) // the pattern allows only what fits
	if err := t.announce(ctx, chunk); err != nil {
		return err
	}
	devices := t.folder.devices
	if err := blob.Write(ctx, devices.store, t.keyOf(chunk), body, size); err != nil {
		return fmt.Errorf("store a chunk: %w", err)
	}
	recorded, err := devices.db.Exec(ctx, "UPDATE device_chunks SET object_id = ? WHERE transfer_id = ? AND number = ? AND size = ?",
		chunk.objectID, t.id, chunk.number, size)
	if err != nil {
		return fmt.Errorf("record a chunk: %w", err)
	}
	if recorded == 0 {
		return errNoTransfer
	}
	return nil
}

// announce counts a chunk before it is stored. Chunks aren't charged, but an account's together never exceed its quota.
func (t Transfer) announce(ctx context.Context, chunk Chunk) error {
	storage, err := t.folder.devices.library.Storage(ctx, t.folder.caller.UserID)
	if err != nil {
		return fmt.Errorf("read the quota: %w", err)
	}
	var replaced []string
	userID := t.folder.caller.UserID
	err = t.folder.devices.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		err := t.touch(tx)
		if err != nil {
			return err
		}
		replaced, err = db.Column[string](tx.Conn,
			"SELECT object_id FROM device_chunks WHERE transfer_id = ? AND number = ? AND object_id <> ''", t.id, chunk.number)
		if err != nil {
			return err
		}
		if err := t.writeRow(tx, chunk); err != nil {
			return err
		}
		var waitingBytes, inTransfer int64
		err = tx.Row(`SELECT SUM(c.size), SUM(c.transfer_id = ?) FROM devices d JOIN device_transfers t ON t.device_id = d.id
			JOIN device_chunks c ON c.transfer_id = t.id WHERE d.user_id = ? AND c.number <> ?`, t.id, userID, wholeFile).
			Scan(&waitingBytes, &inTransfer)
		if err == nil && (waitingBytes > storage.LimitBytes || inTransfer > maxChunks) {
			return errChunksFull
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("make room for a chunk: %w", err)
	}
	for _, objectID := range replaced {
		t.removeObjects(ctx, Chunk{objectID: objectID})
	}
	return nil
}

// Finish puts the chunks together at a path, like any file that is sent. Sent needs no body.
func (t Transfer) Finish(ctx context.Context, p Path, sent Sent) (Placed, error) {
	// Joining a film may outlast the app's patience. It goes on, so that the app finds the file when it looks again.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Hour)
	defer cancel()
	chunks, size, err := t.allChunks(ctx)
	if err != nil {
		return Placed{}, err
	}
	if !agrees(sent.Size, size) {
		return Placed{}, errMissingChunk
	}
	joined := &joinedChunks{ctx: ctx, transfer: t, chunks: chunks}
	defer joined.closeCurrent()
	sent.Body, sent.Size = joined, size
	placed, err := t.folder.Put(ctx, p, sent)
	switch {
	case err == nil:
		_ = t.Abandon(ctx) // the file is stored, and the clean-up removes what this leaves
	case errors.Is(err, blob.ErrNotFound):
		// A restored database may name chunks that the store no longer has. The app must begin again.
		return Placed{}, errors.Join(errMissingChunk, t.Abandon(ctx))
	case errors.Is(err, errChecksum), errors.Is(err, errNoMedium):
		return Placed{}, errors.Join(err, t.Abandon(ctx))
	}
	return placed, err
}

// allChunks returns the chunks and their size together, or fails if there is a sign that one is missing.
func (t Transfer) allChunks(ctx context.Context) ([]Chunk, int64, error) {
	chunks, err := t.Chunks(ctx)
	if err != nil {
		return nil, 0, err
	}
	cut, err := t.folder.devices.db.Primary(ctx).
		Exists("SELECT 1 FROM device_chunks WHERE transfer_id = ? AND object_id = '' AND number <> ?", t.id, wholeFile)
	if err != nil {
		return nil, 0, fmt.Errorf("look for chunks that were cut: %w", err)
	}
	expected, err := t.expectedSize(ctx)
	if err != nil {
		return nil, 0, err
	}
	size, whole := sizeIfWhole(chunks)
	if !whole || cut || !agrees(expected, size) {
		return nil, 0, errMissingChunk
	}
	return chunks, size, nil
}

func agrees(declared, size int64) bool { return declared == upload.UnknownSize || declared == size }

// sizeIfWhole reports whether the chunks leave no gap. Apps number them from 0, from 1, or by their offsets.
func sizeIfWhole(chunks []Chunk) (size int64, whole bool) {
	if len(chunks) == 0 {
		return 0, false
	}
	counted, byOffset := chunks[0].number <= 1, true
	for i, chunk := range chunks {
		counted = counted && chunk.number == chunks[0].number+int64(i)
		byOffset = byOffset && chunk.number == size
		size += chunk.Size
	}
	return size, counted || byOffset
}

// Abandon removes a transfer and its chunks.
func (t Transfer) Abandon(ctx context.Context) error {
	chunks, err := t.Chunks(ctx)
	if err != nil {
		return err
	}
	if _, err := t.folder.devices.db.Exec(ctx, "DELETE FROM device_transfers WHERE id = ?", t.id); err != nil {
		return fmt.Errorf("remove a transfer: %w", err)
	}
	t.removeObjects(ctx, chunks...)
	return nil
}
