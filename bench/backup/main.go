// Command backup times every command of storage-batch and storage-api on a library and on one ten times as large,
// beside cp and sha256sum. Run it from the repository's root, after `make build`: go run ./bench/backup
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"albumen/bench/stopwatch"
)

func main() {
	media := flag.Int("media", 20_000, "media in the smaller library; at least 10")
	size := flag.Int("size", 4000, "bytes in each original")
	flag.Parse()
	if err := run(*media, *size); err != nil {
		log.Fatal(err)
	}
}

func run(media, size int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := stopwatch.Covers(ctx, new(installation).steps(ctx), "storage-batch", "storage-api"); err != nil {
		return err
	}
	fmt.Printf("Originals of %d bytes, each with two renditions.\n", size)
	return stopwatch.Compare(media, func(folder string, media int) ([]stopwatch.Row, error) {
		in := &installation{dataDir: filepath.Join(folder, "data"), count: media, size: size}
		if err := in.with(ctx, in.fill)(); err != nil {
			return nil, err
		}
		shell := stopwatch.Shell{Folder: folder, Environment: []string{"ALBUMEN_DATA_DIR=data", "ALBUMEN_LISTEN=127.0.0.1:0"}}
		return shell.TimeAll(ctx, in.steps(ctx))
	})
}
