package rabbit

import (
	"context"
	"fmt"
	"sync"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"albumen/internal/store/outbox"
)

const longestJob = 24 * time.Hour

// crew is this instance's workers. It outlives a connection, so an hour's transcoding survives a restart of the broker.
type crew struct {
	sync.WaitGroup
	working context.Context
	busy    map[string]chan struct{} // by lane
}

func newCrew(working context.Context) *crew {
	c := &crew{working: working, busy: map[string]chan struct{}{}}
	for _, lane := range outbox.Lanes {
		c.busy[lane.Name] = make(chan struct{}, lane.Workers)
	}
	return c
}

func (s *session) consume(ctx context.Context, lane outbox.Lane, crew *crew) error {
	channel, err := s.channel()
	if err != nil {
		return err
	}
	if err := channel.Qos(lane.Workers, 0, false); err != nil {
		return err
	}
	// RabbitMQ's default would close the channel under a job that takes over 30 minutes.
	arguments := amqp.Table{"x-consumer-timeout": longestJob.Milliseconds()}
	deliveries, err := channel.ConsumeWithContext(ctx, s.Queue(lane), "", false, false, false, false, arguments)
	if err != nil {
		return err
	}
	busy := crew.busy[lane.Name]
	for delivery := range deliveries {
		select {
		case <-ctx.Done():
			_ = delivery.Reject(true) // otherwise it goes back when the connection closes
		case busy <- struct{}{}:
			crew.Go(func() {
				s.handle(crew.working, delivery)
				<-busy
				s.wake(lane)
			})
		}
	}
	return fmt.Errorf("the broker stopped delivering from %s", s.Queue(lane))
}

// handle leaves retries to the row. If the answer to the broker is lost, the next delivery is stale and does nothing.
func (s *session) handle(ctx context.Context, delivery amqp.Delivery) {
	outcome := outbox.Dead // stays so for a message that can't be read
	event, err := pointedAt(delivery)
	if err == nil {
		outcome, err = s.Outbox.Handle(ctx, event)
	}
	if err != nil {
		s.Log.Error("can't settle an event", "event", delivery.MessageId, "error", err)
	}
	if outcome == outbox.Dead {
		_ = delivery.Reject(false)
	} else {
		_ = delivery.Ack(false)
	}
}
