package rabbit

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// Message is the body of what outside subscribers and the dead-letter queue receive.
type Message struct {
	ID        string          `json:"id"` // the same in every delivery of the event
	Topic     string          `json:"topic"`
	UserID    string          `json:"userId"`
	CreatedAt time.Time       `json:"createdAt"`
	Payload   json.RawMessage `json:"payload"`
}

func publishing(event outbox.Event) (amqp.Publishing, error) {
	message := Message{strconv.FormatInt(event.ID, 10), event.Topic, event.UserID, db.Time(event.CreatedAt), event.Payload}
	body, err := json.Marshal(message)
	return amqp.Publishing{
		MessageId: message.ID, Type: message.Topic, Timestamp: message.CreatedAt,
		ContentType: "application/json", DeliveryMode: amqp.Persistent, Body: body,
	}, err
}

// pointedAt reads which row, under which claim, a lane's message is for.
func pointedAt(delivery amqp.Delivery) (outbox.Event, error) {
	id, err := strconv.ParseInt(delivery.MessageId, 10, 64)
	return outbox.Event{ID: id, Claim: delivery.CorrelationId}, err
}

// Announce is the handler that tells outside subscribers of an event. Without the broker the event waits.
func (b *Broker) Announce(ctx context.Context, event outbox.Event) error {
	const untilReconnected = outbox.Later(time.Second)
	message, err := publishing(event)
	if err != nil {
		return err
	}
	s := b.current.Load()
	if s == nil {
		return untilReconnected
	}
	// Not mandatory: there may be no subscriber.
	confirmation, err := s.publisher.PublishWithDeferredConfirm(b.EventsExchange(), event.Topic, false, false, message)
	if err != nil {
		s.failOn(ctx, err)
		return untilReconnected
	}
	// A refusal is a subscriber's full queue. It counts as an attempt, and so backs off.
	err = confirmed(ctx, confirmation)
	if err != nil && s.publisher.IsClosed() {
		return untilReconnected
	}
	return err
}
