package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

const filesInADirectory = 50

// unchangedScan times a scan by a server that has just started, and watches that server's memory.
func unchangedScan(ctx context.Context, work string) error {
	tree := filepath.Join(work, "tree")
	pictures, err := writeTree(tree)
	if err != nil {
		return err
	}
	h, err := newHome(ctx, settings(work, "large"))
	if err != nil {
		return err
	}
	err = h.takeIn(ctx, tree, pictures)
	h.Stop()
	if err != nil {
		return err
	}

	h.Server, err = rig.Start(ctx, settings(work, "large"))
	if err != nil {
		return err
	}
	defer h.Stop()
	session := h.user.Session()
	h.user = client.New(h.URL)
	h.user.SetSession(session)
	last, err := h.scanned(ctx, *files, 0, nil)
	if err != nil {
		return err
	}
	idle, _ := h.Memory()
	began, most := time.Now(), idle
	if err := h.user.Do(ctx, "POST", "/admin/folders/"+last.ID+"/scan", nil, nil); err != nil {
		return err
	}
	last, err = h.scanned(ctx, *files, 50*time.Millisecond, func() {
		now, _ := h.Memory()
		most = max(most, now)
	})
	if err != nil {
		return err
	}
	took, directories := time.Since(began), pictures
	if *flat {
		directories = 1
	}
	fmt.Printf("%d unchanged files in %d directories: %.1f s from the request, %d read; the server has %.0f MB, and %.0f MB at most\n",
		*files, directories, took.Seconds(), last.Scan.Read, idle, most)
	return nil
}

func (h home) takeIn(ctx context.Context, tree string, pictures int) error {
	began := time.Now()
	if err := h.connect(ctx, tree); err != nil {
		return err
	}
	if _, err := h.scanned(ctx, *files, 500*time.Millisecond, nil); err != nil {
		return err
	}
	memory, _ := h.Memory()
	fmt.Printf("The first scan of %d small files took %.0f s, and left the server at %.0f MB\n",
		*files, time.Since(began).Seconds(), memory)
	return h.processed(ctx, pictures)
}

// writeTree gives the files of one directory the same bytes, which spares the rendering. A scan knows each file by itself all the same.
func writeTree(tree string) (pictures int, err error) {
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 16)), nil); err != nil {
		return 0, err
	}
	for i := range *files {
		pictures = i/filesInADirectory + 1
		dir := filepath.Join(tree, fmt.Sprint(2005+pictures%20), fmt.Sprintf("An outing with the number %d", pictures))
		if *flat {
			dir = tree
		}
		if i%filesInADirectory == 0 {
			if err := os.MkdirAll(dir, 0o700); err != nil {
				return 0, err
			}
		}
		content := fmt.Append(bytes.Clone(picture.Bytes()), pictures)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("IMG_%06d.jpg", i)), content, 0o600); err != nil {
			return 0, err
		}
	}
	return pictures, nil
}
