package exporter

import (
	"cmp"
	"fmt"
	"slices"

	"albumen/internal/cli/client"
	"albumen/internal/kit/filename"
	"albumen/internal/media/sidecar"
)

// keepLostAlbums carries over from the last manifest the albums, and the files in albums, that the user didn't remove.
func (r *run) keepLostAlbums(c *catalogue, last []sidecar.Album, parentID string) {
	for _, old := range last {
		album := cmp.Or(c.byID[old.ID], c.bySource[client.Source(old.ID)])
		if album == nil && (old.ID == "" || c.deleted[old.ID] || c.deleted[client.Source(old.ID)]) {
			r.keepLostAlbums(c, old.Albums, parentID)
			continue
		}
		album = cmp.Or(album, r.namesakeWithItsFiles(c, old))
		switch {
		case album == nil:
			album = r.keepLostAlbum(c, old, parentID)
		case album.ID == old.ID:
			c.wentBack = c.wentBack || album.EditedAt < old.EditedAt
		default:
			c.wentBack = c.wentBack || album.Description != old.Description
		}
		missing := r.missingFrom(album, old)
		if len(missing) > 0 && slices.Contains(c.byTitle[album.Title], album) {
			r.warn(sidecar.ManifestName,
				fmt.Sprintf("the server's album %q lacks files; they stay listed, for an upload to put back", album.Title))
		}
		if cover := r.folder.byPath[filename.Key(old.Cover)]; cover != nil && slices.Contains(missing, cover.path) {
			album.Cover = cover.path
		}
		album.Files = slices.Concat(album.Files, missing)
		r.keepLostAlbums(c, old.Albums, album.ID)
	}
}

func (r *run) keepLostAlbum(c *catalogue, old sidecar.Album, parentID string) *sidecar.Album {
	r.warn(sidecar.ManifestName, fmt.Sprintf("the server lacks the album %q; it stays listed, for an upload to put back", old.Title))
	album := &sidecar.Album{
		ID: old.ID, Title: old.Title, Description: old.Description, Sort: old.Sort, Order: old.Order, EditedAt: old.EditedAt,
	}
	c.add(parentID, album)
	return album
}

// namesakeWithItsFiles finds the album that an upload has filled in the place of a lost one.
func (r *run) namesakeWithItsFiles(c *catalogue, old sidecar.Album) *sidecar.Album {
	for _, album := range c.byTitle[old.Title] {
		if len(r.missingFrom(album, old)) == 0 {
			return album
		}
	}
	return nil
}

// missingFrom returns the files of an old album that the new one lacks, though nobody took them out or deleted them.
func (r *run) missingFrom(album *sidecar.Album, old sidecar.Album) (missing []string) {
	there := map[string]bool{}
	for _, path := range album.Files {
		there[path] = true
	}
	for _, path := range old.Files {
		file := r.folder.byPath[filename.Key(path)]
		if file != nil && (file.listed || file.unlisted) && !there[file.path] && !slices.Contains(file.left, album.ID) {
			missing = append(missing, file.path)
		}
	}
	return missing
}
