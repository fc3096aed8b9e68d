// Command phones times backup apps against the WebDAV folder, with rclone as the app.
//
//	phones [-photos 2000] [-files 50000] [-video 4000] FOLDER_OF_JPEGS
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/localcluster"
)

var (
	photos     = flag.Int("photos", 2000, "how many camera photos are sent; 0 leaves that out")
	files      = flag.Int("files", 50_000, "how many files the large folder has; 0 leaves that out")
	videoBytes = flag.Int64("video", 4000, "the megabytes of the large video; 0 leaves that out")
)

func main() {
	flag.Parse()
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "phones:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, samples string) error {
	work, err := os.MkdirTemp("", "albumen-phones-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	bin, err := localcluster.Rclone.Install(ctx)
	if err != nil {
		return err
	}
	b := bench{work: work, rclone: filepath.Join(bin, "rclone")}
	if *photos > 0 {
		err = b.cameraRoll(ctx, samples)
	}
	if *files > 0 {
		err = errors.Join(err, b.with(ctx, b.largeFolder))
	}
	if *videoBytes > 0 {
		err = errors.Join(err, b.with(ctx, largeVideo))
	}
	return err
}

// unpaced lifts rclone's own limit of 100 requests a second, three of which go to each file.
const unpaced = "--webdav-pacer-min-sleep=0"

type bench struct{ work, rclone string }

// home is a new server with one user, who has one device.
type home struct {
	*rig.Server
	user   *client.Client
	login  client.DeviceLogin
	rclone string
}

func (b bench) with(ctx context.Context, measure func(context.Context, home) error) error {
	data := filepath.Join(b.work, "data")
	defer os.RemoveAll(data)
	server, err := rig.Start(ctx, rig.Settings(data))
	if err != nil {
		return err
	}
	defer server.Stop()
	h := home{Server: server, rclone: b.rclone}
	h.user, err = server.SignUp(ctx)
	if err != nil {
		return err
	}
	if err := h.user.Do(ctx, "POST", "/me/devices", map[string]string{"name": "Bench"}, &h.login); err != nil {
		return err
	}
	return measure(ctx, h)
}

// copyWith times `rclone copy` as a client of plain WebDAV ("other") or of Nextcloud.
func (h home) copyWith(ctx context.Context, vendor, folder string, flags ...string) (time.Duration, error) {
	obscured, err := exec.CommandContext(ctx, h.rclone, "obscure", h.login.Password).Output()
	if err != nil {
		return 0, fmt.Errorf("give rclone the password: %w", err)
	}
	arguments := []string{
		"copy", "--config=", "--webdav-vendor", vendor, "--webdav-url", h.URL + "/remote.php/dav/files/" + h.login.Username,
		"--webdav-user", h.login.Username, "--webdav-pass", strings.TrimSpace(string(obscured)), folder, ":webdav:DCIM",
	}
	took, _, err := rig.Run(h.Command(ctx, h.rclone, append(arguments, flags...)...))
	return took, err
}
