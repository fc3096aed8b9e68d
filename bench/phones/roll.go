package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"albumen/bench/rig"
)

// cameraRoll sends the same photos with the albumen command and with rclone, each to a new server.
func (b bench) cameraRoll(ctx context.Context, samples string) error {
	folder := filepath.Join(b.work, "roll")
	defer os.RemoveAll(folder)
	if err := rig.WriteRoll(folder, samples, *photos); err != nil {
		return err
	}
	for _, sender := range [][]string{nil, {"other"}, {"other", unpaced}, {"nextcloud", unpaced}} {
		syscall.Sync()
		err := b.with(ctx, func(ctx context.Context, h home) error { return h.sendRoll(ctx, sender, folder) })
		if err != nil {
			return fmt.Errorf("send with %v: %w", sender, err)
		}
	}
	return nil
}

// sendRoll sends with rclone as the given vendor and with the given flags, or else with the albumen command.
func (h home) sendRoll(ctx context.Context, rclone []string, folder string) error {
	sender := "albumen upload"
	began := time.Now()
	var sent time.Duration
	var err error
	if rclone == nil {
		command := h.Command(ctx, "bin/albumen", "upload", folder)
		command.Env = append(command.Env, "ALBUMEN_URL="+h.URL, "ALBUMEN_TOKEN="+h.user.Token(), "HOME="+filepath.Dir(folder))
		sent, _, err = rig.Run(command)
	} else {
		sent, err = h.copyWith(ctx, rclone[0], folder, rclone[1:]...)
		sender = fmt.Sprint("rclone ", rclone)
	}
	if err != nil {
		return err
	}
	if err := h.awaitProcessed(ctx); err != nil {
		return err
	}
	fmt.Printf("%-46s ends after %5.1f s, all are ready after %5.1f s\n", sender, sent.Seconds(), time.Since(began).Seconds())
	return nil
}

func (h home) awaitProcessed(ctx context.Context) error {
	for deadline := time.Now().Add(time.Hour); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		me, err := h.user.Me(ctx)
		if err != nil {
			return err
		}
		if me.Pending > 0 {
			continue
		}
		count, err := h.user.Count(ctx, "library")
		if err == nil && count != *photos {
			return fmt.Errorf("the library has %d photos instead of %d", count, *photos)
		}
		return err
	}
	return context.DeadlineExceeded
}
