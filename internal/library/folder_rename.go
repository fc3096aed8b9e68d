package library

import (
	"maps"
	"path"
	"slices"

	"albumen/internal/store/db"
)

// An album follows its photos and not its directory's name. Otherwise renaming a directory would end its shares,
// and giving its name to another would share that one.

// renames maps directories to those that have become of them.
type renames map[string]string

// followRenames hands each album to the directory that its photos are in now.
func (r *mirror) followRenames(gone []string) error {
	isGone, found := map[string]bool{}, renames{}
	for _, dir := range gone {
		isGone[dir] = true
	}
	var usurped []string
	for dir, d := range r.dirs {
		if !d.dirty || !d.owned || dir == "." {
			continue
		}
		c, err := r.census(dir)
		if err != nil {
			return err
		}
		// A directory that was only emptied, as an inbox is, keeps its album.
		if c.filed == 0 || c.byDir[dir] > 0 || (c.present == 0 && !isGone[dir]) {
			continue
		}
		successor, err := r.successorOf(c)
		if err != nil {
			return err
		}
		if successor != "" {
			found[dir] = successor
		} else if c.present > 0 && r.dirs[dir].vanished {
			usurped = append(usurped, dir)
		}
	}
	if err := r.addParents(found, isGone); err != nil {
		return err
	}
	return r.rename(found, usurped)
}

// census says where the media of a directory's album are now.
type census struct {
	filed   int            // the media that scans put into the album
	byDir   map[string]int // those, by the directories that have their files
	present int            // the media that the directory has, whichever they are
}

func (r *mirror) census(dir string) (c census, err error) {
	conn, albumID := r.db.Primary(r.ctx), ""
	if d := r.dirs[dir]; d != nil {
		albumID = d.albumID
	}
	err = conn.Row(`SELECT (SELECT COUNT(*) FROM folder_filings WHERE album_id = ?),
		(SELECT COUNT(DISTINCT media_id) FROM folder_files WHERE folder_id = ? AND dir = ? AND media_id <> '')`,
		albumID, r.folder.ID, dir).Scan(&c.filed, &c.present)
	if err != nil {
		return c, err
	}
	c.byDir, err = db.Map[string, int](conn, "SELECT f.dir, COUNT(DISTINCT f.media_id) FROM folder_filings g"+conn.ThenJoin()+
		"folder_files f"+conn.UseIndex("folder_files_medium")+"ON f.media_id = g.media_id "+
		"WHERE g.album_id = ? AND f.folder_id = ? GROUP BY f.dir", albumID, r.folder.ID)
	return c, err
}

// successorOf finds the directory that has at least half of an album's media and is mostly made of them, or returns "".
// One that has others of its own would widen the album's shares.
func (r *mirror) successorOf(of census) (string, error) {
	for _, dir := range slices.Sorted(maps.Keys(of.byDir)) {
		count, d := of.byDir[dir], r.dirs[dir]
		if 2*count < of.filed || dir == "." || d == nil {
			continue
		}
		there, err := r.census(dir)
		if err != nil {
			return "", err
		}
		isFree := d.albumID == "" || (there.filed > 0 && there.byDir[dir] == 0)
		if isFree && 2*count > there.present {
			return dir, nil
		}
	}
	return "", nil
}

// addParents adds the directories that hold no media themselves, and were renamed with all those below them.
func (r *mirror) addParents(found renames, isGone map[string]bool) error {
	for _, from := range slices.Sorted(maps.Keys(found)) {
		for to := found[from]; path.Base(from) == path.Base(to); {
			from, to = path.Dir(from), path.Dir(to)
			was, is := r.dirs[from], r.dirs[to]
			if !isGone[from] || was == nil || !was.owned || found[from] != "" || to == "." || (is != nil && is.albumID != "") {
				break
			}
			there, err := r.census(to)
			if err != nil {
				return err
			}
			if there.present > 0 {
				break
			}
			found[from] = to
		}
	}
	return nil
}

// rename hands the albums over in one transaction, since two directories may have swapped names.
func (r *mirror) rename(found renames, usurped []string) error {
	albums, earlier := map[string]string{}, renames{} // both by the new directory
	for _, from := range slices.Sorted(maps.Keys(found)) {
		if to := found[from]; earlier[to] == "" {
			albums[to], earlier[to] = r.dirs[from].albumID, from
		}
	}
	if len(albums)+len(usurped) == 0 {
		return nil
	}
	err := r.inFolder(r.ctx, r.folder, func(tx *db.Tx) error {
		for _, dir := range slices.AppendSeq(slices.Clone(usurped), maps.Values(earlier)) {
			if err := r.assign(tx, dir, ""); err != nil {
				return err
			}
		}
		for to, albumID := range albums {
			if err := r.assign(tx, to, albumID); err != nil {
				return err
			}
			// A title that a person has given stays.
			err := tx.Exec("UPDATE albums SET title = ?, title_key = ? WHERE id = ? AND title = ?",
				r.titleOf(to), titleKey(r.titleOf(to)), albumID, r.titleOf(earlier[to]))
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, to := range parentsFirst(slices.Collect(maps.Keys(albums))) {
		if path.Dir(to) == path.Dir(earlier[to]) {
			continue
		}
		if err := r.giveAlbum(path.Dir(to)); err != nil {
			return err
		}
		if err := r.inFolder(r.ctx, r.folder, func(tx *db.Tx) error { return r.nest(tx, to) }); err != nil {
			return err
		}
	}
	return nil
}
