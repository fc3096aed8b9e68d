// Package metrics counts what a process does, for Prometheus.
package metrics

import (
	"context"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"albumen/internal/store/db"
	"albumen/internal/store/lock"
	"albumen/internal/store/outbox"
)

var quick = []float64{.001, .0025, .005, .01, .02, .05, .1, .25, 1, 5, 30}

// What this process did. The default registry adds the runtime and the process.
var (
	Requests = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "albumen_http_requests_total", Help: "Requests answered, by route pattern.",
	}, []string{"method", "route", "status"})
	RequestSeconds = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "albumen_http_request_seconds", Help: "Time to answer a request, by route pattern.", Buckets: quick,
	}, []string{"method", "route"})
	Listeners   = promauto.NewGauge(prometheus.GaugeOpts{Name: "albumen_feed_listeners", Help: "Open streams of the change feed."})
	lockSeconds = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "albumen_lock_wait_seconds", Help: "Time spent waiting for a user's lock.", Buckets: quick,
	})
)

// TimedLocker records how long its callers wait.
type TimedLocker struct{ lock.Locker }

// Lock implements lock.Locker.
func (l TimedLocker) Lock(ctx context.Context, name string) (func(), error) {
	defer prometheus.NewTimer(lockSeconds).ObserveDuration()
	return l.Locker.Lock(ctx, name)
}

// Handler serves this process's metrics and profiles, and the state of its installation.
func Handler(database *db.DB, events *outbox.Outbox) http.Handler {
	own := prometheus.NewRegistry()
	own.MustRegister(installation{db: database, outbox: events})
	for name, pool := range database.Pools() {
		own.MustRegister(collectors.NewDBStatsCollector(pool, name))
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(prometheus.Gatherers{prometheus.DefaultGatherer, own}, promhttp.HandlerOpts{
		MaxRequestsInFlight: 4, Timeout: 9 * time.Second,
	}))
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	return mux
}
