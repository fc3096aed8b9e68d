package library

import (
	"context"
	"errors"
	"slices"
	"strings"

	"albumen/internal/account"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/readonly"
	"albumen/internal/store/db"
)

// A missing medium counts as trashed, which keeps it out of every list, search and share with all that it has.
// But it isn't on the trash's shelf, doesn't age, and can't be restored: only its file brings it back.

// SettleFolder ends a scan that has seen all of the folder. Media without a file go missing, and those that have one again come back.
func (l *Library) SettleFolder(ctx context.Context, folder Folder) (err error) {
	defer fault.While(&err, "settling folder %s", folder.ID)
	if err := l.showUploaded(ctx, folder); err != nil {
		return err
	}
	conn := l.db.Primary(ctx)
	ids, err := db.Column[string](conn, "SELECT DISTINCT t.media_id FROM folder_traces t"+conn.ThenJoin()+`media m ON m.id = t.media_id
		WHERE t.user_id = ? AND (t.folder_id = ? AND (t.fresh = 1 OR m.trashed_at IS NULL)
			OR EXISTS (SELECT 1 FROM folder_files f WHERE f.media_id = t.media_id))`, folder.UserID, folder.ID)
	if err != nil {
		return err
	}
	err = l.inBatches(ctx, folder, ids, func(tx *db.Tx, ids []string) error {
		for _, mediaID := range ids {
			if err := l.settleMedium(tx, mediaID); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if _, err := l.db.Exec(ctx, "UPDATE folder_traces SET fresh = 0 WHERE folder_id = ? AND fresh = 1", folder.ID); err != nil {
		return err
	}
	return l.resumeWork(ctx, folder)
}

// showUploaded gives a hidden file the medium that its owner has since uploaded with the same bytes.
func (l *Library) showUploaded(ctx context.Context, folder Folder) error {
	conn := l.db.Primary(ctx)
	hashes, err := db.Column[string](conn, "SELECT DISTINCT f.sha256 FROM folder_files f"+conn.UseIndex("folder_files_medium")+
		"WHERE f.media_id = '' AND f.folder_id = ? AND EXISTS (SELECT 1 FROM media"+conn.UseIndex("media_bytes")+
		"WHERE user_id = f.user_id AND sha256 = f.sha256)", folder.ID)
	if err != nil {
		return err
	}
	return l.inBatches(ctx, folder, hashes, func(tx *db.Tx, hashes []string) error {
		for _, sha256 := range hashes {
			if err := showFilesOf(tx, folder.UserID, sha256); err != nil {
				return err
			}
		}
		return nil
	})
}

func showFilesOf(tx *db.Tx, userID, sha256 string) error {
	const hidden = "user_id = ? AND sha256 = ? AND media_id = ''"
	mediaID, _, err := holderOf(tx.Conn, userID, sha256)
	if err != nil || mediaID == "" {
		return err
	}
	files, err := readFiles(tx.Conn, hidden, userID, sha256)
	if err != nil {
		return err
	}
	return errors.Join(
		tx.Exec("UPDATE folder_files SET media_id = ? WHERE "+hidden, mediaID, userID, sha256),
		tx.Exec("DELETE FROM folder_traces WHERE "+hidden, userID, sha256),
		markDirty(tx, files),
	)
}

func (l *Library) settleMedium(tx *db.Tx, mediaID string) error {
	files, err := readFiles(tx.Conn, "media_id = ? ORDER BY changed DESC, dir, name", mediaID)
	if err != nil {
		return err
	}
	traces, err := readTraces(tx.Conn, "media_id = ?", mediaID)
	if err != nil {
		return err
	}
	var settled *Medium
	var wasMissing bool
	var otherHalfID string
	err = modify(tx, []string{mediaID}, func(m *Medium) error {
		settled, wasMissing = m, m.Whereabouts == Missing
		if !m.InPlace() {
			return nil
		}
		if len(files) > 0 {
			return l.catchUpWithFiles(tx, m, files, traces)
		}
		if m.TrashedAt == nil {
			otherHalfID = m.goMissing()
		}
		return nil
	})
	switch {
	case err != nil || settled == nil:
		return err
	case settled.InPlace() && len(files) == 0:
		return standAlone(tx, otherHalfID, settled.AlbumIDs)
	}
	if err := tx.Exec("DELETE FROM folder_traces WHERE media_id = ?", mediaID); err != nil {
		return err
	}
	if err := markDirty(tx, traces); err != nil || !wasMissing {
		return err
	}
	return joinRelatives(tx, change{&Medium{}, settled})
}

// goMissing parts a Live Photo, so that the half which is still there stays in sight. It returns that half's ID.
func (m *Medium) goMissing() (otherHalfID string) {
	otherHalfID = m.ClipID + m.StillID
	m.Whereabouts, m.TrashedAt, m.ClipID, m.StillID = Missing, new(db.Now()), "", ""
	return otherHalfID
}

// standAlone parts a half of a Live Photo from the missing one. A clip takes its place in the album of its own directory.
func standAlone(tx *db.Tx, mediaID string, albumsOfMissing []string) error {
	albumIDs, err := db.Column[string](tx.Conn, "SELECT album_id FROM folder_filings WHERE media_id = ? AND album_id IN (?)",
		mediaID, albumsOfMissing)
	if err != nil {
		return err
	}
	return modify(tx, []string{mediaID}, func(m *Medium) error {
		m.ClipID, m.StillID = "", ""
		m.join(albumIDs...)
		return nil
	})
}

// catchUpWithFiles brings a medium back if it was missing, and gives it the name and the bytes of a file that is still there.
func (l *Library) catchUpWithFiles(tx *db.Tx, m *Medium, files, traces []FolderFile) error {
	if m.Whereabouts == Missing {
		m.Whereabouts, m.TrashedAt = InFolder, nil
	}
	hasItsName := func(f FolderFile) bool { return readonly.Readable(f.Name) == m.Name }
	if slices.ContainsFunc(traces, hasItsName) && !slices.ContainsFunc(files, hasItsName) {
		zone, err := account.Zone(tx.Conn, m.UserID)
		if err != nil {
			return err
		}
		Correction{OldName: m.Name, NewName: readonly.Readable(files[0].Name)}.applyTo(m, zone)
	}
	if slices.ContainsFunc(files, func(f FolderFile) bool { return f.SHA256 == m.SHA256 }) {
		return nil
	}
	return l.follow(tx, m, files[0], true)
}

// MissingFile is a medium whose last file has gone.
type MissingFile struct {
	MediaID string `json:"mediaId"`
	Path    string `json:"path" doc:"Where it last was, within the folder"`
	Size    int64  `json:"size"`
}

const fromMissing = " FROM folder_traces t JOIN media m ON m.id = t.media_id WHERE t.folder_id = ? AND m.whereabouts = '" +
	string(Missing) + "'"

// CountMissing counts the media that went missing from a folder.
func CountMissing(conn db.Conn, folderID string) (_ int, err error) {
	defer fault.While(&err, "counting missing files")
	return db.Value[int](conn, "SELECT COUNT(DISTINCT t.media_id)"+fromMissing, folderID)
}

// MissingFiles reads a page of the files that went missing from a folder, by their paths.
func MissingFiles(conn db.Conn, folderID string, paging Paging) (page Page[MissingFile], err error) {
	defer fault.While(&err, "listing missing files")
	after, err := paging.After()
	if err != nil {
		return page, err
	}
	hash, place, _ := strings.Cut(after, "/")
	name, dir, _ := strings.Cut(place, "/")
	traces, err := db.All(conn, func(f *FolderFile) []any { return []any{&f.Dir, &f.Name, &f.SHA256, &f.Size, &f.MediaID} },
		"SELECT t.dir, t.name, t.sha256, t.size, t.media_id"+fromMissing+
			" AND t.dir >= ? AND (t.dir, t.name, t.sha256) > (?, ?, ?) ORDER BY t.dir, t.name, t.sha256 LIMIT ?",
		folderID, dir, dir, name, hash, paging.Limit+1)
	found := PageOf(traces, paging.Limit, func(f *FolderFile) string { return f.SHA256 + "/" + f.Name + "/" + f.Dir })
	page = Page[MissingFile]{Items: []MissingFile{}, NextCursor: found.NextCursor}
	for _, trace := range found.Items {
		page.Items = append(page.Items, MissingFile{MediaID: trace.MediaID, Path: readonly.Readable(trace.Path()), Size: trace.Size})
	}
	return page, err
}

// ForgetMissing destroys the media that went missing from a folder. A file that returns is then a new one.
func (l *Library) ForgetMissing(ctx context.Context, folder Folder) (err error) {
	defer fault.While(&err, "forgetting missing files")
	ids, err := db.Column[string](l.db.Primary(ctx), "SELECT DISTINCT t.media_id"+fromMissing, folder.ID)
	if err != nil {
		return err
	}
	return l.inBatches(ctx, folder, ids, func(tx *db.Tx, ids []string) error {
		// A scan may just have found some of them again.
		ids, err := db.Column[string](tx.Conn, `SELECT id FROM media WHERE id IN (?) AND whereabouts = ?
			AND NOT EXISTS (SELECT 1 FROM folder_files f WHERE f.media_id = media.id)`, ids, string(Missing))
		if err != nil {
			return err
		}
		return destroy(tx, folder.UserID, ids)
	})
}

// forgetTrashed destroys the media in the trash whose last files were in a folder that is being removed. They could never be opened again.
func (l *Library) forgetTrashed(ctx context.Context, folder Folder) error {
	const fileless = "trashed_at IS NOT NULL AND whereabouts = ? AND NOT EXISTS (SELECT 1 FROM folder_files f WHERE f.media_id = media.id)"
	ids, err := db.Column[string](l.db.Primary(ctx), "SELECT DISTINCT media_id FROM folder_traces WHERE folder_id = ?", folder.ID)
	if err != nil {
		return err
	}
	return l.inBatches(ctx, folder, ids, func(tx *db.Tx, ids []string) error {
		ids, err := db.Column[string](tx.Conn, "SELECT id FROM media WHERE id IN (?) AND "+fileless, ids, string(InFolder))
		if err != nil {
			return err
		}
		if err := partLivePhotos(tx, ids); err != nil { // the other half may be an upload
			return err
		}
		return destroy(tx, folder.UserID, ids)
	})
}

func partLivePhotos(tx *db.Tx, ids []string) error {
	halves, err := withOtherHalves(tx.Conn, ids)
	if err != nil {
		return err
	}
	return modify(tx, halves, func(m *Medium) error {
		m.ClipID, m.StillID = "", ""
		return nil
	})
}
