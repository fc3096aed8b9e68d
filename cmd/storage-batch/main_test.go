package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/ops/verify"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

const asProgram = "ALBUMEN_TEST_BE_STORAGE_BATCH"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	apptest.Main(m)
}

// program is storage-batch in a process of its own.
func program(ctx context.Context, t *testing.T, environment []string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	command := exec.CommandContext(ctx, self, args...)
	command.Env = slices.Concat(
		[]string{asProgram + "=1", "PATH=" + os.Getenv("PATH"), "TMPDIR=" + t.TempDir(), "AWS_EC2_METADATA_DISABLED=true"}, environment)
	return command
}

// batch runs a command that must end with that exit code, and returns what it printed to each stream.
func batch(t *testing.T, code int, environment []string, args ...string) (printed, complained string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), apptest.Patience)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := program(ctx, t, environment, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	require.Equal(t, code, command.ProcessState.ExitCode(), "%v: %v\n%s%s", args, err, &stdout, &stderr)
	return stdout.String(), stderr.String()
}

func batchJSON[T any](t *testing.T, code int, environment []string, args ...string) (result T) {
	t.Helper()
	printed, complained := batch(t, code, environment, append(args, "--json")...)
	require.NoError(t, json.Unmarshal([]byte(printed), &result), complained)
	return result
}

func refused(t *testing.T, why string, environment []string, args ...string) {
	t.Helper()
	_, complained := batch(t, 1, environment, args...)
	require.Contains(t, complained, why)
}

// findings runs verify, and returns each finding as "kind subject outcome".
func findings(t *testing.T, code int, environment []string, args ...string) (found []string) {
	t.Helper()
	for _, f := range batchJSON[verify.Report](t, code, environment, append([]string{"verify"}, args...)...).Findings {
		found = append(found, strings.TrimSpace(f.Kind+" "+f.Subject+" "+f.Outcome))
	}
	return found
}

func requireSound(t *testing.T, environment []string) {
	t.Helper()
	require.Empty(t, findings(t, 0, environment))
}

// embedded describes an installation on SQLite and disk, whichever profile is under test.
func embedded(folder string) []string {
	return []string{"ALBUMEN_DATA_DIR=" + folder, "ALBUMEN_SIGNUP=open", "ALBUMEN_RATE_LIMIT=off"}
}

func settingsFile(t *testing.T, environment []string) string {
	path := filepath.Join(t.TempDir(), "target.env")
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(environment, "\n")), 0o600))
	return path
}

func keysOf(m client.Medium) blob.Keys { return blob.Keys{UserID: m.OwnerID, MediaID: m.ID} }

func put(t *testing.T, store blob.Store, key string, content []byte) {
	require.NoError(t, store.Put(t.Context(), key, bytes.NewReader(content), int64(len(content))))
}

func drop(t *testing.T, store blob.Store, keys ...string) {
	require.Empty(t, store.Delete(t.Context(), keys))
}

func flipped(content []byte) []byte {
	content = slices.Clone(content)
	content[len(content)/2] ^= 0x10
	return content
}

// rejoin is the same user, with the same session, at another server.
func rejoin(s *apptest.Server, u *apptest.User) *apptest.User {
	again := s.Visitor()
	again.ID, again.Email = u.ID, u.Email
	again.SetSession(u.Session())
	return again
}

// sendOnly reserves a file and sends its bytes, and leaves it incomplete.
func sendOnly(t *testing.T, u *apptest.User, name string, data []byte) (uploadID string) {
	items, err := u.Reserve(t.Context(), "", client.FileOf(name, data))
	require.NoError(t, err)
	for _, part := range items[0].Parts {
		require.NoError(t, u.PutPart(t.Context(), part, bytes.NewReader(data)))
	}
	return items[0].UploadID
}
