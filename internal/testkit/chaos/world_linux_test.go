package chaos

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

// fault breaks one part. What it returns mends it.
type fault struct {
	part, name string
	begin      func() (mend func())
}

// world is an installation, and the ways to break it.
type world struct {
	t           *testing.T
	url         string
	environment []string
	faults      []fault
	deck        []int   // the faults that are still to come in this round of them all
	servers     []fault // each stops a server in order
}

func newWorld(t *testing.T) *world {
	folder, address := t.TempDir(), apptest.FreeAddress(t)
	w := &world{t: t, url: "http://" + address, environment: []string{
		"ALBUMEN_SIGNUP=open", "ALBUMEN_RATE_LIMIT=off", "AWS_EC2_METADATA_DISABLED=true", "ALBUMEN_DATA_DIR=" + folder,
	}}
	if apptest.OnCluster() {
		w.addSmallDisk(filepath.Join(folder, "versity", "data"))
		w.addServices(folder)
		w.addUnmounting(filepath.Join(folder, "versity", "data", localcluster.User))
		w.addServer("the API", address, "ALBUMEN_ROLE=api")
		w.addServer("the worker", apptest.FreeAddress(t), "ALBUMEN_ROLE=worker")
	} else {
		w.addSmallDisk(folder)
		w.addServer("the server", address, "ALBUMEN_ROLE=all")
		w.addUnmounting(filepath.Join(folder, app.FilesFolder))
		w.addWrongClock(apptest.Open(t, w.environment).DB)
	}
	w.add("the batch", "kill", func() func() { return apptest.Spawn(t, apptest.AsBatch, w.quietly()).Kill })
	return w
}

func (w *world) add(part, name string, begin func() func()) {
	w.faults = append(w.faults, fault{part, name, begin})
}

// quietly is the environment of a process, which would have much to complain of.
func (w *world) quietly(more ...string) []string {
	return append(append(more, "ALBUMEN_LOG_LEVEL=error+1"), w.environment...)
}

func (w *world) addServer(part, address, role string) {
	// As a supervisor would, it tries again if the server can't start for another fault.
	start := func() *apptest.Process { return apptest.Supervise(w.t, address, w.quietly(role)) }
	process := start()
	restart := func() { process = start() }
	w.add(part, "kill", func() func() { process.Kill(); return restart })
	w.add(part, "stop", func() func() { process.Terminate(); return restart })
	w.servers = append(w.servers, w.faults[len(w.faults)-1])
}

// addUnmounting shows an empty folder in place of the store, as a disk does that is no longer mounted.
func (w *world) addUnmounting(store string) {
	w.add("the store", "unmount", func() func() {
		require.NoError(w.t, syscall.Mount(w.t.TempDir(), store, "", syscall.MS_BIND, ""))
		return func() { require.NoError(w.t, syscall.Unmount(store, syscall.MNT_DETACH)) }
	})
}

// addWrongClock puts the clock a year off for a while, with a clean-up pass before and after it comes back.
func (w *world) addWrongClock(database *db.DB) {
	const year = 365 * 24 * time.Hour
	for _, wrong := range []struct {
		name string
		by   time.Duration
	}{{"advance", year}, {"put back", -year}} {
		w.add("the clock", wrong.name, func() func() {
			if apptest.MoveClock(w.t.Context(), database, wrong.by) != nil {
				return func() {} // another fault has the database
			}
			pass := apptest.Spawn(w.t, apptest.AsBatch, w.quietly())
			return func() {
				pass.Wait()
				movedBack := func() bool { return apptest.MoveClock(w.t.Context(), database, -wrong.by) == nil }
				require.Eventually(w.t, movedBack, apptest.Patience, 100*time.Millisecond)
				apptest.Spawn(w.t, apptest.AsBatch, w.quietly()).Wait()
			}
		})
	}
}

func (w *world) addSmallDisk(folder string) {
	require.NoError(w.t, os.MkdirAll(folder, 0o700))
	require.NoError(w.t, syscall.Mount("tmpfs", folder, "tmpfs", 0, "size=768m"))
	w.t.Cleanup(func() { require.NoError(w.t, syscall.Unmount(folder, syscall.MNT_DETACH)) })
	w.add("the disk", "fill", func() func() {
		filler, err := os.CreateTemp(folder, ".filler")
		require.NoError(w.t, err)
		require.NoError(w.t, os.Remove(filler.Name()))
		for size, step := int64(0), int64(64<<20); step >= 4096; {
			if syscall.Fallocate(int(filler.Fd()), 0, size, step) == nil {
				size += step
			} else {
				step /= 2
			}
		}
		return func() { require.NoError(w.t, filler.Close()) }
	})
}

// addServices puts a proxy in front of each service. They sync their data, as they must to survive kill -9.
func (w *world) addServices(folder string) {
	cluster, err := localcluster.Open(folder, false)
	require.NoError(w.t, err)
	w.t.Cleanup(cluster.Close)
	require.NoError(w.t, cluster.StartAll(w.t.Context()))
	primary, err := db.OpenMySQL(cluster.Primary.URL, "")
	require.NoError(w.t, err)
	w.t.Cleanup(func() { require.NoError(w.t, primary.Close()) })
	w.addWrongClock(primary)

	proxies := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	var detours []string
	for _, service := range []*localcluster.Service{cluster.Primary, cluster.Replica, cluster.Redis, cluster.RabbitMQ, cluster.S3} {
		proxy := toxiproxy.NewProxy(proxies, service.Name, fmt.Sprint("127.0.0.1:", localcluster.FreePort()), service.Address())
		require.NoError(w.t, proxy.Start())
		w.t.Cleanup(service.Kill)
		w.t.Cleanup(proxy.Stop)
		detours = append(detours, service.Address(), proxy.Listen)

		w.add(service.Name, "kill", func() func() {
			service.Kill()
			return func() { require.NoError(w.t, service.Start(w.t.Context())) }
		})
		w.add(service.Name, "cut off", func() func() {
			proxy.Stop()
			return func() { require.NoError(w.t, proxy.Start()) }
		})
		w.add(service.Name, "delay", func() func() {
			const slow = `{"name": "slow", "type": "latency", "attributes": {"latency": 300, "jitter": 300}}`
			_, err := proxy.Toxics.AddToxicJson(strings.NewReader(slow))
			require.NoError(w.t, err)
			return func() {
				ctx, cancel := context.WithTimeout(w.t.Context(), time.Minute)
				defer cancel()
				require.NoError(w.t, proxy.Toxics.RemoveToxic(ctx, "slow"))
			}
		})
	}
	for name, value := range cluster.Settings() {
		w.environment = append(w.environment, name+"="+strings.NewReplacer(detours...).Replace(value))
	}
}
