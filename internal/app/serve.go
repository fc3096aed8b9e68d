package app

import (
	"context"
	"errors"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"albumen/internal/api"
	"albumen/internal/config"
	"albumen/internal/share/download"
	"albumen/internal/share/keep"
	"albumen/web"
)

// Together these stay within the 30 seconds that Kubernetes allows by default.
const (
	requestsDeadline = 15 * time.Second
	eventsDeadline   = 8 * time.Second
)

// Serve answers requests and does the background work until the context ends, then stops in order.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	if err := errors.Join(a.takeOverDataFolder(ctx), a.serveMetrics(ctx)); err != nil {
		return errors.Join(err, listener.Close())
	}
	a.checkAge(ctx)
	a.lookAfterStore(ctx)
	a.retryBlocked(ctx)
	stopFeed, stopEvents, stopJobs := a.startFeed(), a.startEvents(), a.startJobs()
	front := a.startFront(listener)
	a.announce(ctx, listener.Addr())

	var err error
	select {
	case err = <-front.failed:
	case <-ctx.Done():
	}
	a.Log.Info("stopping")
	stopFeed()
	if !front.stop(len(a.Config.TrustedProxies) > 0) {
		a.Log.Warn("cut off the requests that didn't finish in time")
	}
	stopJobs()
	stopEvents()
	a.countStop()
	a.saveHeartbeats()
	a.Log.Info("stopped", "eventsHandled", a.Outbox.Handled.Load(), "eventsFailed", a.Outbox.Failed.Load())
	return err
}

func (a *App) handler(stopping *atomic.Bool) http.Handler {
	server := &api.Server{
		Config: a.Config, Log: a.Log, Signer: a.Signer,
		Site: web.New(a.fileOrigins, config.Origin(a.Config.MapTileURL)),
		Ready: func(ctx context.Context) error {
			if stopping.Load() {
				return errors.New("the server is stopping")
			}
			if err := a.DB.Ping(ctx); err != nil {
				return err
			}
			return a.storeIsReady(ctx)
		},
		Accounts: a.Accounts,
		Presence: a.Presence,
		Admin:    a.newAdmin(),
		Library:  a.Library,
		Uploads:  a.Uploads,
		Devices:  a.Devices,
		Folders:  a.Folders,
		Downloads: &download.Downloads{
			DB: a.DB, Store: a.Store, Library: a.Library, Shares: a.Shares, BindToAddress: bool(a.Config.BindURLsToIP),
			Roots: a.Config.Roots(), InPlaceKeys: a.Keys.For("originals in place"), Maker: a.Worker.Maker,
		},
		Shares:   a.Shares,
		Feed:     a.Feed,
		Verifier: a.Verifier(),
		Nightly:  a.Nightly,

		Recognition: a.newRecognition(),
	}
	server.Keeper = &keep.Keeper{DB: a.DB, Library: a.Library, Uploads: a.Uploads, Downloads: server.Downloads}
	if a.disk != nil {
		server.Files = a.disk
	}
	return server.Handler()
}

func (a *App) startJobs() (stop func()) {
	running, cancel := context.WithCancel(context.Background())
	var jobs sync.WaitGroup
	jobs.Go(func() { returnMemoryWhenQuiet(running) })
	jobs.Go(func() { a.Purger.Guard().KeepRevocations(running) })
	jobs.Go(func() { a.keepLookingAfterStore(running) })
	jobs.Go(func() { a.keepNamingOriginals(running) })
	if a.Config.Role != "api" {
		jobs.Go(func() { a.Worker.KeepCatchingUp(running) })
		jobs.Go(func() { a.Folders.KeepScanning(running) })
		jobs.Go(func() { a.Worker.KeepRecognising(running) })
		jobs.Go(func() { a.Nightly.Run(running) })
	}
	for _, job := range a.jobs() {
		jobs.Go(func() { a.Leases.Repeat(running, job) })
	}
	return func() {
		cancel()
		jobs.Wait()
	}
}

// retryBlocked comes before the first request, so that media which this machine can now process count as pending from the start.
func (a *App) retryBlocked(ctx context.Context) {
	if a.Config.Role == "api" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	_ = a.Worker.RetryBlocked(ctx) // KeepCatchingUp tries again, and reports the cause
}

func (a *App) startEvents() (stop func()) {
	if a.Config.Role == "api" && a.Broker == nil {
		return func() {}
	}
	accepting, stopAccepting := context.WithCancel(context.Background())
	working, interrupt := context.WithCancel(context.Background())
	var consumers sync.WaitGroup
	consumers.Go(func() { a.runEvents(accepting, working) })
	return func() {
		stopAccepting()
		defer time.AfterFunc(eventsDeadline, interrupt).Stop()
		consumers.Wait()
		interrupt()
	}
}

func (a *App) announce(ctx context.Context, address net.Addr) {
	if a.Config.Role == "worker" {
		a.Log.Info("Albumen is ready", "role", a.Config.Role)
		return
	}
	url := a.Config.PublicURL
	if url == "" {
		host, port, _ := net.SplitHostPort(address.String())
		if net.ParseIP(host).IsUnspecified() {
			host = "localhost"
		}
		url = "http://" + net.JoinHostPort(host, port)
	}
	facts := []any{"url", url}
	if a.disk != nil {
		folder, _ := filepath.Abs(a.Config.DataDir) // the store is open there
		facts = append(facts, "data", folder)
	}
	a.Log.Info("Albumen is ready", facts...)
	if claimed, err := a.Accounts.HasAdmin(ctx); err == nil && !claimed {
		a.Log.Info("the first account becomes the admin; from another machine it needs this code", "setupCode", a.Accounts.SetupCode())
	}
}
