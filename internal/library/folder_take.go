package library

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"albumen/internal/kit/id"
	"albumen/internal/media/sidecar"
	"albumen/internal/store/db"
)

// FoundFile is a new or changed file that a scan has read.
type FoundFile struct {
	FolderFile
	Hashed  bool             // its bytes were read just now
	Title   string           // the name that its medium gets
	Details *sidecar.Details // what its sidecars say, if it has any
	Sound   bool             // they were read whole, so what they don't say was left out on purpose
	Tags    *sidecar.Details // what it says itself; only a retagged copy of an upload needs that, as the pipeline reads the upload
}

// Taken says what became of a FoundFile.
type Taken struct {
	MediaID string // empty if the file is hidden, or must wait
	// Waits means that the file may be another's successor. That can be decided only when all other files have been taken,
	// since one of those may still have the earlier bytes.
	Waits bool
}

// TakeFiles gives each file its medium: the one with these bytes, or that of the file which it succeeds, or a new one.
// Unless these are the last files of the scan, successors are left waiting.
func (l *Library) TakeFiles(ctx context.Context, folder Folder, files []FoundFile, last bool) (taken []Taken, err error) {
	err = l.inFolder(ctx, folder, func(tx *db.Tx) error {
		t := taking{Library: l, tx: tx, last: last, folderName: path.Base(folder.Path)}
		taken = make([]Taken, len(files))
		for i, file := range files {
			file.folderID, file.userID = folder.ID, folder.UserID
			taken[i], err = t.take(file)
			if err != nil {
				return fmt.Errorf("%s: %w", file.Path(), err)
			}
		}
		return t.finish(folder.UserID)
	})
	if err != nil {
		return nil, fmt.Errorf("taking in files: %w", err)
	}
	return taken, nil
}

// taking is one transaction's files. New media are admitted together at its end.
type taking struct {
	*Library
	tx   *db.Tx
	last bool

	folderName string

	arrivals       []Arrival
	trashed        []string // of the arrivals
	placed, hashed []FolderFile
	described      []FoundFile
}

func (t *taking) take(file FoundFile) (Taken, error) {
	before, err := FileAt(t.tx.Conn, file.folderID, file.Dir, file.Name)
	if err != nil {
		return Taken{}, err
	}
	if before != nil && before.SHA256 == file.SHA256 {
		file.MediaID = before.MediaID
		return t.put(file)
	}
	if before != nil {
		if err := leaveTraces(t.tx, *before); err != nil {
			return Taken{}, err
		}
	}
	holderID, isHeld, err := holderOf(t.tx.Conn, file.userID, file.SHA256)
	if err != nil {
		return Taken{}, err
	}
	if isHeld {
		file.MediaID = holderID
		return t.put(file)
	}
	earlier, err := predecessorOf(t.tx.Conn, file.FolderFile)
	switch {
	case err != nil:
		return Taken{}, err
	case !t.last && (earlier != nil || before != nil): // its predecessor may be a changed file that has yet to leave its trace
		return Taken{Waits: true}, nil
	case earlier == nil:
		return t.admit(file, false)
	case earlier.MediaID == "":
		return t.put(file)
	default:
		return t.succeed(file, *earlier)
	}
}

// holderOf finds the medium that has these bytes, or a file with them. For those of a hidden file, it finds an empty ID.
func holderOf(conn db.Conn, userID, sha256 string) (mediaID string, found bool, err error) {
	const withBytes = "WHERE user_id = ? AND sha256 = ?"
	for _, query := range []string{
		"SELECT id FROM media" + conn.UseIndex("media_bytes") + withBytes + " AND state <> '" + Corrupt + "' AND " + isVouchedFor,
		"SELECT media_id FROM folder_files" + conn.UseIndex("folder_files_bytes") + withBytes,
		"SELECT media_id FROM folder_traces" + conn.UseIndex("folder_traces_bytes") + withBytes,
	} {
		mediaID, err := db.Value[string](conn, query+" LIMIT 1", userID, sha256)
		if !db.IsNoRows(err) {
			return mediaID, err == nil, err
		}
	}
	return "", false, nil
}

// predecessorOf finds the trace of the file that a program has made this one of, or nil.
func predecessorOf(conn db.Conn, file FolderFile) (*FolderFile, error) {
	here, err := readTraces(conn, atPlace+" ORDER BY fresh DESC, changed DESC", file.place()...)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(here, file.isRetagged); i >= 0 {
		return &here[i], nil
	}
	if file.Essence != "" {
		// People correct a date, and then name the file by it. So one that has only just gone needs neither to agree.
		const agrees = "(name = ? OR taken = ?)"
		const bestFirst = " ORDER BY " + agrees + " DESC, fresh DESC LIMIT 1"
		moved, err := readTraces(conn, "user_id = ? AND essence = ? AND (fresh = 1 OR "+agrees+")"+bestFirst,
			file.userID, file.Essence, file.Name, file.Taken, file.Name, file.Taken)
		if err != nil {
			return nil, err
		}
		if len(moved) > 0 {
			return &moved[0], nil
		}
	}
	if i := slices.IndexFunc(here, file.isEdited); i >= 0 {
		return &here[i], nil
	}
	return nil, nil
}

func (f *FolderFile) isRetagged(earlier FolderFile) bool {
	return f.Essence != "" && f.Essence == earlier.Essence
}

// isEdited tells an edited file from another picture that has taken its name, as when a camera's numbers begin again.
// Editors keep the moment of capture. Without one, only a file that replaced the other at once is taken for an edit,
// and never for that of a hidden one, since a new photo would then be hidden unseen.
func (f *FolderFile) isEdited(earlier FolderFile) bool {
	const mostTagBytes = 64 << 10
	bothDigested := f.Essence != "" && earlier.Essence != ""
	switch {
	case !bothDigested && earlier.fresh && max(f.Size-earlier.Size, earlier.Size-f.Size) <= mostTagBytes:
		return true
	case f.Taken != 0 && earlier.Taken != 0:
		return f.Taken == earlier.Taken
	default:
		return earlier.fresh && earlier.MediaID != ""
	}
}

// succeed gives a file its predecessor's medium. An edited picture becomes a medium of its own if the earlier one still has a copy.
func (t *taking) succeed(file FoundFile, earlier FolderFile) (Taken, error) {
	media, err := load(t.tx.Conn, []string{earlier.MediaID}, t.tx.ForUpdate())
	if err != nil {
		return Taken{}, err
	}
	if len(media) == 0 {
		return t.admit(file, false)
	}
	m, retagged := &media[0], file.isRetagged(earlier)
	hasCopy, err := t.tx.Exists("SELECT 1 FROM folder_files WHERE media_id = ?", m.ID)
	if err != nil {
		return Taken{}, err
	}
	if !retagged && (hasCopy || !m.InPlace()) {
		return t.admit(file, m.TrashedAt != nil && m.Whereabouts != Missing)
	}
	file.MediaID = m.ID
	if !m.InPlace() { // an upload never changes
		file.Details = cmp.Or(file.Details, file.Tags)
		return t.put(file)
	}
	err = modify(t.tx, []string{m.ID}, func(m *Medium) error { return t.follow(t.tx, m, file.FolderFile, retagged) })
	if err != nil {
		return Taken{}, err
	}
	return t.put(file)
}

// follow makes a file the original of a medium in place, and has it read again.
func (l *Library) follow(tx *db.Tx, m *Medium, file FolderFile, samePicture bool) error {
	m.Size, m.SHA256 = file.Size, file.SHA256
	if !samePicture {
		// All that was made of the earlier picture is wrong now, and must not be shown meanwhile.
		m.State, m.Playback, m.Failure = Processing, "", ""
		m.forgetStages(statesByUrgency...)
	}
	if err := ClearFindings(tx, FindingFilter{MediaIDs: []string{m.ID}}); err != nil {
		return err
	}
	return l.readAgain(tx, m)
}

func (t *taking) admit(file FoundFile, trashed bool) (Taken, error) {
	const nanosecondsInMilli = 1e6
	file.MediaID = id.New()
	var folderDate string
	if file.Details == nil || file.Details.Exported == "" { // an export's folders only repeat its dates
		folderDate = DateOfFolder(path.Join(t.folderName, file.Dir))
	}
	t.arrivals = append(t.arrivals, Arrival{
		ID: file.MediaID, Name: file.Title, SHA256: file.SHA256, Size: file.Size,
		ModifiedAt: new(file.Modified / nanosecondsInMilli), Whereabouts: InFolder, FolderDate: folderDate,
	})
	if trashed || (file.Details != nil && file.Details.Trashed) {
		t.trashed = append(t.trashed, file.MediaID)
	}
	return t.put(file)
}

func (t *taking) put(file FoundFile) (Taken, error) {
	t.placed = append(t.placed, file.FolderFile)
	if file.Hashed {
		t.hashed = append(t.hashed, file.FolderFile)
	}
	if file.Details != nil && file.MediaID != "" {
		t.described = append(t.described, file)
	}
	err := t.tx.Insert("folder_files ("+fileColumns+")", [][]any{file.fields()},
		t.tx.OnConflict()+"modified = excluded.modified, changed = excluded.changed, sidecars = excluded.sidecars")
	return Taken{MediaID: file.MediaID}, err
}

func (t *taking) finish(userID string) error {
	if err := t.Admit(t.tx, userID, t.arrivals); err != nil {
		return err
	}
	for _, mediaID := range t.trashed {
		if err := TrashOnArrival(t.tx, mediaID); err != nil {
			return err
		}
	}
	for _, file := range t.described {
		if err := t.noteDetails(t.tx, file); err != nil {
			return err
		}
	}
	if err := t.mendFrom(t.tx, t.hashed); err != nil {
		return err
	}
	return markDirty(t.tx, t.placed)
}
