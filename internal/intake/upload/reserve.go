package upload

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/text"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// maxParts bounds the URLs in one answer. The largest file has 6,400.
const maxParts = 10_000

var errBatchTooLarge = fault.New(fault.Invalid, "batch_too_large",
	"One request covers at most %s. Send this file in another.", size(maxParts*blob.PartSize))

// Reserve holds quota for the files that are new and fit, in their order, and says where to send them.
// Bytes that are reserved already get the same upload again, so a client resumes by asking once more.
func (u *Uploads) Reserve(ctx context.Context, caller library.Caller, albumID string, files []File) ([]Item, error) {
	if err := blob.Confirm(ctx, u.Store); err != nil {
		return nil, fmt.Errorf("confirm the store before an upload: %w", err)
	}
	items, err := u.reserve(ctx, caller, albumID, files)
	if err != nil {
		return nil, fmt.Errorf("reserve uploads: %w", err)
	}
	// Two kinds of file need another round: duplicates whose originals turn out to be lost, and so must be sent after all,
	// and duplicates that were left unanswered because one transaction restores only so many from the trash.
	open, err := u.recordLosses(ctx, payer(caller), items)
	if err != nil {
		return nil, fmt.Errorf("check the originals of duplicates: %w", err)
	}
	for i, item := range items {
		if item.Status == "" {
			open = append(open, i)
		}
	}
	if len(open) == 0 {
		return items, nil
	}
	again := make([]File, len(open))
	for n, i := range open {
		again[n] = files[i]
	}
	answers, err := u.Reserve(ctx, caller, albumID, again)
	if err != nil {
		return nil, err
	}
	for n, answer := range answers {
		items[open[n]] = answer
	}
	return items, nil
}

func (u *Uploads) reserve(ctx context.Context, caller library.Caller, albumID string, files []File) ([]Item, error) {
	var b *batch
	err := u.locked(ctx, payer(caller), func(tx *db.Tx) error {
		b = &batch{tx: tx, library: u.Library, caller: caller, items: make([]Item, len(files)), granted: map[int]grant{}}
		if albumID != "" {
			if err := library.Require(tx.Conn, caller, library.Contributor, library.AnAlbum, albumID); err != nil {
				return err
			}
			b.albumIDs = []string{albumID}
		}
		return b.reserve(files)
	})
	if err != nil {
		return nil, err
	}
	for i, g := range b.granted {
		b.items[i].Parts, err = u.missingParts(ctx, caller, g.reservation, g.fresh)
		if why := refusalIn(err); why != nil {
			b.items[i] = refused(why)
		} else if err != nil {
			return nil, fmt.Errorf("upload %s: %w", g.ID, err)
		}
	}
	return b.items, nil
}

// batch is one request's reservations, within its transaction.
type batch struct {
	tx       *db.Tx
	library  *library.Library
	caller   library.Caller
	albumIDs []string
	resumed  []reservation // the caller's earlier reservations for files of this request
	items    []Item
	granted  map[int]grant // by the file's place in the request
}

// grant is the reservation that a file was given.
type grant struct {
	*reservation
	fresh bool // nothing can have been sent yet
}

func (b *batch) reserve(files []File) error {
	var hashes []string
	for _, file := range files {
		if file.check() == nil {
			hashes = append(hashes, file.bytes().SHA256)
		}
	}
	held, earlier, err := known(b.tx.Conn, b.caller, hashes)
	if err != nil {
		return err
	}
	b.resumed = earlier
	pending := map[library.Bytes]grant{}
	for i := range earlier {
		pending[earlier[i].bytes()] = grant{reservation: &earlier[i]}
	}

	var duplicates []string
	parts := 0
	for i, file := range files {
		if why := file.check(); why != nil {
			b.items[i] = refused(why)
			continue
		}
		if mediaID, ok := held[file.bytes()]; ok {
			b.items[i] = Item{Status: statusDuplicate, MediaID: mediaID}
			duplicates = append(duplicates, mediaID)
			continue
		}
		if parts+blob.PartCount(file.Size) > maxParts {
			b.items[i] = refused(errBatchTooLarge)
			continue
		}
		g, isPending := pending[file.bytes()]
		if !isPending {
			why, err := b.charge(file)
			if err != nil {
				return err
			}
			if why != nil {
				b.items[i] = refused(why)
				continue
			}
			g = grant{reservation: newReservation(payer(b.caller), file), fresh: true}
			pending[file.bytes()] = g
		}
		parts += blob.PartCount(file.Size)
		b.granted[i] = g
		b.items[i] = Item{Status: statusUpload, UploadID: g.ID}
	}
	if err := b.takeDuplicates(duplicates); err != nil {
		return err
	}
	if err := b.dateDuplicates(files); err != nil {
		return err
	}
	return b.record()
}

// dateDuplicates passes on what their folders say of the files that were there already. Only the owner changes a date.
func (b *batch) dateDuplicates(files []File) error {
	if b.caller.Link != nil || b.caller.Uploader != "" {
		return nil
	}
	dates := map[string]string{}
	for i, file := range files {
		if item := b.items[i]; item.Status == statusDuplicate {
			dates[item.MediaID] = cmp.Or(dates[item.MediaID], file.folderDate())
		}
	}
	maps.DeleteFunc(dates, func(_, date string) bool { return date == "" })
	return library.DateByFolders(b.tx, b.caller.UserID, dates)
}

func (f File) folderDate() string { return library.DateOfFolder(text.Clip(f.Folder, maxFolderBytes)) }

// takeDuplicates does for existing media what uploading them anew would do: they leave the trash and join the album.
// Their items say what changed.
func (b *batch) takeDuplicates(mediaIDs []string) error {
	if len(mediaIDs) == 0 {
		return nil
	}
	before, err := library.Receipts(b.tx.Conn, b.caller, mediaIDs)
	if err != nil {
		return err
	}
	refusals, err := library.RefusedAgain(b.tx.Conn, b.caller, mediaIDs, b.albumIDs)
	if err != nil {
		return err
	}
	later, err := library.TooMuchToRestore(b.tx.Conn, mediaIDs)
	if err != nil {
		return err
	}
	var taken []string
	for i := range b.items {
		item := &b.items[i]
		if why := refusals[item.MediaID]; why != nil {
			*item = refused(why)
		} else if slices.Contains(later, item.MediaID) {
			*item = Item{} // Reserve asks again
		}
		if item.Status != statusDuplicate {
			continue
		}
		taken = append(taken, item.MediaID)
		was := before[slices.Index(mediaIDs, item.MediaID)]
		item.Restored = was.State == library.InTrash
		item.Archived = was.Archived
		item.AddedToAlbum = len(b.albumIDs) > 0 && !slices.Contains(was.AlbumIDs, b.albumIDs[0])
	}
	return library.UploadedAgain(b.tx, taken, b.albumIDs)
}

// charge holds quota for a file, or says why there is none.
func (b *batch) charge(file File) (*fault.Error, error) {
	why, err := b.hold(file)
	switch {
	case db.IsNoRows(err):
		// The sign-up's event hasn't given the payer a quota yet.
		if _, err := b.library.OpenStorage(b.tx, payer(b.caller)); err != nil {
			return nil, err
		}
	case why == nil || err != nil:
		return why, err
	default:
		if made, err := b.makeRoom(file); !made || err != nil {
			return why, err
		}
	}
	return b.hold(file)
}

// hold makes one attempt to hold quota for a file.
func (b *batch) hold(file File) (*fault.Error, error) {
	if b.caller.Link != nil {
		return chargeGuest(b.tx, b.caller.Link, file.Size)
	}
	if fits, err := quota.Reserve(b.tx, b.caller.UserID, file.Size); err != nil || fits {
		return nil, err
	}
	storage, err := quota.Of(b.tx.Conn, b.caller.UserID)
	if err != nil {
		return nil, err
	}
	return overQuota(storage, file.Size), nil
}

func newReservation(userID string, file File) *reservation {
	r := &reservation{
		userID:  userID,
		Arrival: library.Arrival{ID: id.New(), Name: file.Name, SHA256: file.bytes().SHA256, Size: file.Size},
	}
	r.FolderDate = file.folderDate()
	if file.ModifiedAt != nil {
		r.ModifiedAt = new(file.ModifiedAt.UnixMilli())
	}
	return r
}

// record writes the new reservations, renews the old, and notes the album for both.
func (b *batch) record() error {
	var rows, destinations [][]any
	var ids []string
	for _, g := range b.granted {
		rows = append(rows, append(g.fields(), db.After(Lifetime)))
		ids = append(ids, g.ID)
		for _, albumID := range b.albumIDs {
			destinations = append(destinations, []any{g.ID, albumID})
		}
	}
	renew := b.tx.OnConflict() + "expires_at = excluded.expires_at"
	if err := b.tx.Insert("uploads ("+reservationColumns+", expires_at)", rows, renew); err != nil {
		return err
	}
	if err := noteGuest(b.tx, b.caller, ids); err != nil {
		return err
	}
	return b.tx.Insert("upload_albums (upload_id, album_id)", destinations, b.tx.KeepExisting("upload_id"))
}
