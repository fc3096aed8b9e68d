package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// sighting is what came of one task on one preview.
type sighting struct {
	found   recognition.Result
	failure *meta.Failure
	aside   bool // the preview is lost; the task is due again once that has been made anew
}

// recognise does those of the tasks that a medium lacks, with one reading of its preview and in one transaction.
func (w *Worker) recognise(ctx context.Context, mediaID string, tasks []recognition.Task) error {
	was, err := w.Library.ForWorker(ctx, mediaID)
	if err != nil || was == nil {
		return err
	}
	due := was.Lacks(tasks)
	wanted, err := w.Library.WantedBy(ctx, was.UserID, due)
	if err != nil {
		return err
	}
	sightings, err := w.sight(ctx, was, wanted)
	if err != nil {
		return err
	}
	for _, task := range due {
		if !slices.Contains(wanted, task) {
			sightings[task] = sighting{} // it counts as done, until the user turns it on again
		}
	}
	records := map[recognition.Task]library.StageRecord{}
	for _, stage := range library.RecognitionStages {
		seen := sightings[stage.Task]
		record, err := w.recordOf(ctx, Stage{Name: string(stage.Task), Version: stage.Version}, was, seen.failure)
		if err != nil {
			return err
		}
		if seen.aside {
			record.State = library.Aside
		}
		records[stage.Task] = record
	}
	// A medium that lacked nothing is saved too, since its row must have said otherwise.
	return w.Library.AfterWork(ctx, was, func(tx *db.Tx, m *library.Medium) error {
		if m.Version != was.Version {
			return w.queueDue(tx, m, catchUp) // it has another preview by now, and stays due
		}
		for _, task := range m.Lacks(slices.Collect(maps.Keys(sightings))) {
			if err := saveFound(tx, m, task, sightings[task].found); err != nil {
				return err
			}
			m.SetStage(string(task), records[task])
		}
		return w.queueDue(tx, m, catchUp)
	})
}

func saveFound(tx *db.Tx, m *library.Medium, task recognition.Task, found recognition.Result) error {
	switch task {
	case recognition.Content:
		return library.SaveContent(tx, m, found.Content)
	case recognition.Faces:
		return library.SaveFaces(tx, m, found.Faces)
	case recognition.Text:
		return library.SaveText(tx, m, found.Lines)
	default:
		return nil
	}
}

func (w *Worker) sight(ctx context.Context, m *library.Medium, tasks []recognition.Task) (map[recognition.Task]sighting, error) {
	sightings := map[recognition.Task]sighting{}
	if len(tasks) == 0 {
		return sightings, nil
	}
	preview, err := w.previewOf(ctx, m)
	if blob.IsLost(err) {
		for _, task := range tasks {
			sightings[task] = sighting{aside: true}
		}
		return sightings, blob.Confirm(ctx, w.Maker.Store)
	}
	if err != nil {
		return nil, fmt.Errorf("read the preview: %w", err)
	}
	found, together := w.Recogniser.Look(ctx, preview, tasks...)
	for _, task := range tasks {
		sightings[task] = sighting{found: found}
		if together == nil {
			continue
		}
		// One model's failure must not cost the medium what the others find.
		sightings[task], err = w.sightAlone(ctx, preview, task)
		if err != nil {
			return nil, err
		}
	}
	return sightings, nil
}

func (w *Worker) sightAlone(ctx context.Context, preview []byte, task recognition.Task) (sighting, error) {
	found, err := w.Recogniser.Look(ctx, preview, task)
	if err == nil || ctx.Err() != nil || errors.Is(err, models.ErrNotInstalled) {
		return sighting{found: found}, err
	}
	if !slices.Contains(w.installed(), task) {
		return sighting{}, models.ErrNotInstalled // it was removed while it ran
	}
	failure, known := errors.AsType[*meta.Failure](err)
	if !known {
		w.Log.Error("a model failed", "task", task, "error", err)
		failure = meta.Failuref(meta.Killed, "The model could not be run. The server's log says why.")
	}
	return sighting{failure: failure}, nil
}

func (w *Worker) previewOf(ctx context.Context, m *library.Medium) ([]byte, error) {
	preview, err := w.Maker.Store.Open(ctx, m.Keys().Preview())
	if err != nil {
		return nil, blob.Unreadable(err)
	}
	defer preview.Close()
	content, err := io.ReadAll(preview)
	if err != nil {
		return nil, blob.Unreadable(err)
	}
	return content, nil
}

// describe lets a search go on by its words alone where the model is missing or fails.
func (w *Worker) describe(ctx context.Context, words string) recognition.Vector {
	vector, err := w.Recogniser.Describe(ctx, words)
	if err != nil && !errors.Is(err, models.ErrNotInstalled) {
		w.Log.Error("can't search by what pictures show", "error", err)
	}
	return vector
}
