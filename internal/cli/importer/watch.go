package importer

import (
	"context"
	"slices"
	"time"

	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
)

const (
	// A file this old needs no second look to count as complete.
	longSince = time.Minute
	// Failed files are tried again, because the cause may be gone: a quota was raised, or a permission given.
	retryFailedAfter = 15 * time.Minute
	// A large tree is scanned less often, to keep to this share of the time.
	scanShare = 20
	// After this many scans all files are offered again, since the server may have lost some. By default that is an hour.
	scansPerRecheck = 720
)

// Watch uploads what look finds, again and again, until the context ends or the server refuses the user.
// It scans instead of waiting for events, which network drives and containers' mounts don't send.
// Each pass with news goes to tell, with the error if the server was out of reach.
func (i *Importer) Watch(ctx context.Context, interval time.Duration, look func() *scan.Found, tell func(Report, error)) error {
	var w watcher
	for scans := 1; ; scans++ {
		began := time.Now()
		found := look()
		pause := max(interval, scanShare*time.Since(began))
		var report Report
		var err error
		recheck := scans%scansPerRecheck == 0
		if w.keepNews(found, recheck) {
			report, err = i.Run(ctx, found)
			w.dealtWith(found, report, err)
			if !recheck || err != nil || report.Uploaded+len(report.Failed) > 0 {
				tell(report, err)
			}
		}
		found.Close()
		if err != nil && ctx.Err() == nil && !client.Transient(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

// watcher remembers the last scan.
type watcher struct {
	files map[string]sighting // by path
	noted map[scan.Note]bool
}

type sighting struct {
	version  string
	done     bool
	failedAt time.Time
}

// keepNews takes out of a scan what was dealt with, and what may still be being written. It reports whether anything is left.
func (w *watcher) keepNews(found *scan.Found, recheck bool) bool {
	first := w.files == nil
	files, noted := make(map[string]sighting, len(found.Items)), map[scan.Note]bool{}
	found.Items = slices.DeleteFunc(found.Items, func(item *scan.Item) bool {
		last, version := w.files[item.Path], item.Version()+" "+item.SidecarVersion()
		if last.version != version {
			files[item.Path] = sighting{version: version}
			return !first || time.Since(time.Unix(0, item.Modified)) < longSince
		}
		last.done = last.done && !recheck
		files[item.Path] = last
		return last.done || time.Since(last.failedAt) < retryFailedAfter
	})
	told := func(note scan.Note) bool {
		noted[note] = true
		return w.noted[note]
	}
	found.Skipped, found.Failed = slices.DeleteFunc(found.Skipped, told), slices.DeleteFunc(found.Failed, told)
	found.Warnings = slices.DeleteFunc(found.Warnings, told)
	w.files, w.noted = files, noted
	return len(found.Items)+len(found.Skipped)+len(found.Failed) > 0
}

func (w *watcher) dealtWith(found *scan.Found, report Report, err error) {
	if err != nil {
		return // all are offered again
	}
	for _, item := range found.Items {
		w.files[item.Path] = sighting{version: w.files[item.Path].version, done: true}
	}
	for _, note := range report.Failed {
		w.files[note.Path] = sighting{version: w.files[note.Path].version, failedAt: time.Now()}
	}
}
