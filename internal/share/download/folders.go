package download

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/filename"
	"albumen/internal/library"
)

// folder is a directory of an archive. It holds the media of one album, or else the selection.
type folder struct {
	path  string // empty for the top, or else ending in a slash
	album *library.Album
	names filename.Folder

	digits, numbered int // of an album in manual order
}

// number goes in front of the next file's name, since a file manager shows an album's order in no other way.
func (f *folder) number() string {
	if f.digits == 0 {
		return ""
	}
	f.numbered++
	return fmt.Sprintf("%0*d ", f.digits, f.numbered)
}

func (a *Archive) openAlbum(ctx context.Context) error {
	albums, err := a.albums(ctx)
	if err != nil {
		return err
	}
	if albums[0].Total > maxAlbum {
		return fault.New(fault.Invalid, "too_many",
			"One download holds %d photos and videos at most. Select a part, or use `albumen export`.", maxAlbum)
	}
	a.Name = filename.Safe(albums[0].Title + ".zip")
	byAlbum := map[string]*folder{}
	for i := range albums {
		album := &albums[i].Album
		f := &folder{album: album}
		if i > 0 {
			parent := byAlbum[*album.ParentID]
			f.path = parent.path + parent.names.Take(album.Title) + "/"
		}
		byAlbum[album.ID] = f
		a.folders = append(a.folders, f)
		a.holdsOthers = a.holdsOthers || album.Role != library.Owner || album.MemberCount > album.Above.Members
	}
	return nil
}

// albums reads the wanted album, followed by those inside it if they are wanted too.
func (a *Archive) albums(ctx context.Context) ([]library.Branch, error) {
	if a.wanted.IncludeInside {
		return a.downloads.Library.Tree(ctx, a.caller, a.wanted.AlbumID)
	}
	album, err := a.downloads.Library.Album(ctx, a.caller, a.wanted.AlbumID)
	return []library.Branch{{Album: album, Total: album.Count}}, err
}

// eachBatch visits the IDs of a folder's media a few at a time, and checks the caller's access again for each batch.
func (a *Archive) eachBatch(ctx context.Context, f *folder, visit func(ids []string) error) error {
	conn := a.downloads.DB.Primary(ctx)
	switch {
	case f.album == nil:
		return inBatches(a.wanted.IDs, visit, func(ids []string) error {
			return library.Require(conn, a.caller, library.Viewer, library.AMedium, ids...)
		})
	case f.album.IsManual():
		// The order is read at once, because it could change during a long download.
		ordered, err := library.InManualOrder(conn, a.caller, f.album)
		if err != nil {
			return err
		}
		f.digits = len(strconv.Itoa(len(ordered)))
		return inBatches(ordered, visit, func([]string) error {
			return library.Require(conn, a.caller, library.Viewer, library.AnAlbum, f.album.ID)
		})
	}
	// By ID, because a date could change too.
	for after := ""; ; {
		ids, err := library.InAlbumAfter(conn, a.caller, f.album.ID, after, batchSize)
		if err != nil || len(ids) == 0 {
			return err
		}
		if err := visit(ids); err != nil {
			return err
		}
		after = ids[len(ids)-1]
	}
}

func inBatches(all []string, visit, check func(ids []string) error) error {
	for ids := range slices.Chunk(all, batchSize) {
		if err := check(ids); err != nil {
			return err
		}
		if err := visit(ids); err != nil {
			return err
		}
	}
	return nil
}
