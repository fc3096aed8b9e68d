package app

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// proxyLinger is longer than deploy/nginx keeps an idle connection.
const proxyLinger = 3 * time.Second

// front is the public HTTP server.
type front struct {
	failed      chan error
	server      *http.Server
	listener    net.Listener
	stopping    atomic.Bool
	connections atomic.Int64
}

func (a *App) startFront(listener net.Listener) *front {
	f := &front{failed: make(chan error, 1), listener: listener}
	handler := a.handler(&f.stopping)
	f.server = &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if f.stopping.Load() {
				w.Header().Set("Connection", "close")
			}
			handler.ServeHTTP(w, r)
		}),
		ConnState:         f.count,
		ReadHeaderTimeout: 20 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
	go func() { f.failed <- f.server.Serve(listener) }()
	return f
}

func (f *front) count(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		f.connections.Add(1)
	case http.StateClosed, http.StateHijacked:
		f.connections.Add(-1)
	}
}

// stop fails readiness, finishes the requests under way, and reports whether they were in time.
func (f *front) stop(behindProxy bool) bool {
	f.stopping.Store(true)
	finishing, cancel := context.WithTimeout(context.Background(), requestsDeadline)
	defer cancel()
	if behindProxy {
		// A proxy tries another instance if its connection is refused, but not if it sent a POST just as an idle connection closed.
		// So idle connections stay open: each ends after its next answer, or when the proxy drops it.
		_ = f.listener.Close() // Serve may have closed it
		for end := time.Now().Add(proxyLinger); f.connections.Load() > 0 && time.Now().Before(end); {
			time.Sleep(10 * time.Millisecond)
		}
	}
	_ = f.server.Shutdown(finishing) // it fails only by the deadline, or for the listener closed above
	inTime := finishing.Err() == nil
	_ = f.server.Close()
	return inTime
}
