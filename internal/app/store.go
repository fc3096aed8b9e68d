package app

import (
	"context"
	"errors"
	"time"

	"albumen/internal/library"
	"albumen/internal/ops/bydate"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/disk"
	"albumen/internal/store/mark"
)

// guardStore wraps the store so that it fails unless it is the one that belongs to the database.
func (a *App) guardStore() {
	if a.disk != nil {
		a.Mark = mark.OnDisk(a.DB, library.Inventory, a.disk, a.Log)
		a.disk.Confirm = a.Mark.Confirm
	} else {
		a.Mark = mark.InBucket(a.DB, library.Inventory, a.Store, a.Config.S3Bucket, a.Log)
	}
	a.Store = a.Mark.Guarded()
}

func (a *App) openDisk() {
	a.disk = disk.New(a.dataPath(FilesFolder), a.Keys)
	a.disk.Owner = serverUser(a.Config)
	a.Store, a.Signer = a.disk, a.disk
	a.byDate = bydate.Attach(a.disk, "", disk.ByDate)
}

func (a *App) keepNamingOriginals(ctx context.Context) {
	if a.disk != nil {
		keeper := &bydate.Keeper{DB: a.DB, Tree: a.byDate, Confirm: a.Mark.Confirm, Log: a.Log}
		keeper.Run(ctx)
	}
}

func (a *App) newSpool(expected int64) (blob.Spool, error) {
	if a.disk != nil {
		return a.disk.NewSpool(expected)
	}
	return blob.NewScratchSpool(a.Store, a.scratch())
}

// lookAfterStore says in the log if the store is away. On disk, where there is one server, it also renews the marks.
func (a *App) lookAfterStore(ctx context.Context) {
	const patience = 5 * time.Second
	look := a.Mark.Renew
	if a.disk == nil {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
		look = a.Mark.Confirm
	}
	switch err := look(ctx); {
	case mark.IsAway(err):
		a.Log.Error("uploads, clean-up and backups wait for the store", "error", err)
	case err != nil && !errors.Is(err, context.Canceled):
		a.Log.Warn("can't mark the store as this database's", "error", err)
	}
}

func (a *App) keepLookingAfterStore(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(10 * time.Minute):
			a.lookAfterStore(ctx)
		}
	}
}

// storeIsReady is the store's part of readiness. A bucket that is slow or out of reach doesn't fail it, because that affects
// all instances alike, and people can still log in and browse.
func (a *App) storeIsReady(ctx context.Context) error {
	if a.disk != nil {
		return blob.Confirm(ctx, a.Store)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := blob.Confirm(ctx, a.Store); mark.IsAway(err) && !errors.Is(err, mark.ErrUnreadable) {
		return err
	}
	return nil
}
