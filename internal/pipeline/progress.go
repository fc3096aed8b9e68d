package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// Progress counts the media that one stage isn't done with.
type Progress struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
	Waiting int64  `json:"waiting"`
	Blocked int64  `json:"blocked" doc:"The server failed. They are tried again when it changes"`
	Refused int64  `json:"refused" doc:"The file is at fault"`
}

// Progress describes every stage. One that reads the file counts a medium from when it is queued.
// A stage of recognition is left out while no server has its model.
func (w *Worker) Progress(ctx context.Context) ([]Progress, error) {
	var progress []Progress
	for _, stage := range w.stages {
		progress = append(progress, Progress{Name: stage.Name, Version: stage.Version})
	}
	recognising, err := w.recognitionProgress(ctx)
	if err != nil {
		return nil, err
	}
	progress = append(progress, recognising...)
	err = w.Library.TallyStages(ctx, func(m *library.Medium, count int64) {
		for i, stage := range progress {
			record, byLibrary := m.Stage(stage.Name), i < len(w.stages) && w.stages[i].Run == nil
			switch {
			case record.State == library.Waiting, byLibrary && record.Version < stage.Version:
				progress[i].Waiting += count
			case record.State == library.Blocked:
				progress[i].Blocked += count
			case record.State == library.Refused:
				progress[i].Refused += count
			}
		}
	})
	return progress, err
}

func (w *Worker) recognitionProgress(ctx context.Context) ([]Progress, error) {
	tasks, err := w.Library.Recognition.Tasks(ctx)
	if err != nil {
		return nil, err
	}
	var progress []Progress
	for _, stage := range library.RecognitionStages {
		if !slices.Contains(tasks, stage.Task) {
			continue
		}
		waiting, err := w.Library.CountUnrecognised(ctx, stage.Task)
		if err != nil {
			return nil, err
		}
		progress = append(progress, Progress{Name: string(stage.Task), Version: stage.Version, Waiting: waiting})
	}
	return progress, nil
}

// Failure counts the media for which a stage has failed from one cause.
type Failure struct {
	Stage    string           `json:"stage"`
	Code     meta.FailureCode `json:"code" doc:"As a medium's failureCode"`
	Blocked  bool             `json:"blocked" doc:"The server is at fault and not the files. They are tried again when it changes"`
	Cause    string           `json:"cause"`
	MIME     string           `json:"mime" doc:"Empty if unknown"`
	Count    int64            `json:"count"`
	Owners   int64            `json:"owners"`
	LatestAt time.Time        `json:"latestAt" doc:"When the last of them was uploaded"`
}

// Failures lists up to limit causes: first the server's, and then the commonest. It names no medium.
func (w *Worker) Failures(ctx context.Context, limit int) ([]Failure, error) {
	groups, stages := map[Failure]*failureGroup{}, w.recorded()
	err := w.Library.EachInState(ctx, []library.StageState{library.Blocked, library.Refused}, func(m *library.Medium) {
		for _, stage := range stages {
			record := m.Stage(stage.Name)
			if !record.Failed() {
				continue
			}
			blocked := record.State == library.Blocked
			key := Failure{Stage: stage.Name, Code: record.Code, Blocked: blocked, Cause: record.Cause, MIME: m.MIME}
			if groups[key] == nil {
				groups[key] = &failureGroup{Failure: key, owners: map[string]bool{}}
			}
			groups[key].add(m)
		}
	})
	var failures []Failure
	for _, group := range slices.SortedFunc(maps.Values(groups), mostPressingFirst) {
		failures = append(failures, group.Failure)
	}
	return failures[:min(len(failures), limit)], err
}

type failureGroup struct {
	Failure
	owners map[string]bool
}

func (g *failureGroup) add(m *library.Medium) {
	g.owners[m.UserID] = true
	g.Count, g.Owners = g.Count+1, int64(len(g.owners))
	if uploaded := db.Time(m.UploadedAt); uploaded.After(g.LatestAt) {
		g.LatestAt = uploaded
	}
}

func mostPressingFirst(a, b *failureGroup) int {
	switch {
	case a.Blocked && !b.Blocked:
		return -1
	case b.Blocked && !a.Blocked:
		return 1
	default:
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Cause+a.MIME+a.Stage, b.Cause+b.MIME+b.Stage))
	}
}
