package library

import (
	"context"
	"fmt"
	"slices"

	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// The states that only a receipt has.
const (
	InTrash = "trashed"
	Gone    = "gone" // deleted, or not the caller's to know of
)

// Receipt tells whoever sent a file what has become of it.
type Receipt struct {
	State string `json:"state" enum:"processing,ready,failed,corrupt,lost,trashed,gone"`

	AlbumIDs    []string         `json:"albumIds" doc:"A Live Photo's clip has its still's"`
	Failure     string           `json:"failure,omitempty" doc:"Why it can't be decoded, if it has failed"`
	FailureCode meta.FailureCode `json:"failureCode,omitempty" doc:"The same as a code; see the medium's"`
	Archived    bool             `json:"archived,omitempty"`
}

// FieldDocs describes fields in the OpenAPI document.
func (Receipt) FieldDocs() map[string]string {
	return map[string]string{
		"state": "Gone is deleted, or not in a guest's album",
	}
}

// Receipts answers for each of the media, in order. It is cheap enough to ask again and again while they are checked.
func (l *Library) Receipts(ctx context.Context, caller Caller, ids []string) ([]Receipt, error) {
	return Receipts(l.db.Primary(ctx), caller, ids)
}

// Receipts is the same on a given connection, which must be the primary.
func Receipts(conn db.Conn, caller Caller, ids []string) ([]Receipt, error) {
	read := ownReceipts
	if caller.Link != nil {
		read = guestReceipts
	}
	found, err := read(conn, caller, ids)
	if err != nil {
		return nil, fmt.Errorf("reading what became of uploads: %w", err)
	}
	receipts := make([]Receipt, len(ids))
	for i, id := range ids {
		receipt, ok := found[id]
		if !ok {
			receipt.State = Gone
		}
		receipt.AlbumIDs = append([]string{}, receipt.AlbumIDs...)
		receipts[i] = receipt
	}
	return receipts, nil
}

func ownReceipts(conn db.Conn, caller Caller, ids []string) (map[string]Receipt, error) {
	roles, err := Roles(conn, caller, AMedium, ids)
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return roles[id] != Owner })
	found, err := readReceipts(conn, own)
	if err != nil {
		return nil, err
	}
	unseen, err := unseenBorrowers(conn, caller, own)
	for id, receipt := range found {
		receipt.AlbumIDs = without(receipt.AlbumIDs, unseen[id])
		found[id] = receipt
	}
	return found, err
}

// guestReceipts tells nothing of what the owner has done with a medium that is out of the guest's sight.
func guestReceipts(conn db.Conn, caller Caller, ids []string) (map[string]Receipt, error) {
	sent, err := db.Column[string](conn, "SELECT media_id FROM guest_media WHERE media_id IN (?) AND link_id = ?", ids, caller.Link.ID)
	if err != nil {
		return nil, err
	}
	// Read after the roles, a medium that turns out corrupt in between is still reported so.
	roles, err := Roles(conn, caller, AMedium, sent)
	if err != nil {
		return nil, err
	}
	found, err := readReceipts(conn, sent)
	if err != nil {
		return nil, err
	}
	told := map[string]Receipt{}
	for id, receipt := range found {
		switch {
		case receipt.State == Corrupt:
			told[id] = Receipt{State: Corrupt}
		case roles[id] != Stranger && receipt.State != InTrash:
			told[id] = Receipt{
				State: receipt.State, Failure: receipt.Failure, FailureCode: receipt.FailureCode, AlbumIDs: []string{caller.Link.AlbumID},
			}
		}
	}
	return told, nil
}

// readReceipts is one statement, so that it sees a Live Photo either before its halves were paired or after.
func readReceipts(conn db.Conn, ids []string) (map[string]Receipt, error) {
	found := map[string]Receipt{}
	if len(ids) == 0 {
		return found, nil
	}
	err := conn.Each(func(row db.Scanner) error {
		var id, albumID string
		var receipt Receipt
		var trashed, lost bool
		var m Medium
		if err := row.Scan(&id, &m.State, &m.Failure, &m.stages, &trashed, &lost, &receipt.Archived, &albumID); err != nil {
			return err
		}
		receipt.State = m.State
		switch {
		case receipt.State == Corrupt:
		case trashed:
			receipt.State = InTrash
		case lost:
			receipt.State = Lost
		}
		if receipt.State == Failed {
			receipt.Failure, receipt.FailureCode = m.Failure, m.FailureCode()
		}
		if albumID != "" {
			receipt.AlbumIDs = append(found[id].AlbumIDs, albumID)
		}
		found[id] = receipt
		return nil
	}, `SELECT media.id, media.state, media.failure, media.stages, media.trashed_at IS NOT NULL, `+isLost+`,
		COALESCE(still.archived, media.archived), COALESCE(am.album_id, '') FROM media LEFT JOIN media still ON still.id = media.still_id
		LEFT JOIN album_media am ON am.media_id = COALESCE(still.id, media.id) WHERE media.id IN (?)`, ids)
	return found, err
}
