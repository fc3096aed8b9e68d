package upload

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// errOvertaken means that another request changed what a delivery had found, so that it must look again.
var errOvertaken = fault.New(fault.Unavailable, "overtaken", "Another request changed this file meanwhile. Send it again.")

// Delivery is a received file, and where it goes.
type Delivery struct {
	*Received
	Name       string
	Folder     string // as in File
	ModifiedAt *time.Time
	AlbumID    string // is passed over if the caller has lost the album
	// Record, if set, runs in the transaction that takes the file. If it fails, the file isn't taken.
	Record func(*db.Tx, Outcome) error
}

// Outcome is what became of a delivery.
type Outcome struct {
	MediaID   string `json:"mediaId"`
	Duplicate bool   `json:"duplicate" doc:"The library had these bytes already, and nothing was charged"`
	Trashed   bool   `json:"trashed" doc:"The user had deleted this file, so it is in the trash"`
}

// Deliver succeeds once the library holds the file's bytes durably, and they are charged.
//
// Its senders run unattended and may delete their own copy next. So what the user has deleted isn't dropped,
// and doesn't come back either: it is kept in the trash.
func (u *Uploads) Deliver(ctx context.Context, caller library.Caller, d Delivery) (Outcome, error) {
	file := File{Name: d.Name, Size: d.Size, SHA256: d.SHA256, ModifiedAt: d.ModifiedAt, Folder: d.Folder}
	if why := file.check(); why != nil {
		return Outcome{}, why
	}
	// All the bytes are here, so the work goes on even if the sender has stopped waiting.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestJoin)
	defer cancel()

	// The longest way: a duplicate turns out to be lost, the file mends it, and then it is a duplicate.
	const mostRounds = 4
	c := courier{Uploads: u, Delivery: d, caller: caller, file: file}
	for range mostRounds {
		outcome, err := c.try(ctx)
		if !errors.Is(err, errOvertaken) {
			return outcome, err
		}
	}
	return Outcome{}, errOvertaken
}

// courier takes one delivery through the steps of an upload.
type courier struct {
	*Uploads
	Delivery
	caller library.Caller
	file   File
	spent  bool // a spool can be kept only once
}

func (c *courier) try(ctx context.Context) (Outcome, error) {
	mediaID, err := c.holder(c.DB.Primary(ctx))
	if err != nil {
		return Outcome{}, err
	}
	if mediaID != "" {
		return c.takeDuplicate(ctx, mediaID)
	}
	if c.spent {
		return Outcome{}, errOvertaken
	}
	granted, err := c.reserveOne(ctx)
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := c.storeAndSettle(ctx, granted.reservation)
	if err == nil || !granted.fresh {
		return outcome, err
	}
	if cancelling := c.Cancel(ctx, c.caller, granted.ID); !errors.Is(cancelling, errNoUpload) {
		err = errors.Join(err, cancelling)
	}
	return Outcome{}, err
}

// holder is the ID of the medium that has these bytes, or empty.
func (c *courier) holder(conn db.Conn) (string, error) {
	held, err := library.Holding(conn, c.caller.UserID, []string{c.SHA256})
	if err != nil {
		return "", fmt.Errorf("look for a duplicate: %w", err)
	}
	return held[c.Bytes], nil
}

func (c *courier) takeDuplicate(ctx context.Context, mediaID string) (Outcome, error) {
	// The sender may delete its copy on hearing of a duplicate, so ours is read first.
	err := library.Originals{DB: c.DB, Store: c.Store}.Check(ctx, blob.Keys{UserID: c.caller.UserID, MediaID: mediaID})
	if blob.IsLost(err) {
		return Outcome{}, errOvertaken
	}
	if err != nil {
		return Outcome{}, fmt.Errorf("check a duplicate: %w", err)
	}
	outcome := Outcome{MediaID: mediaID, Duplicate: true}
	err = c.DB.TxFor(ctx, c.caller.UserID, func(tx *db.Tx) error {
		holder, err := c.holder(tx.Conn)
		if err != nil {
			return err
		}
		if holder != mediaID {
			return errOvertaken
		}
		albumIDs, err := c.albums(tx.Conn)
		if err != nil {
			return err
		}
		outcome.Trashed, err = library.SentAgain(tx, mediaID, albumIDs)
		if err != nil {
			return err
		}
		return c.record(tx, outcome)
	})
	return outcome, err
}

// reserveOne holds quota for the file, or takes over the reservation that the same bytes have already.
func (c *courier) reserveOne(ctx context.Context) (grant, error) {
	var granted grant
	err := c.locked(ctx, c.caller.UserID, func(tx *db.Tx) error {
		holder, err := c.holder(tx.Conn)
		if err != nil {
			return err
		}
		if holder != "" {
			return errOvertaken
		}
		albumIDs, err := c.albums(tx.Conn)
		if err != nil {
			return err
		}
		b := batch{tx: tx, library: c.Library, caller: c.caller, albumIDs: albumIDs, items: make([]Item, 1), granted: map[int]grant{}}
		if err := b.reserve([]File{c.file}); err != nil {
			return fmt.Errorf("reserve storage: %w", err)
		}
		if item := b.items[0]; item.Status == statusRefused {
			return &fault.Error{Kind: fault.Conflict, Code: item.Code, Detail: item.Detail}
		}
		granted = b.granted[0]
		return nil
	})
	return granted, err
}

func (c *courier) storeAndSettle(ctx context.Context, r *reservation) (Outcome, error) {
	c.spent = true
	if err := c.Keep(ctx, r.keys().Original()); err != nil {
		return Outcome{}, errors.Join(blob.Confirm(ctx, c.Store), fmt.Errorf("store the original: %w", err))
	}
	arrived, _, err := c.finishAll(ctx, c.caller, []string{r.ID})
	if err != nil {
		return Outcome{}, err
	}
	if len(arrived) == 0 {
		return Outcome{}, errOvertaken // it has mended a medium, or another request has completed it
	}
	outcome := Outcome{MediaID: r.ID}
	err = c.locked(ctx, c.caller.UserID, func(tx *db.Tx) error {
		reserved, err := tx.Exists("SELECT 1 FROM uploads WHERE id = ?", r.ID)
		if err != nil {
			return err
		}
		if !reserved {
			return errOvertaken
		}
		outcome.Trashed, err = library.WasDeleted(tx.Conn, c.caller.UserID, c.SHA256)
		if err != nil {
			return err
		}
		if err := c.settle(tx, c.caller, arrived); err != nil {
			return err
		}
		if outcome.Trashed {
			if err := library.TrashOnArrival(tx, r.ID); err != nil {
				return err
			}
		}
		return c.record(tx, outcome)
	})
	return outcome, err
}

func (c *courier) albums(conn db.Conn) ([]string, error) {
	if c.AlbumID == "" {
		return nil, nil
	}
	err := library.Require(conn, c.caller, library.Contributor, library.AnAlbum, c.AlbumID)
	if fault.From(err) != nil {
		return nil, nil
	}
	return []string{c.AlbumID}, err
}

func (c *courier) record(tx *db.Tx, outcome Outcome) error {
	if c.Record == nil {
		return nil
	}
	return c.Record(tx, outcome)
}

// Stream is a file whose bytes are about to arrive.
type Stream struct {
	Name       string
	Body       io.Reader
	Size       int64 // or UnknownSize
	ModifiedAt *time.Time
}

// Take receives a file and delivers it.
func (u *Uploads) Take(ctx context.Context, caller library.Caller, albumID string, file Stream) (Outcome, error) {
	if why := checkName(file.Name); why != nil {
		return Outcome{}, why
	}
	if albumID != "" {
		if err := library.Require(u.DB.Primary(ctx), caller, library.Contributor, library.AnAlbum, albumID); err != nil {
			return Outcome{}, err
		}
	}
	received, err := u.Receive(ctx, caller, file.Body, file.Size)
	if err != nil {
		return Outcome{}, err
	}
	defer received.Close()
	return u.Deliver(ctx, caller, Delivery{Received: received, Name: file.Name, ModifiedAt: file.ModifiedAt, AlbumID: albumID})
}
