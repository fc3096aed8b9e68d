package clustertest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/config"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
	"albumen/internal/testkit/apptest"
)

func TestShutdownFinishesRequestsAndThenEvents(t *testing.T) {
	clusterTest(t)
	settings, err := config.Load(apptest.Environment(t))
	require.NoError(t, err)
	logPath := filepath.Join(t.TempDir(), "log")
	log, err := os.Create(logPath)
	require.NoError(t, err)
	defer log.Close()
	a, err := app.Open(t.Context(), settings, slog.New(slog.NewTextHandler(log, nil)))
	require.NoError(t, err)

	slow, working, finish := outbox.Topic{Name: "test.slow", Lane: outbox.Background}, make(chan struct{}), make(chan struct{})
	a.Outbox.Subscribe(slow, func(ctx context.Context, _ outbox.Event) error {
		close(working)
		<-finish
		return a.DB.Ping(ctx)
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := listener.Addr().String()
	ctx, terminate := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	go func() { stopped <- a.Serve(ctx, listener) }()
	require.NoError(t, a.DB.Tx(ctx, func(tx *db.Tx) error { return a.Outbox.Add(tx, slow, "user", "payload") }))
	<-working

	// A request whose body is still to come.
	const body = `{"email": "nobody@example.com", "password": "not a password"}`
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	defer conn.Close()
	fmt.Fprintf(conn, "POST /api/v1/auth/login HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\n"+
		"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n", address, len(body))
	answers := bufio.NewReader(conn)
	requireAnswer := func(status int) {
		response, err := http.ReadResponse(answers, nil)
		require.NoError(t, err)
		defer response.Body.Close()
		require.Equal(t, status, response.StatusCode)
	}
	requireAnswer(http.StatusContinue)

	terminate()
	eventually(t, func() bool {
		response, err := http.Get("http://" + address + "/readyz")
		return err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusOK
	}, "readiness fails")
	_, err = io.WriteString(conn, body)
	require.NoError(t, err)
	requireAnswer(http.StatusUnauthorized)
	require.Empty(t, stopped, "it waits for the event")

	close(finish)
	require.NoError(t, <-stopped)
	left, err := db.Value[int](a.DB.Primary(t.Context()),
		"SELECT (SELECT COUNT(*) FROM outbox) + (SELECT COUNT(*) FROM leases WHERE holder <> '')")
	require.NoError(t, err)
	require.Zero(t, left, "the event is settled and the leases are free")
	require.False(t, a.Broker.Connected())
	require.NoError(t, a.Close())
	logged, err := os.ReadFile(logPath)
	require.NoError(t, err)
	require.True(t, strings.HasSuffix(string(logged), "msg=stopped eventsHandled=1 eventsFailed=0\n"), "%s", logged)
}
