package scan

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/filename"
	"albumen/internal/media/sidecar"
)

// maxNesting is the server's limit. Deeper folders join the deepest album.
const maxNesting = 32

func join(items []*Item, album *Album) {
	if album == nil {
		return
	}
	for _, item := range items {
		item.Albums = append(item.Albums, album)
	}
	album.Items = append(album.Items, items...)
}

// folderAlbums makes the albums that Options ask for.
type folderAlbums struct {
	top    *Album
	nested bool
	byPath map[string]*Album
}

func newFolderAlbums(options Options) *folderAlbums {
	albums := &folderAlbums{nested: options.FolderAlbums, byPath: map[string]*Album{}}
	if options.Album != "" {
		albums.top = &Album{Title: options.Album}
	}
	return albums
}

func (a *folderAlbums) of(listed *folder) *Album {
	if !a.nested || listed.root == "" {
		return a.top
	}
	return a.at(listed.path, listed.root)
}

// TitleOf is the title of a folder's album.
func TitleOf(dir string) string {
	return norm.NFC.String(strings.ToValidUTF8(filepath.Base(dir), "\ufffd"))
}

func (a *folderAlbums) at(dir, root string) *Album {
	if album, ok := a.byPath[dir]; ok {
		return album
	}
	album := &Album{Parent: a.top, Folder: dir, Title: TitleOf(dir)}
	if dir != root {
		album.Parent = a.at(filepath.Dir(dir), root)
	} else if endingOf(dir) == ".zip" {
		album.Title = stemOf(album.Title)
	}
	depth := 1
	for above := album.Parent; above != nil; above = above.Parent {
		depth++
	}
	if depth > maxNesting || strings.TrimSpace(album.Title) == "" {
		album = album.Parent
	}
	a.byPath[dir] = album
	return album
}

// readManifest gives the items of an export their albums.
func (f *Found) readManifest(file *File) {
	content, err := file.Open()
	if err != nil {
		f.fail(file.Path, err)
		return
	}
	defer content.Close()
	manifest, err := sidecar.ReadManifest(content)
	if err != nil {
		f.fail(file.Path, err)
		return
	}
	byPath := map[string]*Item{}
	top := strings.TrimSuffix(file.Path, sidecar.ManifestName)
	for _, item := range f.Items {
		if relative, inside := strings.CutPrefix(item.Path, top); inside {
			byPath[filename.Key(filepath.ToSlash(relative))] = item // a file system may have changed case or composition
			item.ExportOf = manifest.UserID
		}
	}
	f.addAlbums(manifest.Albums, nil, byPath)
}

func (f *Found) addAlbums(listed []sidecar.Album, parent *Album, byPath map[string]*Item) {
	for _, entry := range listed {
		album := &Album{
			Parent: parent, Title: entry.Title, Description: entry.Description,
			Source: cmp.Or(entry.ID, fmt.Sprint(len(f.Albums), " ", entry.Title)),
			Sort:   entry.Sort, Cover: byPath[filename.Key(entry.Cover)],
		}
		f.Albums = append(f.Albums, album)
		for _, path := range entry.Files {
			if item := byPath[filename.Key(path)]; item != nil {
				join([]*Item{item}, album)
			}
		}
		for _, path := range entry.Order {
			if item := byPath[filename.Key(path)]; item != nil {
				album.Order = append(album.Order, item)
			}
		}
		f.addAlbums(entry.Albums, album, byPath)
	}
}
