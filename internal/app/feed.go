package app

import (
	"context"

	"albumen/internal/share/feed"
	"albumen/internal/store/db"
	hintredis "albumen/internal/store/hint/redis"
)

// openFeed has this process's hints sent to the others, since a worker or a command changes things too.
func (a *App) openFeed() {
	a.Feed = feed.New(a.DB, a.Log)
	if a.Redis == nil {
		a.Feed.Deaf = func() bool { return a.DB.Dialect == db.MySQL }
		return
	}
	a.relay = hintredis.New(a.Redis, a.Config.Namespace)
	a.Feed.Deaf = func() bool { return !a.relay.Connected() }
	stopListening := a.DB.Listen(a.relay.Outgoing.Hear)
	stopSending := inBackground(a.relay.Send)
	a.onClose(func() error {
		stopListening()
		stopSending()
		return nil
	})
}

// startFeed serves the listeners. Stopping it ends their streams, so that they move to another instance.
func (a *App) startFeed() (stop func()) {
	if a.Config.Role == "worker" {
		return func() {}
	}
	stopListening := a.DB.Listen(a.Feed.Hints.Hear)
	stopFeed := inBackground(a.Feed.Run)
	stopReceiving := func() {}
	if a.relay != nil {
		stopReceiving = inBackground(func(ctx context.Context) { a.relay.Receive(ctx, a.Log, a.Feed.Hints) })
	}
	return func() {
		stopFeed()
		stopReceiving()
		stopListening()
	}
}

// inBackground runs work until stop is called, which waits for it.
func inBackground(work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}
