// Command heartbeat compares heartbeats that go to Redis with the same heartbeats written to MySQL one by one.
// It starts its own MySQL pair, as durable as in production, and its own Redis.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"sync"
	"time"

	"albumen/internal/account"
	"albumen/internal/app"
	"albumen/internal/config"
	"albumen/internal/media/sandbox"
	"albumen/internal/store/cache"
	"albumen/internal/store/db"
	"albumen/internal/testkit/localcluster"
)

var (
	clients = flag.Int("clients", 64, "users who beat at once, each as fast as they can")
	span    = flag.Duration("span", 2*time.Second, "of one round")
	rounds  = flag.Int("rounds", 3, "of each kind, interleaved; the median counts")
)

func main() {
	sandbox.RunIfChild()
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// writeThrough is the baseline. It stands in for the cache, and runs one UPDATE for each heartbeat.
type writeThrough struct {
	cache.Memory
	db *db.DB
}

func (w *writeThrough) Raise(ctx context.Context, userID string, at int64) error {
	_, err := w.db.Exec(ctx, "UPDATE users SET last_seen_at = ? WHERE id = ?", at, userID)
	return err
}

// instance is a running server.
type instance struct {
	*app.App
	address string
}

type user struct{ id, token string }

func run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "heartbeat")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	cluster, err := localcluster.Open(dir, false)
	if err != nil {
		return err
	}
	defer cluster.Close()
	if err := errors.Join(cluster.StartMySQL(ctx), cluster.StartRedis(ctx)); err != nil {
		return err
	}

	var servers sync.WaitGroup
	defer servers.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var instances [2]instance
	for i := range instances {
		environment := []string{fmt.Sprintf("ALBUMEN_DATA_DIR=%s/%d", dir, i), "ALBUMEN_SIGNUP=open", "ALBUMEN_RATE_LIMIT=off"}
		for name, value := range cluster.Settings() {
			environment = append(environment, name+"="+value)
		}
		settings, err := config.Load(environment)
		if err != nil {
			return err
		}
		a, err := app.Open(ctx, settings, slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
		if err != nil {
			return err
		}
		a.Presence.Log = slog.New(slog.NewTextHandler(abort(stop), nil))
		if i == 1 {
			a.Presence.Cache = &writeThrough{db: a.DB}
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		instances[i] = instance{a, listener.Addr().String()}
		servers.Go(func() { stop(errors.Join(a.Serve(ctx, listener), a.Close())) })
	}
	users, err := signUp(ctx, instances[0].App)
	if err != nil {
		return err
	}
	return errors.Join(compare(ctx, instances[0], instances[1], users), context.Cause(ctx))
}

// abort ends the run at the first warning: an instance that lost its cache would be measured keeping heartbeats in memory.
type abort context.CancelCauseFunc

func (stop abort) Write(warning []byte) (int, error) {
	stop(errors.New(string(warning)))
	return len(warning), nil
}

func signUp(ctx context.Context, a *app.App) ([]user, error) {
	users := make([]user, *clients)
	for i := range users {
		tokens, err := a.Accounts.SignUp(ctx,
			account.Registration{Email: fmt.Sprintf("%d@example.com", i), Password: "a benchmark's password"},
			account.Device{Address: netip.IPv6Loopback()})
		if err != nil {
			return nil, err
		}
		who, err := a.Accounts.Authenticate(ctx, tokens.AccessToken)
		if err != nil {
			return nil, err
		}
		users[i] = user{who.UserID, tokens.AccessToken}
	}
	return users, a.Outbox.Drain(ctx)
}
