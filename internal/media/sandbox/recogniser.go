package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/catalogue"
)

// purpose is what a child does with the models. Each has a child and a lane of its own, so that a search never waits
// for pictures to be analysed.
type purpose string

const (
	looking    purpose = "look"
	describing purpose = "describe"
	preparing  purpose = "prepare"
)

// needs are the memory that a child gets at first, and how long it keeps its networks loaded for a next job.
var needs = map[purpose]struct {
	memory int64
	idle   time.Duration
}{
	looking:    {512 << 20, 10 * time.Second},
	describing: {192 << 20, 30 * time.Second},
	preparing:  {memory: 768 << 20},
}

const prepareTimeout = 30 * time.Minute

// modelJob is a job for the models.
type modelJob struct {
	Purpose   purpose
	Folder    models.Folder
	Tasks     []recognition.Task
	Words     string            // to describe
	Published map[string]string // the files to prepare a model from
	Into      string            // the folder to prepare it in

	installed []recognition.Task // stays with the parent: a child may read only the models that were there when it started
	preview   []byte             // goes beside the job, as a part of its message
}

// Recogniser runs the models of one folder in a pool's children. Making one starts nothing.
//
// Its errors are models.ErrNotInstalled, a *meta.Failure if the picture or the machine is at fault, or else worth another try.
type Recogniser struct {
	pool   *Pool
	folder models.Folder
}

// Recogniser returns the recogniser of a folder, which need not exist yet.
func (p *Pool) Recogniser(folder string) *Recogniser {
	if absolute, err := filepath.Abs(folder); err == nil && folder != "" {
		folder = absolute
	}
	return &Recogniser{pool: p, folder: models.Folder(folder)}
}

// Folder returns where the models are kept.
func (r *Recogniser) Folder() models.Folder { return r.folder }

// Installed returns the ID of the model of each task that can run now. It costs a few looks at the disk.
func (r *Recogniser) Installed() map[recognition.Task]string {
	installed := map[recognition.Task]string{}
	for _, task := range installedTasks(r.folder) {
		installed[task] = catalogue.For(task).ID
	}
	return installed
}

func installedTasks(folder models.Folder) (tasks []recognition.Task) {
	for _, model := range catalogue.All {
		if folder.Has(model) {
			tasks = append(tasks, model.Task)
		}
	}
	return tasks
}

// Look does some tasks on a preview, one picture at a time and at the lowest priority.
func (r *Recogniser) Look(ctx context.Context, preview []byte, tasks ...recognition.Task) (recognition.Result, error) {
	found, err := r.use(ctx, modelJob{Purpose: looking, Tasks: tasks, preview: preview})
	if err != nil {
		return found, fmt.Errorf("recognise %v: %w", tasks, err)
	}
	return found, nil
}

// Describe returns the vector of some words, to compare with Result.Content. Their case doesn't matter.
func (r *Recogniser) Describe(ctx context.Context, words string) (recognition.Vector, error) {
	found, err := r.use(ctx, modelJob{Purpose: describing, Tasks: []recognition.Task{recognition.Content}, Words: words})
	if err != nil {
		return nil, fmt.Errorf("find what words mean: %w", err)
	}
	return found.Content, nil
}

// Prepare runs a model's Prepare.
func (r *Recogniser) Prepare(ctx context.Context, model *models.Model, published map[string]string, into string) error {
	j := modelJob{Purpose: preparing, Tasks: []recognition.Task{model.Task}, Published: published, Into: into}
	_, err := r.run(ctx, j, prepareTimeout)
	return err
}

func (r *Recogniser) use(ctx context.Context, j modelJob) (recognition.Result, error) {
	j.installed = installedTasks(r.folder)
	for _, task := range j.Tasks {
		if !slices.Contains(j.installed, task) {
			return recognition.Result{}, models.ErrNotInstalled
		}
	}
	found, err := r.run(ctx, j, r.pool.options.Timeout)
	if err == nil && !wellFormed(found, j.Tasks) {
		return recognition.Result{}, errors.New("the child's answer is malformed")
	}
	return found, err
}

func (r *Recogniser) run(ctx context.Context, j modelJob, timeout time.Duration) (recognition.Result, error) {
	j.Folder = r.folder
	result, err := r.pool.run(ctx, r.pool.modelLanes[j.Purpose], timeout, job{Memory: needs[j.Purpose].memory, Models: &j}, nil)
	if result.Failure != nil {
		return recognition.Result{}, cmp.Or[error](err, result.Failure)
	}
	return result.recognised, err
}

// wellFormed reports whether the vectors have the lengths that callers count on.
func wellFormed(found recognition.Result, tasks []recognition.Task) bool {
	if slices.Contains(tasks, recognition.Content) && len(found.Content) != recognition.ContentDimensions {
		return false
	}
	return !slices.ContainsFunc(found.Faces, func(face recognition.Face) bool { return len(face.Vector) != recognition.FaceDimensions })
}
