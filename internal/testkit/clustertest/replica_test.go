package clustertest

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/app"
	"albumen/internal/config"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

// countPages returns how many queries for a page of media a server has received since.
func countPages(t *testing.T, server *localcluster.Service) func() int {
	path := filepath.Join(t.TempDir(), "queries")
	require.NoError(t, server.Exec(t.Context(), "SET GLOBAL general_log_file = '"+path+"'", "SET GLOBAL general_log = ON"))
	return func() int {
		queries, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.Count(string(queries), "FROM entries STRAIGHT_JOIN media")
	}
}

func TestListingsUseTheReplicaOnlyWhenItHasTheUsersWrites(t *testing.T) {
	clusterTest(t)
	mysql := localcluster.Own(t, (*localcluster.Cluster).StartMySQL)
	one := apptest.Start(t, "ALBUMEN_MYSQL_DSN="+mysql.Primary.URL, "ALBUMEN_MYSQL_REPLICA_DSN="+mysql.Replica.URL)
	other := apptest.Join(t, one.Environment)
	user := one.SignUp()
	reader := at(other, user)
	album := user.NewAlbum("Brief")
	user.Add("first.png", apptest.Noise(), album)

	requireOnReplica := func(want []string) {
		t.Helper()
		one.Drain()
		onReplica := countPages(t, mysql.Replica)
		eventually(t, func() bool { reader.Names("/media"); return onReplica() > 0 }, "the replica catches up")
		onPrimary, before := countPages(t, mysql.Primary), onReplica()
		for range 100 {
			require.ElementsMatch(t, want, reader.Names("/media"))
		}
		t.Logf("of 100 listings, the replica got %d and the primary %d", onReplica()-before, onPrimary())
		require.GreaterOrEqual(t, onReplica()-before, 90)
		require.LessOrEqual(t, onPrimary(), 10)
	}
	requireOnReplica([]string{"first.png"})

	// It answers, but applies nothing more.
	require.NoError(t, mysql.Replica.Exec(t.Context(), "STOP REPLICA SQL_THREAD"))
	_, err := user.Upload(t.Context(), "lagging.png", apptest.Noise(), "")
	require.NoError(t, err)
	require.ElementsMatch(t, []string{"first.png", "lagging.png"}, reader.Names("/media"))
	user.Must(http.MethodDelete, "/albums/"+album, nil)
	reader.Refused(http.StatusNotFound, "not_found", http.MethodGet, "/media?albumId="+album, nil)
	require.Empty(t, one.SignUp().Names("/media"), "a user whom the replica doesn't know yet")

	mysql.Replica.Stop()
	user.Add("stopped.png", apptest.Noise(), "")
	all := []string{"first.png", "lagging.png", "stopped.png"}
	require.ElementsMatch(t, all, reader.Names("/media"))
	require.Equal(t, http.StatusOK, reader.Raw(http.MethodGet, "/readyz", nil).Status)

	require.NoError(t, mysql.Replica.Start(t.Context()))
	requireOnReplica(all)
}

func TestInstancesThatStartTogetherMigrateOnce(t *testing.T) {
	clusterTest(t)
	settings, err := config.Load(apptest.EnvironmentWithoutSchema(t))
	require.NoError(t, err)
	var instances errgroup.Group
	for range 4 {
		instances.Go(func() error {
			a, err := app.Open(context.Background(), settings, slog.New(slog.DiscardHandler))
			if err != nil {
				return err
			}
			defer a.Close()
			repeats, err := db.Value[int](a.DB.Primary(t.Context()), "SELECT COUNT(*) - COUNT(DISTINCT version_id) FROM goose_db_version")
			if repeats > 0 {
				t.Errorf("%d migrations ran twice", repeats)
			}
			return err
		})
	}
	require.NoError(t, instances.Wait())
}
