package localcluster

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestChildrenDieWithTheirParent(t *testing.T) {
	const asParent = "ALBUMEN_TEST_AS_PARENT"
	if os.Getenv(asParent) != "" {
		require.NoError(t, Run(t.Context(), []string{"sh", "-c", "(sleep 120; echo survived) & echo started; wait"}, nil))
		return
	}
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), asParent+"=1")
	pipe, err := parent.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, parent.Start())
	output := bufio.NewReader(pipe)
	line, err := output.ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "started\n", line)

	require.NoError(t, parent.Process.Kill())
	rest, err := io.ReadAll(output) // ends when the grandchild has
	require.NoError(t, err)
	require.Empty(t, string(rest))
	require.Error(t, parent.Wait())
}

func TestOneFolderServesOneClusterAndKeepsItsSecret(t *testing.T) {
	dir := t.TempDir()
	first, err := Open(dir, false)
	require.NoError(t, err)
	_, err = Open(dir, false)
	require.ErrorContains(t, err, "another cluster may be running")
	first.Close()

	again, err := Open(dir, false)
	require.NoError(t, err)
	defer again.Close()
	require.Equal(t, first.Secret, again.Secret)
}
