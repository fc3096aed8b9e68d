package exporter

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"

	"albumen/internal/kit/filename"
	"albumen/internal/media/scan"
	"albumen/internal/media/sidecar"
)

const (
	albumsFolder = "Albums"
	layoutPath   = albumsFolder + "/" + scan.AlbumLayoutName
)

// layout has the path of the exported original for each path under albumsFolder. It is kept there,
// so that a later export changes only the files that an export made.
type layout map[string]string

// layOutAlbums gives each album a folder of hard links to its originals, or of copies where the disk has no links.
func (r *run) layOutAlbums() error {
	last, err := r.folder.readLayout()
	if err != nil || r.DryRun || (last == nil && !r.AlbumFolders) {
		return err
	}
	if last == nil && r.folder.taken[filename.Key(albumsFolder)] && !isEmpty(r.folder.at(albumsFolder)) {
		return fmt.Errorf("%s wasn't made by an export; move it away to have the albums laid out there", r.folder.at(albumsFolder))
	}
	_, manifest, err := r.readManifest()
	if err != nil {
		return err
	}
	wanted := layout{}
	r.folder.plan(wanted, last, albumsFolder, manifest.Albums, &filename.Folder{})

	// A file is listed before it is made and until it is removed, so that an interrupted export leaves none unknown.
	both := layout{}
	maps.Copy(both, last)
	maps.Copy(both, wanted)
	if err := r.folder.putLayout(both); err != nil {
		return err
	}
	for name, original := range last {
		if wanted[name] != original {
			if err := r.folder.removeFromAlbums(name); err != nil {
				return err
			}
		}
	}
	for name, original := range wanted {
		if err := r.folder.repeat(original, name); err != nil {
			return fmt.Errorf("lay out %s: %w", r.folder.at(name), err)
		}
	}
	return r.folder.putLayout(wanted)
}

func isEmpty(folder string) bool {
	entries, err := os.ReadDir(folder)
	return err == nil && len(entries) == 0
}

// plan adds albums that share a parent, whose folder has handed out some names already.
func (f *folder) plan(wanted, last layout, parent string, albums []sidecar.Album, siblings *filename.Folder) {
	for _, album := range albums {
		dir := path.Join(parent, siblings.Take(album.Title))
		var inside filename.Folder
		f.plan(wanted, last, dir, album.Albums, &inside)
		for _, original := range album.Files {
			name := path.Join(dir, inside.Take(path.Base(original)))
			for last[name] == "" && f.has(name) { // the user put a file of that name there
				name = path.Join(dir, inside.Take(path.Base(original)))
			}
			wanted[name] = original
		}
	}
}

func (f *folder) has(relative string) bool {
	_, err := os.Lstat(f.at(relative))
	return err == nil
}

// readLayout returns nil if no export has laid the albums out here.
func (f *folder) readLayout() (layout, error) {
	content, err := os.ReadFile(f.at(layoutPath))
	if !f.has(layoutPath) {
		return nil, nil
	}
	last := layout{}
	if err == nil {
		err = json.Unmarshal(content, &last)
	}
	if err != nil {
		return nil, fmt.Errorf("%s can't be read; delete %s to have it made again: %w", layoutPath, f.at(albumsFolder), err)
	}
	maps.DeleteFunc(last, func(name, _ string) bool {
		inside, err := filepath.Rel(albumsFolder, filepath.FromSlash(name))
		return err != nil || !filepath.IsLocal(inside)
	})
	return last, nil
}

func (f *folder) putLayout(l layout) error {
	content, err := json.Marshal(l)
	if err != nil || f.holds(layoutPath, content) {
		return err
	}
	return f.put(layoutPath, content)
}

func (f *folder) removeFromAlbums(name string) error {
	if err := os.Remove(f.at(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); dir != albumsFolder && dir != "."; dir = path.Dir(dir) {
		_ = os.Remove(f.at(dir)) // succeeds only if nothing is left in it
	}
	return nil
}

// repeat makes an original appear under a second name, unless it does.
func (f *folder) repeat(original, name string) error {
	source, err := os.Stat(f.at(original))
	if errors.Is(err, fs.ErrNotExist) {
		return nil // its download failed, which the report says
	}
	if err != nil {
		return err
	}
	there, err := os.Stat(f.at(name))
	if err == nil && (os.SameFile(source, there) || isCopy(source, there)) {
		return nil
	}
	if err := f.removeFromAlbums(name); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.at(name)), 0o777); err != nil {
		return err
	}
	if os.Link(f.at(original), f.at(name)) == nil {
		return nil
	}
	return f.write(name, func(file *os.File) error {
		content, err := os.Open(f.at(original))
		if err != nil {
			return err
		}
		defer content.Close()
		if _, err := io.Copy(file, content); err != nil {
			return err
		}
		return os.Chtimes(file.Name(), source.ModTime(), source.ModTime())
	})
}

func isCopy(source, other fs.FileInfo) bool {
	return source.Size() == other.Size() && source.ModTime().Equal(other.ModTime())
}
