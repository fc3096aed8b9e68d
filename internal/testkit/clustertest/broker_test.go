package clustertest

import (
	"encoding/json"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/kit/id"
	"albumen/internal/store/outbox/rabbit"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

func channelOn(t *testing.T, url string) *amqp.Channel {
	conn, err := amqp.Dial(url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	channel, err := conn.Channel()
	require.NoError(t, err)
	return channel
}

func TestSignUpsWhileRabbitMQIsStoppedTakeEffectOnceAfterwards(t *testing.T) {
	clusterTest(t)
	const signUps = 200
	cluster := localcluster.Own(t, (*localcluster.Cluster).StartRabbitMQ, (*localcluster.Cluster).StartRedis)
	one := apptest.Start(t, "ALBUMEN_RABBITMQ_URL="+cluster.RabbitMQ.URL, "ALBUMEN_REDIS_URL="+cluster.Redis.URL)
	eventually(t, one.Broker.Connected, "the queues exist")
	outside := channelOn(t, cluster.RabbitMQ.URL)
	_, err := outside.QueueDeclare("newsletter", true, false, false, false, nil)
	require.NoError(t, err)
	require.NoError(t, outside.QueueBind("newsletter", "account.*", one.Broker.EventsExchange(), false, nil))

	cluster.RabbitMQ.Stop()
	cluster.Redis.Stop()
	other := apptest.Join(t, one.Environment) // it starts without either
	var requests errgroup.Group
	requests.SetLimit(4)
	for i := range signUps {
		visitor := []*apptest.Server{one, other}[i%2].Visitor()
		requests.Go(func() error { return visitor.SignUp(t.Context(), id.New()+"@example.com", apptest.Password, "Test") })
	}
	require.NoError(t, requests.Wait())
	require.EqualValues(t, signUps, one.Number("SELECT COUNT(*) FROM outbox"))
	require.Zero(t, one.Number("SELECT COUNT(*) FROM albums"))

	require.NoError(t, cluster.RabbitMQ.Start(t.Context()))
	one.Drain()
	for _, query := range []string{
		"SELECT COUNT(*) FROM albums", "SELECT COUNT(DISTINCT user_id) FROM albums", "SELECT COUNT(*) FROM quotas",
	} {
		require.EqualValues(t, signUps, one.Number(query), query)
	}
	require.EqualValues(t, signUps, one.Outbox.Handled.Load()+other.Outbox.Handled.Load())

	outside, told := channelOn(t, cluster.RabbitMQ.URL), map[string]bool{}
	for {
		delivery, found, err := outside.Get("newsletter", true)
		require.NoError(t, err)
		if !found {
			break
		}
		var message rabbit.Message
		require.NoError(t, json.Unmarshal(delivery.Body, &message))
		require.Equal(t, "account.signed_up", message.Topic)
		require.WithinDuration(t, time.Now(), message.CreatedAt, time.Hour)
		told[message.UserID] = true
	}
	require.Len(t, told, signUps)
}
