package main

import (
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// tool is the usual way to make a preview and a tile of some kind of file.
type tool struct {
	name, scratch string
}

func toolFor(s sample, scratch string) tool {
	switch s.kind {
	case "video":
		return tool{"ffmpeg", scratch}
	case "RAW": // vips alone reads only the thumbnail of 160 pixels
		return tool{"LibRaw+vips", scratch}
	}
	return tool{"vips", scratch}
}

func (t tool) measure(path string, preview, tile image.Point) (cost, error) {
	previewPath, tilePath := filepath.Join(t.scratch, "preview.jpg"), filepath.Join(t.scratch, "tile.jpg")
	return measure(func() error {
		source := path
		switch t.name {
		case "ffmpeg":
			output := func(size image.Point, path string) []string {
				return []string{"-frames:v", "1", "-s", fmt.Sprintf("%dx%d", size.X, size.Y), "-q:v", "4", path}
			}
			return execute("ffmpeg", slices.Concat([]string{"-y", "-i", path}, output(preview, previewPath), output(tile, tilePath))...)
		case "LibRaw+vips":
			source = filepath.Join(t.scratch, "developed.tiff")
			if err := execute("dcraw_emu", "-w", "-q", "2", "-T", "-Z", source, path); err != nil {
				return err
			}
		}
		if err := thumbnail(source, previewPath, preview); err != nil {
			return err
		}
		return thumbnail(previewPath, tilePath, tile)
	}, func() {})
}

// start returns the tool's start-up time, measured on a trivial picture. LibRaw's start-up isn't included.
func (t tool) start() (time.Duration, error) {
	size := image.Pt(16, 16)
	path := filepath.Join(t.scratch, "tiny.jpg")
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if err := jpeg.Encode(file, image.NewRGBA(image.Rectangle{Max: size}), nil); err != nil {
		return 0, err
	}
	if t.name != "ffmpeg" {
		t.name = "vips"
	}
	c, err := t.measure(path, size, size)
	return c.clock, err
}

func thumbnail(from, to string, size image.Point) error {
	return execute("vips", "thumbnail", from, to+"[Q=80]", strconv.Itoa(size.X), "--height", strconv.Itoa(size.Y))
}

func execute(program string, arguments ...string) error {
	if said, err := exec.Command(program, arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, said)
	}
	return nil
}
