// Package pipeline takes each medium through its stages, records how they ended, and lets existing media catch up with a new release.
package pipeline

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/sandbox"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/store/outbox"
)

// Worker runs the stages.
type Worker struct {
	Library    *library.Library
	Outbox     *outbox.Outbox
	Originals  library.Originals
	Maker      rendition.Maker
	LambdaWait time.Duration // how long a new medium is left to thumbnail-lambda; zero without one
	Recogniser *sandbox.Recogniser
	Crew       Crew
	Log        *slog.Logger

	stages  []Stage
	machine machine

	groupingRests sync.Map      // until when, by user
	readied       chan struct{} // receives after a stage has ended
}

// The events that ask for one stage. Their payload is a stageEvent.
var (
	stageWanted = outbox.Topic{Name: "media.stage_wanted", Lane: outbox.Background} // the stage before it has just ended
	catchUp     = outbox.Topic{Name: "media.catch_up", Lane: outbox.CatchUp}        // its version was raised, or the machine has changed
)

type stageEvent struct {
	library.MediumEvent
	Stage   string `json:"stage,omitempty"`
	Version int    `json:"version,omitempty"`
}

// Use sets the stages. Call it before any work begins.
func (w *Worker) Use(stages []Stage) {
	w.stages, w.Library.Edition = stages, 0
	for _, stage := range stages {
		w.Library.Edition += stage.Version
	}
}

// recorded lists every stage of which a medium may have a record, those of recognition included.
func (w *Worker) recorded() []Stage {
	stages := slices.Clone(w.stages)
	for _, stage := range library.RecognitionStages {
		stages = append(stages, Stage{Name: string(stage.Task), Version: stage.Version})
	}
	return stages
}

// Subscribe makes the worker handle the media's events.
func (w *Worker) Subscribe() {
	isNew := func(m *library.Medium) bool { return m.State == library.Processing }
	lacksCopy := func(m *library.Medium) bool { return m.Playback == library.PlayPending }
	w.on(library.Uploaded, job{stageName: library.RenditionsStage, wanted: isNew, firstRun: (*Worker).renderNew})
	w.on(library.Rotated, job{stageName: library.RenditionsStage, wanted: renditions.Applies})
	w.on(library.Reopened, job{stageName: library.RenditionsStage, wanted: renditions.Applies})
	w.on(library.RenderAgain, job{stageName: library.RenditionsStage, wanted: renditions.Applies})
	w.on(library.PlaybackWanted, job{stageName: library.PlaybackStage, wanted: lacksCopy})
	w.on(library.RereadWanted, job{stageName: library.MetadataStage})
	w.on(stageWanted, job{})
	w.on(catchUp, job{givesWay: true})
	w.Outbox.Subscribe(library.GroupingWanted, w.group)
}

// job is how the events of one topic are handled.
type job struct {
	stageName string                     // if empty, the event names it
	wanted    func(*library.Medium) bool // if nil, the medium is wanted while its record of the stage waits
	firstRun  Run                        // if set, it takes the place of the stage's Run at first
	givesWay  bool                       // to new uploads
}

func (w *Worker) on(topic outbox.Topic, j job) {
	w.Outbox.Subscribe(topic, func(ctx context.Context, event outbox.Event) error {
		about := stageEvent{Stage: j.stageName}
		if err := json.Unmarshal(event.Payload, &about); err != nil {
			return fmt.Errorf("read the event: %w", err)
		}
		found := slices.IndexFunc(w.stages, func(stage Stage) bool { return stage.Name == about.Stage })
		if found < 0 || w.stages[found].Version < about.Version {
			// During a rolling upgrade, a newer server will get the event.
			return fmt.Errorf("this release doesn't have version %d of the stage %s", about.Version, about.Stage)
		}
		if j.givesWay {
			w.giveWay(ctx)
		}
		return task{Worker: w, job: j, stage: w.stages[found], event: event}.handle(ctx, about.MediaID)
	})
}

// pause waits, unless the context ends first.
func pause(ctx context.Context, span time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(span):
	}
}
