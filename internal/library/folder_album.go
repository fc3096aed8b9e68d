package library

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/readonly"
	"albumen/internal/kit/text"
	"albumen/internal/store/db"
)

// Each directory with media in or below it has an ordinary album. A scan changes only what it did itself:
// what a person has added, taken out, renamed or deleted stays so.

// mirror is the albums of one folder's directories.
type mirror struct {
	*Library
	ctx    context.Context
	folder Folder
	dirs   map[string]*mirroredDir
}

type mirroredDir struct {
	albumID  string // empty before it has one
	owned    bool   // the album exists, and is still the folder's owner's
	dirty    bool
	vanished bool // an earlier scan found it gone, so what has its name now may be another
}

func (l *Library) openMirror(ctx context.Context, folder Folder) (*mirror, error) {
	r := &mirror{Library: l, ctx: ctx, folder: folder, dirs: map[string]*mirroredDir{}}
	err := l.db.Primary(ctx).Each(func(row db.Scanner) error {
		var dir string
		var d mirroredDir
		err := row.Scan(&dir, &d.albumID, &d.dirty, &d.vanished, &d.owned)
		r.dirs[dir] = &d
		return err
	}, `SELECT d.dir, d.album_id, d.dirty, d.vanished, EXISTS (SELECT 1 FROM albums a WHERE a.id = d.album_id AND a.user_id = ?)
		FROM folder_dirs d WHERE d.folder_id = ?`, folder.UserID, folder.ID)
	return r, err
}

// FillAlbums lets the albums follow the files that a scan has taken so far. Call it only while no file has moved.
func (l *Library) FillAlbums(ctx context.Context, folder Folder) (err error) {
	defer fault.While(&err, "filling the albums of folder %s", folder.ID)
	r, err := l.openMirror(ctx, folder)
	if err != nil {
		return err
	}
	return r.fillAll()
}

// ArrangeAlbums lets the albums follow a folder that has been scanned whole. Gone are the directories that it no longer has.
func (l *Library) ArrangeAlbums(ctx context.Context, folder Folder, gone []string) (err error) {
	defer fault.While(&err, "arranging the albums of folder %s", folder.ID)
	r, err := l.openMirror(ctx, folder)
	if err != nil {
		return err
	}
	if err := r.followRenames(gone); err != nil {
		return err
	}
	if err := r.fillAll(); err != nil {
		return err
	}
	if err := r.emptyAbandoned(); err != nil {
		return err
	}
	for _, dir := range slices.Backward(parentsFirst(gone)) {
		if err := r.inFolder(ctx, folder, func(tx *db.Tx) error { return r.retire(tx, dir) }); err != nil {
			return err
		}
	}
	return nil
}

func parentsFirst(dirs []string) []string {
	length := func(dir string) int { return len(strings.TrimPrefix(dir, ".")) }
	return slices.SortedFunc(slices.Values(dirs), func(a, b string) int { return cmp.Or(length(a)-length(b), cmp.Compare(a, b)) })
}

func (r *mirror) fillAll() error {
	for _, dir := range parentsFirst(slices.Collect(maps.Keys(r.dirs))) {
		if !r.dirs[dir].dirty {
			continue
		}
		if err := r.fill(dir); err != nil {
			return err
		}
	}
	return nil
}

// fill puts a directory's new media into its album, and takes out those that are elsewhere now. A missing one keeps its place.
func (r *mirror) fill(dir string) error {
	conn, d := r.db.Primary(r.ctx), r.dirs[dir]
	arrived, err := db.Column[string](conn, `SELECT DISTINCT f.media_id FROM folder_files f WHERE f.folder_id = ? AND f.dir = ?
		AND f.media_id <> '' AND NOT EXISTS (SELECT 1 FROM folder_filings g WHERE g.album_id = ? AND g.media_id = f.media_id)`,
		r.folder.ID, dir, d.albumID)
	if err != nil {
		return err
	}
	if len(arrived) > 0 {
		if err := r.giveAlbum(dir); err != nil {
			return err
		}
	}
	left, err := db.Column[string](conn, `SELECT g.media_id FROM folder_filings g WHERE g.album_id = ?
		AND NOT EXISTS (SELECT 1 FROM folder_files f`+conn.UseIndex("folder_files_medium")+`
			WHERE f.media_id = g.media_id AND f.folder_id = ? AND f.dir = ?)
		AND NOT EXISTS (SELECT 1 FROM folder_traces t WHERE t.media_id = g.media_id)`, d.albumID, r.folder.ID, dir)
	if err != nil {
		return err
	}
	if d.owned {
		err := r.inBatches(r.ctx, r.folder, arrived, func(tx *db.Tx, ids []string) error { return r.file(tx, d.albumID, ids) })
		if err != nil {
			return err
		}
	}
	err = r.inBatches(r.ctx, r.folder, left, func(tx *db.Tx, ids []string) error { return unfile(tx, d.albumID, ids) })
	if err != nil {
		return err
	}
	_, err = r.db.Exec(r.ctx, "UPDATE folder_dirs SET dirty = 0, vanished = 0 WHERE folder_id = ? AND dir = ?", r.folder.ID, dir)
	return err
}

func (r *mirror) file(tx *db.Tx, albumID string, ids []string) error {
	// The album and the media may have been deleted since they were read.
	ids, err := db.Column[string](tx.Conn, "SELECT m.id FROM media m JOIN albums a ON a.user_id = m.user_id WHERE m.id IN (?) AND a.id = ?",
		ids, albumID)
	if err != nil {
		return err
	}
	rows := make([][]any, len(ids))
	for i, mediaID := range ids {
		rows[i] = []any{albumID, mediaID}
	}
	if err := tx.Insert("folder_filings (album_id, media_id)", rows, tx.KeepExisting("album_id")); err != nil {
		return err
	}
	return modifyStills(tx, ids, func(m *Medium) { m.join(albumID) })
}

func unfile(tx *db.Tx, albumID string, ids []string) error {
	if err := tx.Exec("DELETE FROM folder_filings WHERE album_id = ? AND media_id IN (?)", albumID, ids); err != nil {
		return err
	}
	// A clip or a replaced file has brought the medium that is listed for it. That leaves too, unless its own file is there.
	whole, err := withAllFiles(tx.Conn, ids)
	if err != nil {
		return err
	}
	staying, err := db.Column[string](tx.Conn, "SELECT media_id FROM folder_filings WHERE album_id = ? AND media_id IN (?)", albumID, whole)
	if err != nil {
		return err
	}
	return modify(tx, without(whole, staying), func(m *Medium) error {
		m.leave(albumID)
		return nil
	})
}

// giveAlbum makes the albums of a directory and of those above it, where they never had one.
func (r *mirror) giveAlbum(dir string) error {
	if d := r.dirs[dir]; d != nil && d.albumID != "" {
		return nil
	}
	if dir != "." {
		if err := r.giveAlbum(path.Dir(dir)); err != nil {
			return err
		}
	}
	return r.inFolder(r.ctx, r.folder, func(tx *db.Tx) error {
		albumID, err := insertAlbum(tx, r.folder.UserID, NewAlbum{Title: r.titleOf(dir)})
		if err != nil {
			return err
		}
		if err := r.assign(tx, dir, albumID); err != nil {
			return err
		}
		return r.nest(tx, dir)
	})
}

func (r *mirror) titleOf(dir string) string {
	const longestTitle = 255
	name := readonly.Readable(filepath.Base(filepath.Join(r.folder.Path, dir)))
	return cmp.Or(strings.TrimSpace(text.ClipRunes(name, longestTitle)), "_")
}

// assign says which album a directory has. With an empty ID it has none.
func (r *mirror) assign(tx *db.Tx, dir, albumID string) error {
	d := cmp.Or(r.dirs[dir], &mirroredDir{})
	d.albumID, d.owned, d.dirty = albumID, albumID != "", true
	r.dirs[dir] = d
	return tx.Insert("folder_dirs (folder_id, dir, album_id, dirty)", [][]any{{r.folder.ID, dir, albumID, true}},
		tx.OnConflict()+"album_id = excluded.album_id, dirty = 1")
}

// nest moves a directory's album into the nearest one above that can take it.
func (r *mirror) nest(tx *db.Tx, dir string) error {
	owner := Caller{Seen: db.Seen{UserID: r.folder.UserID}}
	for above := dir; above != "."; {
		above = path.Dir(above)
		if parent := r.dirs[above]; parent != nil && parent.owned {
			if err := moveAlbum(tx, owner, r.dirs[dir].albumID, parent.albumID); fault.From(err) == nil {
				return err
			}
		}
	}
	return nil
}

// retire forgets a directory that is gone, unless missing media wait to return to it. Its album goes too, if nobody would miss it.
func (r *mirror) retire(tx *db.Tx, dir string) error {
	d := r.dirs[dir]
	if d == nil {
		return nil
	}
	// The slash and the zero are neighbours in ASCII, so the directories below lie between them.
	awaited, err := tx.Exists(`SELECT 1 FROM folder_filings WHERE album_id = ?
		UNION ALL SELECT 1 FROM folder_dirs WHERE folder_id = ? AND dir > ? AND dir < ?`, d.albumID, r.folder.ID, dir+"/", dir+"0")
	if err != nil {
		return err
	}
	if awaited {
		return tx.Exec("UPDATE folder_dirs SET vanished = 1 WHERE folder_id = ? AND dir = ?", r.folder.ID, dir)
	}
	if err := tx.Exec("DELETE FROM folder_dirs WHERE folder_id = ? AND dir = ?", r.folder.ID, dir); err != nil {
		return err
	}
	return r.deleteIfUnused(tx, d.albumID)
}

// emptyAbandoned takes the media that are elsewhere now out of the albums which have lost their directories to others.
func (r *mirror) emptyAbandoned() error {
	conn := r.db.Primary(r.ctx)
	byAlbum, err := db.Grouped(conn, "SELECT a.id, g.media_id FROM albums a"+conn.ThenJoin()+`folder_filings g ON g.album_id = a.id
		WHERE a.user_id = ? AND a.id NOT IN (SELECT album_id FROM folder_dirs)
		AND NOT EXISTS (SELECT 1 FROM folder_traces t WHERE t.media_id = g.media_id)`, r.folder.UserID)
	if err != nil {
		return err
	}
	for albumID, mediaIDs := range byAlbum {
		err := r.inBatches(r.ctx, r.folder, mediaIDs, func(tx *db.Tx, ids []string) error {
			if err := unfile(tx, albumID, ids); err != nil {
				return err
			}
			return r.deleteIfUnused(tx, albumID)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *mirror) deleteIfUnused(tx *db.Tx, albumID string) error {
	unused, err := tx.Exists(`SELECT 1 FROM albums a WHERE a.id = ? AND a.user_id = ? AND a.description = ''
		AND NOT EXISTS (SELECT 1 FROM album_media WHERE album_id = a.id) AND NOT EXISTS (SELECT 1 FROM albums WHERE parent_id = a.id)
		AND NOT EXISTS (SELECT 1 FROM links WHERE album_id = a.id) AND NOT EXISTS (SELECT 1 FROM album_members WHERE album_id = a.id)`,
		albumID, r.folder.UserID)
	if err != nil || !unused {
		return err
	}
	return DeleteAlbum(tx, albumID)
}
