package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

const phaseLength = 20 * time.Second

// neighbours measures what one busy user costs the others.
func neighbours(ctx context.Context, b *bench) error {
	others, err := b.gather(ctx, 50)
	if err != nil {
		return err
	}
	busy, photos, err := b.userWithPhotos(ctx)
	if err != nil {
		return err
	}
	var baseline float64
	for _, phase := range []struct {
		name string
		work func(context.Context) error
	}{
		{"nobody is busy", func(context.Context) error { time.Sleep(phaseLength); return nil }},
		{"100 reservations at once, each second", func(ctx context.Context) error { return bursts(ctx, busy) }},
		{fmt.Sprintf("an import of %d photos", b.imported), b.importApart},
	} {
		running, cancel := context.WithCancel(ctx)
		c := &crowd{users: others[1:], uploadShare: b.uploadShare}
		used := rig.WatchProcessors()
		var ready rig.Timings
		var busyErr, photoErr error
		var all sync.WaitGroup
		all.Go(func() { c.run(running, 100) })
		all.Go(func() {
			defer cancel()
			busyErr = phase.work(running)
		})
		for n := 0; running.Err() == nil && photoErr == nil; n++ {
			photoErr = ready.Time(func() error { return uploadAndAwait(ctx, others[0], unique(photos[n%len(photos)])) })
			time.Sleep(time.Second)
		}
		cancel()
		all.Wait()
		if baseline == 0 {
			baseline = c.all.Millis(0.99)
		}
		fmt.Println(phase.name)
		show("  others' requests", &c.all)
		for i, name := range requestNames {
			show("    "+name, &c.each[i])
		}
		show("  their p99 / the first; errors", fmt.Sprintf("%.2f; %d", c.all.Millis(0.99)/baseline, c.failures.Load()))
		show("  use of one core", used())
		show("  another's photo, upload to ready", &ready)
		if err := errors.Join(busyErr, photoErr); err != nil {
			return err
		}
	}
	return b.Command(ctx, "bin/storage-batch").Run()
}

// importApart imports from another process, so that hashing and sending don't delay the clients that are timed.
func (b *bench) importApart(ctx context.Context) error {
	importer := b.Command(ctx, os.Args[0], "-server", b.URL, "-photos", b.photos, "-import", fmt.Sprint(b.imported), "import")
	importer.Stdout = os.Stdout
	return importer.Run()
}

func importPhotos(ctx context.Context, b *bench) error {
	user, photos, err := b.userWithPhotos(ctx)
	if err != nil {
		return err
	}
	began := time.Now()
	err = send(ctx, user, photos, b.imported, nil)
	show("photos sent a second", fmt.Sprintf("%.0f", float64(b.imported)/time.Since(began).Seconds()))
	// What isn't rendered yet would only keep the next scenario busy.
	return errors.Join(err, user.Do(ctx, "POST", "/me/delete", apptest.JSON{"password": rig.Password}, nil))
}

func bursts(ctx context.Context, user *client.Client) error {
	for began := time.Now(); time.Since(began) < phaseLength; time.Sleep(time.Second) {
		var burst errgroup.Group
		for range 100 {
			burst.Go(func() error {
				_, err := user.Reserve(ctx, "", client.FileOf("a.png", apptest.Noise()))
				return err
			})
		}
		if err := burst.Wait(); err != nil {
			return err
		}
	}
	return nil
}
