//go:build deploy

package deploy_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

// shopper does the same round of requests again and again, and never repeats one.
type shopper struct {
	*apptest.User
	rounds int
	bytes  int64
	err    error
}

const requestsPerRound = 8

func (s *shopper) round(ctx context.Context) error {
	album, err := s.CreateAlbum(ctx, client.NewAlbum{Title: fmt.Sprint("Round ", s.rounds)})
	if err != nil {
		return err
	}
	data := apptest.Noise()
	mediaID, err := s.Upload(ctx, "a.png", data, album.ID)
	if err != nil {
		return err
	}
	s.bytes += int64(len(data))
	// Unlike the rest, a turn shows if it is done twice.
	if err := s.Edit(ctx, client.Edit{RotateBy: 90}, mediaID); err != nil {
		return err
	}
	listed, err := client.List[client.Medium](ctx, s.Client, "/media?albumId="+album.ID)
	if err != nil || len(listed) != 1 {
		return fmt.Errorf("listed %d of the user's own new media: %w", len(listed), err)
	}
	if _, err := s.Me(ctx); err != nil {
		return err
	}
	s.rounds++
	return s.Do(ctx, "POST", "/me/heartbeat", nil, nil)
}

// shop starts steady load, for at most five minutes. Done counts the rounds.
func shop(t *testing.T, users []*apptest.User) (done *atomic.Int64, stop func() []*shopper) {
	running, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	done = new(atomic.Int64)
	shoppers := make([]*shopper, len(users))
	var all sync.WaitGroup
	for i, u := range users {
		s := &shopper{User: u}
		shoppers[i] = s
		all.Go(func() {
			for ; running.Err() == nil && s.err == nil; time.Sleep(100 * time.Millisecond) {
				s.err = s.round(t.Context())
				done.Add(1)
			}
		})
	}
	t.Cleanup(all.Wait)
	return done, func() []*shopper {
		cancel()
		all.Wait()
		for _, s := range shoppers {
			require.NoError(t, s.err)
		}
		return shoppers
	}
}

func TestReplacingAndScalingInstancesFailsNoRequest(t *testing.T) {
	p := newProxy(t)
	environment := apptest.Environment(t, p.settings()...)
	var addresses []string
	var instances []*apptest.Process
	for i := range 3 {
		addresses = append(addresses, apptest.FreeAddress(t))
		instances = append(instances, apptest.Serve(t, addresses[i], environment))
	}
	p.route(addresses...)
	p.start()
	var users []*apptest.User
	for i := range 8 {
		users = append(users, p.through(apptest.NewUser(t, instances[0].URL), fmt.Sprint("127.0.0.", 10+i)))
	}
	done, stop := shop(t, users)
	underLoad := func() {
		goal := done.Load() + 40
		for deadline := time.Now().Add(apptest.Patience / 4); done.Load() < goal && time.Now().Before(deadline); {
			time.Sleep(50 * time.Millisecond)
		}
	}
	end := func(i int) {
		require.Zero(t, instances[i].Terminate())
		underLoad()
	}
	begin := func(i int) {
		instances[i] = apptest.Serve(t, addresses[i], environment)
		underLoad()
	}

	// nginx is told nothing: it finds out by being refused.
	underLoad()
	for i := range instances {
		end(i)
		begin(i)
	}
	end(0)
	end(2)
	begin(0)
	begin(2)
	shoppers := stop()

	observer := apptest.Join(t, environment)
	observer.Drain()
	for _, s := range shoppers {
		albums, err := s.Albums(t.Context())
		require.NoError(t, err)
		require.Len(t, albums, s.rounds+1)
		require.EqualValues(t, s.rounds, observer.Number(
			"SELECT COUNT(*) FROM media WHERE user_id = ? AND state = 'ready' AND rotation = 90 AND width < height", s.ID))
		storage := s.Account().Storage
		require.Equal(t, []int64{s.bytes, 0}, []int64{storage.UsedBytes, storage.ReservedBytes})
	}
	t.Logf("%d requests, none failed", done.Load()*requestsPerRound)
}
