package app

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"runtime/debug"
	runtimemetrics "runtime/metrics"
	"time"

	"albumen/internal/ops/metrics"
)

// serveMetrics listens on the metrics' own address, if there is one, until the app closes.
func (a *App) serveMetrics(ctx context.Context) error {
	if a.Config.MetricsListen == "" {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", a.Config.MetricsListen)
	if err != nil {
		return fmt.Errorf("ALBUMEN_METRICS_LISTEN: %w", err)
	}
	server := &http.Server{Handler: metrics.Handler(a.DB, a.Outbox), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends when closed
	a.onClose(server.Close)
	return nil
}

// returnMemoryWhenQuiet gives back the memory that a burst took. The runtime would keep it for minutes, and an autoscaler
// would never scale in.
func returnMemoryWhenQuiet(ctx context.Context) {
	const look, quietBelow, worthIt = 5 * time.Second, 2 << 20, 16 << 20
	allocated := []runtimemetrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var atLastLook, atLastReturn uint64
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(look):
		}
		runtimemetrics.Read(allocated)
		now := allocated[0].Value.Uint64()
		if now-atLastLook < quietBelow && now-atLastReturn > worthIt {
			debug.FreeOSMemory()
			atLastReturn = now
		}
		atLastLook = now
	}
}
