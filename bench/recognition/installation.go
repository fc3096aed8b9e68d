package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/media/models"
	"albumen/internal/media/recognition/catalogue"
)

const withModels, withoutModels = true, false

// installation is one data folder, whose server is started anew for each measurement.
type installation struct {
	dataDir string
	photos  [][]byte
	sent    int
	owner   client.Session // of the latest library
}

func (i *installation) start(ctx context.Context, useModels bool) (*rig.Server, *client.Client, error) {
	folder := filepath.Join(i.dataDir, "no-models")
	if useModels {
		folder = *modelsDir
		for _, model := range catalogue.All {
			if !models.Folder(folder).Has(model) {
				return nil, nil, fmt.Errorf("%s isn't installed in %s", model.Title, folder)
			}
		}
	}
	server, err := rig.Start(ctx, rig.Settings(i.dataDir, "ALBUMEN_MODELS_DIR="+folder))
	if err != nil {
		return nil, nil, err
	}
	owner := client.New(server.URL)
	owner.SetSession(i.owner)
	return server, owner, nil
}

// upload sends the next photo. Bytes after its end make each copy a new file.
func (i *installation) upload(ctx context.Context, user *client.Client) (mediaID string, err error) {
	i.sent++
	return user.Upload(ctx, "photo.jpg", fmt.Append(slices.Clone(i.photos[i.sent%len(i.photos)]), i.sent), "")
}

// addLibrary makes a user whose photos are ready, but not analysed.
func (i *installation) addLibrary(ctx context.Context) error {
	server, _, err := i.start(ctx, withoutModels)
	if err != nil {
		return err
	}
	defer server.Stop()
	user, err := server.SignUp(ctx)
	if err != nil {
		return err
	}
	i.owner = user.Session()
	for range *count {
		if _, err := i.upload(ctx, user); err != nil {
			return err
		}
	}
	return settle(ctx, user, func() {})
}

// settle waits until none of a user's media waits for a stage.
func settle(ctx context.Context, user *client.Client, meanwhile func()) error {
	for range time.Tick(250 * time.Millisecond) {
		meanwhile()
		if me, err := user.Me(ctx); err != nil || me.Pending == 0 {
			return err
		}
	}
	return nil
}

type cost struct {
	processor  time.Duration
	peak, idle float64 // megabytes
}

// analyse runs a server that has nothing to do but to take the latest library through the models.
func (i *installation) analyse(ctx context.Context) (c cost, err error) {
	const untilIdle = 15 * time.Second
	server, owner, err := i.start(ctx, withModels)
	if err != nil {
		return c, err
	}
	err = errors.Join(checkBusy(ctx, owner), settle(ctx, owner, func() {
		_, now := server.Memory()
		c.peak = max(c.peak, now)
	}))
	err = errors.Join(err, checkNoFailures(ctx, owner))
	time.Sleep(untilIdle)
	_, c.idle = server.Memory()
	c.processor = server.Stop()
	return c, err
}

// checkNoFailures keeps a model that gives up from passing for a fast one. The first library's owner is the admin.
func checkNoFailures(ctx context.Context, admin *client.Client) error {
	var failures struct{ Items []map[string]any }
	if err := admin.Do(ctx, http.MethodGet, "/admin/failures", nil, &failures); err != nil {
		return err
	}
	if len(failures.Items) > 0 {
		return fmt.Errorf("stages failed: %v", failures.Items)
	}
	return nil
}

func checkBusy(ctx context.Context, owner *client.Client) error {
	me, err := owner.Me(ctx)
	if err == nil && me.Pending == 0 {
		return errors.New("the library isn't being analysed; try a larger -count")
	}
	return err
}

// timeUploads has another user upload the same photos each time, one by one, after one that starts the decoder.
func (i *installation) timeUploads(ctx context.Context, useModels bool) (*rig.Timings, error) {
	const warmUp, between = 2 * time.Second, 100 * time.Millisecond
	server, owner, err := i.start(ctx, useModels)
	if err != nil {
		return nil, err
	}
	defer server.Stop()
	user, err := server.SignUp(ctx)
	if err != nil {
		return nil, err
	}
	uploadAndAwait := func() error {
		mediaID, err := i.upload(ctx, user)
		if err == nil {
			_, err = rig.Await(ctx, user, mediaID, 2*time.Millisecond)
		}
		return err
	}
	i.sent = 0
	time.Sleep(warmUp)
	if err := uploadAndAwait(); err != nil {
		return nil, err
	}
	timings := new(rig.Timings)
	for range *uploads {
		time.Sleep(between)
		if err := timings.Time(uploadAndAwait); err != nil {
			return nil, err
		}
	}
	if useModels {
		return timings, checkBusy(ctx, owner)
	}
	return timings, nil
}
