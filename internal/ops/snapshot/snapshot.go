// Package snapshot keeps recent copies of the embedded database beside it.
package snapshot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"albumen/internal/ops/rollback"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

// Occasion is why a snapshot is taken. Each has its own number to keep.
type Occasion struct {
	name, layout string
	keep         int
	series       string // ends the name; of those that share it, only the newest is kept
}

// The occasions.
var (
	Daily         = Occasion{name: "daily", layout: "2006-01-02", keep: 7}
	BeforeRestore = Occasion{name: "before-restore", layout: "2006-01-02-150405", keep: 3}
)

// BeforeUpgrade keeps one snapshot of each schema, so that an upgrade which fails at every start pushes out no other.
func BeforeUpgrade(schema int64) Occasion {
	return Occasion{name: "before-upgrade", layout: "2006-01-02-150405", keep: 3, series: fmt.Sprintf("-schema-%d", schema)}
}

// Keeper takes the snapshots of an SQLite database.
type Keeper struct {
	DB     *db.DB
	Folder string
}

// Job takes the daily snapshot.
func (k Keeper) Job() lease.Job {
	return lease.Job{Name: "snapshot", AtLeast: time.Hour, Run: func(ctx context.Context) error {
		// A database that was lost and begun afresh must not push the good snapshots out.
		if used, err := k.DB.Primary(ctx).Exists("SELECT 1 FROM users"); err != nil || !used {
			return err
		}
		_, err := k.Take(ctx, Daily, time.Now())
		return err
	}}
}

// Take writes the snapshot of that time unless it exists, removes the oldest, and returns its path.
func (k Keeper) Take(ctx context.Context, occasion Occasion, now time.Time) (string, error) {
	path := filepath.Join(k.Folder, occasion.name+"-"+now.UTC().Format(occasion.layout)+occasion.series+".db")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := k.write(ctx, occasion, path); err != nil {
		return "", fmt.Errorf("write the snapshot %s: %w", path, err)
	}
	return path, k.prune(occasion, filepath.Base(path))
}

func (k Keeper) prune(occasion Occasion, newest string) error {
	files, err := os.ReadDir(k.Folder)
	var superseded, others []string
	for _, file := range files {
		switch name := file.Name(); {
		case name == newest || !strings.HasPrefix(name, occasion.name+"-") || !strings.HasSuffix(name, ".db"):
		case occasion.series != "" && strings.HasSuffix(name, occasion.series+".db"):
			superseded = append(superseded, name)
		default:
			others = append(others, name)
		}
	}
	// Snapshots dated by a clock that was ahead sort last, and would outlast the real ones. So they are removed first.
	future, _ := slices.BinarySearch(others, newest)
	others = slices.Concat(others[future:], others[:future])
	for _, old := range append(superseded, others[:max(0, len(others)+1-occasion.keep)]...) {
		err = errors.Join(err, os.Remove(filepath.Join(k.Folder, old)))
	}
	return err
}

func (k Keeper) write(ctx context.Context, occasion Occasion, path string) error {
	workshop := filepath.Join(k.Folder, "unfinished-"+occasion.name)
	if err := errors.Join(os.RemoveAll(workshop), os.MkdirAll(workshop, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(workshop)
	if err := k.checkRoom(ctx); err != nil {
		return err
	}
	unfinished := filepath.Join(workshop, "snapshot.db")
	saved, err := k.DB.SaveAs(ctx, unfinished)
	if err != nil {
		return err
	}
	if err := errors.Join(rollback.Mark(ctx, saved), saved.Seal(ctx), flush(unfinished)); err != nil {
		return err
	}
	if err := os.Rename(unfinished, path); err != nil {
		return err
	}
	return flush(k.Folder)
}

// checkRoom keeps a snapshot from taking the room that the database itself needs.
func (k Keeper) checkRoom(ctx context.Context) error {
	size, err := db.Value[uint64](k.DB.Primary(ctx), "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
	var disk syscall.Statfs_t
	if err := errors.Join(err, syscall.Statfs(k.Folder, &disk)); err != nil {
		return err
	}
	if free := disk.Bavail * uint64(disk.Bsize); disk.Blocks > 0 && free < 2*size {
		return fmt.Errorf("it needs %s free, and the disk has %s", humanize.IBytes(2*size), humanize.IBytes(free))
	}
	return nil
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
