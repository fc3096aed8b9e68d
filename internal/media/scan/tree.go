package scan

import (
	"cmp"
	"context"
	"errors"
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
	// More means that the folders are large, and that another Part has more of their files.
	More bool
	// Mounts are the folders in them that are on another file system.
	Mounts []string
}

// Walk scans a tree by the rules of Paths, a part at a time, so that its memory doesn't grow with the tree.
// It opens no ZIP and follows no link.
type Walk struct {
	Tree *readonly.Tree
	Path string // of the tree; the names above a folder tell whether it is part of a Takeout
	// Avoid reports whether a folder is to be left out, with all that is in it.
	Avoid func(dir string, names []string) bool
	// Visit is called for one part at a time.
	Visit func(*Part) error

	running sync.WaitGroup
	slots   chan struct{}
	stop    context.CancelCauseFunc

	mu sync.Mutex
	// later holds the folders that describe one another: a Takeout's of one name, and all of Apple's export.
	later map[string][]listing
}

// listing is a folder of the tree, and some or all of the names in it.
type listing struct {
	dir    string
	device uint64
	names  []string
}

// iCloudGroup is the key in Walk.later of Apple's export, and the name of no folder.
const iCloudGroup = "/iCloud"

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
	w.slots, w.later = make(chan struct{}, foldersAtOnce), map[string][]listing{}
	w.walk(ctx, ".", top.Device)
	w.running.Wait()
	for group, kept := range w.later {
		w.visitGroup(ctx, group, kept)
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
	here, listed := w.read(ctx, listing{dir: dir, device: device})
	if !listed || (dir != "." && slices.Contains(here.names, AlbumLayoutName)) || w.Avoid(dir, here.names) {
		return nil
	}
	full := filepath.Join(w.Path, dir)
	switch {
	case isBelow(full, iCloudName):
		return w.keepForLater(ctx, iCloudGroup, here)
	case (&folder{path: full}).inTakeout():
		return w.keepForLater(ctx, readonly.Readable(filepath.Base(full)), here)
	default:
		return w.visitPieces(ctx, inPieces([]listing{here}))
	}
}

// read fills in a folder's names, or else reports it as failed.
func (w *Walk) read(ctx context.Context, l listing) (_ listing, listed bool) {
	var err error
	l.names, err = w.Tree.Names(l.dir)
	if err != nil {
		failed := &Part{}
		failed.fail(filepath.Join(w.Path, l.dir), err)
		w.visit(ctx, failed)
	}
	return l, err == nil
}

// keepForLater returns the folders in one, and keeps none of its names: a Takeout may be all that the tree holds.
func (w *Walk) keepForLater(ctx context.Context, group string, l listing) (below []readonly.Entry) {
	looked := &Part{}
	for names := range slices.Chunk(l.names, pieceNames) {
		_, some := w.look(looked, listing{l.dir, l.device, names})
		below = append(below, some...)
	}
	w.visit(ctx, &Part{Found: Found{Failed: looked.Failed}}) // what can't be looked at now may be a folder
	w.mu.Lock()
	defer w.mu.Unlock()
	w.later[group] = append(w.later[group], listing{dir: l.dir, device: l.device})
	return below
}

func (w *Walk) visitGroup(ctx context.Context, group string, kept []listing) {
	var together []listing
	for _, l := range kept {
		if l, listed := w.read(ctx, l); listed {
			together = append(together, l)
		}
	}
	slices.SortFunc(together, func(a, b listing) int { return cmp.Compare(a.dir, b.dir) })
	if group == iCloudGroup {
		w.visitPieces(ctx, [][]listing{together})
	} else {
		w.visitPieces(ctx, inPieces(together))
	}
}

// visitPieces makes a Part of each piece, and returns the folders in them.
func (w *Walk) visitPieces(ctx context.Context, pieces [][]listing) (below []readonly.Entry) {
	for i, piece := range pieces {
		if ctx.Err() != nil {
			return nil
		}
		part := &Part{More: i < len(pieces)-1}
		var folders []*folder
		for _, l := range piece {
			listed, some := w.look(part, l)
			part.Dirs, folders, below = append(part.Dirs, listed.path), append(folders, listed), append(below, some...)
		}
		part.describe(folders, Options{})
		w.visit(ctx, part)
	}
	return below
}

// look sorts the names of a listing into files and folders, and notes the rest in the part.
func (w *Walk) look(part *Part, l listing) (listed *folder, below []readonly.Entry) {
	listed = &folder{path: filepath.Join(w.Path, l.dir), root: w.Path}
	inside, err := w.Tree.Enter(l.dir)
	if err != nil {
		part.fail(listed.path, err)
		return listed, nil
	}
	defer inside.Close()
	slices.Sort(l.names)
	for _, name := range l.names {
		full := filepath.Join(listed.path, name)
		if isLitter(name) || strings.HasSuffix(name, exiftoolBackup) {
			part.skip(full, reasonLitter)
			continue
		}
		entry, err := inside.Stat(name)
		switch {
		case errors.Is(err, fs.ErrNotExist): // it has gone since it was listed
		case err != nil:
			part.fail(full, err)
		case entry.Type.IsDir():
			below = append(below, entry)
			if entry.Device != l.device {
				part.Mounts = append(part.Mounts, full)
			}
		case entry.Type&fs.ModeSymlink != 0:
			part.skip(full, ReasonLink)
		case !entry.Type.IsRegular():
			part.skip(full, reasonNotMedium)
		default:
			file := &File{Path: full, Size: entry.Size, Modified: entry.Modified, Changed: entry.Changed, walk: w}
			listed.files = append(listed.files, file)
		}
	}
	return listed, below
}

// exiftoolBackup ends the name under which exiftool keeps a file that it has rewritten. The rewritten one is the photo.
const exiftoolBackup = "_original"

func (w *Walk) visit(ctx context.Context, part *Part) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	if err := w.Visit(part); err != nil {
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
