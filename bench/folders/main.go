// Command folders compares the first scan of a folder with an upload of it, and times the scan of a large one that hasn't changed.
//
//	folders [-photos 500] [-files 150000] [-flat] FOLDER_OF_JPEGS
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/intake/folder"
	"albumen/internal/library"
)

var (
	photos = flag.Int("photos", 500, "how many camera photos are uploaded and scanned; 0 leaves that out")
	files  = flag.Int("files", 150_000, "how many files the large folder has; 0 leaves that out")
	flat   = flag.Bool("flat", false, "put all of the large folder's files into one directory")
)

const patience = 30 * time.Minute

func main() {
	flag.Parse()
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "folders:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, samples string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	work, err := os.MkdirTemp("", "albumen-folders-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if *photos > 0 {
		err = firstScan(ctx, work, samples)
	}
	if *files > 0 {
		err = errors.Join(err, unchangedScan(ctx, work))
	}
	return err
}

// home is a server with one user, who is its admin.
type home struct {
	*rig.Server
	user *client.Client
}

func settings(work, name string) []string {
	return rig.Settings(filepath.Join(work, name), "ALBUMEN_FOLDER_ROOTS="+work)
}

func newHome(ctx context.Context, settings []string) (home, error) {
	server, err := rig.Start(ctx, settings)
	if err != nil {
		return home{}, err
	}
	user, err := server.SignUp(ctx)
	if err != nil {
		server.Stop()
	}
	return home{Server: server, user: user}, err
}

func (h home) connect(ctx context.Context, path string) error {
	me, err := h.user.Me(ctx)
	if err != nil {
		return err
	}
	return h.user.Do(ctx, "POST", "/admin/folders", map[string]string{"path": path, "userId": me.ID}, nil)
}

// scanned waits for the end of a scan, which must have found that many files. It calls look, if set, each time that it asks.
func (h home) scanned(ctx context.Context, want int, every time.Duration, look func()) (folder.Connected, error) {
	for ; ; time.Sleep(every) {
		var list struct{ Items []folder.Connected }
		if err := h.user.Do(ctx, "GET", "/admin/folders", nil, &list); err != nil {
			return folder.Connected{}, err
		}
		if look != nil {
			look()
		}
		switch only := list.Items[0]; {
		case only.State == library.Scanning:
		case only.State != library.Online || only.Scan.Files != want || only.Scan.ProblemCount > 0:
			return only, fmt.Errorf("the scan should have found %d files, and ended as %+v", want, only)
		default:
			return only, nil
		}
	}
}

// processed waits until nothing is pending, and the library must then have that many photos.
func (h home) processed(ctx context.Context, want int) error {
	for ; ; time.Sleep(500 * time.Millisecond) {
		me, err := h.user.Me(ctx)
		if err != nil {
			return err
		}
		if me.Pending > 0 {
			continue
		}
		count, err := h.user.Count(ctx, "library")
		if err == nil && count != want {
			return fmt.Errorf("the library has %d photos instead of %d", count, want)
		}
		return err
	}
}
