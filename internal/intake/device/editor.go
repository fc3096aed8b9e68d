package device

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"albumen/internal/account"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

const maxEntries = 1_000_000

var (
	errNoParent = fault.New(fault.Conflict, "no_parent", "The folder for this path doesn't exist. Make it first.")
	errIsFolder = fault.New(http.StatusMethodNotAllowed, "is_folder", "This path is a folder.")
	errTooMany  = fault.New(fault.NoSpace, "too_many_paths", "A device can have %d files and folders. Set up another one.", maxEntries)
)

// editor changes one device's entries within a transaction, and keeps its counts true.
type editor struct {
	*Folder
	tx *db.Tx

	// What the transaction adds to the device's row.
	counts                 Counts
	newEntries, smallBytes int64
	uploaded               bool
}

func (f *Folder) changeIn(tx *db.Tx, edit func(*editor) error) error {
	// An upload may have begun long before its password was revoked.
	live, err := account.LiveDeviceSecrets(tx.Conn, f.caller.UserID)
	if err != nil {
		return fmt.Errorf("check the device's password again: %w", err)
	}
	if !slices.Contains(live, f.tokenID) {
		return ErrWrongLogin
	}
	e := &editor{Folder: f, tx: tx}
	if err := edit(e); err != nil {
		return err
	}
	return e.saveCounts()
}

func (e *editor) saveCounts() error {
	if e.smallBytes > 0 {
		if err := checkSmallAllowance(e.tx.Conn, e.caller.UserID, e.smallBytes); err != nil {
			return err
		}
	}
	var uploadedAt *int64
	if e.uploaded {
		uploadedAt = new(db.Now())
	}
	fits, err := e.tx.Count(`UPDATE devices SET version = ?, entries = entries + ?, added = added + ?, added_bytes = added_bytes + ?,
		duplicates = duplicates + ?, trashed = trashed + ?, small_files = small_files + ?, small_bytes = small_bytes + ?,
		last_upload_at = COALESCE(?, last_upload_at), hushed = hushed AND NOT ? WHERE id = ? AND entries + ? <= ?`,
		id.New(), e.newEntries, e.counts.Added, e.counts.AddedBytes, e.counts.Duplicates, e.counts.Trashed,
		e.counts.SmallFiles, e.smallBytes, uploadedAt, e.uploaded, e.DeviceID, e.newEntries, maxEntries)
	if err != nil {
		return fmt.Errorf("update the device's counts: %w", err)
	}
	if fits == 0 {
		return errTooMany
	}
	return nil
}

// spot is where a path's entry is, or would be.
type spot struct {
	parents  []Entry // from the folder itself down; only those that exist
	unmade   Path    // the subfolders that don't
	name     string
	occupant *Entry
}

func (s spot) parentID() int64 { return s.parents[len(s.parents)-1].ID }

func (f *Folder) spotOf(conn db.Conn, p Path) (spot, error) {
	if len(p) == 0 {
		return spot{}, errIsFolder
	}
	trail, err := f.walk(conn, p)
	if err != nil {
		return spot{}, err
	}
	at := spot{parents: trail, name: p.name()}
	if len(trail) > len(p) {
		at.parents, at.occupant = trail[:len(p)], &trail[len(p)]
	}
	if at.parents[len(at.parents)-1].Kind != Subfolder {
		return spot{}, errNoParent
	}
	at.unmade = p.parent()[len(at.parents)-1:]
	return at, nil
}

// makeParents makes the subfolders that a spot lacks.
func (e *editor) makeParents(at *spot) error {
	for _, name := range at.unmade {
		made := Entry{ID: newEntryID(), parentID: at.parentID(), Name: name, Kind: Subfolder, ModifiedAt: time.Now()}
		if err := e.insert(made); err != nil {
			return err
		}
		at.parents = append(at.parents, made)
	}
	at.unmade = nil
	return nil
}

func (e *editor) insert(entry Entry) error {
	row := []any{
		e.DeviceID, stemOf(entry.Name),
		entry.ID, entry.parentID, entry.Name, string(entry.Kind), entry.Size, entry.SHA256, entry.Checksum, entry.ModifiedAt.UnixMilli(),
	}
	if err := e.tx.Insert("device_entries (device_id, stem, "+entryColumns+")", [][]any{row}, ""); err != nil {
		return fmt.Errorf("record a path: %w", err)
	}
	e.count(entry, 1)
	return nil
}

func (e *editor) count(entry Entry, sign int64) {
	e.newEntries += sign
	if entry.Kind == SmallFile {
		e.counts.SmallFiles += sign
		e.smallBytes += sign * entry.Size
	}
}

// remove forgets entries and all that is in them. It never touches the library.
func (e *editor) remove(entries ...Entry) error {
	var ids []int64
	for _, entry := range entries {
		if entry.Kind == Subfolder {
			if err := e.empty(entry); err != nil {
				return err
			}
		}
		ids = append(ids, entry.ID)
		e.count(entry, -1)
	}
	if err := e.tx.Exec("DELETE FROM device_pieces WHERE device_id = ? AND entry_id IN (?)", e.DeviceID, ids); err != nil {
		return fmt.Errorf("remove small files: %w", err)
	}
	if err := e.tx.Exec("DELETE FROM device_entries WHERE device_id = ? AND id IN (?)", e.DeviceID, ids); err != nil {
		return fmt.Errorf("forget paths: %w", err)
	}
	return nil
}

func (e *editor) empty(subfolder Entry) error {
	for {
		inside, err := e.entries(e.tx.Conn, "parent_id = ? LIMIT ?", subfolder.ID, library.MaxBatch)
		if err != nil || len(inside) == 0 {
			return err
		}
		if err := e.remove(inside...); err != nil {
			return err
		}
	}
}
