package library

import (
	"context"
	"fmt"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/readonly"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// FolderState is what an admin sees of a connected folder at a glance.
type FolderState string

// The states of a folder.
const (
	Scanning     FolderState = "scanning" // no row has it: a scan was asked for and hasn't ended
	Online       FolderState = "online"
	Offline      FolderState = "offline"
	Disconnected FolderState = "disconnected"
)

// Folder is a folder whose files are a user's media where they lie.
type Folder struct {
	ID, UserID, Path string
	State            FolderState
	Asked, Answered  int64 // requests for a scan
	ScannedAt        int64
	Mounts           db.JSON[[]string]
	Report           db.JSON[ScanReport]
}

// ScanReport is how far the latest scan of a folder came, and what it couldn't do.
type ScanReport struct {
	Files        int           `json:"files" doc:"The photos and videos that it found"`
	ToRead       int           `json:"toRead" doc:"Those that are new or have changed"`
	Read         int           `json:"read"`
	Waiting      int           `json:"waiting" doc:"Those that were still being written, and are left to the next scan"`
	Skipped      int           `json:"skipped" doc:"Hidden and system files, and whatever else is no photo or video"`
	ProblemCount int           `json:"problemCount"`
	Problems     []ScanProblem `json:"problems,omitempty" doc:"The first 100"`
}

// ScanProblem is a file or a folder that a scan left as it was.
type ScanProblem struct {
	Path   string `json:"path" doc:"Within the folder, or a dot for the folder itself"`
	Code   string `json:"code" doc:"Such as unreadable, not_mounted, no_files or being_written. More may be added"`
	Detail string `json:"detail,omitempty" doc:"What the system said"`
}

// ErrNoFolder is the answer for a folder that was never connected, or has been removed.
var ErrNoFolder = fault.Missing("folder")

// ErrFolderChanged ends a scan whose folder was disconnected or given another path meanwhile.
var ErrFolderChanged = fault.New(fault.Conflict, "folder_disconnected", "That folder is disconnected. Connect it again first.")

func readFolders(conn db.Conn, condition string, args ...any) ([]Folder, error) {
	folders, err := db.All(conn, func(f *Folder) []any {
		return []any{&f.ID, &f.UserID, &f.Path, (*string)(&f.State), &f.Asked, &f.Answered, &f.ScannedAt, &f.Mounts, &f.Report}
	}, `SELECT f.id, f.user_id, f.path, f.state, f.asked, f.answered, f.scanned_at, f.mounts, f.report
		FROM folders f JOIN users u ON u.id = f.user_id WHERE u.deleted_at IS NULL AND `+condition+" ORDER BY f.id", args...)
	if err != nil {
		return nil, fmt.Errorf("reading the folders: %w", err)
	}
	return folders, nil
}

// Folders lists everyone's folders, the oldest first.
func Folders(conn db.Conn) ([]Folder, error) { return readFolders(conn, "TRUE") }

// FolderByID reads one folder.
func FolderByID(conn db.Conn, folderID string) (Folder, error) {
	folders, err := readFolders(conn, "f.id = ?", folderID)
	if err != nil {
		return Folder{}, err
	}
	if len(folders) == 0 {
		return Folder{}, ErrNoFolder
	}
	return folders[0], nil
}

// ConnectFolder gives a user a folder, and asks for its scan. One that they had before comes back with its albums.
func (l *Library) ConnectFolder(ctx context.Context, userID, path string) (folderID string, err error) {
	defer fault.While(&err, "connecting a folder")
	exists, err := l.db.Primary(ctx).Exists("SELECT 1 FROM users WHERE id = ? AND deleted_at IS NULL", userID)
	if err != nil {
		return "", err
	}
	if !exists {
		return "", fault.Missing("account")
	}
	err = l.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		if _, err := l.OpenStorage(tx, userID); err != nil {
			return err
		}
		earlier, err := readFolders(tx.Conn, "f.user_id = ? AND f.path = ? AND f.state = ?", userID, path, string(Disconnected))
		if err != nil {
			return err
		}
		if len(earlier) > 0 {
			folderID = earlier[0].ID
			return placeFolder(tx, earlier[0], path)
		}
		folderID = id.New()
		err = tx.Exec(`INSERT INTO folders (id, user_id, path, state, asked, answered, scanned_at, mounts, report)
			VALUES (?, ?, '', '', 0, 0, 0, '[]', '{}')`, folderID, userID)
		if err != nil {
			return err
		}
		return placeFolder(tx, Folder{ID: folderID, UserID: userID}, path)
	})
	return folderID, err
}

// MoveFolder says where a folder is now, connects it if it was disconnected, and asks for its scan.
func (l *Library) MoveFolder(ctx context.Context, folder Folder, path string) (err error) {
	defer fault.While(&err, "giving folder %s another path", folder.ID)
	return l.db.TxFor(ctx, folder.UserID, func(tx *db.Tx) error { return placeFolder(tx, folder, path) })
}

func placeFolder(tx *db.Tx, folder Folder, path string) error {
	others, err := readFolders(tx.Conn, "f.user_id = ? AND f.id <> ? AND f.state <> ?", folder.UserID, folder.ID, string(Disconnected))
	if err != nil {
		return err
	}
	for _, other := range others {
		_, inside := readonly.Within(other.Path, path)
		_, around := readonly.Within(path, other.Path)
		if inside || around {
			return fault.New(fault.Conflict, "folder_overlaps", "That overlaps %s, which this account has already.", other.Path)
		}
	}
	return tx.Exec("UPDATE folders SET path = ?, state = ?, asked = asked + 1, mounts = '[]' WHERE id = ?",
		path, string(Offline), folder.ID)
}

// AskForScan has a folder scanned. If a scan is under way, another follows it.
func (l *Library) AskForScan(ctx context.Context, folderID string) error {
	asked, err := l.db.Exec(ctx, "UPDATE folders SET asked = asked + 1 WHERE id = ? AND state <> ?", folderID, string(Disconnected))
	if err != nil {
		return fmt.Errorf("asking for a scan: %w", err)
	}
	if asked == 0 {
		return ErrFolderChanged
	}
	return nil
}

// inFolder runs a transaction for the folder's owner, unless the folder's path or its being connected has changed since it was read.
func (l *Library) inFolder(ctx context.Context, folder Folder, work func(*db.Tx) error) error {
	return l.db.TxFor(ctx, folder.UserID, func(tx *db.Tx) error {
		same, err := tx.Exists("SELECT 1 FROM folders WHERE id = ? AND path = ? AND (state = ?) = ?",
			folder.ID, folder.Path, string(Disconnected), folder.State == Disconnected)
		if err != nil {
			return err
		}
		if !same {
			return ErrFolderChanged
		}
		return work(tx)
	})
}

// NoteProgress stores the report of a scan that is under way.
func (l *Library) NoteProgress(ctx context.Context, folder Folder) error {
	if _, err := l.db.Exec(ctx, "UPDATE folders SET report = ? WHERE id = ?", folder.Report, folder.ID); err != nil {
		return fmt.Errorf("noting a scan's progress: %w", err)
	}
	l.db.Announce(hint.User(folder.UserID))
	return nil
}

// EndScan stores a scan's state, mounts and report, and answers the requests that had been made when the folder was read.
func (l *Library) EndScan(ctx context.Context, folder Folder) error {
	_, err := l.db.Exec(ctx, `UPDATE folders SET state = ?, answered = ?, scanned_at = ?, mounts = ?, report = ?
		WHERE id = ? AND path = ? AND state <> ?`,
		string(folder.State), folder.Asked, db.Now(), folder.Mounts, folder.Report, folder.ID, folder.Path, string(Disconnected))
	if err != nil {
		return fmt.Errorf("ending a scan: %w", err)
	}
	l.db.Announce(hint.User(folder.UserID))
	return nil
}

// DisconnectFolder treats all of a folder's files as gone. Their media wait with the missing ones. It is safe to repeat.
func (l *Library) DisconnectFolder(ctx context.Context, folder Folder) (err error) {
	defer fault.While(&err, "disconnecting folder %s", folder.ID)
	folder.State = Disconnected
	err = l.db.TxFor(ctx, folder.UserID, func(tx *db.Tx) error {
		return tx.Exec("UPDATE folders SET state = ?, answered = asked, report = '{}' WHERE id = ?", string(folder.State), folder.ID)
	})
	if err != nil {
		return err
	}
	dirs, err := KnownDirs(l.db.Primary(ctx), folder.ID)
	if err != nil {
		return err
	}
	for _, dir := range dirs {
		names, err := KnownNames(l.db.Primary(ctx), folder.ID, dir)
		if err != nil {
			return err
		}
		if err := l.FilesGone(ctx, folder, dir, names); err != nil {
			return err
		}
	}
	return l.SettleFolder(ctx, folder)
}

// RemoveFolder forgets a disconnected folder, with the media that only it had and the albums that this leaves empty.
func (l *Library) RemoveFolder(ctx context.Context, folder Folder) (err error) {
	defer fault.While(&err, "removing folder %s", folder.ID)
	if folder.State != Disconnected {
		return fault.New(fault.Conflict, "folder_connected", "Disconnect the folder before you remove it.")
	}
	if err := l.DisconnectFolder(ctx, folder); err != nil { // the first time may have been cut short
		return err
	}
	if err := l.ForgetMissing(ctx, folder); err != nil {
		return err
	}
	if err := l.forgetTrashed(ctx, folder); err != nil {
		return err
	}
	dirs, err := KnownDirs(l.db.Primary(ctx), folder.ID)
	if err != nil {
		return err
	}
	if err := l.ArrangeAlbums(ctx, folder, dirs); err != nil {
		return err
	}
	return l.inFolder(ctx, folder, func(tx *db.Tx) error { return tx.Exec("DELETE FROM folders WHERE id = ?", folder.ID) })
}

// inBatches runs work on a few IDs at a time, each batch in a transaction of the folder's.
func (l *Library) inBatches(ctx context.Context, folder Folder, ids []string, work func(*db.Tx, []string) error) error {
	const idsAtOnce = 100
	for batch := range slices.Chunk(ids, idsAtOnce) {
		if err := l.inFolder(ctx, folder, func(tx *db.Tx) error { return work(tx, batch) }); err != nil {
			return err
		}
	}
	return nil
}
