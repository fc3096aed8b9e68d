package redis

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
)

const heartbeat = 3 * time.Second

// Subscribe passes on a channel's messages until the connection is lost or the context ends, and returns why.
func Subscribe(ctx context.Context, client *redis.Client, channel string, subscribed func(), hear func(payload string)) error {
	subscription := client.Subscribe(ctx, channel)
	defer subscription.Close()
	defer context.AfterFunc(ctx, func() { _ = subscription.Close() })()
	for pinged := false; ; {
		received, err := subscription.ReceiveTimeout(ctx, heartbeat)
		// After one silent interval Redis is pinged. After two in a row the connection counts as lost.
		pinged = errors.Is(err, os.ErrDeadlineExceeded) && !pinged
		if pinged {
			err = subscription.Ping(ctx)
		}
		if err != nil {
			return err
		}
		switch message := received.(type) {
		case *redis.Subscription:
			subscribed()
		case *redis.Message:
			hear(message.Payload)
		}
	}
}
