package chaos

import (
	"context"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func setting(t *testing.T, name string, otherwise int) int {
	if os.Getenv(name) == "" {
		return otherwise
	}
	number, err := strconv.Atoi(os.Getenv(name))
	require.NoError(t, err, name)
	return number
}

// The seed fixes the faults and each user's actions, though not how they interleave.
func TestNothingIsLostWhateverFails(t *testing.T) {
	if !apptest.InOwnMounts(t) {
		return
	}
	w := newWorld(t)
	count, seed := setting(t, "ALBUMEN_TEST_FAULTS", max(10, len(w.faults))), uint64(setting(t, "ALBUMEN_TEST_SEED", 1))
	admin := apptest.NewUser(t, w.url) // who can't leave
	a := apptest.Open(t, w.environment)

	ctx, cancel := context.WithTimeout(t.Context(), 5*apptest.Patience+time.Duration(count)*20*time.Second)
	defer cancel()
	users := make([]*user, 4)
	for n := range users {
		users[n] = &user{Client: client.New(w.url), random: rand.New(rand.NewPCG(seed, uint64(n)))}
		require.NoError(t, users[n].signUp(ctx))
	}
	random, done := rand.New(rand.NewPCG(seed, 99)), map[string]int{}
	requireSound := func() {
		settle(t, a)
		require.Empty(t, violations(ctx, a, users))
	}

	archive, err := app.OpenArchive(ctx, a.Config, t.TempDir(), true)
	require.NoError(t, err)
	w.whileInUse(ctx, users, func() {
		w.inflict(random, count/3, done)
		_, err := a.Installation().Backup(ctx, archive, false)
		require.NoError(t, err)
		w.inflict(random, count/3, done)
	})
	requireSound()
	w.restore(ctx, archive, admin, users)
	requireSound()
	w.whileInUse(ctx, users, func() { w.inflict(random, count-2*(count/3), done) })
	requireSound()

	var actions, media, deleted int
	for _, u := range users {
		actions, media, deleted = actions+u.actions, media+len(u.media), deleted+len(u.formerIDs)
	}
	t.Logf("seed %d: %d faults, %d actions, %d media kept, %d accounts deleted: %v", seed, count, actions, media, deleted, done)
	requireSabotageIsNoticed(ctx, t, a, users)
}

// whileInUse has the users act during work, and finish their last actions after it.
func (w *world) whileInUse(ctx context.Context, users []*user, work func()) {
	ctx, cancel := context.WithCancel(ctx)
	acting, stopActing := context.WithCancel(ctx)
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer cancel()
	for n, u := range users {
		crowd.Go(func() {
			for acting.Err() == nil && assert.NoError(w.t, u.act(ctx), "action %d of user %d", u.actions, n) {
				time.Sleep(20 * time.Millisecond)
			}
		})
	}
	// As a CronJob would. Otherwise what the users delete would fill the disk for good.
	crowd.Go(func() {
		for acting.Err() == nil {
			apptest.Spawn(w.t, apptest.AsBatch, w.quietly()).Wait()
			select {
			case <-acting.Done():
			case <-time.After(10 * time.Second):
			}
		}
	})
	work()
	stopActing()
	crowd.Wait()
}

// inflict goes through the faults in random order, often two at once, and counts them by name.
func (w *world) inflict(random *rand.Rand, count int, done map[string]int) {
	draw := func() fault {
		if len(w.deck) == 0 {
			w.deck = random.Perm(len(w.faults))
		}
		return w.faults[w.deck[0]]
	}
	pause := func() { time.Sleep(time.Duration(20+random.IntN(1000)) * time.Millisecond) }
	for count > 0 {
		var mends []func()
		for last, together := "", 1+random.IntN(2); len(mends) < together && count > 0 && draw().part != last; count-- {
			next := draw()
			w.deck, last = w.deck[1:], next.part
			done[next.name+" "+next.part]++
			mends = append(mends, next.begin())
			pause()
		}
		// Together, because one part may need the other to come back.
		var mending sync.WaitGroup
		for _, mend := range mends {
			mending.Go(mend)
		}
		mending.Wait()
		pause()
	}
}

// settle waits for the servers' own retries, then lets a day pass for reservations and deletion records.
func settle(t *testing.T, a *app.App) {
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		waiting, err := db.Column[string](a.DB.Primary(context.Background()), "SELECT last_error FROM outbox")
		require.NoError(t, err)
		require.Empty(t, waiting)
	}, 2*apptest.Patience, 100*time.Millisecond)
	for _, ageing := range []string{"UPDATE uploads SET expires_at = 1", "UPDATE deletions SET due_at = 0"} {
		_, err := a.DB.Exec(t.Context(), ageing)
		require.NoError(t, err)
		_, err = a.Purger.Pass(t.Context())
		require.NoError(t, err)
	}
}

// requireSabotageIsNoticed shows that each check can fail.
func requireSabotageIsNoticed(ctx context.Context, t *testing.T, a *app.App, users []*user) {
	victim := users[0]
	require.NoError(t, victim.replaceLink(ctx))
	require.NoError(t, victim.deleteAccount(ctx))
	require.NoError(t, victim.upload(ctx))
	require.NoError(t, victim.replaceLink(ctx))
	settle(t, a)
	keys := blob.Keys{UserID: victim.id, MediaID: victim.order[0]}
	exec := func(query string, args ...any) func() error {
		return func() error { _, err := a.DB.Exec(ctx, query, args...); return err }
	}
	put := func(key string) func() error {
		return func() error { return a.Store.Put(ctx, key, strings.NewReader("other"), 5) }
	}
	for _, sabotage := range []struct {
		do      func() error
		noticed []string
	}{
		{exec("UPDATE quotas SET used_bytes = used_bytes + 1 WHERE user_id = ?", victim.id), []string{"the quota of", "verify found"}},
		{put(blob.Keys{UserID: victim.formerIDs[0], MediaID: keys.MediaID}.Tile()), []string{"a deleted account left"}},
		{put(keys.Original()), []string{"isn't as acknowledged"}},
		{exec("UPDATE media SET state = 'processing' WHERE id = ?", keys.MediaID), []string{"isn't ready"}},
		{exec("UPDATE links SET token = ? WHERE id = ?", victim.revoked[0], victim.link.ID), []string{"a revoked link works"}},
	} {
		require.NoError(t, sabotage.do())
		found := strings.Join(violations(ctx, a, users[:1]), "\n")
		for _, want := range sabotage.noticed {
			require.Contains(t, found, want)
		}
	}
}
