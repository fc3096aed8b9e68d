package scan

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"albumen/internal/kit/readonly"
)

// Why something in a tree is skipped.
const (
	ReasonLink    = "link"
	ReasonEmpty   = reasonEmpty
	ReasonArchive = reasonArchive
)

// Part is some folders of a tree, whose files were matched with their sidecars together.
// Its paths begin with the tree's own, and Relative takes that off.
type Part struct {
	Found
	Dirs []string
	// Mounts are the folders in them that are on another file system.
	Mounts []string
}

// Walk scans a tree by the rules of Paths, a part at a time, so that its memory doesn't grow with the tree.
// It opens no ZIP and follows no link.
type Walk struct {
	Tree *readonly.Tree
	Path string // of the tree; the names above a folder tell whether it is part of a Takeout
	// Avoid reports whether a folder is to be left out, with all that is in it.
	Avoid func(dir string, entries []readonly.Entry) bool
	// Visit is called for one part at a time.
	Visit func(*Part) error

	running sync.WaitGroup
	slots   chan struct{}
	stop    context.CancelCauseFunc

	mu sync.Mutex
	// later holds the folders that describe one another: a Takeout's of one name, and all of Apple's export.
	later map[string]*listing
}

// listing is a part whose files have yet to be described.
type listing struct {
	Part
	folders []*folder
}

// Relative turns a path of a Part into one in the tree.
func (w *Walk) Relative(full string) string {
	return cmp.Or(strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(full, w.Path)), "/"), ".")
}

// Run visits every folder. It ends early with the first error of Visit.
func (w *Walk) Run(ctx context.Context) error {
	top, err := w.Tree.Stat(".")
	if err != nil {
		return err
	}
	ctx, w.stop = context.WithCancelCause(ctx)
	defer w.stop(nil)
	w.slots, w.later = make(chan struct{}, foldersAtOnce), map[string]*listing{}
	w.walk(ctx, ".", top.Device)
	w.running.Wait()
	for group, kept := range w.later {
		delete(w.later, group)
		w.visit(ctx, kept)
	}
	return context.Cause(ctx)
}

// walk goes through a folder, and hands each of those in it to a goroutine of its own while there is a slot for one.
func (w *Walk) walk(ctx context.Context, dir string, device uint64) {
	if ctx.Err() != nil {
		return
	}
	for _, below := range w.list(ctx, dir, device) {
		descend := func() { w.walk(ctx, path.Join(dir, below.Name), below.Device) }
		select {
		case w.slots <- struct{}{}:
			w.running.Go(func() {
				descend()
				<-w.slots
			})
		default:
			descend()
		}
	}
}

// list deals with the files of one folder, and returns the folders in it.
func (w *Walk) list(ctx context.Context, dir string, device uint64) (below []readonly.Entry) {
	listed := &folder{path: filepath.Join(w.Path, dir), root: w.Path}
	here := &listing{}
	entries, err := w.Tree.List(dir)
	if err != nil {
		here.fail(listed.path, err)
		w.visit(ctx, here)
		return nil
	}
	isLayout := func(entry readonly.Entry) bool { return entry.Name == AlbumLayoutName }
	if (dir != "." && slices.ContainsFunc(entries, isLayout)) || w.Avoid(dir, entries) {
		return nil
	}
	slices.SortFunc(entries, func(a, b readonly.Entry) int { return cmp.Compare(a.Name, b.Name) })
	for _, entry := range entries {
		switch full := filepath.Join(listed.path, entry.Name); {
		case isLitter(entry.Name), strings.HasSuffix(entry.Name, exiftoolBackup):
			here.skip(full, reasonLitter)
		case entry.Type.IsDir():
			below = append(below, entry)
			if entry.Device != device {
				here.Mounts = append(here.Mounts, full)
			}
		case entry.Type&fs.ModeSymlink != 0:
			here.skip(full, ReasonLink)
		case !entry.Type.IsRegular():
			here.skip(full, reasonNotMedium)
		default:
			file := &File{Path: full, Size: entry.Size, Modified: entry.Modified, Changed: entry.Changed, walk: w}
			listed.files = append(listed.files, file)
		}
	}
	switch {
	case isBelow(listed.path, iCloudName):
		w.keepForLater("/iCloud", listed)
	case listed.inTakeout():
		w.keepForLater(readonly.Readable(filepath.Base(listed.path)), listed)
	default:
		here.Dirs, here.folders = []string{listed.path}, []*folder{listed}
	}
	w.visit(ctx, here)
	return below
}

// exiftoolBackup ends the name under which exiftool keeps a file that it has rewritten. The rewritten one is the photo.
const exiftoolBackup = "_original"

func (w *Walk) keepForLater(group string, listed *folder) {
	w.mu.Lock()
	defer w.mu.Unlock()
	kept := cmp.Or(w.later[group], &listing{})
	kept.Dirs, kept.folders = append(kept.Dirs, listed.path), append(kept.folders, listed)
	w.later[group] = kept
}

func (w *Walk) visit(ctx context.Context, l *listing) {
	slices.SortFunc(l.folders, func(a, b *folder) int { return cmp.Compare(a.path, b.path) })
	l.describe(l.folders, Options{})
	w.mu.Lock()
	defer w.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	if err := w.Visit(&l.Part); err != nil {
		w.stop(err)
	}
}

// Stamp is how the file was when it was listed.
func (f *File) Stamp() readonly.Stamp {
	return readonly.Stamp{Size: f.Size, Modified: f.Modified, Changed: f.Changed}
}

// Files lists the item's own file and its sidecars.
func (item *Item) Files() []*File {
	return slices.DeleteFunc([]*File{item.File, item.xmp, item.json}, func(f *File) bool { return f == nil })
}
