// Command formats times the preview and the tile of each format, small and large, beside vips or ffmpeg making the
// same sizes. It takes the smallest, the middle and the largest file of each format under a folder, and adds a large
// PNG, WebP and video made from the largest JPEG.
//
//	go run ./bench/formats FOLDER
package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"os"
	"path/filepath"
	"syscall"
	"text/tabwriter"
	"time"

	"albumen/internal/media/edits"
	"albumen/internal/media/sandbox"
)

const rounds = 3

// cost is the least time on the clock, and the mean processor time, of the rounds.
type cost struct{ clock, processor time.Duration }

func main() {
	sandbox.RunIfChild()
	if len(os.Args) != 2 {
		log.Fatal("usage: formats FOLDER")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(folder string) error {
	scratch, err := os.MkdirTemp("", "albumen-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	samples, err := pickSamples(folder, scratch)
	if err != nil {
		return err
	}
	fmt.Println("Milliseconds. Albumen's processor time includes a share of starting its child; the tools start for each file.")
	fmt.Println("The last column leaves out what the tool takes for a picture of 16 × 16 pixels, which is mostly its start.")
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "format\tfile\tMP\tclock\tprocessor\ttool\tclock\tprocessor\ttimes faster\twithout its start")
	for _, s := range samples {
		ours, result, err := measureOurs(s.path)
		if err != nil {
			return fmt.Errorf("%s: %w", s.path, err)
		}
		fmt.Fprintf(table, "%s\t%.24s\t%.1f\t%s\t", s.kind, filepath.Base(s.path),
			float64(result.Metadata.Width*result.Metadata.Height)/1e6, ours)
		tool := toolFor(s, scratch)
		theirs, err := tool.measure(s.path, sizeOf(result.Preview), sizeOf(result.Tile))
		if err != nil {
			fmt.Fprintf(table, "%s\tfails\t\t\t\n", tool.name)
			continue
		}
		start, err := tool.start()
		if err != nil {
			return err
		}
		net := "-" // too little is left to tell from noise
		if theirs.clock > start*3/2 {
			net = fmt.Sprintf("%.1f", (theirs.clock-start).Seconds()/ours.clock.Seconds())
		}
		fmt.Fprintf(table, "%s\t%s\t%.1f\t%s\n", tool.name, theirs, theirs.clock.Seconds()/ours.clock.Seconds(), net)
	}
	return table.Flush()
}

func (c cost) String() string {
	return fmt.Sprintf("%d\t%d", c.clock.Milliseconds(), c.processor.Milliseconds())
}

func measureOurs(path string) (c cost, result sandbox.Result, err error) {
	file, err := os.Open(path)
	if err != nil {
		return c, result, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return c, result, err
	}
	pool := sandbox.NewPool(sandbox.Options{})
	c, err = measure(func() (err error) {
		result, err = pool.Render(context.Background(), "", file, info.Size(), edits.Edits{})
		if result.Failure != nil {
			return result.Failure
		}
		return err
	}, pool.Close)
	return c, result, err
}

// measure times work that child processes do, all of which have ended once finish returns.
func measure(work func() error, finish func()) (c cost, err error) {
	before := childrensTime()
	c.clock = time.Hour
	for round := 0; round < rounds && err == nil; round++ {
		start := time.Now()
		err = work()
		c.clock = min(c.clock, time.Since(start))
	}
	finish()
	c.processor = (childrensTime() - before) / rounds
	return c, err
}

func childrensTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func sizeOf(data []byte) image.Point {
	config, _ := jpeg.DecodeConfig(bytes.NewReader(data))
	return image.Pt(config.Width, config.Height)
}
