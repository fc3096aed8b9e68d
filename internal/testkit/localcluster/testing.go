package localcluster

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Tests find the shared services under another prefix, so that a server that a test starts doesn't inherit them.
const (
	settingPrefix = "ALBUMEN_"
	testPrefix    = "ALBUMEN_TEST_"
	profile       = testPrefix + "PROFILE"
)

// TestSettings are the variables that make tests run on this cluster.
func (c *Cluster) TestSettings() map[string]string {
	settings := map[string]string{profile: "cluster", "AWS_EC2_METADATA_DISABLED": "true"}
	for name, value := range c.Settings() {
		settings[testPrefix+strings.TrimPrefix(name, settingPrefix)] = value
	}
	return settings
}

// UnderTest reports whether this run of the tests is the one on the cluster profile.
func UnderTest() bool { return os.Getenv(profile) == "cluster" }

// Only keeps a test for the run on the cluster profile. `make test` does both runs.
func Only(t testing.TB) {
	t.Helper()
	if !UnderTest() {
		t.Skip("part of `make test-cluster`")
	}
}

// Shared returns a setting, such as ALBUMEN_REDIS_URL, of the services that all tests share.
func Shared(t testing.TB, name string) string {
	t.Helper()
	Only(t)
	value := shared(strings.TrimPrefix(name, settingPrefix))
	require.NotEmpty(t, value, "the shared services have no %s: use `make test-cluster`", name)
	return value
}

// Own starts services that belong to one test, which may stop and kill them.
func Own(t testing.TB, starts ...func(*Cluster, context.Context) error) *Cluster {
	t.Helper()
	Only(t)
	cluster, err := Open(t.TempDir(), true)
	require.NoError(t, err)
	t.Cleanup(cluster.Close)
	for _, start := range starts {
		require.NoError(t, start(cluster, t.Context()))
	}
	return cluster
}
