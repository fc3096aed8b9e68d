// Package install fills a folder with models, from their hubs or from another folder.
package install

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"

	"albumen/internal/media/models"
)

// The folder has these beside the models.
const (
	lockName     = ".lock"
	progressName = ".progress"
	cancelName   = ".cancel"
	stagingName  = ".preparing"
	downloadsDir = ".downloads"

	descriptionName = "description.json" // in each model's folder
)

// headroom is left free, since the models often share a disk with the photos.
const headroom = 256 << 20

// ErrNoRoom means that the disk is too full.
var ErrNoRoom = errors.New("the disk has too little room")

// Installer installs models. Any number may work on one folder, and take turns.
type Installer struct {
	Folder models.Folder
	From   string // if set, a folder whose files are taken instead of downloaded
	Mirror string // if set, it stands in for Hugging Face

	// Prepare runs a model's Prepare in a child.
	Prepare func(ctx context.Context, model *models.Model, published map[string]string, into string) error
	// Report, if set, is told of the progress.
	Report func(Progress)
}

// Missing returns what Install would install: those of the models that aren't there, after ONNX Runtime if that isn't.
func Missing(folder models.Folder, wanted []*models.Model) (missing []*models.Model) {
	if folder.Runtime() == "" {
		missing = append(missing, models.Runtime)
	}
	// The largest goes first: preparing it takes the most memory, which the others would be using to analyse the library.
	bySize := slices.SortedStableFunc(slices.Values(wanted), func(a, b *models.Model) int { return cmp.Compare(b.Size(), a.Size()) })
	for _, model := range bySize {
		if _, err := os.Stat(folder.Of(model)); err != nil {
			missing = append(missing, model)
		}
	}
	return missing
}

// Install installs what is missing. It goes on after a model fails, and returns why each did, by its ID.
// An error means that the folder can't be used, that the context has ended, or ErrCancelled.
func (in Installer) Install(ctx context.Context, wanted []*models.Model) (map[string]Failure, error) {
	if len(Missing(in.Folder, wanted)) == 0 {
		return nil, nil // so that a folder that is whole may be read-only
	}
	r := &run{Installer: in}
	turn, err := r.awaitTurn(ctx)
	if err != nil {
		return nil, fmt.Errorf("use the folder of models: %w", err)
	}
	defer turn.Close()
	ctx, stop := r.untilCancelled(ctx)
	defer stop()

	r.progress.Failures = map[string]Failure{}
	defer r.step(nil, "")
	missing := Missing(in.Folder, wanted)
	for _, model := range missing {
		err := r.install(ctx, model)
		if errors.Is(context.Cause(ctx), ErrCancelled) {
			_ = os.RemoveAll(r.path(downloadsDir)) // nobody may ever go on with them, and they are large
		}
		if ctx.Err() != nil {
			return r.progress.Failures, context.Cause(ctx)
		}
		if err != nil {
			r.progress.Failures[model.ID] = FailureOf(err)
		}
		if in.Folder.Runtime() == "" {
			break // nothing runs without it
		}
	}
	if len(r.progress.Failures) == 0 {
		_ = os.RemoveAll(r.path(downloadsDir)) // an older release may have left some
	}
	return r.progress.Failures, nil
}

// run is one call of Install.
type run struct {
	Installer
	progress Progress
	reported time.Time
}

func (r *run) path(name string) string { return filepath.Join(string(r.Folder), name) }

func (r *run) awaitTurn(ctx context.Context) (*flock.Flock, error) {
	if err := os.MkdirAll(string(r.Folder), 0o755); err != nil {
		return nil, err
	}
	turn := flock.New(r.path(lockName), flock.SetPermissions(0o644))
	taken, err := turn.TryLock()
	if taken || err != nil {
		return turn, err
	}
	if r.Report != nil {
		r.Report(Progress{Step: Waiting})
	}
	_, err = turn.TryLockContext(ctx, reportInterval)
	return turn, err
}

func (r *run) install(ctx context.Context, model *models.Model) error {
	staging := r.path(stagingName)
	if err := errors.Join(os.RemoveAll(staging), os.Mkdir(staging, 0o755), os.MkdirAll(r.path(downloadsDir), 0o755)); err != nil {
		return fmt.Errorf("make a folder: %w", err)
	}
	defer os.RemoveAll(staging)
	if err := r.checkRoom(model); err != nil {
		return err
	}
	published, err := r.gather(ctx, model)
	if err != nil {
		return err
	}

	r.step(model, Preparing)
	if model == models.Runtime {
		err = model.Prepare(published, staging)
	} else {
		err = r.Prepare(ctx, model, published, staging)
	}
	if err != nil {
		return fmt.Errorf("prepare it: %w", err)
	}
	if err := r.publish(model, staging); err != nil {
		return fmt.Errorf("put it in place: %w", err)
	}
	r.tidy(model)
	return nil
}

// given returns the path of a file in From, or "" if it isn't there.
func (r *run) given(file models.File) string {
	path := filepath.Join(r.From, file.Name)
	if _, err := os.Stat(path); err != nil || r.From == "" {
		return ""
	}
	return path
}

func (r *run) downloaded(file models.File) string {
	return filepath.Join(r.path(downloadsDir), file.SHA256)
}

// Room returns the free space with which a model can be downloaded and prepared. Preparing takes about as much as the download.
func Room(model *models.Model) int64 { return 2*model.Size() + headroom }

func (r *run) checkRoom(model *models.Model) error {
	need := Room(model)
	for _, file := range model.Files {
		need -= max(sizeOf(r.given(file)), sizeOf(r.downloaded(file)), sizeOf(r.downloaded(file)+unfinished))
	}
	var disk syscall.Statfs_t
	if err := syscall.Statfs(string(r.Folder), &disk); err != nil {
		return fmt.Errorf("find the free space: %w", err)
	}
	free := int64(disk.Bavail) * int64(disk.Bsize) //nolint:unconvert // its type differs between systems
	if disk.Blocks > 0 && free < need {
		needed, left := humanize.Bytes(uint64(need)), humanize.Bytes(uint64(free))
		return fmt.Errorf("%w: %s needs %s free and has %s", ErrNoRoom, r.Folder, needed, left)
	}
	return nil
}

// gather returns the path of each of a model's files, by its name.
func (r *run) gather(ctx context.Context, model *models.Model) (map[string]string, error) {
	published := map[string]string{}
	var before int64
	for _, file := range model.Files {
		path := r.given(file)
		var err error
		if path != "" {
			r.step(model, Checking)
			err = check(file, path)
		} else {
			r.step(model, Downloading)
			path = r.downloaded(file)
			err = Download(ctx, file.Via(r.Mirror), path, func(bytes int64) { r.advance(before + bytes) })
		}
		if err != nil {
			return nil, err
		}
		before += file.Size
		published[file.Name], err = filepath.Abs(path)
		if err != nil {
			return nil, fmt.Errorf("find %s: %w", file.Name, err)
		}
	}
	return published, nil
}

// publish gives the folder its name once all of it is on the disk, so that a power cut leaves a whole model or none.
func (r *run) publish(model *models.Model, staging string) error {
	description, err := json.MarshalIndent(model, "", " ")
	if err := errors.Join(err, os.WriteFile(filepath.Join(staging, descriptionName), description, 0o644)); err != nil {
		return err
	}
	err = filepath.WalkDir(staging, func(path string, _ os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
	if err != nil {
		return err
	}
	return os.Rename(staging, r.Folder.Of(model))
}

// tidy removes a model's downloads, and the models that it replaces. What can't be removed only takes room.
func (r *run) tidy(model *models.Model) {
	for _, file := range model.Files {
		_ = os.Remove(r.downloaded(file))
	}
	entries, _ := os.ReadDir(string(r.Folder))
	for _, entry := range slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.Name() == model.ID }) {
		var other models.Model
		description, _ := os.ReadFile(filepath.Join(r.path(entry.Name()), descriptionName))
		// Another ONNX Runtime of the same title is for another kind of machine.
		replaced := json.Unmarshal(description, &other) == nil && other.ID == entry.Name() && other.Task == model.Task &&
			(model != models.Runtime || other.Title != model.Title)
		if replaced {
			_ = os.RemoveAll(r.path(entry.Name()))
		}
	}
}
