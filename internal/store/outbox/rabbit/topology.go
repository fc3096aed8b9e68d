package rabbit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"albumen/internal/store/outbox"
)

const deadLetterLife = 30 * 24 * time.Hour

// Queue names the queue of a lane.
func (b *Broker) Queue(lane outbox.Lane) string { return b.Namespace + "." + lane.Name }

// DeadQueue names the queue that holds a copy of each dead event.
func (b *Broker) DeadQueue() string { return b.Namespace + ".dead" }

// EventsExchange names the topic exchange to which outside subscribers bind.
func (b *Broker) EventsExchange() string { return b.Namespace + ".events" }

// wakeExchange tells the relay, wherever it runs, that a lane may have work or room.
func (b *Broker) wakeExchange() string { return b.Namespace + ".wake" }

func (b *Broker) queues() map[string]amqp.Table {
	// Attempts are counted in the row, so the broker's own limit on deliveries is off.
	queues := map[string]amqp.Table{
		b.DeadQueue(): {"x-queue-type": "quorum", "x-delivery-limit": -1, "x-message-ttl": deadLetterLife.Milliseconds()},
	}
	for _, lane := range outbox.Lanes {
		queues[b.Queue(lane)] = amqp.Table{
			"x-queue-type": "quorum", "x-delivery-limit": -1, "x-overflow": "reject-publish",
			"x-dead-letter-exchange": "", "x-dead-letter-routing-key": b.DeadQueue(), "x-dead-letter-strategy": "at-least-once",
		}
	}
	return queues
}

func (b *Broker) exchanges() []string { return []string{b.EventsExchange(), b.wakeExchange()} }

func (b *Broker) declare(channel *amqp.Channel) error {
	for _, name := range b.exchanges() {
		if err := channel.ExchangeDeclare(name, amqp.ExchangeTopic, true, false, false, false, nil); err != nil {
			return fmt.Errorf("declare the exchange %s: %w", name, err)
		}
	}
	for name, arguments := range b.queues() {
		if _, err := channel.QueueDeclare(name, true, false, false, false, arguments); err != nil {
			return fmt.Errorf("declare the queue %s: %w", name, err)
		}
	}
	return nil
}

// Check connects, declares the queues and has a message confirmed.
func (b *Broker) Check(ctx context.Context) error {
	s, err := b.connect(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	confirmation, err := s.publisher.PublishWithDeferredConfirm(b.wakeExchange(), "", false, false, amqp.Publishing{})
	if err != nil {
		return err
	}
	return confirmed(ctx, confirmation)
}

// Remove deletes the installation's queues and exchanges.
func (b *Broker) Remove(ctx context.Context) error {
	return b.withChannel(ctx, func(channel *amqp.Channel) error {
		for name := range b.queues() {
			if _, err := channel.QueueDelete(name, false, false, false); err != nil {
				return err
			}
		}
		for _, name := range b.exchanges() {
			if err := channel.ExchangeDelete(name, false, false); err != nil {
				return err
			}
		}
		return nil
	})
}

// ForgetDead takes the events with these IDs, or all if none is named, off the dead-letter queue.
func (b *Broker) ForgetDead(ctx context.Context, ids ...int64) error {
	return b.withChannel(ctx, func(channel *amqp.Channel) error {
		for {
			// What isn't acknowledged goes back when the connection closes.
			delivery, found, err := channel.Get(b.DeadQueue(), false)
			if err != nil || !found {
				return err
			}
			if event, _ := pointedAt(delivery); len(ids) == 0 || slices.Contains(ids, event.ID) {
				if err := delivery.Ack(false); err != nil {
					return err
				}
			}
		}
	})
}

func (b *Broker) withChannel(ctx context.Context, work func(*amqp.Channel) error) error {
	conn, err := b.dial(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	channel, err := conn.Channel()
	if err != nil {
		return err
	}
	return errors.Join(work(channel), channel.Close())
}
