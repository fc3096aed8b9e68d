package upload

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/patient"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Some clients can't declare a hash or follow a signed URL, and send a file's bytes to the server itself.
// Receive learns what they would have declared, and Deliver takes it through the same steps as any upload.

// UnknownSize stands for the size of a body that has no declared length.
const UnknownSize = -1

// Received is a whole file that is neither durable nor charged yet. Closing it discards what wasn't delivered.
type Received struct {
	blob.Spool
	library.Bytes
}

// Receive reads a file to its end. It refuses one that can't fit as early as it can tell.
func (u *Uploads) Receive(ctx context.Context, caller library.Caller, body io.Reader, declared int64) (*Received, error) {
	limit, err := u.Room(ctx, caller, declared)
	if err != nil {
		return nil, err
	}
	spool, err := u.NewSpool(max(declared, 0))
	if err != nil {
		return nil, fmt.Errorf("make room for an upload: %w", err)
	}
	content, err := hashInto(spool, io.LimitReader(body, limit.bytes+1))
	switch {
	case err != nil:
		err = fmt.Errorf("receive an upload: %w", err)
	case content.Size > limit.bytes:
		err = limit.refusal(content.Size)
	case declared != UnknownSize && content.Size != declared:
		err = patient.ErrCutShort
	default:
		return &Received{Spool: spool, Bytes: content}, nil
	}
	return nil, errors.Join(err, spool.Close())
}

func hashInto(spool io.Writer, body io.Reader) (library.Bytes, error) {
	hash := sha256.New()
	written, err := blob.CopyInBlocks(io.MultiWriter(spool, hash), body)
	return library.Bytes{SHA256: hex.EncodeToString(hash.Sum(nil)), Size: written}, err
}

// Limit is the most that is worth receiving of one file.
type Limit struct {
	bytes   int64
	storage quota.Storage
}

func (l Limit) refusal(bytes int64) *fault.Error {
	if bytes > MaxSize {
		return tooLarge(bytes)
	}
	return overQuota(l.storage, bytes)
}

// Room fails if a file of that size can't be stored now. A duplicate costs nothing, so one that may be a duplicate passes.
func (u *Uploads) Room(ctx context.Context, caller library.Caller, bytes int64) (Limit, error) {
	if err := blob.Confirm(ctx, u.Store); err != nil {
		return Limit{}, err
	}
	storage, err := u.Library.Storage(ctx, caller.UserID)
	if err != nil {
		return Limit{}, fmt.Errorf("read the quota: %w", err)
	}
	limit := Limit{bytes: min(max(storage.LimitBytes, storage.UsedBytes), MaxSize), storage: storage}
	if bytes > limit.bytes {
		return limit, limit.refusal(bytes)
	}
	if bytes <= storage.Free() {
		return limit, nil
	}
	known, err := knowsSize(u.DB.Primary(ctx), caller.UserID, bytes)
	if err != nil {
		return limit, fmt.Errorf("look for a file of one size: %w", err)
	}
	if !known {
		return limit, limit.refusal(bytes)
	}
	return limit, nil
}

func knowsSize(conn db.Conn, userID string, bytes int64) (bool, error) {
	reserved, err := conn.Exists("SELECT 1 FROM uploads WHERE user_id = ? AND size = ?", userID, bytes)
	if err != nil || reserved {
		return reserved, err
	}
	return library.HoldsSize(conn, userID, bytes)
}
