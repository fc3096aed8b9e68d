// Package app picks the back ends, wires the features to them, and starts and stops everything in order.
package app

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/gofrs/flock"

	"albumen/internal/account"
	"albumen/internal/account/presence"
	"albumen/internal/config"
	"albumen/internal/intake/device"
	"albumen/internal/intake/folder"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/clientip"
	"albumen/internal/kit/id"
	"albumen/internal/kit/keyring"
	"albumen/internal/library"
	"albumen/internal/media/sandbox"
	"albumen/internal/ops/bydate"
	"albumen/internal/ops/cleanup"
	"albumen/internal/ops/metrics"
	"albumen/internal/ops/nightly"
	"albumen/internal/pipeline"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/share"
	"albumen/internal/share/feed"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/disk"
	"albumen/internal/store/db"
	hintredis "albumen/internal/store/hint/redis"
	"albumen/internal/store/lease"
	"albumen/internal/store/lock"
	"albumen/internal/store/mark"
	"albumen/internal/store/outbox"
)

// App is one process's view of an installation.
type App struct {
	Config config.Config
	Log    *slog.Logger
	Keys   keyring.Ring

	DB     *db.DB
	Store  blob.Store // fails while the store in place isn't the one that belongs to the database
	Mark   mark.Keeper
	Signer blob.Signer
	Locker lock.Locker
	Outbox *outbox.Outbox
	Leases lease.Keeper
	Services

	Accounts *account.Accounts
	Presence *presence.Presence
	Library  *library.Library
	Uploads  *upload.Uploads
	Devices  *device.Devices
	Folders  *folder.Folders
	Shares   *share.Shares
	Feed     *feed.Feed
	Worker   *pipeline.Worker
	Purger   *cleanup.Purger
	Nightly  *nightly.Nightly

	Recogniser *sandbox.Recogniser

	disk        *disk.Store      // nil with S3
	byDate      *bydate.Tree     // nil without a disk
	relay       *hintredis.Relay // nil without Redis
	fileOrigins []string         // where browsers fetch and send files, besides this server
	// runEvents handles events until accepting ends, and then waits for those under way. When working ends, they are interrupted.
	runEvents func(accepting, working context.Context)
	closers   []func() error // run last to first
	idle      *flock.Flock   // keeps servers off the data folder during a restore or a move
}

// Open connects to the back ends and migrates the database. It starts no background work.
func Open(ctx context.Context, settings config.Config, log *slog.Logger) (*App, error) {
	a := &App{Config: settings, Log: log}
	if err := a.openBackEnds(ctx); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	a.wireFeatures()
	return a, nil
}

func (a *App) openBackEnds(ctx context.Context) error {
	a.onClose(a.handOverDataFolder)
	if err := a.openKeys(ctx); err != nil {
		return err
	}
	if err := a.openDatabase(ctx); err != nil {
		return err
	}
	if err := a.handOverDataFolder(); err != nil {
		return err
	}
	a.Leases = lease.Keeper{DB: a.DB, Log: a.Log}
	a.Outbox = outbox.New(a.DB, a.Log)
	a.Locker, a.runEvents = &lock.Memory{}, a.Outbox.RunLocally
	if err := a.openServices(ctx); err != nil {
		return err
	}
	if a.Store == nil {
		a.openDisk()
	}
	a.guardStore()
	a.openFeed()
	return nil
}

func (a *App) wireFeatures() {
	a.Accounts = account.New(a.DB, a.Outbox, a.Keys, account.Options{
		OpenSignUp: a.Config.SignUp == "open", Exposed: !clientip.IsLoopback(a.Config.Listen), RateLimit: bool(a.Config.RateLimit),
		Provider: a.provider(),
	})
	a.Presence = a.newPresence()
	a.Library = library.New(a.DB, a.Outbox, int64(a.Config.DefaultQuota))
	a.Library.FirstAccountUnlimited = !a.Config.QuotaIsChosen()
	a.Uploads = &upload.Uploads{DB: a.DB, Store: a.Store, Locker: metrics.TimedLocker{Locker: a.Locker}, Library: a.Library}
	a.Uploads.NewSpool = a.newSpool
	a.Devices = device.New(a.Uploads, a.Accounts, a.Outbox, bool(a.Config.RateLimit))
	a.Folders = &folder.Folders{
		DB: a.DB, Store: a.Store, Library: a.Library, Leases: a.Leases, Log: a.Log,
		Roots: a.Config.Roots(), StoreDir: a.dataPath(FilesFolder),
		Interval: a.Config.FolderScanInterval, Quiet: a.Config.FolderQuiet,
	}
	a.Shares = share.New(a.DB, a.Library, a.Store, a.Keys,
		share.Options{PublicURL: a.Config.PublicURL, RateLimit: bool(a.Config.RateLimit)})
	a.Accounts.OnDelete = share.Depart
	originals := library.Originals{DB: a.DB, Store: a.Store, Roots: a.Config.Roots()}
	if a.disk != nil {
		a.disk.Wanted, a.disk.OpenOriginal = a.Uploads.Reserved, originals.Open
		a.Library.RoomOnDisk = a.disk.RoomForUploads
	}

	pool := sandbox.NewPool(sandbox.Options{TempDir: a.scratch()})
	a.onClose(func() error { pool.Close(); return nil })
	a.Recogniser = pool.Recogniser(a.Config.ModelsDir)
	a.Worker = &pipeline.Worker{
		Library: a.Library, Originals: originals, Maker: rendition.Maker{Store: a.Store, Pool: pool}, LambdaWait: a.Config.LambdaWait,
		Outbox: a.Outbox, Recogniser: a.Recogniser, Log: a.Log,
		Crew: pipeline.Crew{DB: a.DB, ID: id.New(), Works: a.Config.Role != "api", Alone: a.Config.MySQLDSN == ""},
	}
	a.Worker.Use(pipeline.Stages)
	a.Worker.UseModels()
	a.Worker.Subscribe()

	a.Purger = &cleanup.Purger{
		DB: a.DB, Store: a.Store, Outbox: a.Outbox, Accounts: a.Accounts, Library: a.Library, Uploads: a.Uploads,
		Devices: a.Devices, Log: a.Log,
	}
	a.Nightly = a.newNightly()
}

// jobs is the scheduled work.
func (a *App) jobs() []lease.Job {
	jobs := []lease.Job{
		a.Purger.Job(),
		a.Presence.Job(),
	}
	if a.Config.MySQLReplicaDSN != "" {
		jobs = append(jobs, metrics.Pulse)
	}
	return append(jobs, a.operatorJobs()...)
}

func (a *App) onClose(closer func() error) { a.closers = append(a.closers, closer) }

// Close lets go of the back ends, the database last.
func (a *App) Close() error {
	var errs []error
	for _, closer := range slices.Backward(a.closers) {
		errs = append(errs, closer())
	}
	a.closers = nil
	return errors.Join(errs...)
}
