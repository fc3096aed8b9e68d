package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/readonly"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// The reasons why an original in a folder can't be read. Neither is a loss: people may do with their files what they like.
var (
	ErrOriginalAway = fault.New(fault.Conflict, "original_away",
		"This file is in a folder that the server can't read now, or has left it. Its preview still shows.")
	ErrOriginalChanged = fault.New(fault.Conflict, "original_changed",
		"This file has changed in its folder. Try again when the folder has been scanned.")
)

// IsOutOfReach reports whether an error is one of those two.
func IsOutOfReach(err error) bool {
	return errors.Is(err, ErrOriginalAway) || errors.Is(err, ErrOriginalChanged)
}

// SourceOf returns where a medium's original is read from, under its usual key. Nothing can be written or deleted through it.
func (o Originals) SourceOf(m *Medium) blob.Source {
	if !m.InPlace() {
		return o.Store
	}
	return &folderSource{Originals: o, mediaID: m.ID, content: m.Content()}
}

// folderSource holds one original: whichever of its medium's files still has the right bytes.
type folderSource struct {
	Originals
	mediaID string
	content blob.Content
	opened  *fileCopy
}

// fileCopy is a file of a medium, with the stamp that it had when it was last hashed.
type fileCopy struct {
	folder string
	FolderFile
}

// Size implements blob.Source.
func (s *folderSource) Size(ctx context.Context, key string) (int64, error) {
	file, err := s.Open(ctx, key)
	if err != nil {
		return 0, err
	}
	return s.content.Size, file.Close()
}

// Open implements blob.Source.
func (s *folderSource) Open(ctx context.Context, _ string) (blob.Object, error) {
	copies, err := db.All(s.DB.Primary(ctx), func(c *fileCopy) []any {
		return []any{&c.folder, &c.folderID, &c.Dir, &c.Name, &c.Size, &c.Modified, &c.Changed}
	}, `SELECT d.path, d.id, f.dir, f.name, f.size, f.modified, f.changed FROM folder_files f JOIN folders d ON d.id = f.folder_id
		WHERE f.media_id = ? AND f.sha256 = ?`, s.mediaID, s.content.SHA256)
	if err != nil {
		return nil, fmt.Errorf("finding the files of medium %s: %w", s.mediaID, err)
	}
	var why error
	for i := range copies {
		file, err := s.openCopy(ctx, &copies[i])
		if err == nil {
			s.opened = &copies[i]
			return file, nil
		}
		why = cmp.Or(why, err)
	}
	return nil, cmp.Or(ctx.Err(), why, error(ErrOriginalAway))
}

// openCopy hashes a file that was touched since the last scan, because a reader of a range would never notice other bytes.
func (s *folderSource) openCopy(ctx context.Context, c *fileCopy) (*os.File, error) {
	file, stamp, err := s.openFile(c)
	if err != nil || stamp == c.Stamp {
		return file, err
	}
	if stamp.Size == c.Size {
		hash, err := blob.HashOf(ctx, file, stamp.Size)
		if err == nil && hash == s.content.SHA256 {
			// This spares a player's next range the same work. A database that can't take it must not stop the download.
			_, _ = s.DB.Exec(ctx, "UPDATE folder_files SET modified = ?, changed = ? WHERE sha256 = ? AND "+atPlace,
				stamp.Modified, stamp.Changed, hash, c.folderID, c.Dir, c.Name)
			c.Stamp = stamp
			return file, nil
		}
	}
	return nil, errors.Join(ErrOriginalChanged, file.Close())
}

func (s *folderSource) openFile(c *fileCopy) (*os.File, readonly.Stamp, error) {
	tree, err := s.Roots.Open(c.folder)
	if err != nil {
		return nil, readonly.Stamp{}, ErrOriginalAway
	}
	defer tree.Close()
	file, stamp, err := tree.Open(c.Path())
	if err != nil {
		return nil, stamp, ErrOriginalAway
	}
	return file, stamp, nil
}

// Vouch implements blob.Vouching. Wrong bytes are damage only in a file that nobody has touched.
func (s *folderSource) Vouch(context.Context) error {
	file, stamp, err := s.openFile(s.opened)
	if err != nil {
		return err
	}
	defer file.Close()
	if stamp != s.opened.Stamp {
		return ErrOriginalChanged
	}
	return nil
}

// LastingKey is where a backup keeps the original. That of a file in a folder names its bytes, since they may change.
func (m *Medium) LastingKey() string {
	const hashDigits = 16
	if !m.InPlace() {
		return m.Keys().Original()
	}
	return m.Keys().Original() + "." + m.SHA256[:hashDigits]
}

// AskForScanOf has the folders scanned that hold a medium's files, unless they are about to be, or are offline.
func (l *Library) AskForScanOf(ctx context.Context, mediaID string) error {
	_, err := l.db.Exec(ctx, `UPDATE folders SET asked = asked + 1
		WHERE asked = answered AND state = ? AND id IN (SELECT folder_id FROM folder_files WHERE media_id = ?)`, string(Online), mediaID)
	if err != nil {
		return fmt.Errorf("asking for a scan: %w", err)
	}
	return nil
}

// SomeFiles reads a few of a folder's files, by which a check can tell that the right disk is mounted.
func SomeFiles(conn db.Conn, folderID string) (_ []FolderFile, err error) {
	defer fault.While(&err, "reading some files of folder %s", folderID)
	return readFiles(conn, "folder_id = ? ORDER BY sha256 LIMIT 20", folderID)
}
