// Package rabbit carries the outbox's events through RabbitMQ to the workers of all instances.
// The row stays the truth: a message only points at it, so a lost or repeated one does no harm.
package rabbit

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"albumen/internal/kit/reconnect"
	"albumen/internal/store/lease"
	"albumen/internal/store/outbox"
)

const (
	dialPatience    = 10 * time.Second
	confirmPatience = 20 * time.Second
)

// Broker is the queues of one installation.
type Broker struct {
	URL       string
	Namespace string // begins the name of every queue and exchange
	Outbox    *outbox.Outbox
	Leases    lease.Keeper
	Log       *slog.Logger
	OnlyWakes bool // this instance tells the relay of new events, and leaves all work to others

	current atomic.Pointer[session]
}

// Connected reports whether this instance has the broker just now.
func (b *Broker) Connected() bool { return b.current.Load() != nil }

// Run relays and handles events until accepting ends, then waits for those under way and closes the connection.
// Ending working interrupts them. The broker may come and go meanwhile.
func (b *Broker) Run(accepting, working context.Context) {
	crew := newCrew(working)
	defer crew.Wait()
	reconnect.Keep(accepting, b.Log, "RabbitMQ", func(accepting context.Context, connected func()) error {
		s, err := b.connect(accepting)
		if err != nil {
			return err
		}
		defer s.close()
		b.current.Store(s)
		defer b.current.Store(nil)
		connected()

		err = s.run(accepting, crew)
		if accepting.Err() != nil {
			crew.Wait() // they still announce and acknowledge
		}
		return err
	})
}

// session is one connection. Any failure on it ends it, and the next declares everything afresh.
type session struct {
	*Broker
	conn      *amqp.Connection
	publisher *amqp.Channel // in confirm mode
	nudges    sync.Map      // by lane, while this instance is its relay: a func() that wakes the relay without using the broker
	fail      context.CancelCauseFunc
	alive     context.Context
}

func (b *Broker) connect(ctx context.Context) (*session, error) {
	conn, err := b.dial(ctx)
	if err != nil {
		return nil, err
	}
	s := &session{Broker: b, conn: conn}
	s.alive, s.fail = context.WithCancelCause(context.Background())
	defer context.AfterFunc(ctx, s.close)()
	s.publisher, err = s.channel()
	if err == nil {
		err = errors.Join(s.declare(s.publisher), s.publisher.Confirm(false))
	}
	if err != nil {
		s.close()
		return nil, err
	}
	// A broken connection must also free whoever is stuck in a call on it.
	context.AfterFunc(s.alive, s.close)
	return s, nil
}

// dial gives up when the context ends, which the library's own handshake doesn't.
func (b *Broker) dial(ctx context.Context) (*amqp.Connection, error) {
	interrupted := func() bool { return false }
	defer func() { interrupted() }()
	return amqp.DialConfig(b.URL, amqp.Config{
		Heartbeat:  10 * time.Second,
		Properties: amqp.Table{"connection_name": b.Namespace},
		Dial: func(network, address string) (net.Conn, error) {
			conn, err := (&net.Dialer{Timeout: dialPatience}).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			interrupted = context.AfterFunc(ctx, func() { _ = conn.Close() })
			return conn, conn.SetDeadline(time.Now().Add(dialPatience))
		},
	})
}

// channel opens a channel whose failure ends the session.
func (s *session) channel() (*amqp.Channel, error) {
	channel, err := s.conn.Channel()
	if err != nil {
		return nil, err
	}
	closed := channel.NotifyClose(make(chan *amqp.Error, 1))
	go func() {
		if cause := <-closed; cause != nil {
			s.fail(cause)
		}
	}()
	return channel, nil
}

func (s *session) close() {
	s.fail(amqp.ErrClosed)
	_ = s.conn.CloseDeadline(time.Now().Add(2 * time.Second)) // it may be broken or closed already
}

func (s *session) run(accepting context.Context, crew *crew) error {
	ctx, stop := context.WithCancel(accepting)
	defer stop()
	defer context.AfterFunc(s.alive, stop)()
	// A broker that hangs in the middle of a call doesn't hold up the shutdown.
	defer context.AfterFunc(crew.working, s.close)()

	var tasks sync.WaitGroup
	for _, lane := range outbox.Lanes {
		tasks.Go(func() { s.forwardWakes(ctx, lane) })
	}
	if !s.OnlyWakes {
		s.work(ctx, &tasks, crew)
	}
	tasks.Wait()
	return context.Cause(s.alive)
}

func (s *session) work(ctx context.Context, tasks *sync.WaitGroup, crew *crew) {
	for _, lane := range outbox.Lanes {
		tasks.Go(func() { s.failOn(ctx, s.consume(ctx, lane, crew)) })
	}
	// Only a connected instance asks for the lease, so one that is cut off holds nobody up.
	tasks.Go(func() {
		s.Leases.Repeat(ctx, lease.Job{Name: "relay", AtMost: 15 * time.Second, Run: func(ctx context.Context) error {
			s.failOn(ctx, s.relay(ctx))
			return nil
		}})
	})
}

func (s *session) failOn(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		s.fail(err)
	}
}

// confirmed waits until the broker has taken responsibility for a message.
func confirmed(ctx context.Context, confirmation *amqp.DeferredConfirmation) error {
	ctx, cancel := context.WithTimeout(ctx, confirmPatience)
	defer cancel()
	taken, err := confirmation.WaitContext(ctx)
	if err != nil {
		return fmt.Errorf("wait for the broker to confirm a message: %w", err)
	}
	if !taken {
		return errors.New("the broker refused a message")
	}
	return nil
}
