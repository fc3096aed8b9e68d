package admin

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"

	"albumen/internal/media/models"
	"albumen/internal/media/models/install"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/catalogue"
	"albumen/internal/media/recognition/text"
)

// RecognitionStatus says which models are installed, and what installing the others takes.
type RecognitionStatus struct {
	Models     []ModelStatus `json:"models" doc:"ONNX Runtime, which has no task, and then a model for each task"`
	Installing bool          `json:"installing"`
	RoomBytes  int64         `json:"roomBytes" doc:"The free space that installing the missing models needs for a while"`
	Cluster    bool          `json:"cluster" doc:"Other servers have the models only if they share this one's ALBUMEN_MODELS_DIR"`
	NoKorean   bool          `json:"noKorean" doc:"This server can read text, but lacks Tesseract or its Korean data"`
}

// ModelStatus is one model.
type ModelStatus struct {
	Task            string `json:"task,omitempty" enum:"content,faces,text"`
	Title           string `json:"title"`
	Licence         string `json:"licence"`
	Source          string `json:"source" doc:"The host that it is downloaded from"`
	Bytes           int64  `json:"bytes" doc:"Of the download"`
	DownloadedBytes int64  `json:"downloadedBytes"`
	State           string `json:"state" enum:"missing,waiting,downloading,checking,preparing,installed,failed"`
	FailureCode     string `json:"failureCode,omitempty" enum:"unreachable,altered,no_room,other"`
	Failure         string `json:"failure,omitempty" doc:"In English"`
}

// Recognition installs the models in the background.
type Recognition struct {
	Installer install.Installer
	Cluster   bool
	Log       *slog.Logger

	mu       sync.Mutex
	stop     context.CancelCauseFunc // set while this process installs
	failures map[string]install.Failure
	ended    sync.WaitGroup
}

// Status includes the progress of any process that shares the folder.
func (r *Recognition) Status() RecognitionStatus {
	r.mu.Lock()
	defer r.mu.Unlock()
	progress := install.Watch(r.Installer.Folder)
	missing := install.Missing(r.Installer.Folder, catalogue.All)
	status := RecognitionStatus{Installing: r.stop != nil || progress.Step != "", Cluster: r.Cluster}
	if r.failures != nil && !status.Installing {
		progress.Failures = r.failures // the folder may have been too full, or read-only, to hold them
	}
	for _, model := range models.WithRuntime(catalogue.All) {
		m := ModelStatus{Task: string(model.Task), Title: model.Title, Licence: model.Licence, Bytes: model.Size()}
		if len(model.Files) > 0 {
			m.Source = install.Host(model.Files[0].Via(r.Installer.Mirror))
		}
		failure, failed := progress.Failures[model.ID]
		switch {
		case !slices.Contains(missing, model):
			m.State = "installed"
		case progress.Model == model.ID && !failed:
			m.State, m.DownloadedBytes = string(progress.Step), progress.Downloaded
		case failed && (progress.Step != "" || !status.Installing):
			m.State, m.FailureCode, m.Failure = "failed", string(failure.Cause), failure.Detail
		case status.Installing:
			m.State = string(install.Waiting)
		default:
			m.State = "missing"
		}
		if m.State != "installed" {
			status.RoomBytes = max(status.RoomBytes, install.Room(model))
		}
		status.Models = append(status.Models, m)
	}
	status.NoKorean = r.Installer.Folder.Has(catalogue.For(recognition.Text)) && text.KoreanData() == ""
	return status
}

// Install begins to install what is missing, unless that is under way.
func (r *Recognition) Install() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stop != nil || install.Watch(r.Installer.Folder).Step != "" {
		return
	}
	ctx, stop := context.WithCancelCause(context.Background())
	r.stop = stop
	r.ended.Go(func() {
		defer stop(nil)
		failures := r.install(ctx)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.stop, r.failures = nil, failures
	})
}

func (r *Recognition) install(ctx context.Context) map[string]install.Failure {
	failures, err := r.Installer.Install(ctx, catalogue.All)
	if err != nil && ctx.Err() == nil && !errors.Is(err, install.ErrCancelled) {
		failures = map[string]install.Failure{}
		for _, model := range install.Missing(r.Installer.Folder, catalogue.All) {
			failures[model.ID] = install.FailureOf(err)
		}
	}
	for id, failure := range failures {
		r.Log.Warn("can't install a model", "model", id, "error", failure.Detail)
	}
	return failures
}

// Cancel calls off the installation, whichever process runs it.
func (r *Recognition) Cancel() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stop != nil {
		r.stop(install.ErrCancelled)
	}
	return install.Cancel(r.Installer.Folder)
}

// Close interrupts an installation. The next one goes on where it stopped.
func (r *Recognition) Close() error {
	r.mu.Lock()
	if r.stop != nil {
		r.stop(nil)
	}
	r.mu.Unlock()
	r.ended.Wait()
	return nil
}
