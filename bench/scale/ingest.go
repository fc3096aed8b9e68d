package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

func (b *bench) readPhotos() (photos [][]byte, err error) {
	entries, err := os.ReadDir(b.photos)
	if err != nil || len(entries) == 0 {
		return nil, errors.Join(errors.New("-photos must name a folder of JPEGs"), err)
	}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(b.photos, entry.Name()))
		if err != nil {
			return nil, err
		}
		photos = append(photos, data)
	}
	return photos, nil
}

// userWithPhotos signs a new user up, and reads the photos for them to send.
func (b *bench) userWithPhotos(ctx context.Context) (*client.Client, [][]byte, error) {
	photos, err := b.readPhotos()
	if err != nil {
		return nil, nil, err
	}
	user, err := b.SignUp(ctx)
	return user, photos, err
}

// unique makes a photo a new file, by bytes after its end.
func unique(photo []byte) []byte { return slices.Concat(photo, []byte(rand.Text())) }

// send uploads four files at a time, as the browser does. It notes their IDs, if given room.
func send(ctx context.Context, user *client.Client, photos [][]byte, count int, ids []string) error {
	uploads, ctx := errgroup.WithContext(ctx)
	uploads.SetLimit(4)
	for n := 0; n < count && ctx.Err() == nil; n++ {
		uploads.Go(func() error {
			mediaID, err := user.Upload(ctx, "photo.jpg", unique(photos[n%len(photos)]), "")
			if ids != nil {
				ids[n] = mediaID
			}
			return err
		})
	}
	return uploads.Wait()
}

func await(ctx context.Context, user *client.Client, mediaID string) error {
	_, err := rig.Await(ctx, user, mediaID, 20*time.Millisecond)
	return err
}

func uploadAndAwait(ctx context.Context, user *client.Client, data []byte) error {
	mediaID, err := user.Upload(ctx, "photo.jpg", data, "")
	if err != nil {
		return err
	}
	return await(ctx, user, mediaID)
}

// ingest returns photos a second, from the first byte until the last is ready.
func (b *bench) ingest(ctx context.Context, count int) (float64, error) {
	user, photos, err := b.userWithPhotos(ctx)
	if err != nil {
		return 0, err
	}
	began, ids := time.Now(), make([]string, count)
	err = send(ctx, user, photos, count, ids)
	for _, mediaID := range slices.Backward(ids) {
		if err == nil {
			err = await(ctx, user, mediaID)
		}
	}
	return float64(count) / time.Since(began).Seconds(), err
}

const rateLabel = "photos a second"

func ingestRate(ctx context.Context, b *bench) error {
	rate, err := b.ingest(ctx, 280)
	show(rateLabel, fmt.Sprintf("%.1f", rate))
	return err
}

// cores runs the scenario ingest again, with the client and the server confined to one core and to two in turn.
func cores(ctx context.Context, b *bench) error {
	const runs = 5
	var rates [2][runs]float64
	for run := range runs {
		for i, allowed := range []string{"0", "0,1"} {
			said, err := exec.CommandContext(ctx, "taskset", "-c", allowed, os.Args[0], "-photos", b.photos, "ingest").CombinedOutput()
			_, figure, _ := strings.Cut(string(said), rateLabel)
			if _, unread := fmt.Sscan(figure, &rates[i][run]); err != nil || unread != nil {
				return fmt.Errorf("%w: %s", errors.Join(err, unread), said)
			}
		}
	}
	slices.Sort(rates[0][:])
	slices.Sort(rates[1][:])
	one, two := rates[0][runs/2], rates[1][runs/2]
	show("photos a second on one core, and on two", fmt.Sprintf("%.1f, %.1f", rates[0], rates[1]))
	show("ratio of the medians", fmt.Sprintf("%.2f", two/one))
	return nil
}
