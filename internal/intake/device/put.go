package device

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/filename"
	"albumen/internal/kit/patient"
	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// ErrChanged refuses a file whose sender expected something else at its path.
var ErrChanged = fault.New(http.StatusPreconditionFailed, "changed", "What is at this path isn't what the request expects.")

// Sent is a file as an app sends it.
type Sent struct {
	Body        io.Reader
	Size        int64 // or upload.UnknownSize
	Checksum    string
	ModifiedAt  *time.Time
	MakeParents bool
	// Expects reports whether the sender agrees to replace what is at the path, which is nil if nothing is.
	Expects func(*Entry) bool
}

// Placed is an entry that was just given its path.
type Placed struct {
	Entry
	Replaced bool
}

// Put succeeds once the file is whole, durable and charged, since the app may then delete its own copy.
// If it fails, the folder and the library are as they were.
func (f *Folder) Put(ctx context.Context, p Path, sent Sent) (Placed, error) {
	at, err := f.spotFor(f.devices.db.Primary(ctx), p, sent)
	if err != nil {
		return Placed{}, err
	}
	check := newChecksum(sent.Checksum)
	body := bufio.NewReaderSize(io.TeeReader(sent.Body, check), meta.SniffLength)
	head, err := body.Peek(meta.SniffLength)
	if err != nil && !errors.Is(err, io.EOF) {
		return Placed{}, fmt.Errorf("read the start of a file: %w", err)
	}
	sent.Body = body
	in := incoming{Folder: f, Sent: sent, path: p, check: check}
	if isMedium(at.name, head) {
		return in.putMedium(ctx, at)
	}
	return in.putSmall(ctx)
}

func (f *Folder) spotFor(conn db.Conn, p Path, sent Sent) (spot, error) {
	at, err := f.spotOf(conn, p)
	switch {
	case err != nil:
		return at, err
	case len(at.unmade) > 0 && !sent.MakeParents:
		return at, errNoParent
	case at.occupant != nil && at.occupant.Kind == Subfolder:
		return at, errIsFolder
	case !sent.Expects(at.occupant):
		return at, ErrChanged
	}
	return at, nil
}

// isMedium goes by the content first, because a temporary name may say nothing. A damaged photo, or one in a format
// that we don't know, is taken by its name: it belongs where its owner will see it.
func isMedium(name string, head []byte) bool {
	const appleDouble = "._" // what macOS writes beside a file, under that file's name
	if len(head) == 0 || !upload.MayBeMedium(name) {
		return false
	}
	if meta.Sniff(head).Family != meta.Unknown {
		return true
	}
	return !strings.HasPrefix(name, appleDouble) && (filename.IsMedium(name) || filename.IsMedium(withoutTemporaryEnding(name)))
}

// withoutTemporaryEnding turns names such as a.jpg.part and a.jpg.5f3c.partial into a.jpg.
func withoutTemporaryEnding(name string) string {
	if !filename.HasEnding(name, ".part", ".partial", ".filepart", ".tacitpart", ".tmp", ".upload") {
		return name
	}
	name = withoutEnding(name)
	if filename.IsMedium(name) {
		return name
	}
	return withoutEnding(name)
}

// incoming is one file on its way to a path.
type incoming struct {
	*Folder
	Sent
	path  Path
	check *checksum
}

func (in incoming) putMedium(ctx context.Context, at spot) (Placed, error) {
	received, err := in.devices.uploads.Receive(ctx, in.caller, in.Body, in.Size)
	if err != nil {
		return Placed{}, err
	}
	defer received.Close()
	if err := in.check.verify(); err != nil {
		return Placed{}, err
	}

	var placed Placed
	record := func(e *editor) (err error) {
		e.uploaded = true
		placed, err = in.place(e, Medium, received.Bytes)
		return err
	}
	repeated, err := in.isRepeatOfDeleted(ctx, at, received.Bytes)
	if err != nil {
		return Placed{}, err
	}
	if repeated {
		err := in.change(ctx, record)
		return placed, err
	}
	_, err = in.devices.uploads.Deliver(ctx, in.caller, upload.Delivery{
		Received: received, Name: norm.NFC.String(at.name), ModifiedAt: in.ModifiedAt, AlbumID: in.albumID, Folder: in.path.folders(),
		Record: func(tx *db.Tx, outcome upload.Outcome) error {
			return in.changeIn(tx, func(e *editor) error {
				e.countOutcome(outcome, received.Size)
				return record(e)
			})
		},
	})
	return placed, err
}

// isRepeatOfDeleted reports whether these very bytes were kept for this path once, and their owner has deleted them since.
func (in incoming) isRepeatOfDeleted(ctx context.Context, at spot, content library.Bytes) (bool, error) {
	if at.occupant == nil || at.occupant.Kind != Medium || at.occupant.Bytes != content {
		return false, nil
	}
	return library.WasDeleted(in.devices.db.Primary(ctx), in.caller.UserID, content.SHA256)
}

func (e *editor) countOutcome(outcome upload.Outcome, size int64) {
	switch {
	case outcome.Trashed:
		e.counts.Trashed++
	case outcome.Duplicate:
		e.counts.Duplicates++
	default:
		e.counts.Added++
		e.counts.AddedBytes += size
	}
}

func (in incoming) putSmall(ctx context.Context) (Placed, error) {
	if in.Size > MaxSmallFile {
		return Placed{}, errNoMedium
	}
	var content bytes.Buffer
	size, err := content.ReadFrom(io.LimitReader(in.Body, MaxSmallFile+1))
	switch {
	case err != nil:
		return Placed{}, fmt.Errorf("read a small file: %w", err)
	case size > MaxSmallFile:
		return Placed{}, errNoMedium
	case in.Size != upload.UnknownSize && size != in.Size:
		return Placed{}, patient.ErrCutShort
	}
	if err := in.check.verify(); err != nil {
		return Placed{}, err
	}
	sum := sha256.Sum256(content.Bytes())
	var placed Placed
	err = in.change(ctx, func(e *editor) (err error) {
		placed, err = in.place(e, SmallFile, library.Bytes{SHA256: hex.EncodeToString(sum[:]), Size: size})
		if err != nil {
			return err
		}
		return e.writeSmall(placed.ID, content.Bytes())
	})
	return placed, err
}

// place records the path. It looks at the spot again, which may have changed while the file arrived.
func (in incoming) place(e *editor, kind Kind, content library.Bytes) (Placed, error) {
	at, err := in.spotFor(e.tx.Conn, in.path, in.Sent)
	if err != nil {
		return Placed{}, err
	}
	if err := e.makeParents(&at); err != nil {
		return Placed{}, err
	}
	placed := Placed{Entry: Entry{
		ID: newEntryID(), parentID: at.parentID(), Name: at.name, Kind: kind, Bytes: content,
		Checksum: in.check.declared, ModifiedAt: time.Now(),
	}}
	old := at.occupant
	unchanged := old != nil && old.Bytes == content
	// Other bytes under another Unicode form of the name are another file.
	if unchanged || (old != nil && old.Name == at.name) {
		placed.ID, placed.Name, placed.Replaced = old.ID, old.Name, true
		if err := e.remove(*old); err != nil {
			return Placed{}, err
		}
	}
	if in.ModifiedAt != nil {
		placed.ModifiedAt = *in.ModifiedAt
	} else if unchanged {
		placed.ModifiedAt = old.ModifiedAt
	}
	if err := e.insert(placed.Entry); err != nil || unchanged {
		return placed, err
	}
	return placed, e.matchSidecars(placed)
}
