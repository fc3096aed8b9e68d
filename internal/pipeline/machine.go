package pipeline

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"sync"
	"time"

	"albumen/internal/kit/version"
	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

const (
	// probeLifetime spares a run of failures from starting a probe each.
	probeLifetime = 30 * time.Second

	// A failure that may pass gets a few rounds on one machine, with a rest between them.
	roundsPerMachine = 3
	restAfterRound   = time.Hour
)

// machine remembers the last look at what this server can decode.
type machine struct {
	mu       sync.Mutex
	id       string
	probedAt time.Time
}

// machineID is the same for servers on which the same files fail: one release, with the same decoders and memory.
func (w *Worker) machineID(ctx context.Context) (string, error) {
	w.machine.mu.Lock()
	defer w.machine.mu.Unlock()
	if time.Since(w.machine.probedAt) > probeLifetime {
		abilities, err := w.Maker.Pool.Abilities(ctx)
		if err != nil {
			return "", err
		}
		sum := sha256.Sum256([]byte(version.Version + " " + abilities.String()))
		w.machine.id, w.machine.probedAt = hex.EncodeToString(sum[:4]), time.Now()
	}
	return w.machine.id, nil
}

// mayPass reports whether a failure may come of a machine that is merely busy.
func mayPass(code meta.FailureCode) bool { return code == meta.Killed || code == meta.TooSlow }

// worthRetrying reports whether a stage that was blocked has a chance on this machine.
func worthRetrying(record library.StageRecord, here string) bool {
	rounds := 0
	for _, machine := range record.Machines {
		if machine == here {
			rounds++
		}
	}
	rested := time.Since(db.Time(record.FailedAt)).Abs() >= restAfterRound
	return rounds == 0 || (mayPass(record.Code) && rounds < roundsPerMachine && rested)
}
