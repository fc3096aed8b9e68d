package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/config"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
	"albumen/internal/testkit/fixture"
)

const filesPerFolder = 250

func numberedPath(folder string, n int) string {
	return filepath.Join(folder, fmt.Sprint(100+n/filesPerFolder, "CANON"), fmt.Sprintf("IMG_%05d.JPG", n))
}

func writeNumbered(folder string, n int, content []byte) error {
	path := numberedPath(folder, n)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}

// writePhotos writes copies of a few JPEGs, each made unique by a comment.
func writePhotos(folder string, count int, samples string) (total uint64, err error) {
	const comment = 0xfe
	pictures, err := readSamples(samples)
	for n := 0; n < count && err == nil; n++ {
		photo := fixture.WithSegment(pictures[n%len(pictures)], comment, fmt.Append(nil, "copy ", n))
		total, err = total+uint64(len(photo)), writeNumbered(folder, n, photo)
	}
	return total, err
}

func readSamples(folder string) (pictures [][]byte, err error) {
	if folder == "" {
		picture, err := grainyPicture()
		return [][]byte{picture}, err
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.[jJ][pP]*[gG]"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no JPEGs", folder)
	}
	pictures = make([][]byte, len(paths))
	for n := 0; n < len(paths) && err == nil; n++ {
		pictures[n], err = os.ReadFile(paths[n])
	}
	return pictures, err
}

// grainyPicture has the 12 megapixels of a phone's photo, and about its weight.
func grainyPicture() ([]byte, error) {
	picture := image.NewYCbCr(image.Rect(0, 0, 4032, 3024), image.YCbCrSubsampleRatio420)
	grain := rand.New(rand.NewPCG(1, 2))
	for i := range picture.Y {
		picture.Y[i] = uint8(40 + i%picture.YStride/40 + i/picture.YStride/40 + grain.IntN(14))
	}
	for i := range picture.Cb {
		picture.Cb[i], picture.Cr[i] = uint8(100+i%picture.CStride/40), uint8(110+i/picture.CStride/40)
	}
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 90})
	return file.Bytes(), err
}

// pretendUploaded writes small files, and puts them straight into the store and the database, which saves rendering them.
// A second run opens no file, so their size doesn't matter.
func (s *server) pretendUploaded(ctx context.Context, folder string, count int) error {
	me, err := s.client.Me(ctx)
	if err != nil {
		return err
	}
	settings, err := config.Load(s.Environment)
	if err != nil {
		return err
	}
	a, err := app.Open(ctx, settings, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	defer a.Close()
	media := make([]library.Medium, count)
	var stored errgroup.Group
	stored.SetLimit(32)
	for n := range media {
		content := fmt.Append(nil, "photo ", n)
		if err := writeNumbered(folder, n, content); err != nil {
			return err
		}
		file := client.FileOf(fmt.Sprint(n, ".jpg"), content)
		media[n] = library.Medium{Size: file.Size, SHA256: file.SHA256, Summary: library.Summary{
			ID: id.New(), UserID: me.ID, Name: file.Name, Kind: meta.Photo,
			State: library.Ready, TakenLocal: int64(n) * time.Hour.Microseconds(),
		}}
		stored.Go(func() error { return a.Store.Put(ctx, media[n].Keys().Original(), bytes.NewReader(content), file.Size) })
	}
	if err := stored.Wait(); err != nil {
		return err
	}
	return a.DB.TxFor(ctx, me.ID, func(tx *db.Tx) error { return library.Insert(tx, media) })
}
