// Command video measures how long one user's short videos wait for their playback copies behind another user's long one,
// and what converting the long one costs.
//
//	make build && go run ./bench/video
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

const shortLength = 2 * time.Second

func main() {
	size := flag.String("size", "1920x1080", "the size of the videos' frames")
	length := flag.Duration("length", 10*time.Minute, "the length of the long video")
	flag.Parse()
	if err := run(*size, *length); err != nil {
		log.Fatal(err)
	}
}

func run(size string, length time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	folder, err := os.MkdirTemp("", "albumen-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := record(ctx, folder, size, length); err != nil {
		return err
	}
	server, err := rig.Start(ctx, rig.Settings(filepath.Join(folder, "data")))
	if err != nil {
		return err
	}
	err = measure(ctx, server, folder)
	fmt.Printf("%-32s %7.1f s\n", "processor time in all", server.Stop().Seconds())
	return err
}

// record writes remux.mkv, clip.mov, and long.mov, which is the clip over and over.
func record(ctx context.Context, folder, size string, length time.Duration) error {
	scene := []string{
		"-f", "lavfi", "-i", "testsrc2=rate=30:size=" + size, "-f", "lavfi", "-i", "sine", "-t", fmt.Sprint(shortLength.Seconds()),
		"-c:a", "aac", "-preset", "ultrafast",
	}
	for _, arguments := range [][]string{
		slices.Concat(scene, []string{"-c:v", "libx264", "remux.mkv"}),
		slices.Concat(scene, []string{"-c:v", "libx265", "-x265-params", "log-level=error", "clip.mov"}),
		{"-stream_loop", strconv.Itoa(int(length/shortLength) - 1), "-i", "clip.mov", "-c", "copy", "long.mov"},
	} {
		ffmpeg := exec.CommandContext(ctx, "ffmpeg", append([]string{"-nostdin", "-v", "error"}, arguments...)...)
		ffmpeg.Dir, ffmpeg.Stderr = folder, os.Stderr
		if err := ffmpeg.Run(); err != nil {
			return fmt.Errorf("make the videos: %w", err)
		}
	}
	return nil
}

func measure(ctx context.Context, server *rig.Server, folder string) error {
	long, err := upload(ctx, server, filepath.Join(folder, "long.mov"))
	if err != nil {
		return err
	}
	if _, err := rig.Await(ctx, long.owner, long.id, 10*time.Millisecond); err != nil {
		return err
	}
	videos := []video{long}
	for _, name := range []string{"remux.mkv", "clip.mov"} {
		short, err := upload(ctx, server, filepath.Join(folder, name))
		if err != nil {
			return err
		}
		videos = append(videos, short)
	}

	for ; len(videos) > 0; time.Sleep(100 * time.Millisecond) {
		videos, err = stillWaiting(ctx, videos)
		if err != nil {
			return err
		}
	}
	return nil
}

type video struct {
	owner    *client.Client
	id       string
	uploaded time.Time
}

// upload sends a file as a new user.
func upload(ctx context.Context, server *rig.Server, path string) (video, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return video{}, err
	}
	owner, err := server.SignUp(ctx)
	if err != nil {
		return video{}, err
	}
	id, err := owner.Upload(ctx, filepath.Base(path), data, "")
	return video{owner: owner, id: id, uploaded: time.Now()}, err
}

// stillWaiting reports on the videos that now have a copy, and returns the others.
func stillWaiting(ctx context.Context, videos []video) (waiting []video, err error) {
	for _, v := range videos {
		medium, err := v.owner.Medium(ctx, v.id)
		switch {
		case err != nil:
			return nil, err
		case medium.Failure != "":
			return nil, fmt.Errorf("%s: %s", medium.Name, medium.Failure)
		case medium.PlaybackURL == "":
			waiting = append(waiting, v)
		default:
			fmt.Printf("%-32s %7.1f s\n", medium.Name+" has its copy after", time.Since(v.uploaded).Seconds())
		}
	}
	return waiting, nil
}
