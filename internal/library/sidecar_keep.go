package library

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"

	"albumen/internal/kit/fault"
	"albumen/internal/media/sidecar"
	"albumen/internal/store/db"
)

// sidecarPiece is the size of the rows that a compressed sidecar is kept in. Nearly all sidecars fit in one.
const sidecarPiece = 64 << 10

func parseSidecar(content []byte) (*sidecar.Document, error) {
	if len(content) > sidecar.MaxSize {
		return nil, fault.New(fault.Invalid, "invalid_sidecar", "A sidecar may have at most %s.", humanize.IBytes(sidecar.MaxSize))
	}
	document, err := sidecar.Parse(content)
	if err != nil {
		return nil, fault.New(fault.Invalid, "invalid_sidecar", "The sidecar is not well-formed XMP.")
	}
	return document, nil
}

// keepSidecars stores the files of the descriptions, where they bring news. The caller has checked whose the media are.
// With waiting, the one file is stored whatever it says, since it has yet to be applied.
func (l *Library) keepSidecars(ctx context.Context, caller Caller, descriptions []Description, waiting ...any) error {
	// Parsing and compressing come first, so that no other writer waits for them.
	packed, exportedAt := map[string][]byte{}, map[string]int64{}
	for _, d := range descriptions {
		if len(d.XMP) == 0 {
			continue
		}
		isNews, err := bringsNews(l.db.Primary(ctx), d)
		if err != nil {
			return err
		}
		if isNews || len(waiting) > 0 {
			packed[d.ID], exportedAt[d.ID] = compress(d.XMP), d.EditedAt[sidecarDetail]
		}
	}
	if len(packed) == 0 {
		return nil
	}
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		for mediaID, content := range packed {
			if err := l.storeSidecar(tx, caller.UserID, mediaID, content, exportedAt[mediaID]); err != nil {
				return err
			}
		}
		return l.outbox.Add(tx, sidecarWaits, caller.UserID, waiting...)
	})
}

// bringsNews reports whether a description's file should take the place of the kept one. An export's sidecar is the kept one
// with the details merged in, so it does only if it is the later of the two, or another program has added to it.
func bringsNews(conn db.Conn, d Description) (bool, error) {
	document, err := parseSidecar(d.XMP)
	if err != nil {
		return false, err
	}
	kept, err := readSidecar(conn, d.ID)
	if err != nil || bytes.Equal(kept, d.XMP) {
		return false, err
	}
	if !document.IsExport() {
		return true, nil
	}
	times, err := editTimes(conn, []string{d.ID})
	if err != nil {
		return false, err
	}
	if exportedAt, keptAt := d.EditedAt[sidecarDetail], times[d.ID][sidecarDetail]; exportedAt != 0 && exportedAt != keptAt {
		return exportedAt > keptAt, nil
	}
	rest := document.Rest()
	if kept == nil || rest == "" {
		return rest != "", nil
	}
	keptDocument, err := sidecar.Parse(kept)
	if err != nil {
		return false, err
	}
	return rest != keptDocument.Rest(), nil
}

func (l *Library) storeSidecar(tx *db.Tx, userID, mediaID string, packed []byte, exportedAt int64) error {
	times, err := editTimes(tx.Conn, []string{mediaID})
	if err != nil || times[mediaID] == nil { // it was deleted meanwhile
		return err
	}
	if err := tx.Exec("DELETE FROM sidecar_pieces WHERE media_id = ?", mediaID); err != nil {
		return err
	}
	var rows [][]any
	for piece := range slices.Chunk(packed, sidecarPiece) {
		rows = append(rows, []any{mediaID, len(rows), userID, piece})
	}
	if err := tx.Insert("sidecar_pieces (media_id, number, user_id, content)", rows, ""); err != nil {
		return err
	}
	if len(rows) > 1 {
		if err := l.requireRoomForSidecars(tx, userID); err != nil {
			return err
		}
	}
	at := times[mediaID].now(sidecarDetail)
	if exportedAt > times[mediaID][sidecarDetail] {
		at = min(exportedAt, lastEditTime)
	}
	return saveEditTimes(tx, map[string]EditTimes{mediaID: {sidecarDetail: at}})
}

// requireRoomForSidecars keeps large sidecars from becoming storage without a limit. The first piece of each is free.
func (l *Library) requireRoomForSidecars(tx *db.Tx, userID string) error {
	storage, err := l.OpenStorage(tx, userID)
	if err != nil {
		return err
	}
	pieces, err := db.Value[int64](tx.Conn, "SELECT COUNT(*) FROM sidecar_pieces WHERE user_id = ? AND number > 0", userID)
	if err != nil || pieces*sidecarPiece <= storage.Free() {
		return err
	}
	return fault.New(fault.Invalid, "quota_exceeded", "Your storage has no room left for so large a sidecar.")
}

func compress(content []byte) []byte {
	var packed bytes.Buffer
	writer := compressors.Get().(*gzip.Writer)
	defer compressors.Put(writer)
	writer.Reset(&packed)
	_, _ = writer.Write(content) // a Buffer can't fail
	_ = writer.Close()
	return packed.Bytes()
}

// A new compressor takes a megabyte, which costs more than compressing a sidecar.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// readSidecar returns a medium's kept file, or nil.
func readSidecar(conn db.Conn, mediaID string) ([]byte, error) {
	pieces, err := db.Column[[]byte](conn, "SELECT content FROM sidecar_pieces WHERE media_id = ? ORDER BY number", mediaID)
	if err != nil || len(pieces) == 0 {
		return nil, err
	}
	content, err := gzip.NewReader(bytes.NewReader(slices.Concat(pieces...)))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(content)
}

// keptDocument parses a medium's kept file. It is nil if there is none.
func keptDocument(conn db.Conn, mediaID string) (*sidecar.Document, error) {
	content, err := readSidecar(conn, mediaID)
	if err != nil || content == nil {
		return nil, err
	}
	return sidecar.Parse(content)
}

func copySidecar(tx *db.Tx, fromID, toID string) error {
	if err := tx.Exec("DELETE FROM sidecar_pieces WHERE media_id = ?", toID); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO sidecar_pieces (media_id, number, user_id, content)
		SELECT ?, number, user_id, content FROM sidecar_pieces WHERE media_id = ?`, toID, fromID)
}
