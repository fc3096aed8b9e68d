// Package redis carries hints between the processes of a cluster.
package redis

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"albumen/internal/kit/id"
	"albumen/internal/kit/reconnect"
	"albumen/internal/store/hint"
	lockredis "albumen/internal/store/lock/redis"
)

const retryAfter = time.Second

// Relay sends this process's hints to the others, and receives theirs.
type Relay struct {
	// Outgoing holds what is still to be sent. No request waits for Redis.
	Outgoing *hint.Pending

	client    *redis.Client
	channel   string
	sender    string
	connected atomic.Bool
}

type message struct {
	Sender string      `json:"sender"`
	Hints  []hint.Hint `json:"hints"`
}

// New returns a relay among the processes of a namespace.
func New(client *redis.Client, namespace string) *Relay {
	return &Relay{Outgoing: hint.NewPending(), client: client, channel: namespace + ":hints", sender: id.New()}
}

// Send works until the context ends, and then tries once to send what is left. While Redis is away, it keeps the hints.
func (r *Relay) Send(ctx context.Context) {
	for last := false; !last; {
		last = ctx.Err() != nil
		hints := r.Outgoing.Take(ctx)
		if len(hints) == 0 || r.publish(context.WithoutCancel(ctx), hints) == nil {
			continue
		}
		// The locker logs that Redis is away.
		r.Outgoing.Add(hints...)
		select {
		case <-time.After(retryAfter):
		case <-ctx.Done():
			return
		}
	}
}

func (r *Relay) publish(ctx context.Context, hints []hint.Hint) error {
	payload, err := json.Marshal(message{Sender: r.sender, Hints: hints})
	if err != nil {
		return err
	}
	return r.client.Publish(ctx, r.channel, payload).Err()
}

// Connected reports whether the hints of other processes arrive just now.
func (r *Relay) Connected() bool { return r.connected.Load() }

// Receive adds the hints of other processes to incoming until the context ends.
func (r *Relay) Receive(ctx context.Context, log *slog.Logger, incoming *hint.Pending) {
	reconnect.Keep(ctx, log, "Redis, for the change feed", func(ctx context.Context, connected func()) error {
		defer r.connected.Store(false)
		subscribed := func() {
			r.connected.Store(true)
			connected()
			incoming.Add(hint.Everything) // Redis keeps nothing for those who were away
		}
		return lockredis.Subscribe(ctx, r.client, r.channel, subscribed, func(payload string) {
			var received message
			if json.Unmarshal([]byte(payload), &received) == nil && received.Sender != r.sender {
				incoming.Add(received.Hints...)
			}
		})
	})
}
