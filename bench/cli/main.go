// Command cli measures `albumen` against a server of its own, on Linux: every command on a library and on one ten times
// as large, a first upload of camera-size photos, and a second run over many unchanged files.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"albumen/bench/rig"
)

func main() {
	photos := flag.Int("photos", 2000, "camera-size photos to upload; 0 leaves that out")
	samples := flag.String("samples", "", "a folder of JPEGs to make them from, instead of a generated picture")
	unchanged := flag.Int("unchanged", 50_000, "files of the second run; 0 leaves that out")
	media := flag.Int("media", 5000, "media in the smaller library that every command is timed on, at least 10; 0 leaves that out")
	size := flag.Int("size", 4000, "bytes in each of those")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := uploads(ctx, *photos, *samples, *unchanged)
	if err == nil && *media > 0 {
		err = everyCommand(ctx, *media, *size)
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func uploads(ctx context.Context, photos int, samples string, unchanged int) error {
	dir, err := os.MkdirTemp("", "albumen-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server := &server{dir: dir}
	server.Server, err = rig.Start(ctx, rig.Settings(filepath.Join(dir, "data")))
	if err != nil {
		return err
	}
	defer server.Stop()
	server.client, err = server.SignUp(ctx)
	if err != nil {
		return err
	}
	if unchanged > 0 {
		err = secondRun(ctx, server, unchanged)
	}
	if err == nil && photos > 0 {
		err = firstUpload(ctx, server, photos, samples)
	}
	return err
}

func firstUpload(ctx context.Context, server *server, count int, samples string) error {
	folder := filepath.Join(server.dir, "camera")
	bytes, err := writePhotos(folder, count, samples)
	if err != nil {
		return err
	}
	m, err := server.upload(ctx, folder)
	if err != nil {
		return err
	}
	if m.Uploaded != count || len(m.Warnings) > 0 {
		return fmt.Errorf("%d of %d photos were uploaded; warnings: %v", m.Uploaded, count, m.Warnings)
	}
	fmt.Printf("First upload of %d photos (%s), until the server has verified and rendered them all\n", count, humanize.Bytes(bytes))
	fmt.Printf("  time             %6.1f s   %.1f photos/s\n", m.elapsed.Seconds(), float64(count)/m.elapsed.Seconds())
	fmt.Printf("  %d cores busy     %6.1f %%   target: at least 85 %% (the whole machine, so keep it quiet)\n",
		runtime.NumCPU(), 100*m.busy)
	fmt.Printf("  client's memory  %6.1f MB  target: under 100 MB\n", m.peakMB)
	fmt.Printf("  client's work    %6.1f ms  of processor time per photo\n", m.processor.Seconds()*1000/float64(count))
	return nil
}

func secondRun(ctx context.Context, server *server, count int) error {
	folder := filepath.Join(server.dir, "unchanged")
	if err := server.pretendUploaded(ctx, folder, count); err != nil {
		return err
	}
	cold, err := server.upload(ctx, folder) // leaves the client's ledger as an upload would have
	if err != nil {
		return err
	}
	m, err := server.upload(ctx, folder)
	if err != nil {
		return err
	}
	if cold.Duplicate != count || m.Duplicate != count {
		return errors.New("the server didn't confirm every file")
	}
	began := time.Now()
	if err := exec.CommandContext(ctx, "find", folder, "-printf", "%s %T@\n").Run(); err != nil {
		return err
	}
	fmt.Printf("Second run over %d unchanged files, each confirmed by the server\n", count)
	fmt.Printf("  time             %6.2f s   target: under 5 s; `find` takes %.2f s to read their sizes and times\n",
		m.elapsed.Seconds(), time.Since(began).Seconds())
	fmt.Printf("  client's memory  %6.1f MB\n", m.peakMB)
	fmt.Printf("  client's work    %6.2f s   of processor time\n", m.processor.Seconds())
	fmt.Printf("  with no ledger   %6.2f s   in which the server also looks for each original\n", cold.elapsed.Seconds())
	return nil
}
