package importer

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
)

// The server knows a folder's album by a digest of the folder's path. When that has changed, or the title that --album names has,
// the album is recognised by the files that it holds, so that no second one is made.

// sampleSize is how many of a folder's files are looked for in albums.
const sampleSize = 8

// followRenamed finds the albums that neither a path nor a title leads to any more.
func (a *albums) followRenamed(ctx context.Context, found *scan.Found) error {
	folders, inside := foldersOf(found)
	if len(folders) == 0 {
		return nil
	}
	var homeless []*scan.Album
	for _, folder := range folders {
		id, err := a.find(ctx, folder)
		if err != nil {
			return err
		}
		if id == "" {
			homeless = append(homeless, folder)
		}
	}
	free := a.unusedAlbums()
	for _, folder := range homeless {
		id, err := a.formerAlbum(ctx, folder, inside[folder], free)
		if err != nil {
			return err
		}
		if id == "" {
			continue
		}
		delete(free, id)
		if err := a.adopt(ctx, folder, id); err != nil {
			return err
		}
	}
	return nil
}

// foldersOf lists the albums of a scan that stand for folders or were named, each after those inside it.
func foldersOf(found *scan.Found) (folders []*scan.Album, inside map[*scan.Album][]*scan.Album) {
	inside = map[*scan.Album][]*scan.Album{}
	seen := map[*scan.Album]bool{}
	for _, item := range found.Items {
		for _, album := range item.Albums {
			for ; album != nil && album.Source == "" && !seen[album]; album = album.Parent {
				seen[album] = true
				inside[album.Parent] = append(inside[album.Parent], album)
			}
		}
	}
	var visit func(parent *scan.Album)
	visit = func(parent *scan.Album) {
		for _, album := range inside[parent] {
			visit(album)
			folders = append(folders, album)
		}
	}
	visit(nil)
	return folders, inside
}

// unusedAlbums returns the albums that an upload made, and that stand for nothing in this one.
func (a *albums) unusedAlbums() map[string]bool {
	free := map[string]bool{}
	for id := range a.uploaded {
		if a.has(id) && !a.claimed[id] {
			free[id] = true
		}
	}
	for _, id := range a.ids {
		delete(free, id)
	}
	return free
}

// formerAlbum returns the album that a folder's files were uploaded into under another name, or "".
func (a *albums) formerAlbum(ctx context.Context, folder *scan.Album, inside []*scan.Album, free map[string]bool) (string, error) {
	if folder.Named() {
		free = map[string]bool{}
		if id := a.Ledger.AlbumFor(memoryOf(folder)); a.has(id) {
			free[id] = true
		}
	}
	if len(free) == 0 || a.wasDeleted(folder) {
		return "", nil
	}
	for _, child := range inside {
		if id := a.own[a.ids[child]].ParentID; free[id] && (folder.Named() || a.hasMoved(id, folder, !a.own[id].Shared())) {
			return id, nil
		}
	}
	sample := a.hashed(ctx, sampleOf(folder.Items))
	held, err := a.check(ctx, sample)
	if err != nil {
		return "", err
	}
	var candidates []string
	holds, known := map[string]int{}, 0
	for _, j := range sample {
		h := held[j.known.SHA256]
		if h.MediaID != "" {
			known++
		}
		for _, id := range slices.Concat(h.AlbumIDs, h.LeftAlbumIDs) {
			if free[id] {
				candidates = append(candidates, id)
				holds[id]++
			}
		}
	}
	// Of albums that hold as many, one whose folder is known is the likelier.
	slices.SortStableFunc(candidates, func(x, y string) int {
		return cmp.Or(holds[y]-holds[x], len(a.formerPath(y, folder))-len(a.formerPath(x, folder)))
	})
	for _, id := range candidates {
		album := a.own[id]
		// A folder of copies, or one that has swallowed another, is no renamed folder.
		isAlike := 2*holds[id] >= known && album.Count <= 2*len(folder.Items)
		isSame := 2*holds[id] > len(sample) && album.Count <= len(folder.Items)
		if folder.Named() || isAlike && a.hasMoved(id, folder, isSame && !album.Shared()) {
			return id, nil
		}
	}
	return "", nil
}

// sampleOf picks files from all over a folder, since the new ones are often together at one end.
func sampleOf(items []*scan.Item) (sample []*scan.Item) {
	count := min(sampleSize, len(items))
	for n := range count {
		sample = append(sample, items[n*len(items)/count])
	}
	return sample
}

// hasMoved reports whether the folder that made an album is no longer where it was. Another computer doesn't know, and has to assume.
func (a *albums) hasMoved(albumID string, now *scan.Album, assumed bool) bool {
	was := a.formerPath(albumID, now)
	if was == "" {
		return assumed
	}
	_, err := os.Stat(was)
	return errors.Is(err, fs.ErrNotExist)
}

// formerPath returns the folder that an album stood for, or "". Without a record, it tries the album's title beside the present folder.
func (a *albums) formerPath(albumID string, now *scan.Album) string {
	if path := a.Ledger.FolderOf(albumID); path != "" {
		return path
	}
	beside := filepath.Join(filepath.Dir(now.Folder), a.own[albumID].Title)
	if slices.Contains(a.bySource[client.Source(beside)], albumID) {
		return beside
	}
	return ""
}

// adopt makes an album stand for a folder from now on. It takes the folder's new name, unless the user has given it a title.
func (a *albums) adopt(ctx context.Context, folder *scan.Album, albumID string) error {
	album, title := a.own[albumID], titleOf(folder)
	was := a.formerPath(albumID, folder)
	if !folder.Named() && !a.DryRun && was != "" && scan.TitleOf(was) == album.Title && title != album.Title {
		err := a.retry(ctx, func() error { return a.Client.UpdateAlbum(ctx, albumID, client.AlbumChange{Title: title}) })
		if client.Transient(err) { // any other error, such as an upload-only token's, only leaves the old title
			return err
		}
		if err == nil {
			album.Title = title
			a.own[albumID] = album
		}
	}
	if err := a.Ledger.SetAlbumFor(memoryOf(folder), albumID); err != nil {
		return err
	}
	return a.keep(folder, albumID)
}

// memoryOf is what the ledger remembers the album of a folder or a title by.
func memoryOf(album *scan.Album) string {
	if album.Named() {
		return "title " + titleOf(album)
	}
	return "folder " + album.Folder
}
