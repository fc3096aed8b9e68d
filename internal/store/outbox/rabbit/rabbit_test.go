package rabbit_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

const often = 20 * time.Millisecond

type instance struct {
	*app.App
	stop func()
}

// instances run one handler for one topic, on one installation.
func instances(t *testing.T, count int, topic outbox.Topic, handler outbox.Handler) []instance {
	localcluster.Only(t)
	t.Parallel()
	environment, all := apptest.Environment(t), make([]instance, count)
	for i := range all {
		a := apptest.Open(t, environment)
		a.Outbox.Retries.First = time.Millisecond
		a.Outbox.Subscribe(topic, handler)
		accepting, cancel := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { a.Broker.Run(accepting, t.Context()) })
		all[i] = instance{a, func() { cancel(); running.Wait() }}
		t.Cleanup(all[i].stop)
		require.Eventually(t, a.Broker.Connected, apptest.Patience, often)
	}
	return all
}

func (i instance) add(t *testing.T, topic outbox.Topic, userID string, count int) {
	payloads := make([]any, count)
	for n := range payloads {
		payloads[n] = n
	}
	require.NoError(t, i.DB.Tx(t.Context(), func(tx *db.Tx) error { return i.Outbox.Add(tx, topic, userID, payloads...) }))
}

func (i instance) requireLeft(t *testing.T, want int) {
	t.Helper()
	require.Eventually(t, func() bool {
		left, err := db.Value[int](i.DB.Primary(t.Context()), "SELECT COUNT(*) FROM outbox")
		return err == nil && left == want
	}, apptest.Patience, often)
}

func TestOneUsersEventsKeepTheirOrderAcrossInstancesAndHoldUpNobody(t *testing.T) {
	topic, unstick := outbox.Topic{Name: "test.ordered", Lane: outbox.Accounts}, make(chan struct{})
	var mu sync.Mutex
	seen := map[string]string{}
	all := instances(t, 2, topic, func(ctx context.Context, event outbox.Event) error {
		if event.UserID == "stuck" {
			select {
			case <-unstick:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if event.ID%7 == 0 && event.Attempts == 0 {
			return errors.New("a passing fault")
		}
		mu.Lock()
		defer mu.Unlock()
		seen[event.UserID] += string(event.Payload)
		return nil
	})
	all[0].add(t, topic, "stuck", 10)
	for user := range 6 {
		all[user%2].add(t, topic, fmt.Sprint("user", user), 10)
	}
	all[0].requireLeft(t, 10)
	close(unstick)
	all[0].requireLeft(t, 0)

	require.Len(t, seen, 7)
	for user, order := range seen {
		require.Equal(t, "0123456789", order, user)
	}
	require.Positive(t, all[0].Outbox.Handled.Load())
	require.Positive(t, all[1].Outbox.Handled.Load())
}

func TestParallelWorkIsBoundedAndAnImportDelaysNobody(t *testing.T) {
	topic, proceed := outbox.Topic{Name: "test.parallel", Lane: outbox.Renditions}, make(chan struct{})
	var started, newcomerAt atomic.Int64
	one := instances(t, 1, topic, func(ctx context.Context, event outbox.Event) error {
		place := started.Add(1)
		if event.UserID == "newcomer" {
			newcomerAt.Store(place)
		}
		select {
		case <-proceed:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})[0]
	workers := int64(topic.Lane.Workers)
	one.add(t, topic, "importer", int(30*workers))
	require.Eventually(t, func() bool { return started.Load() == workers }, apptest.Patience, often)
	require.Never(t, func() bool { return started.Load() > workers }, time.Second, often)

	one.add(t, topic, "newcomer", 1)
	close(proceed)
	one.requireLeft(t, 0)
	require.Equal(t, 30*workers+1, started.Load())
	require.LessOrEqual(t, newcomerAt.Load(), 6*workers)
}

func TestWorkGoesOnWhenTheRelayLeavesOrAQueueIsDeleted(t *testing.T) {
	topic := outbox.Topic{Name: "test.plain", Lane: outbox.Background}
	all := instances(t, 2, topic, func(context.Context, outbox.Event) error { return nil })
	all[0].stop()
	all[0].add(t, topic, "user", 3)
	all[1].requireLeft(t, 0)

	conn, err := amqp.Dial(all[1].Broker.URL)
	require.NoError(t, err)
	defer conn.Close()
	channel, err := conn.Channel()
	require.NoError(t, err)
	_, err = channel.QueueDelete(all[1].Broker.Queue(topic.Lane), false, false, false)
	require.NoError(t, err)
	all[1].add(t, topic, "user", 3)
	all[1].requireLeft(t, 0)
	require.EqualValues(t, 6, all[1].Outbox.Handled.Load())
}
