package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

const (
	pollInterval = 100 * time.Millisecond
	batchSize    = 100
)

// measureServer returns the milliseconds for each photo, and collects the previews. The account is made in an earlier
// run of the server, to keep password hashing out. Starting the server and its children does count.
func measureServer(ctx context.Context, dataDir string, photos []*photo, rounds int) (float64, error) {
	server, err := rig.Start(ctx, rig.Settings(dataDir))
	if err != nil {
		return 0, err
	}
	account, err := server.SignUp(ctx)
	server.Stop()
	if err != nil {
		return 0, err
	}
	server, err = rig.Start(ctx, server.Environment)
	if err != nil {
		return 0, err
	}
	api := client.New(server.URL)
	api.SetSession(account.Session())
	for round := range rounds {
		for batch := range slices.Chunk(photos, batchSize) {
			if err == nil {
				err = ingest(ctx, api, batch, round)
			}
		}
	}
	return server.Stop().Seconds() * 1000 / float64(rounds*len(photos)), err
}

// ingest uploads photos and waits until they are ready. Bytes after its end make each round's copy a new file.
func ingest(ctx context.Context, api *client.Client, photos []*photo, round int) error {
	var contents [][]byte
	var files []client.File
	for i, p := range photos {
		contents = append(contents, fmt.Appendf(slices.Clone(p.data), "%d %s", round, p.name))
		files = append(files, client.FileOf(p.name, contents[i]))
	}
	items, err := api.Reserve(ctx, "", files...)
	if err != nil {
		return err
	}
	var ids []string
	for i, item := range items {
		err = errors.Join(err, item.Err())
		for _, part := range item.Parts {
			err = errors.Join(err, api.PutPart(ctx, part, bytes.NewReader(contents[i])))
		}
		ids = append(ids, item.UploadID)
	}
	if err != nil {
		return err
	}
	items, err = api.Complete(ctx, ids...)
	if err != nil {
		return err
	}
	for i, item := range items {
		medium, err := awaitMedium(ctx, api, item)
		if err == nil && round == 0 {
			photos[i].ours, err = api.Fetch(ctx, medium.PreviewURL)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", photos[i].name, err)
		}
	}
	return nil
}

func awaitMedium(ctx context.Context, api *client.Client, item client.UploadItem) (client.Medium, error) {
	if err := item.Err(); err != nil {
		return client.Medium{}, err
	}
	return rig.Await(ctx, api, item.MediaID, pollInterval)
}
