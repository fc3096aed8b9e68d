package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/disintegration/imaging"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/library"
)

// tidying times grouping, the pages for tidying up and merges, on a small and a large library that an import has left in a mess.
func tidying(ctx context.Context, b *bench) error {
	for _, size := range librarySizes {
		// The server is away meanwhile, so that it meets all the fingerprints at once, as after an upgrade.
		b.Stop()
		name := fmt.Sprint("messy", size, "user")
		if err := b.Command(ctx, b.seed, "--name", name, "--media", fmt.Sprint(size), "--mess").Run(); err != nil {
			return err
		}
		began := time.Now()
		server, err := rig.Start(ctx, b.Environment)
		if err != nil {
			return err
		}
		b.Server = server
		user, err := b.logIn(ctx, name+"0")
		if err != nil {
			return err
		}
		if err := untilNothingIsPending(ctx, user); err != nil {
			return err
		}
		show(fmt.Sprintf("%d media: grouped after", size), time.Since(began).Round(time.Millisecond))
		if err := timeTidyingPages(ctx, user); err != nil {
			return err
		}
		if err := timeMerges(ctx, user, size/20); err != nil {
			return err
		}
	}
	return nil
}

func untilNothingIsPending(ctx context.Context, user *client.Client) error {
	for {
		var me struct{ Pending int }
		if err := user.Do(ctx, "GET", "/me", nil, &me); err != nil || me.Pending == 0 {
			return err
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func timeTidyingPages(ctx context.Context, user *client.Client) error {
	for _, path := range []string{
		"/media", "/media?stacked=true", "/media?month=2016-06&skip=1500", "/media?stacked=true&month=2016-06&skip=1500",
		"/media/months?stacked=true", "/duplicates", "/duplicates?certain=true",
		"/clutter", "/clutter/largest", "/clutter/media?kind=noAlbum", "/clutter/media?kind=screenshots",
	} {
		var timings rig.Timings
		for range 10 {
			if err := timings.Time(func() error { return get(ctx, user, path) }); err != nil {
				return err
			}
		}
		show("  "+path, &timings)
	}
	return nil
}

// timeMerges merges all certain groups, 250 to a request as the web app does, and undoes that.
func timeMerges(ctx context.Context, user *client.Client, planted int) error {
	var groups []library.Merge
	for group, err := range client.All[library.Duplicates](ctx, user, "/duplicates?certain=true") {
		if err != nil {
			return err
		}
		groups = append(groups, library.Merge{MediaIDs: group.MediaIDs})
	}
	show("  certain groups", fmt.Sprintf("%d, of %d copies", len(groups), planted))
	var merges, undos rig.Timings
	var trashedIDs []string
	began := time.Now()
	for some := range slices.Chunk(groups, 250) {
		var merged library.Merged
		err := merges.Time(func() error { return user.Do(ctx, "POST", "/duplicates/merge", object{"groups": some}, &merged) })
		if err != nil {
			return err
		}
		trashedIDs = append(trashedIDs, merged.TrashedIDs...)
	}
	show("  merging them all", time.Since(began).Round(time.Millisecond))
	show("  merging 250", &merges)
	for some := range slices.Chunk(trashedIDs[:min(len(trashedIDs), 1000)], 100) {
		if err := undos.Time(func() error { return user.Do(ctx, "POST", "/duplicates/unmerge", object{"ids": some}, nil) }); err != nil {
			return err
		}
	}
	show("  undoing 100", &undos)
	return nil
}

// copies uploads up to 150 different photos with three copies of each, and counts what is grouped rightly and wrongly.
func copies(ctx context.Context, b *bench) error {
	user := client.New(b.URL)
	if err := user.SignUp(ctx, "copies@example.com", rig.Password, "Copies"); err != nil {
		return err
	}
	paths, err := filepath.Glob(filepath.Join(b.photos, "*.[jJ][pP][gG]"))
	if err != nil {
		return err
	}
	paths = paths[:min(len(paths), 150)]
	sourceOf := map[string]string{}
	for _, path := range paths {
		files, err := withCopies(path)
		if err != nil {
			return fmt.Errorf("copy %s: %w", path, err)
		}
		for i, file := range files {
			mediaID, err := user.Upload(ctx, fmt.Sprintf("%d %s", i, filepath.Base(path)), file, "")
			if err != nil {
				return err
			}
			sourceOf[mediaID] = path
		}
	}
	if err := untilNothingIsPending(ctx, user); err != nil {
		return err
	}
	var found, wrong, certain int
	for group, err := range client.All[library.Duplicates](ctx, user, "/duplicates") {
		if err != nil {
			return err
		}
		for _, mediaID := range group.MediaIDs[1:] {
			if sourceOf[mediaID] == sourceOf[group.MediaIDs[0]] {
				found++
			} else {
				wrong++
			}
		}
		if group.Certain {
			certain++
		}
	}
	show("copies found", fmt.Sprintf("%d of %d", found, len(sourceOf)-len(paths)))
	show("grouped with another picture", wrong)
	show("certain groups", fmt.Sprintf("%d of %d", certain, len(paths)))
	return nil
}

// withCopies returns a photo, and then without its metadata: at half the size, at a low quality, and as a small PNG.
func withCopies(path string) ([][]byte, error) {
	original, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	picture, err := imaging.Decode(bytes.NewReader(original))
	if err != nil {
		return nil, err
	}
	files := [][]byte{original}
	for _, variant := range []struct {
		picture image.Image
		format  imaging.Format
		quality int
	}{
		{imaging.Resize(picture, picture.Bounds().Dx()/2, 0, imaging.Linear), imaging.JPEG, 75},
		{picture, imaging.JPEG, 35},
		{imaging.Fit(picture, 400, 400, imaging.Box), imaging.PNG, 0},
	} {
		var file bytes.Buffer
		if err := imaging.Encode(&file, variant.picture, variant.format, imaging.JPEGQuality(variant.quality)); err != nil {
			return nil, err
		}
		files = append(files, file.Bytes())
	}
	return files, nil
}
