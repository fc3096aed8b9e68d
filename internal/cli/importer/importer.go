// Package importer uploads what a scan found: it hashes, sends, waits for the server to verify, and applies sidecars and albums.
package importer

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/internal/cli/client"
	"albumen/internal/cli/ledger"
	"albumen/internal/media/scan"
	"albumen/internal/media/sidecar"
)

// maxAttempts is how often a file that arrives damaged is sent.
const maxAttempts = 3

// An upload of up to this size implies Verify. A larger one may be a nightly job, which must not make the server read a whole library.
const rehashedBytes, rehashedFiles = 256 << 20, 500

// Importer uploads to one account.
type Importer struct {
	Client *client.Client
	UserID string
	Ledger *ledger.Ledger
	// Jobs is how many files are sent at once.
	Jobs int
	// Patience is how long the server may be away, and VerifyPatience how long it may verify nothing.
	Patience, VerifyPatience time.Duration
	// DryRun changes nothing on the server.
	DryRun bool
	// Room is how many bytes the account can still take, by which a dry run tells what would be refused.
	Room int64
	// KeepDeleted leaves alone what the user has deleted there, or taken out of an album.
	KeepDeleted bool
	// Verify has the server rehash even the files that it has verified in an earlier run.
	Verify bool
	// Progress is told of each stretch of bytes that is dealt with. It is called concurrently.
	Progress func(bytes int64)
	// Announce is told who sees an album, before any file joins it: the named album, and each that is shared.
	Announce func(Audience)
}

// job is one file on its way.
type job struct {
	*scan.Item
	known    ledger.Entry
	settled  ledger.Entry // what will be known once it has its details and albums
	details  *sidecar.Details
	warning  error // of a sidecar
	caveat   error // why it lacks some of its details or albums
	leftOut  bool  // it wasn't put back into an album that the user took it out of
	doubtful bool  // it is sent again, though the user may have deleted it before the server recorded that
	upload   client.UploadItem
	held     client.Held
	sent     bool // in this run
	attempts int
	shown    int64 // bytes that Progress was told of
}

// run is one pass over a scan.
type run struct {
	*Importer
	albums    *albums
	rehashAll bool  // whatever the ledger says
	planned   int64 // the bytes that a dry run would have sent

	mu       sync.Mutex
	report   Report
	again    []*job
	refusals map[string]error // by SHA-256
}

// Run uploads the items. Even if it fails, the report says what was done.
func (i *Importer) Run(ctx context.Context, found *scan.Found) (Report, error) {
	r := &run{Importer: i, albums: newAlbums(i, found.Albums), refusals: map[string]error{}}
	r.report = Report{DryRun: i.DryRun, Skipped: found.Skipped, Failed: found.Failed, Warnings: found.Warnings, Remaining: len(found.Items)}
	r.rehashAll = i.Verify || (found.Size() <= rehashedBytes && len(found.Items) <= rehashedFiles)
	err := r.all(ctx, found)
	r.report.Albums = r.albums.created
	r.report.Warnings = append(r.report.Warnings, r.albums.warnings...)
	r.report.sort()
	return r.report, err
}

func (r *run) all(ctx context.Context, found *scan.Found) error {
	if err := r.prepareAlbums(ctx, found); err != nil {
		return err
	}
	err := r.round(ctx, func(yield func(*job) bool) { // one by one, so that only those under way take memory
		for _, item := range found.Items {
			if !yield(&job{Item: item, known: r.Ledger.Get(item.Path)}) {
				return
			}
		}
	})
	for err == nil && len(r.again) > 0 {
		jobs := r.again
		r.again = nil
		err = r.round(ctx, slices.Values(jobs))
	}
	if err != nil {
		return err
	}
	return r.arrangeAlbums(ctx, found.Albums)
}

// prepareAlbums makes the albums of exports and Takeouts, empty ones too. One that was deleted waits for a new file.
func (r *run) prepareAlbums(ctx context.Context, found *scan.Found) error {
	if err := r.albums.followRenamed(ctx, found); err != nil {
		return err
	}
	if found.Named != nil {
		id, err := r.albums.find(ctx, found.Named)
		if err != nil {
			return err
		}
		named := r.albums.own[id]
		named.Title = cmp.Or(named.Title, titleOf(found.Named))
		r.announce(named)
	}
	for _, album := range found.Albums {
		if _, err := r.albums.find(ctx, album); err != nil {
			return err
		}
		if r.KeepDeleted && r.albums.wasDeleted(album) {
			continue
		}
		if _, err := r.albums.idOf(ctx, album); err != nil {
			return err
		}
	}
	return nil
}

// round takes each job through the stages, to its end or into the next round.
func (r *run) round(ctx context.Context, jobs iter.Seq[*job]) error {
	group, ctx := errgroup.WithContext(ctx)
	waiting := make(chan *job)
	hashed, reserved, sent := make(chan *job, 16), make(chan *job, 16), make(chan *job, 64)
	held, verified := make(chan *job, client.MaxBatch), make(chan *job, client.MaxBatch)
	start := func(workers int, work func() error) *sync.WaitGroup {
		var running sync.WaitGroup
		running.Add(workers)
		for range workers {
			group.Go(func() error {
				defer running.Done()
				return work()
			})
		}
		return &running
	}
	closeAfter := func(filled chan *job, stages ...*sync.WaitGroup) {
		go func() {
			for _, stage := range stages {
				stage.Wait()
			}
			close(filled)
		}()
	}
	closeAfter(waiting, start(1, func() error {
		for j := range jobs {
			if err := pass(ctx, waiting, j); err != nil {
				return err
			}
		}
		return nil
	}))
	closeAfter(hashed, start(min(runtime.GOMAXPROCS(0), r.Jobs), func() error { return r.hash(ctx, waiting, hashed) }))
	offering := start(1, func() error { return r.offer(ctx, hashed, reserved, held) })
	closeAfter(reserved, offering)
	closeAfter(sent, start(r.Jobs, func() error { return r.send(ctx, reserved, sent) }))
	closeAfter(held, offering, start(1, func() error { return r.complete(ctx, sent, held) }))
	closeAfter(verified, start(1, func() error { return r.verify(ctx, held, verified) }))
	start(1, func() error { return r.settle(ctx, verified) })
	return group.Wait()
}

func pass(ctx context.Context, to chan<- *job, jobs ...*job) error {
	for _, j := range jobs {
		if ctx.Err() != nil {
			break
		}
		select {
		case to <- j:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// inBatches hands over what arrives within a moment of a first job, up to size.
func inBatches(ctx context.Context, from <-chan *job, size int, handle func([]*job) error) error {
	const moment = 100 * time.Millisecond
	for first := range from {
		batch, due := []*job{first}, time.After(moment)
		for open := true; open && len(batch) < size; {
			var next *job
			select {
			case next, open = <-from:
			case <-due:
				open = false
			}
			if open {
				batch = append(batch, next)
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := handle(batch); err != nil {
			return err
		}
	}
	return nil
}

func (i *Importer) retry(ctx context.Context, attempt func() error) error {
	return client.Retry(ctx, i.Patience, attempt)
}

// aboutTheFiles reports whether an error refuses only the files that were sent. Any other error ends the run.
func aboutTheFiles(err error) bool {
	problem, ok := errors.AsType[*client.Error](err)
	return ok && !client.Transient(err) && problem.Status != http.StatusUnauthorized && problem.Status != http.StatusForbidden
}

func (i *Importer) check(ctx context.Context, jobs []*job) (held map[string]client.Held, err error) {
	hashes := make([]string, len(jobs))
	for n, j := range jobs {
		hashes[n] = j.known.SHA256
	}
	err = i.retry(ctx, func() (err error) {
		held, err = i.Client.Check(ctx, hashes...)
		return err
	})
	return held, err
}

// sidecars reads the job's details once.
func (j *job) sidecars() *sidecar.Details {
	if j.details == nil {
		var details sidecar.Details
		details, j.warning = j.Details()
		j.details = &details
	}
	return j.details
}
