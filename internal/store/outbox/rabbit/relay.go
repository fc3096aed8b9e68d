package rabbit

import (
	"context"
	"errors"
	"fmt"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"golang.org/x/sync/errgroup"

	"albumen/internal/kit/id"
	"albumen/internal/store/outbox"
)

// pollInterval finds retries that fell due, and events whose wake-up was lost.
const pollInterval = 500 * time.Millisecond

// forwardWakes tells the relay of what this instance commits.
func (s *session) forwardWakes(ctx context.Context, lane outbox.Lane) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.Outbox.Woken(lane):
			s.wake(lane)
		}
	}
}

func (s *session) wake(lane outbox.Lane) {
	if nudge, relaysHere := s.nudges.Load(lane.Name); relaysHere {
		nudge.(func())()
		return
	}
	_ = s.publisher.Publish(s.wakeExchange(), lane.Name, false, false, amqp.Publishing{}) // the relay also polls
}

func (s *session) relay(ctx context.Context) error {
	lanes, ctx := errgroup.WithContext(ctx)
	for _, lane := range outbox.Lanes {
		lanes.Go(func() error { return s.relayLane(ctx, lane) })
	}
	return lanes.Wait()
}

func (s *session) relayLane(ctx context.Context, lane outbox.Lane) error {
	channel, err := s.channel()
	if err != nil {
		return err
	}
	defer channel.Close()
	woken := make(chan struct{}, 1) // folds any number of wake-ups into one
	nudge := func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}
	if err := s.listenForWakes(channel, lane, nudge); err != nil {
		return err
	}
	s.nudges.Store(lane.Name, nudge)
	defer s.nudges.Delete(lane.Name)
	if err := channel.Confirm(false); err != nil {
		return err
	}
	returned := channel.NotifyReturn(make(chan amqp.Return, largestBatch))
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		if err := s.topUp(ctx, channel, returned, lane); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-woken:
		case <-poll.C:
		}
	}
}

// listenForWakes passes on those of other instances.
func (s *session) listenForWakes(channel *amqp.Channel, lane outbox.Lane, nudge func()) error {
	queue, err := channel.QueueDeclare(s.wakeExchange()+"."+id.New(), false, true, true, false, nil)
	if err != nil {
		return err
	}
	if err := channel.QueueBind(queue.Name, lane.Name, s.wakeExchange(), false, nil); err != nil {
		return err
	}
	wakes, err := channel.Consume(queue.Name, "", true, true, false, false, nil)
	if err != nil {
		return err
	}
	go func() {
		for range wakes {
			nudge()
		}
	}()
	return nil
}

const largestBatch = 256

// topUp queues only what the workers will take next. The backlog stays in the table, where users take turns,
// so that a photo never waits in the broker behind someone else's import.
func (s *session) topUp(ctx context.Context, channel *amqp.Channel, returned <-chan amqp.Return, lane outbox.Lane) error {
	queue, err := channel.QueueDeclarePassive(s.Queue(lane), true, false, false, false, nil)
	if err != nil {
		return err
	}
	workers := max(queue.Consumers, 1) * lane.Workers
	if queue.Messages > workers/4 {
		return nil // each claim costs a commit, so the relay waits until there is room for several events
	}
	events, err := s.Outbox.Claim(ctx, lane, min(workers-queue.Messages, largestBatch))
	if err != nil && ctx.Err() == nil {
		s.Log.Error("can't claim events", "lane", lane.Name, "error", err)
	}
	err = publish(ctx, channel, returned, queue.Name, events)
	if err != nil {
		// Releasing them all is safe: a message that did get through becomes stale. If a release fails, its claim lapses.
		releasing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		for _, event := range events {
			err = errors.Join(err, s.Outbox.Release(releasing, event))
		}
	}
	return err
}

func publish(ctx context.Context, channel *amqp.Channel, returned <-chan amqp.Return, queue string, events []outbox.Event) error {
	confirmations := make([]*amqp.DeferredConfirmation, len(events))
	for i, event := range events {
		message, err := publishing(event)
		if err != nil {
			return err
		}
		message.CorrelationId = event.Claim
		confirmations[i], err = channel.PublishWithDeferredConfirm("", queue, true, false, message)
		if err != nil {
			return err
		}
	}
	for _, confirmation := range confirmations {
		if err := confirmed(ctx, confirmation); err != nil {
			return err
		}
	}
	// A message that reached no queue is returned first, and then confirmed all the same.
	if len(returned) > 0 {
		return fmt.Errorf("the broker couldn't route to %s: %s", queue, (<-returned).ReplyText)
	}
	return nil
}
