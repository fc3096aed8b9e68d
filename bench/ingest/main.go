// Command ingest measures the processor time of the whole ingest of a JPEG (receive, hash, store, metadata and both
// renditions; server and children) beside what sharp spends on thumbnails alone, and compares their previews.
//
//	make build && go run ./bench/ingest FOLDER_OF_JPEGS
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
	"strconv"
	"time"
)

type photo struct {
	name         string
	data         []byte
	ours, theirs []byte // previews
}

func main() {
	rounds := flag.Int("rounds", 8, "how often each photo is ingested")
	judge := flag.Bool("quality", true, "compare the previews with a Lanczos reference, which takes a second or two for each photo")
	flag.Parse()
	if flag.NArg() != 1 || *rounds < 1 {
		log.Fatal("usage: ingest [flags] FOLDER_OF_JPEGS")
	}
	if err := run(flag.Arg(0), *rounds, *judge); err != nil {
		log.Fatal(err)
	}
}

func run(folder string, rounds int, judge bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	scratch, err := os.MkdirTemp("", "albumen-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	photos, err := readPhotos(folder)
	if err != nil {
		return err
	}
	ours, err := measureServer(ctx, filepath.Join(scratch, "data"), photos, rounds)
	if err != nil {
		return err
	}
	immich, err := measureSharp(ctx, "immich", folder, scratch, photos, min(rounds, 3))
	if err != nil {
		return err
	}
	theirs, err := measureSharp(ctx, "lean", folder, scratch, photos, min(rounds, 3))
	if err != nil {
		return err
	}

	var ourBytes, theirBytes float64
	for _, p := range photos {
		ourBytes += float64(len(p.ours)) / 1024 / float64(len(photos))
		theirBytes += float64(len(p.theirs)) / 1024 / float64(len(photos))
	}
	fmt.Printf("%d photos, mean of each    Albumen, whole ingest    sharp, thumbnails only    ratio\n", len(photos))
	fmt.Printf("%-26s %21.1f %25.1f %8.2f\n", "processor time, ms", ours, theirs, ours/theirs)
	fmt.Printf("%-26s %21.1f %25.1f %8.2f\n", "  with Immich's settings", ours, immich, ours/immich)
	fmt.Printf("%-26s %21.0f %25.0f %8.2f\n", "preview, KiB", ourBytes, theirBytes, ourBytes/theirBytes)
	if !judge {
		return nil
	}
	ourLikeness, theirLikeness, err := compare(photos)
	if err != nil {
		return err
	}
	fmt.Printf("%-26s %21.2f %25.2f\n", "PSNR of RGB, dB", ourLikeness.psnr, theirLikeness.psnr)
	fmt.Printf("%-26s %21.4f %25.4f\n", "SSIM of luma", ourLikeness.ssim, theirLikeness.ssim)
	return nil
}

func readPhotos(folder string) ([]*photo, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var photos []*photo
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		photos = append(photos, &photo{name: entry.Name(), data: data})
	}
	if len(photos) == 0 {
		return nil, errors.New("the folder is empty")
	}
	return photos, nil
}

// measureSharp returns its milliseconds for each photo, once warm, and collects its previews.
func measureSharp(ctx context.Context, profile, folder, scratch string, photos []*photo, rounds int) (float64, error) {
	const home = "bench/sharp"
	if _, err := os.Stat(home + "/node_modules"); err != nil {
		if said, err := exec.CommandContext(ctx, "npm", "install", "--no-package-lock", "--prefix", home).CombinedOutput(); err != nil {
			return 0, fmt.Errorf("install sharp: %w: %s", err, said)
		}
	}
	node := exec.CommandContext(ctx, "node", home+"/baseline.mjs", folder, profile, strconv.Itoa(rounds), scratch)
	node.Stderr = os.Stderr
	said, err := node.Output()
	if err != nil {
		return 0, fmt.Errorf("run sharp: %w", err)
	}
	for _, p := range photos {
		p.theirs, err = os.ReadFile(filepath.Join(scratch, p.name))
		if err != nil {
			return 0, err
		}
	}
	var figures struct{ CPUMsPerPhoto float64 }
	err = json.Unmarshal(said, &figures)
	return figures.CPUMsPerPhoto, err
}
