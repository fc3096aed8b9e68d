package library

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"albumen/internal/kit/readonly"
	"albumen/internal/store/db"
)

// A medium in a folder has a row for each of its files. A file that goes or changes leaves a trace, by which the same picture is
// recognised under another name or with other bytes. What is left of the traces when a scan ends is missing.

// FolderFile is a file in a connected folder, or the trace of one.
type FolderFile struct {
	Dir, Name string
	readonly.Stamp
	SHA256   string
	Essence  string // a digest of it without its tags; empty if unknown
	Taken    int64  // Unix seconds on the camera's clock; zero if unknown
	Sidecars string // their version
	MediaID  string // empty if its owner has deleted the medium

	folderID, userID string
	fresh            bool // of a trace: it was left by the scan that is under way
}

// Path is where the file is within its folder.
func (f *FolderFile) Path() string { return path.Join(f.Dir, f.Name) }

const (
	fileColumns = "folder_id, dir, name, user_id, size, modified, changed, sha256, essence, taken, sidecars, media_id"
	atPlace     = "folder_id = ? AND dir = ? AND name = ?"
)

func (f *FolderFile) fields() []any {
	return []any{
		&f.folderID, &f.Dir, &f.Name, &f.userID, &f.Size, &f.Modified, &f.Changed, &f.SHA256, &f.Essence, &f.Taken, &f.Sidecars, &f.MediaID,
	}
}

func (f *FolderFile) place() []any { return []any{f.folderID, f.Dir, f.Name} }

func readFiles(conn db.Conn, condition string, args ...any) ([]FolderFile, error) {
	return db.All(conn, (*FolderFile).fields, "SELECT "+fileColumns+" FROM folder_files WHERE "+condition, args...)
}

func readTraces(conn db.Conn, condition string, args ...any) ([]FolderFile, error) {
	return db.All(conn, func(f *FolderFile) []any { return append(f.fields(), &f.fresh) },
		"SELECT "+fileColumns+", fresh FROM folder_traces WHERE "+condition, args...)
}

// FileAt reads what is known of the file at a path, or nil.
func FileAt(conn db.Conn, folderID, dir, name string) (*FolderFile, error) {
	files, err := readFiles(conn, atPlace, folderID, dir, name)
	if err != nil {
		return nil, fmt.Errorf("reading what is known of a file: %w", err)
	}
	if len(files) == 0 {
		return nil, nil
	}
	return &files[0], nil
}

// KnownFile is as much of a file as tells whether it must be read again.
type KnownFile struct {
	readonly.Stamp
	Sidecars string
}

// EachKnownFile goes through the files that a directory had at the last look. Visit must run no statement.
func EachKnownFile(conn db.Conn, folderID, dir string, visit func(name string, file KnownFile)) error {
	var name string
	var file KnownFile
	err := conn.Each(func(row db.Scanner) error {
		if err := row.Scan(&name, &file.Size, &file.Modified, &file.Changed, &file.Sidecars); err != nil {
			return err
		}
		visit(name, file)
		return nil
	}, "SELECT name, size, modified, changed, sidecars FROM folder_files WHERE folder_id = ? AND dir = ?", folderID, dir)
	if err != nil {
		return fmt.Errorf("reading a directory's files: %w", err)
	}
	return nil
}

// KnownNames lists the names of those files.
func KnownNames(conn db.Conn, folderID, dir string) (names []string, err error) {
	err = EachKnownFile(conn, folderID, dir, func(name string, _ KnownFile) { names = append(names, name) })
	return names, err
}

// KnownDirs lists the directories of a folder in or below which files were found.
func KnownDirs(conn db.Conn, folderID string) ([]string, error) {
	dirs, err := db.Column[string](conn, "SELECT dir FROM folder_dirs WHERE folder_id = ?", folderID)
	if err != nil {
		return nil, fmt.Errorf("reading a folder's directories: %w", err)
	}
	return dirs, nil
}

// FilesGone turns files into traces. Their media stay as they are until SettleFolder.
func (l *Library) FilesGone(ctx context.Context, folder Folder, dir string, names []string) error {
	err := l.inBatches(ctx, folder, names, func(tx *db.Tx, names []string) error {
		files, err := readFiles(tx.Conn, "folder_id = ? AND dir = ? AND name IN (?)", folder.ID, dir, names)
		if err != nil {
			return err
		}
		return leaveTraces(tx, files...)
	})
	if err != nil {
		return fmt.Errorf("noting files as gone: %w", err)
	}
	return nil
}

func leaveTraces(tx *db.Tx, files ...FolderFile) error {
	rows := make([][]any, len(files))
	for i := range files {
		rows[i] = append(files[i].fields(), true)
		if err := tx.Exec("DELETE FROM folder_files WHERE "+atPlace, files[i].place()...); err != nil {
			return err
		}
	}
	err := tx.Insert("folder_traces ("+fileColumns+", fresh)", rows, tx.OnConflict()+"media_id = excluded.media_id, fresh = 1")
	if err != nil {
		return err
	}
	return markDirty(tx, files)
}

// markDirty notes that the albums of these files' directories have yet to follow.
func markDirty(tx *db.Tx, files []FolderFile) error {
	dirs := map[string][]string{} // by folder
	for _, file := range files {
		if !slices.Contains(dirs[file.folderID], file.Dir) {
			dirs[file.folderID] = append(dirs[file.folderID], file.Dir)
		}
	}
	// A trace may outlive its folder.
	folderIDs, err := db.Column[string](tx.Conn, "SELECT id FROM folders WHERE id IN (?)", slices.Collect(maps.Keys(dirs)))
	if err != nil {
		return err
	}
	var rows [][]any
	for _, folderID := range folderIDs {
		for _, dir := range dirs[folderID] {
			rows = append(rows, []any{folderID, dir, "", true})
		}
	}
	return tx.Insert("folder_dirs (folder_id, dir, album_id, dirty)", rows, tx.OnConflict()+"dirty = 1")
}

// FreshTraces reads the files that have left a folder during the scan that is under way.
func FreshTraces(conn db.Conn, folderID string) ([]FolderFile, error) {
	traces, err := readTraces(conn, "folder_id = ? AND fresh = 1", folderID)
	if err != nil {
		return nil, fmt.Errorf("reading which files have gone: %w", err)
	}
	return traces, nil
}

// releaseFiles comes before media are destroyed. The files of one that its owner has deleted stay hidden,
// and those of any other are forgotten.
func releaseFiles(tx *db.Tx, media []Medium) error {
	var hidden, forgotten []string
	for i := range media {
		if m := &media[i]; m.TrashedAt != nil && m.Whereabouts != Missing {
			hidden = append(hidden, m.ID)
		} else {
			forgotten = append(forgotten, m.ID)
		}
	}
	return errors.Join(
		tx.Exec("UPDATE folder_files SET media_id = '' WHERE media_id IN (?)", hidden),
		tx.Exec("UPDATE folder_traces SET media_id = '' WHERE media_id IN (?)", hidden),
		forgetFiles(tx, forgotten...),
	)
}

// forgetFiles makes the next scan take these media's files for new ones.
func forgetFiles(tx *db.Tx, mediaIDs ...string) error {
	return errors.Join(
		tx.Exec("DELETE FROM folder_files WHERE media_id IN (?)", mediaIDs),
		tx.Exec("DELETE FROM folder_traces WHERE media_id IN (?)", mediaIDs),
	)
}
