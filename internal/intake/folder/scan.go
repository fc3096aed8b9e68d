package folder

import (
	"context"
	"errors"
	"fmt"
	"time"

	"albumen/internal/kit/readonly"
	"albumen/internal/library"
	"albumen/internal/media/scan"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// The codes of a scan's problems.
const (
	unreadable   = "unreadable"
	notAllowed   = "not_allowed"
	notMounted   = "not_mounted"
	noFiles      = "no_files"
	beingWritten = "being_written"
	emptyFile    = "empty"
	link         = "link"
	archive      = "archive"
	tooLong      = "too_long"
	ownData      = "own_data"
	badSidecar   = "sidecar"
	failed       = "failed"
)

// offline ends a scan that can't trust what it sees. Nothing is taken for missing then.
type offline struct{ code, detail string }

func (o offline) Error() string { return "the folder is offline: " + o.code + " " + o.detail }

// scanning is one scan of a folder.
type scanning struct {
	*Folders
	folder     library.Folder
	report     *library.ScanReport
	tree       *readonly.Tree
	walk       *scan.Walk
	reportedAt time.Time
}

// scan scans a folder and records how that ended. It fails only if that couldn't be recorded.
func (f *Folders) scan(ctx context.Context, folder library.Folder) error {
	s := &scanning{Folders: f, folder: folder}
	s.report = &s.folder.Report.V
	began, files := time.Now(), s.report.Files
	err := s.run(ctx)
	away, isAway := errors.AsType[offline](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, library.ErrFolderChanged), errors.Is(err, db.ErrUserGone):
		return nil
	case err == nil:
		s.folder.State = library.Online
		f.Log.Info("scanned a folder", "folder", folder.ID, "files", s.report.Files, "read", s.report.Read,
			"problems", s.report.ProblemCount, "took", time.Since(began).Round(time.Millisecond).String())
		return f.Library.EndScan(ctx, s.folder)
	case !isAway:
		f.Log.Error("a scan failed", "folder", folder.ID, "error", err)
		away = offline{code: failed}
	case folder.State == library.Online:
		f.Log.Warn("a folder is offline", "folder", folder.ID, "cause", away.code)
	}
	s.folder.State, *s.report = library.Offline, library.ScanReport{Files: files}
	s.problem(".", away.code, away.detail)
	return f.Library.EndScan(ctx, s.folder)
}

func (s *scanning) run(ctx context.Context) (err error) {
	if err := blob.Confirm(ctx, s.Store); err != nil {
		return err
	}
	s.tree, err = s.Roots.Open(s.folder.Path)
	if err != nil {
		return offline{unreadable, scan.Reason(err)}
	}
	defer s.tree.Close()

	// Files that were still being written get two more chances, so that a scan which follows a copy usually ends with all of it.
	const mostPasses = 3
	var seen *survey
	for range mostPasses {
		seen, err = s.pass(ctx)
		if err != nil {
			return err
		}
		if s.report.Waiting == 0 {
			break
		}
	}
	if err := s.Library.SettleFolder(ctx, s.folder); err != nil {
		return err
	}
	return s.Library.ArrangeAlbums(ctx, s.folder, seen.goneDirs)
}

// pass lists the whole folder, and reads the files that are new or have changed.
func (s *scanning) pass(ctx context.Context) (*survey, error) {
	*s.report = library.ScanReport{}
	seen, err := s.survey(ctx)
	if err != nil {
		return nil, fmt.Errorf("list the folder: %w", err)
	}
	listedAt := time.Now()
	if err := s.confirm(seen); err != nil {
		return nil, err
	}
	for dir, names := range seen.gone {
		if err := s.Library.FilesGone(ctx, s.folder, dir, names); err != nil {
			return nil, err
		}
	}
	if len(seen.unread) == 0 {
		return seen, nil
	}
	s.report.ToRead = len(seen.unread)
	if err := s.Library.NoteProgress(ctx, s.folder); err != nil {
		return nil, err
	}
	s.putInOrder(ctx, seen.unread)
	// A file is read only if it is still as it was listed. That needs no clock to agree with the file server's,
	// and outlasts the coarsest file times, within which a second change wouldn't show.
	if err := sleep(ctx, s.Quiet-time.Since(listedAt)); err != nil {
		return nil, err
	}
	if err := s.takeAll(ctx, seen); err != nil {
		return nil, fmt.Errorf("read the folder's files: %w", err)
	}
	return seen, s.confirm(seen)
}

// confirm fails if the disk has gone while it was being read, since its files would then seem to be gone too.
func (s *scanning) confirm(seen *survey) error {
	if !s.tree.StillAt(s.folder.Path) {
		return offline{code: notMounted}
	}
	for _, witness := range seen.witnesses {
		if _, err := s.tree.Stat(witness); err == nil {
			return nil
		}
	}
	if len(seen.witnesses) == maxWitnesses {
		return offline{code: notMounted}
	}
	return nil
}

func (s *scanning) problem(path, code, detail string) {
	const mostNamed = 100
	s.report.ProblemCount++
	if code == beingWritten {
		s.report.Waiting++
	}
	if len(s.report.Problems) < mostNamed {
		s.report.Problems = append(s.report.Problems, library.ScanProblem{Path: readonly.Readable(path), Code: code, Detail: detail})
	}
}

// noteProgress stores the report about once a second. A scan that is over by then writes nothing.
func (s *scanning) noteProgress(ctx context.Context) error {
	if s.reportedAt.IsZero() {
		s.reportedAt = time.Now()
	}
	if time.Since(s.reportedAt) < time.Second {
		return nil
	}
	s.reportedAt = time.Now()
	return s.Library.NoteProgress(ctx, s.folder)
}
