// Command recognition measures what the models add to a library: processor time for each photo, memory, and delay to new uploads.
//
//	recognition -models FOLDER [-baseline COMMAND] FOLDER_OF_JPEGS
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

var (
	modelsDir = flag.String("models", os.Getenv("ALBUMEN_MODELS_DIR"), "the folder that `storage-api models install` has filled")
	baseline  = flag.String("baseline", "", "a shell command that prints another program's contentMs, findFacesMs and perFaceMs as JSON")
	faces     = flag.Float64("faces", 0.6, "how many faces the baseline is charged for in each photo")
	count     = flag.Int("count", 384, "how many photos the library has; those of the folder are repeated")
	uploads   = flag.Int("uploads", 40, "how many new uploads are timed")
)

func main() {
	flag.Parse()
	if flag.NArg() != 1 || *modelsDir == "" {
		log.Fatal("usage: recognition -models FOLDER [-baseline COMMAND] FOLDER_OF_JPEGS")
	}
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, folder string) error {
	photos, err := readPhotos(folder)
	if err != nil {
		return err
	}
	dataDir, err := os.MkdirTemp("", "albumen-bench-")
	if err != nil {
		return fmt.Errorf("make a data folder: %w", err)
	}
	defer os.RemoveAll(dataDir)
	site := &installation{dataDir: dataDir, photos: photos}
	if err := measureAnalysis(ctx, site); err != nil {
		return err
	}
	return measureUploads(ctx, site)
}

func readPhotos(folder string) (photos [][]byte, err error) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.[jJ][pP]*[gG]")) // a folder with a malformed name has none
	for _, path := range paths {
		photo, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("read a photo: %w", err)
		}
		photos = append(photos, photo)
	}
	if len(photos) == 0 {
		return nil, fmt.Errorf("there are no JPEGs in %s", folder)
	}
	return photos, nil
}

// measureAnalysis runs the baseline before and after, since a shared machine's speed drifts.
func measureAnalysis(ctx context.Context, site *installation) error {
	if err := site.addLibrary(ctx); err != nil {
		return err
	}
	before, err := baselineMillis(ctx)
	if err != nil {
		return err
	}
	cost, err := site.analyse(ctx)
	if err != nil {
		return err
	}
	after, err := baselineMillis(ctx)
	if err != nil {
		return err
	}
	ours := cost.processor.Seconds() * 1000 / float64(*count)
	fmt.Printf("processor time   %.1f ms a photo, for %d photos, with starting the server and loading the models\n", ours, *count)
	if *baseline != "" {
		fmt.Printf("baseline         %.1f ms before and %.1f ms after, which is %.2f times ours\n", before, after, (before+after)/2/ours)
	}
	fmt.Printf("memory           %.0f MB at the peak and %.0f MB when idle again, of all processes\n", cost.peak, cost.idle)
	return nil
}

func baselineMillis(ctx context.Context) (float64, error) {
	if *baseline == "" {
		return 0, nil
	}
	command := exec.CommandContext(ctx, "sh", "-c", *baseline)
	command.Env, command.Stderr = append(os.Environ(), "ORT_DISABLE_TELEMETRY=1"), os.Stderr
	output, err := command.Output()
	var times struct{ ContentMs, FindFacesMs, PerFaceMs float64 }
	if err := errors.Join(err, json.Unmarshal(output, &times)); err != nil {
		return 0, fmt.Errorf("run the baseline: %w", err)
	}
	return times.ContentMs + times.FindFacesMs + *faces*times.PerFaceMs, nil
}

func measureUploads(ctx context.Context, site *installation) error {
	if err := site.addLibrary(ctx); err != nil {
		return err
	}
	without, err := site.timeUploads(ctx, withoutModels)
	if err != nil {
		return err
	}
	with, err := site.timeUploads(ctx, withModels)
	if err != nil {
		return err
	}
	fmt.Printf("upload to ready  without models   %v\n", without)
	fmt.Printf("                 while analysing  %v\n", with)
	return nil
}
