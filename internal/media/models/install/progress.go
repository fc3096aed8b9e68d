package install

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"albumen/internal/media/models"
)

const reportInterval = 250 * time.Millisecond

// Step is what an installer is doing.
type Step string

// The steps.
const (
	Waiting     Step = "waiting" // for another installer
	Downloading Step = "downloading"
	Checking    Step = "checking"
	Preparing   Step = "preparing"
)

// Progress is how far an installer has come. It has no Step once that has ended.
type Progress struct {
	Step       Step
	Model      string // the ID
	Downloaded int64  // bytes of that model
	Failures   map[string]Failure
}

// Cause is the kind of a failure.
type Cause string

// The causes.
const (
	Unreachable Cause = "unreachable"
	Altered     Cause = "altered"
	NoRoom      Cause = "no_room"
	Other       Cause = "other"
)

// Failure says why a model wasn't installed.
type Failure struct {
	Cause  Cause
	Detail string
}

// FailureOf describes an error.
func FailureOf(err error) Failure {
	failure := Failure{Cause: Other, Detail: err.Error()}
	switch {
	case errors.Is(err, ErrUnreachable):
		failure.Cause = Unreachable
	case errors.Is(err, ErrAltered):
		failure.Cause = Altered
	case errors.Is(err, ErrNoRoom), strings.Contains(failure.Detail, syscall.ENOSPC.Error()): // a child's errors arrive as text
		failure.Cause = NoRoom
	}
	return failure
}

func (r *run) step(model *models.Model, step Step) {
	id := ""
	if model != nil {
		id = model.ID
	}
	if id != r.progress.Model {
		r.progress.Downloaded = 0
	}
	r.progress.Model, r.progress.Step = id, step
	r.report()
}

func (r *run) advance(downloaded int64) {
	r.progress.Downloaded = downloaded
	if time.Since(r.reported) >= reportInterval {
		r.report()
	}
}

// report also leaves the progress in the folder, for every server that shares it. Installing goes on if that fails.
func (r *run) report() {
	r.reported = time.Now()
	if r.Report != nil {
		r.Report(r.progress)
	}
	text, _ := json.Marshal(r.progress)
	next := r.path(progressName + unfinished)
	if os.WriteFile(next, text, 0o644) == nil {
		_ = os.Rename(next, r.path(progressName))
	}
}

// Watch returns the progress of whichever process is installing into a folder, or else the failures of the last one.
func Watch(folder models.Folder) (progress Progress) {
	turn := flock.New(filepath.Join(string(folder), lockName), flock.SetFlag(os.O_RDONLY))
	defer turn.Close()
	free, err := turn.TryRLock()
	text, _ := os.ReadFile(filepath.Join(string(folder), progressName)) // there is none before the first installation
	_ = json.Unmarshal(text, &progress)
	if free || err != nil {
		return Progress{Failures: progress.Failures} // an installer that was killed has left its last step
	}
	return progress
}
