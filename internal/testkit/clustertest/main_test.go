package clustertest

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

const often = 20 * time.Millisecond

func TestMain(m *testing.M) { apptest.Main(m) }

func clusterTest(t *testing.T) {
	localcluster.Only(t)
	t.Parallel()
}

func eventually(t *testing.T, condition func() bool, what string) {
	t.Helper()
	require.Eventually(t, condition, apptest.Patience, often, what)
}

// at is the same user at another instance.
func at(server *apptest.Server, user *apptest.User) *apptest.User {
	same := server.Visitor()
	same.SetSession(user.Session())
	same.ID = user.ID
	return same
}

// program builds one of cmd/.
func program(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), name)
	output, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", path, "albumen/cmd/"+name).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return path
}

// run returns a program's output and exit code.
func run(t *testing.T, environment []string, path string, args ...string) (string, int) {
	ctx, cancel := context.WithTimeout(t.Context(), apptest.Patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = environment
	output, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, "%v", err)
	return string(output), cmd.ProcessState.ExitCode()
}

func with(environment []string, settings ...string) []string {
	return slices.Concat(environment, settings)
}
