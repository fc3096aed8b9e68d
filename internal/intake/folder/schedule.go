package folder

import (
	"context"
	"errors"
	"sync"
	"time"

	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

const (
	// lookEvery is how soon a request is noticed, whichever instance took it.
	lookEvery = 500 * time.Millisecond
	// retryAfter replaces a longer interval while a folder is offline, or a file in it is being written.
	retryAfter = 2 * time.Minute
)

// KeepScanning scans the folders that are asked for or due, until the context ends. One instance at a time does so.
func (f *Folders) KeepScanning(ctx context.Context) {
	if len(f.Roots) == 0 {
		return
	}
	job := lease.Job{Name: "folders", AtMost: 15 * time.Second, Run: f.scanAll}
	for wait := lookEvery; sleep(ctx, wait) == nil; {
		wait = lookEvery
		waiting, err := f.waiting(ctx)
		if err == nil && len(waiting) > 0 {
			_, err = f.Leases.Try(ctx, job)
		}
		if err != nil && ctx.Err() == nil {
			f.Log.Warn("can't scan the folders, and will try again", "error", err)
			wait = 20 * lookEvery
		}
	}
}

// waiting asks for the scans that are due, and returns the folders that wait for one.
func (f *Folders) waiting(ctx context.Context) (waiting []library.Folder, err error) {
	folders, err := library.Folders(f.DB.Primary(ctx))
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		switch {
		case folder.State == library.Disconnected || !f.Roots.Cover(folder.Path):
		case folder.Asked > folder.Answered:
			waiting = append(waiting, folder)
		case f.isDue(folder):
			err = errors.Join(err, f.Library.AskForScan(ctx, folder.ID))
		}
	}
	return waiting, err
}

func (f *Folders) isDue(folder library.Folder) bool {
	interval := f.Interval
	if folder.State == library.Offline || folder.Report.V.Waiting > 0 {
		interval = min(interval, retryAfter)
	}
	return interval > 0 && time.Since(db.Time(folder.ScannedAt)).Abs() >= interval // the clock may have gone back
}

// scanAll scans until no folder waits. One user's folders take turns, because files move between them. Other users' don't wait.
func (f *Folders) scanAll(ctx context.Context) error {
	var scans sync.WaitGroup
	defer scans.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	type ending struct {
		userID string
		err    error
	}
	busy, ended := map[string]bool{}, make(chan ending)
	for {
		waiting, err := f.waiting(ctx)
		if err != nil {
			return err
		}
		for _, folder := range waiting {
			if busy[folder.UserID] {
				continue
			}
			busy[folder.UserID] = true
			scans.Go(func() {
				outcome := ending{folder.UserID, f.scan(ctx, folder)}
				select {
				case ended <- outcome:
				case <-ctx.Done():
				}
			})
		}
		if len(busy) == 0 {
			return nil
		}
		select {
		case scan := <-ended:
			if scan.err != nil {
				return scan.err
			}
			delete(busy, scan.userID)
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func sleep(ctx context.Context, span time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(span):
	}
	return ctx.Err()
}
