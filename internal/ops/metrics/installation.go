package metrics

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"albumen/internal/library/deletion"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
	"albumen/internal/store/outbox"
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("albumen_"+name, help, labels, nil)
}

var (
	events        = describe("events_total", "Attempts at events in this process.", "result")
	databaseUp    = describe("database_up", "Whether the database answers.", "role")
	replicaLag    = describe("replica_lag_seconds", "How far the replica is behind, to within a few seconds.")
	outboxWaiting = describe("outbox_waiting", "Events that wait or run.", "lane")
	outboxAge     = describe("outbox_oldest_seconds", "Age of the oldest event that waits.", "lane")
	deadLetters   = describe("outbox_dead_letters", "Events that failed too often.", "lane")
	jobSucceeded  = describe("job_last_success_timestamp_seconds", "When a scheduled job last succeeded, in any process.", "name")
	jobFailing    = describe("job_failing", "Whether a scheduled job's last run failed.", "name")
	deletionsDue  = describe("deletions_due", "Media whose files wait for a clean-up pass.")
)

// installation reads what all processes share from the database, so a batch that has exited is reported too.
type installation struct {
	db     *db.DB
	outbox *outbox.Outbox
}

// Describe announces no metrics, because which ones exist depends on which services answer.
func (installation) Describe(chan<- *prometheus.Desc) {}

func (i installation) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	out <- prometheus.MustNewConstMetric(events, prometheus.CounterValue, float64(i.outbox.Handled.Load()), "done")
	out <- prometheus.MustNewConstMetric(events, prometheus.CounterValue, float64(i.outbox.Failed.Load()), "failed")

	depths, depthsErr := i.outbox.Depths(ctx)
	runs, runsErr := lease.LastRuns(i.db.Primary(ctx))
	due, dueErr := deletion.Due(i.db.Primary(ctx))
	err := errors.Join(depthsErr, runsErr, dueErr)
	gauge(databaseUp, oneIf(err == nil), "primary")
	if err != nil {
		return
	}
	gauge(deletionsDue, float64(due))
	for _, depth := range depths {
		gauge(outboxWaiting, float64(depth.Waiting), depth.Lane)
		gauge(deadLetters, float64(depth.Dead), depth.Lane)
		gauge(outboxAge, oneIf(depth.Waiting > 0)*time.Since(db.Time(depth.OldestAt)).Seconds(), depth.Lane)
	}
	for _, run := range runs {
		gauge(jobSucceeded, float64(run.SucceededAt)/1000, run.Name)
		gauge(jobFailing, oneIf(run.FailedAt > 0), run.Name)
	}
	if replica, ok := i.db.Replica(ctx); ok {
		replicated, err := lease.LastRuns(replica)
		gauge(databaseUp, oneIf(err == nil), "replica")
		if err == nil {
			gauge(replicaLag, float64(max(0, lastPulse(runs)-lastPulse(replicated)))/1000)
		}
	}
}

// Pulse does nothing but leave the time of its run, which reaches the replica as late as any other write.
// Asking the replica for its own status would need a privilege.
var Pulse = lease.Job{Name: "pulse", AtLeast: 2 * time.Second, Run: func(context.Context) error { return nil }}

func lastPulse(runs []lease.Run) int64 {
	for _, run := range runs {
		if run.Name == Pulse.Name {
			return run.SucceededAt
		}
	}
	return 0
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
