package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

var smallPicture = apptest.Noise()

var requestNames = []string{"profile", "list", "reserve", "complete", "heartbeat"}

// crowd is users who each repeat the five requests in turn. Each upload is also sent and rendered, but that isn't counted.
type crowd struct {
	users       []*client.Client
	uploadShare float64

	all      rig.Timings
	each     [5]rig.Timings
	failures atomic.Int64
	failure  atomic.Pointer[error]
}

func (b *bench) gather(ctx context.Context, count int) ([]*client.Client, error) {
	users := make([]*client.Client, count)
	var logins errgroup.Group
	logins.SetLimit(2)
	for i := range users {
		logins.Go(func() (err error) {
			users[i], err = b.logIn(ctx, fmt.Sprint("user", i))
			return err
		})
	}
	err := logins.Wait()
	time.Sleep(2 * time.Second) // until the server has returned the memory of those hashes
	return users, err
}

// run sends rate requests a second until the context ends; with a rate of 0, as many as are answered.
// A late request is timed from when it was due, so a stall counts against every request that it held up.
func (c *crowd) run(ctx context.Context, rate float64) {
	var interval time.Duration
	if rate > 0 {
		interval = time.Duration(float64(len(c.users)) / rate * float64(time.Second))
	}
	began, requests := time.Now(), context.WithoutCancel(ctx)
	var everyone sync.WaitGroup
	for i, user := range c.users {
		everyone.Go(func() {
			random := rand.New(rand.NewPCG(uint64(i), 1))
			due := began.Add(interval * time.Duration(i) / time.Duration(len(c.users)))
			var uploadID string
			for step := []int{0, 1, 2, 4}[i%4]; ctx.Err() == nil; step = (step + 1) % 5 {
				if step == 2 && random.Float64() >= c.uploadShare {
					step = 4
				}
				time.Sleep(time.Until(due))
				if rate == 0 {
					due = time.Now()
				}
				afterwards, err := request(requests, user, step, &uploadID)
				took := time.Since(due)
				c.all.Add(took)
				c.each[step].Add(took)
				if err == nil && afterwards != nil {
					err = afterwards()
				}
				if err != nil {
					c.failures.Add(1)
					c.failure.Store(&err)
				}
				due = due.Add(interval)
			}
		})
	}
	everyone.Wait()
}

func request(ctx context.Context, user *client.Client, step int, uploadID *string) (afterwards func() error, err error) {
	switch requestNames[step] {
	case "profile":
		return nil, get(ctx, user, "/me")
	case "list":
		return nil, get(ctx, user, "/media?limit=100")
	case "reserve":
		data := unique(smallPicture)
		items, err := user.Reserve(ctx, "", client.FileOf("a.png", data))
		if err != nil {
			return nil, err
		}
		*uploadID = items[0].UploadID
		return func() error { return user.PutPart(ctx, items[0].Parts[0], bytes.NewReader(data)) }, items[0].Err()
	case "complete":
		items, err := user.Complete(ctx, *uploadID)
		if err != nil {
			return nil, err
		}
		return nil, items[0].Err()
	default:
		return nil, user.Do(ctx, http.MethodPost, "/me/heartbeat", nil, nil)
	}
}

func (c *crowd) report(took time.Duration) {
	show("requests a second", fmt.Sprintf("%.0f", float64(c.all.Count())/took.Seconds()))
	show("errors", c.failures.Load())
	if failure := c.failure.Load(); failure != nil {
		show("the last of them", *failure)
	}
	show("all", &c.all)
	for i, name := range requestNames {
		show(name, &c.each[i])
	}
}

func (b *bench) underLoad(ctx context.Context, rate float64, duration time.Duration) error {
	users, err := b.gather(ctx, b.users)
	if err != nil {
		return err
	}
	c := &crowd{users: users, uploadShare: b.uploadShare}
	running, cancel := context.WithTimeout(ctx, duration)
	defer cancel()
	// The most that the server had in each tenth of the run.
	var peaks [10]float64
	began, used := time.Now(), rig.WatchProcessors()
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for ; running.Err() == nil; time.Sleep(250 * time.Millisecond) {
			own, _ := b.Memory()
			tenth := min(9, int(10*time.Since(began)/duration))
			peaks[tenth] = max(peaks[tenth], own)
		}
	})
	c.run(running, rate)
	took := time.Since(began)
	watcher.Wait()
	c.report(took)
	show("use of one core", used())
	show("the API's peak memory in each tenth, MB", fmt.Sprintf("%.0f", peaks))
	began = time.Now()
	err = awaitRendering(ctx, users[0])
	show("rendering caught up after", time.Since(began).Round(100*time.Millisecond))
	return err
}

func awaitRendering(ctx context.Context, admin *client.Client) error {
	for ; ; time.Sleep(200 * time.Millisecond) {
		var overview struct{ Queues []struct{ Waiting int } }
		if err := admin.Do(ctx, http.MethodGet, "/admin/overview", nil, &overview); err != nil {
			return err
		}
		if len(overview.Queues) == 0 {
			return errors.New("the overview has no queues")
		}
		waiting := 0
		for _, queue := range overview.Queues {
			waiting += queue.Waiting
		}
		if waiting == 0 {
			return nil
		}
	}
}

func load(ctx context.Context, b *bench) error { return b.underLoad(ctx, b.rate, b.duration) }

func saturate(ctx context.Context, b *bench) error {
	return b.underLoad(ctx, 0, min(b.duration, 20*time.Second))
}
