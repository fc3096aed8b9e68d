// Package exporter writes a library into a folder: originals by month, a sidecar for each, and the list of albums.
package exporter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
	"albumen/internal/media/sidecar"
)

// Signed URLs expire, so few are asked for ahead of the downloads.
const pageSize = 200

// Exporter exports one account.
type Exporter struct {
	Client *client.Client
	UserID string
	// Jobs is how many files are downloaded at once.
	Jobs int
	// Patience is how long the server may be away.
	Patience time.Duration
	// DryRun writes nothing.
	DryRun bool
	// Verify hashes even the files whose size and time are as they were written.
	Verify bool
	// Prune deletes the exported files of what the user has deleted for good.
	Prune bool
	// AlbumFolders also lays the albums out as folders. An export that has them keeps them current without it.
	AlbumFolders bool
	// TrustServer treats what the server has lost as deleted by the user.
	TrustServer bool
	// Progress is told of each listed medium that is dealt with. It is called concurrently.
	Progress func()
}

// Report says what an export did.
type Report struct {
	DryRun          bool        `json:"dryRun"`
	Downloaded      int         `json:"downloaded"`
	DownloadedBytes int64       `json:"downloadedBytes"`
	Updated         int         `json:"updated"` // a new sidecar, or another month
	Unchanged       int         `json:"unchanged"`
	Gone            int         `json:"gone"` // exported once, and no longer in the library
	Pruned          int         `json:"pruned"`
	Albums          int         `json:"albums"`
	Lost            []scan.Note `json:"lostFiles"` // what the export has, and the server no longer
	Failed          []scan.Note `json:"failedFiles"`
	Warnings        []scan.Note `json:"warnings"`
}

// Shelves are the lists that hold a whole library between them.
var Shelves = []string{"library", "archive"}

type run struct {
	*Exporter
	folder    *folder
	downloads *errgroup.Group
	paths     map[string]string   // by medium
	members   map[string][]string // paths, by album
	inFolders map[origin]bool     // the listed media whose files a program may change

	mu     sync.Mutex
	report Report
}

// Run brings the folder up to date. Even if it fails, the report says what was done.
func (e *Exporter) Run(ctx context.Context, root string) (Report, error) {
	r := &run{Exporter: e, paths: map[string]string{}, members: map[string][]string{}, inFolders: map[origin]bool{}}
	r.report = Report{DryRun: e.DryRun, Lost: []scan.Note{}, Failed: []scan.Note{}, Warnings: []scan.Note{}}
	err := r.all(ctx, root)
	for _, notes := range [][]scan.Note{r.report.Lost, r.report.Failed} {
		slices.SortFunc(notes, func(a, b scan.Note) int { return cmp.Compare(a.Path, b.Path) })
	}
	return r.report, err
}

func (r *run) all(ctx context.Context, root string) (err error) {
	if !r.DryRun {
		release, err := claim(root)
		if err != nil {
			return err
		}
		defer release()
	}
	r.folder, err = readFolder(root, !r.DryRun)
	if err != nil {
		return err
	}
	if err := r.own(); err != nil {
		return err
	}
	if err := r.media(ctx); err != nil {
		return err
	}
	deleted, err := r.accountForRest(ctx)
	if err != nil {
		return err
	}
	if err := r.writeManifest(ctx); err != nil {
		return err
	}
	if err := r.layOutAlbums(); err != nil {
		return err
	}
	if err := r.deviceFiles(ctx); err != nil {
		return err
	}
	if err := r.reactions(ctx); err != nil {
		return err
	}
	return r.prune(deleted)
}

// claim keeps a second export out of the folder.
func claim(root string) (release func(), err error) {
	if err := os.MkdirAll(root, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(root, scan.ExportLockName))
	if free, err := lock.TryLock(); err == nil && !free { // an error is ignored, because some network drives have no locks
		return nil, fmt.Errorf("another export is writing to %s", root)
	}
	return func() { _ = lock.Unlock() }, nil
}

func (r *run) retry(ctx context.Context, attempt func() error) error {
	return client.Retry(ctx, r.Patience, attempt)
}

func (r *run) count(change func(*Report)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.report)
}

func (r *run) media(ctx context.Context) error {
	r.downloads, ctx = errgroup.WithContext(ctx)
	r.downloads.SetLimit(r.Jobs)
	var err error
	for _, shelf := range Shelves {
		for cursor, more := "", true; more && err == nil; more = cursor != "" {
			cursor, err = r.page(ctx, shelf, cursor)
		}
	}
	return cmp.Or(r.downloads.Wait(), err)
}

func (r *run) page(ctx context.Context, shelf, cursor string) (next string, err error) {
	var page client.Page[client.Medium]
	query := url.Values{"shelf": {shelf}, "limit": {fmt.Sprint(pageSize)}, "cursor": {cursor}}
	if err := r.retry(ctx, func() error { return r.Client.Do(ctx, http.MethodGet, "/media?"+query.Encode(), nil, &page) }); err != nil {
		return "", err
	}
	months := map[string]string{} // by ID: a clip goes where its still is
	for _, m := range page.Items {
		months[m.ID] = ""
	}
	replaced := map[string]bool{}
	for len(months) > 0 { // the listed media, then their clips and earlier files
		var media []medium
		for ids := range slices.Chunk(slices.Sorted(maps.Keys(months)), client.MaxBatch) {
			err := r.retry(ctx, func() error {
				some, err := r.lookUp(ctx, ids)
				if err == nil {
					media = append(media, some...)
				}
				return err
			})
			if err != nil {
				return "", err
			}
		}
		companions := map[string]string{}
		for _, m := range media {
			m.replaced = replaced[m.ID]
			if !dated.MatchString(m.TakenLocal) || !hexHash.MatchString(m.SHA256) { // both go into paths
				return "", errors.New("the server described a medium without a date or a hash")
			}
			listed := months[m.ID] == ""
			month := r.start(ctx, &m, months[m.ID])
			if m.ClipID != "" && listed {
				companions[m.ClipID] = month
			}
			for _, earlier := range m.EarlierFiles {
				if !replaced[earlier.ID] {
					companions[earlier.ID], replaced[earlier.ID] = month, true
				}
			}
		}
		months = companions
	}
	return page.NextCursor, nil
}

// medium is all that the server says of one medium.
type medium struct {
	client.Medium
	held       client.Held
	uploadedAt int64
	replaced   bool // by the same picture with newer tags
}

func (r *run) lookUp(ctx context.Context, ids []string) ([]medium, error) {
	found, err := r.Client.LookUp(ctx, ids...)
	if err != nil {
		return nil, err
	}
	hashes := make([]string, len(found))
	for i, m := range found {
		hashes[i] = m.SHA256
	}
	checked, err := r.Client.CheckAll(ctx, hashes...)
	held := map[string]client.Held{}
	for _, h := range checked {
		held[h.MediaID] = h
	}
	media := make([]medium, len(found))
	for i, m := range found {
		media[i] = medium{Medium: m, held: held[m.ID], uploadedAt: max(0, m.UploadedAt.UnixMilli())}
	}
	return media, err
}

var (
	dated   = regexp.MustCompile(`^\d{4}-\d\d`)
	hexHash = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

// start exports a medium in the background, and returns its month. A clip or a replaced file is given that of the listed medium.
func (r *run) start(ctx context.Context, m *medium, stillsMonth string) (month string) {
	if r.paths[m.ID] != "" { // an edit has moved it to a later page
		return path.Base(path.Dir(r.paths[m.ID]))
	}
	if m.Whereabouts != "" {
		r.inFolders[origin{m.uploadedAt, m.Name}] = true
	}
	listed, file := stillsMonth == "", r.folder.claim(m.SHA256, m.uploadedAt)
	month = cmp.Or(stillsMonth, m.TakenLocal[:len("2006-01")])
	dateLost := file.datedAt > m.held.EditedAt[sidecar.TakenDetail]
	if kept := path.Base(path.Dir(file.path)); dateLost && dated.MatchString(kept) && !r.TrustServer {
		month = kept
	}
	now, before := r.folder.place(&m.Medium, file.path, month)
	r.paths[m.ID] = now
	file.path, file.listed, file.left = now, listed, m.held.LeftAlbumIDs
	for _, albumID := range m.AlbumIDs {
		r.members[albumID] = append(r.members[albumID], now)
	}
	r.downloads.Go(func() error {
		if listed {
			defer r.Progress()
		}
		err := ctx.Err()
		if err == nil {
			err = r.export(ctx, m, now, before)
		}
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		// One original that the store can't give mustn't keep back the rest.
		if _, unreachable := r.Client.Me(ctx); unreachable != nil || errors.Is(err, syscall.ENOSPC) {
			return err
		}
		r.count(func(report *Report) {
			report.Failed = append(report.Failed, scan.Note{Path: r.folder.at(now), Reason: scan.Reason(err)})
		})
		return nil
	})
	return month
}

func (r *run) prune(deleted []*exported) error {
	if !r.Prune {
		return nil
	}
	for _, file := range deleted {
		if err := r.discard(file.path, file.hash); err != nil {
			return err
		}
		r.report.Gone--
		r.report.Pruned++
	}
	return nil
}
