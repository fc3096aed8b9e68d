package folder

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/readonly"
	"albumen/internal/library"
	"albumen/internal/media/essence"
	"albumen/internal/media/meta"
	"albumen/internal/media/scan"
	"albumen/internal/media/sidecar"
	"albumen/internal/store/blob"
)

const (
	// A batch is one transaction. A long video ends it early, so that progress shows.
	batchFiles, batchBytes = 32, 256 << 20
	filesAtOnce            = 4
	// fillEvery is how often a long scan brings the albums up to date.
	fillEvery = 10 * time.Second
)

// toReadAgain is a version that no sidecars have.
const toReadAgain = "again"

var errBeingWritten = errors.New("it has changed since it was listed")

// reading is a candidate that has been read, or couldn't be.
type reading struct {
	library.FoundFile
	item         *scan.Item
	wasThere     bool
	err, sidecar error
}

// unmoved is what stays the same of a file when a directory above it is renamed.
type unmoved struct {
	name string
	readonly.Stamp
}

// takeAll reads the candidates in their order, and hands them to the library.
func (s *scanning) takeAll(ctx context.Context, seen *survey) error {
	moved, err := s.movedFiles(ctx)
	if err != nil {
		return err
	}
	missing, err := library.CountMissing(s.DB.Primary(ctx), s.folder.ID)
	if err != nil {
		return err
	}
	// Once anything may have moved, only the end of the scan can tell which album belongs to which directory.
	onlyGrows := len(moved) == 0 && missing == 0 && !seen.unread[0].known
	filledAt := time.Now()

	var successors []reading
	succeeds := map[string]bool{} // by hash
	for left := seen.unread; len(left) > 0; {
		batch := nextBatch(left)
		left = left[len(batch):]
		var now []reading
		for _, r := range s.readAll(ctx, batch, moved) {
			if succeeds[r.SHA256] && !r.wasThere {
				successors = append(successors, r)
			} else {
				now = append(now, r)
			}
		}
		waiting, err := s.take(ctx, now, false)
		if err != nil {
			return err
		}
		for _, r := range waiting {
			successors, succeeds[r.SHA256] = append(successors, r), true
		}
		s.report.Read += len(batch)
		if onlyGrows && time.Since(filledAt) > fillEvery {
			err, filledAt = s.Library.FillAlbums(ctx, s.folder), time.Now()
		}
		if err := errors.Join(err, s.noteProgress(ctx)); err != nil {
			return err
		}
	}
	for batch := range slices.Chunk(successors, batchFiles) {
		if _, err := s.take(ctx, batch, true); err != nil {
			return err
		}
	}
	return nil
}

func nextBatch(left []candidate) []candidate {
	var bytes int64
	for i, c := range left {
		if i == batchFiles || bytes > batchBytes {
			return left[:i]
		}
		bytes += c.Size
	}
	return left
}

// movedFiles holds the files that have just gone, so that a renamed directory needn't be read again.
// Where two of them can't be told apart, the entry is nil.
func (s *scanning) movedFiles(ctx context.Context) (map[unmoved]*library.FolderFile, error) {
	traces, err := library.FreshTraces(s.DB.Primary(ctx), s.folder.ID)
	moved := make(map[unmoved]*library.FolderFile, len(traces))
	for i, trace := range traces {
		key := unmoved{trace.Name, trace.Stamp}
		if _, taken := moved[key]; taken || trace.Changed == 0 {
			moved[key] = nil
		} else {
			moved[key] = &traces[i]
		}
	}
	return moved, err
}

// readAll returns those of the candidates that could be read, and names the problems of the others.
func (s *scanning) readAll(ctx context.Context, batch []candidate, moved map[unmoved]*library.FolderFile) []reading {
	readings := make([]reading, len(batch))
	var reads errgroup.Group
	reads.SetLimit(filesAtOnce)
	for i, c := range batch {
		reads.Go(func() error {
			readings[i] = s.read(ctx, c, moved[unmoved{c.Name(), c.Stamp()}])
			return nil
		})
	}
	_ = reads.Wait() // each reading has its own error
	return slices.DeleteFunc(readings, func(r reading) bool {
		switch {
		case errors.Is(r.err, errBeingWritten):
			s.problem(r.Path(), beingWritten, "")
		case r.err != nil:
			s.problem(r.Path(), unreadable, scan.Reason(r.err))
		case r.sidecar != nil:
			s.problem(r.Path(), badSidecar, r.sidecar.Error())
		}
		return r.err != nil
	})
}

func (s *scanning) read(ctx context.Context, c candidate, same *library.FolderFile) reading {
	r := reading{item: c.Item, wasThere: c.known}
	r.Dir, r.Name = s.placeOf(c.Item)
	r.Stamp, r.Sidecars, r.Title = c.Stamp(), sidecarsOf(c.Item), readonly.Readable(r.Name)
	if c.onlySidecars {
		same, r.err = library.FileAt(s.DB.Primary(ctx), s.folder.ID, r.Dir, r.Name)
	}
	if same != nil {
		r.SHA256, r.Essence, r.Taken = same.SHA256, same.Essence, same.Taken
	} else if r.err == nil {
		r.err = s.digest(ctx, &r)
	}
	if r.Sidecars != "" {
		details, err := c.Details() // what could be read counts
		r.Details, r.Sound, r.sidecar = &details, err == nil, err
		r.Title = path.Base(readonly.Readable(cmp.Or(details.Name, r.Name)))
		if err != nil {
			r.Sidecars = toReadAgain // and so each scan names the problem
		}
	}
	for _, file := range c.Files() {
		if now, err := s.tree.Stat(s.walk.Relative(file.Path)); err != nil || now.Stamp != file.Stamp() {
			r.err = errBeingWritten
		}
	}
	return r
}

func (s *scanning) digest(ctx context.Context, r *reading) error {
	file, stamp, err := s.tree.Open(r.Path())
	if err != nil {
		return err
	}
	defer file.Close()
	if stamp != r.Stamp {
		return errBeingWritten
	}
	r.SHA256, err = blob.HashOf(ctx, file, r.Size)
	if err != nil {
		return err
	}
	r.Hashed = true
	tags := carefully(meta.Glance, file, r.Size)
	r.Essence, r.Taken = carefully(essence.Of, file, r.Size), takenOf(tags)
	r.Tags = &sidecar.Details{Caption: tags.Caption, Keywords: tags.Keywords, Marks: tags.Marks}
	if at := tags.Position; at != nil {
		r.Tags.Position = &sidecar.Position{Lat: at.Lat, Lon: at.Lon}
	}
	return nil
}

// carefully reads a file's structure in the server itself. If a malformed one upsets the reader, nothing is learned from it:
// the scan would meet that file again after each restart.
func carefully[T any](read func(io.ReaderAt, int64) T, file io.ReaderAt, size int64) (learned T) {
	defer func() { _ = recover() }()
	return read(file, size)
}

// take hands files to the library, and returns those that must wait for the end.
func (s *scanning) take(ctx context.Context, readings []reading, last bool) (waiting []reading, err error) {
	files := make([]library.FoundFile, len(readings))
	for i, r := range readings {
		files[i] = r.FoundFile
		if r.item.HasXMP() {
			files[i].Sidecars = toReadAgain // until the file is kept whole, which a restart may come before
		}
	}
	taken, err := s.Library.TakeFiles(ctx, s.folder, files, last)
	if err != nil {
		return nil, err
	}
	var described []library.KeptSidecar
	for i, r := range readings {
		if taken[i].Waits {
			waiting = append(waiting, r)
			continue
		}
		content, err := r.item.XMP()
		if err == nil && content != nil { // the next scan tries an unreadable one again
			r.MediaID = taken[i].MediaID
			described = append(described, library.KeptSidecar{Of: r.FolderFile, XMP: content})
		}
	}
	return waiting, s.keepSidecars(ctx, described)
}

// keepSidecars names those that are refused, and keeps the others all the same.
func (s *scanning) keepSidecars(ctx context.Context, sidecars []library.KeptSidecar) error {
	err := s.Library.KeepSidecars(ctx, s.folder, sidecars)
	if !fault.Is(err, fault.Invalid) {
		return err
	}
	if len(sidecars) > 1 {
		half := len(sidecars) / 2
		return errors.Join(s.keepSidecars(ctx, sidecars[:half]), s.keepSidecars(ctx, sidecars[half:]))
	}
	if file := sidecars[0].Of; file.Sidecars != toReadAgain { // or else reading it has named the problem
		s.problem(file.Path(), badSidecar, fault.From(err).Detail)
	}
	return nil
}
