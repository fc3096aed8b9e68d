package scan

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// foldersAtOnce is how many folders are listed in parallel, which hides the delay of a network drive.
const foldersAtOnce = 16

// Options say which albums the files join, besides those of a Takeout or an export.
type Options struct {
	Album        string // the title of one for everything
	FolderAlbums bool
}

// Note is a file or a folder, and something to say of it.
type Note struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Found is the result of a scan. Close it when its files have been read.
type Found struct {
	Items           []*Item  // by path
	Albums          []*Album // of Takeouts and exports, empty ones too, parents first
	Named           *Album   // the one for everything, if any
	Skipped, Failed []Note
	Warnings        []Note // of what was read only in part, or had to be guessed

	archives []io.Closer
}

// Close closes the ZIPs.
func (f *Found) Close() {
	for _, archive := range f.archives {
		_ = archive.Close() // only read
	}
}

// folder is a folder on disk or in a ZIP.
type folder struct {
	path  string
	root  string // the named folder or ZIP that it is in; "" where only some of its files were named
	files []*File
	named map[string]bool // those files
}

type walker struct {
	ctx     context.Context
	running sync.WaitGroup
	slots   chan struct{}

	mu      sync.Mutex
	found   Found
	folders []*folder
	seen    map[string]bool
}

// Paths scans files, folders and ZIPs. What can't be read is in Failed.
func Paths(ctx context.Context, paths []string, options Options) *Found {
	w := &walker{ctx: ctx, slots: make(chan struct{}, foldersAtOnce), seen: map[string]bool{}}
	namedFiles := map[string]map[string]bool{}
	for _, given := range slices.Sorted(slices.Values(paths)) { // a folder before those inside it
		absolute, badPath := filepath.Abs(given)
		info, err := os.Stat(absolute)
		switch {
		case badPath != nil || err != nil:
			w.fail(given, cmp.Or(badPath, err))
		case info.IsDir():
			w.walk(absolute, absolute)
			w.running.Wait()
		case endingOf(absolute) == ".zip":
			w.openZIP(absolute)
		case slices.Contains([]string{".tgz", ".gz", ".tar"}, endingOf(absolute)):
			w.fail(absolute, errors.New("only ZIPs are read in place: unpack this archive, and upload its folder"))
		default:
			parent := filepath.Dir(absolute)
			if namedFiles[parent] == nil {
				namedFiles[parent] = map[string]bool{}
			}
			namedFiles[parent][absolute] = true
		}
	}
	for parent, named := range namedFiles {
		if w.firstVisit(parent) {
			w.listAround(parent, named)
		}
	}
	slices.SortFunc(w.folders, func(a, b *folder) int { return cmp.Compare(a.path, b.path) })
	w.found.describe(w.folders, options)
	return &w.found
}

func (w *walker) locked(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *walker) skip(path, reason string) { w.locked(func() { w.found.skip(path, reason) }) }

func (w *walker) fail(path string, err error) { w.locked(func() { w.found.fail(path, err) }) }

func (f *Found) skip(path, reason string) { f.Skipped = append(f.Skipped, Note{path, reason}) }

func (f *Found) warn(path, reason string) { f.Warnings = append(f.Warnings, Note{path, reason}) }

func (f *Found) fail(path string, err error) { f.Failed = append(f.Failed, Note{path, Reason(err)}) }

// Reason words an error for a Note, which has the path already.
func Reason(err error) string {
	if ofPath, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one is about another file
		return ofPath.Err.Error()
	}
	return err.Error()
}

func (w *walker) firstVisit(path string) (first bool) {
	w.locked(func() { first, w.seen[path] = !w.seen[path], true })
	return first
}

func (w *walker) walk(dir, root string) {
	if w.ctx.Err() != nil || !w.firstVisit(dir) {
		return
	}
	w.running.Go(func() {
		w.slots <- struct{}{}
		defer func() { <-w.slots }()
		entries, err := os.ReadDir(dir)
		if err != nil {
			w.fail(dir, err)
		}
		if dir != root && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == AlbumLayoutName }) {
			return
		}
		listed := &folder{path: dir, root: root}
		for _, entry := range entries {
			switch child := filepath.Join(dir, entry.Name()); {
			case entry.Name() == ExportLockName:
			case isLitter(entry.Name()):
				w.skip(child, reasonLitter)
			case entry.IsDir():
				w.walk(child, root)
			case isExportZIP(entry.Name()):
				w.openZIP(child)
			default:
				w.add(listed, child)
			}
		}
		w.locked(func() { w.folders = append(w.folders, listed) })
	})
}

func (w *walker) add(to *folder, path string) {
	switch info, err := os.Stat(path); {
	case err != nil:
		w.fail(path, err)
	case info.IsDir():
		w.skip(path, reasonFolderLink)
	case !info.Mode().IsRegular():
		w.skip(path, reasonNotMedium)
	default:
		to.files = append(to.files, &File{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano()})
	}
}

// listAround lists some files of a folder, and all of its sidecars.
func (w *walker) listAround(dir string, named map[string]bool) {
	listed := &folder{path: dir, named: named}
	for path := range named {
		if isLitter(filepath.Base(path)) {
			w.skip(path, reasonLitter)
		} else {
			w.add(listed, path)
		}
	}
	entries, _ := os.ReadDir(dir) // a file may be readable in a folder that isn't
	for _, entry := range entries {
		path, ending := filepath.Join(dir, entry.Name()), endingOf(entry.Name())
		if isSidecar(ending) && !named[path] && entry.Type().IsRegular() {
			w.add(listed, path)
		}
	}
	w.folders = append(w.folders, listed)
}

func (w *walker) openZIP(zipPath string) {
	if !w.firstVisit(zipPath) {
		return
	}
	archive, err := zip.OpenReader(zipPath)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unpacked, so no name can do harm
		w.fail(zipPath, fmt.Errorf("can't be read as a ZIP; was it downloaded whole? (%w)", err))
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.found.archives = append(w.found.archives, archive)
	folders := map[string]*folder{}
	names := zipNames(archive.File)
	for i, entry := range archive.File {
		inside := path.Clean("/" + strings.ReplaceAll(names[i], `\`, "/"))
		file := &File{
			Path: filepath.Join(zipPath, inside), Size: entry.FileInfo().Size(), Modified: entry.Modified.UnixNano(), zipped: entry,
		}
		switch dir := filepath.Dir(file.Path); {
		case !entry.Mode().IsRegular():
		case slices.ContainsFunc(strings.Split(inside, "/"), isLitter):
			w.found.skip(file.Path, reasonLitter)
		case entry.Flags&1 != 0:
			w.found.fail(file.Path, errors.New("the ZIP has a password: unpack it first"))
		default:
			if folders[dir] == nil {
				folders[dir] = &folder{path: dir, root: zipPath}
				w.folders = append(w.folders, folders[dir])
			}
			folders[dir].files = append(folders[dir].files, file)
		}
	}
}

// Size is the bytes of all the items.
func (f *Found) Size() (total int64) {
	for _, item := range f.Items {
		total += item.Size
	}
	return total
}
