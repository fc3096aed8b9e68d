package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"albumen/internal/media/models"
)

// ErrCancelled means that someone called an installation off. Unlike an interrupted one, it leaves no downloads.
var ErrCancelled = errors.New("the installation was cancelled")

// Cancel asks whichever process is installing into a folder to stop. The models that are whole stay.
func Cancel(folder models.Folder) error {
	if Watch(folder).Step == "" {
		return nil
	}
	if err := os.WriteFile(filepath.Join(string(folder), cancelName), nil, 0o644); err != nil {
		return fmt.Errorf("ask the installer to stop: %w", err)
	}
	return nil
}

// untilCancelled returns a context that Cancel ends. The run must have its turn.
func (r *run) untilCancelled(ctx context.Context) (_ context.Context, stop func()) {
	request := r.path(cancelName)
	_ = os.Remove(request) // it was meant for an earlier run
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for ctx.Err() == nil {
			if _, err := os.Stat(request); err == nil {
				cancel(ErrCancelled)
			}
			time.Sleep(reportInterval)
		}
	}()
	return ctx, func() { cancel(nil) }
}
