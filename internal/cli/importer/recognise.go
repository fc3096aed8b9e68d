package importer

import (
	"cmp"
	"context"
	"slices"

	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
)

// sourceOf is what the server remembers an album by.
func sourceOf(album *scan.Album) string { return client.Source(cmp.Or(album.Source, album.Folder)) }

// incarnations returns the IDs of the server's albums that a scanned album was exported from or was uploaded as, even deleted ones.
func (a *albums) incarnations(album *scan.Album) []string {
	switch {
	case album.Named():
		return nil
	case album.Folder != "":
		made, adopted := a.bySource[sourceOf(album)], a.Ledger.AlbumFor(memoryOf(album))
		if adopted != "" && !slices.Contains(made, adopted) {
			return append(slices.Clip(made), adopted)
		}
		return made
	}
	return append([]string{album.Source, a.Ledger.AlbumFor(album.Source)}, a.bySource[sourceOf(album)]...)
}

// recognise finds the album of an export or a Takeout, whatever its title is now.
func (a *albums) recognise(album *scan.Album) string {
	if album.Source == "" {
		return ""
	}
	ids := a.incarnations(album)
	if at := slices.IndexFunc(ids, a.has); at >= 0 {
		return ids[at]
	}
	return ""
}

// wasDeleted reports whether the user has deleted an album that may have been this one.
func (a *albums) wasDeleted(album *scan.Album) bool {
	if slices.ContainsFunc(a.incarnations(album), func(id string) bool { return a.gone[id] }) {
		return true
	}
	// A matching title doesn't count for an empty album of an export: if it were skipped, no file would ever bring it back.
	return len(a.deleted[titleOf(album)]) > 0 && (album.Source == "" || len(album.Items) > 0)
}

// madeBy finds the album that an earlier upload made of a folder, when the title doesn't lead to it because it is shared,
// renamed or moved. Every memory card has the same paths, so the folder must also still hold one of the album's files.
func (a *albums) madeBy(ctx context.Context, album *scan.Album, titled string) (string, error) {
	if album.Folder == "" || a.searched[album] {
		return "", nil
	}
	a.searched[album] = true
	made := slices.DeleteFunc(slices.Clone(a.incarnations(album)), func(id string) bool { return !a.has(id) })
	switch {
	case len(made) == 0 || slices.Equal(made, []string{titled}):
		return "", nil
	case len(album.Items) == 0:
		return made[0], nil // it only holds other albums, which aren't shared with it
	}
	const filesAtOnce = 16
	for items := range slices.Chunk(album.Items, filesAtOnce) {
		held, err := a.check(ctx, a.hashed(ctx, items))
		if err != nil {
			return "", err
		}
		for _, id := range made {
			for _, h := range held {
				if slices.Contains(h.AlbumIDs, id) || slices.Contains(h.LeftAlbumIDs, id) {
					return id, nil
				}
			}
		}
	}
	return "", nil
}

// hashed returns a job for each of the files that can be read.
func (a *albums) hashed(ctx context.Context, items []*scan.Item) (jobs []*job) {
	for _, item := range items {
		j := &job{Item: item, known: a.Ledger.Get(item.Path)}
		var err error
		if j.known.Version != j.Version() {
			j.known.SHA256, err = digest(ctx, j, nil)
		}
		if err == nil { // an unreadable file is reported when it is uploaded
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// kin returns the IDs of the albums that may stand for a scanned one. A file that is in one of them, or was taken out of it,
// needn't be added to another.
func (a *albums) kin(ctx context.Context, album *scan.Album) ([]string, error) {
	id, err := a.find(ctx, album)
	if err != nil {
		return nil, err
	}
	kin := slices.Concat([]string{id}, a.incarnations(album), a.deleted[titleOf(album)])
	if album.Folder == "" {
		return kin, nil
	}
	// A folder at another path, as on another computer, may not add to a shared album of its title. Files that are in that album
	// already still count, so that no copy of it is made.
	at, placed, err := a.placeOf(ctx, album)
	for _, namesake := range a.existing[at] {
		if placed && a.own[namesake].Shared() {
			kin = append(kin, namesake)
		}
	}
	return kin, err
}
