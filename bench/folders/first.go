package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"albumen/bench/rig"
)

// firstScan gives the same photos to two new servers. It counts the server and its decoders, and not the client that uploads.
func firstScan(ctx context.Context, work, samples string) error {
	roll := filepath.Join(work, "roll")
	defer os.RemoveAll(roll)
	if err := rig.WriteRoll(roll, samples, *photos); err != nil {
		return err
	}
	for _, way := range []struct {
		name string
		take func(home, context.Context, string) error
	}{{"upload", home.upload}, {"first scan", home.scan}} {
		h, err := newHome(ctx, settings(work, way.name))
		if err != nil {
			return err
		}
		began := time.Now()
		err = way.take(h, ctx, roll)
		if err == nil {
			err = h.processed(ctx, *photos)
		}
		took, used := time.Since(began), h.Stop()
		if err != nil {
			return fmt.Errorf("%s: %w", way.name, err)
		}
		fmt.Printf("%-10s  %5.1f ms of the server's processor time a photo; all are ready after %5.1f s\n",
			way.name, used.Seconds()*1000/float64(*photos), took.Seconds())
	}
	return nil
}

func (h home) upload(ctx context.Context, roll string) error {
	command := h.Command(ctx, "bin/albumen", "upload", roll)
	command.Env = append(command.Env, "ALBUMEN_URL="+h.URL, "ALBUMEN_TOKEN="+h.user.Token(), "HOME="+filepath.Dir(roll))
	_, _, err := rig.Run(command)
	return err
}

func (h home) scan(ctx context.Context, roll string) error {
	if err := h.connect(ctx, roll); err != nil {
		return err
	}
	_, err := h.scanned(ctx, *photos, 500*time.Millisecond, nil)
	return err
}
