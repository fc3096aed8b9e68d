//go:build deploy

// Package deploy_test checks the definitions in this folder with the real tools. `make test-deploy` runs it.
package deploy_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

func TestMain(m *testing.M) { apptest.Main(m) }

var packages = map[string]localcluster.Package{
	"nginx":          {Name: "nginx", Version: "1.30.0"},
	"vault":          {Name: "vault", Version: "1.21.4"},
	"etcd":           {Name: "etcd", Version: "3.4.16"},
	"kube-apiserver": {Name: "kubernetes-server", Version: "1.34.3"},
	"kubectl":        {Name: "kubernetes-client", Version: "1.34.3"},
	"docker-compose": {Name: "docker-compose", Version: "5.5.1"},
	"cfn-lint":       {Name: "cfn-lint", Version: "1.47.1"},
	"actionlint":     {Name: "actionlint", Version: "1.7.12"},
}

// tool installs a pinned program, or else finds one that the Makefile put on the PATH.
func tool(t *testing.T, name string) string {
	t.Helper()
	pinned, ok := packages[name]
	if !ok {
		return name
	}
	bin, err := pinned.Install(t.Context())
	require.NoError(t, err)
	return filepath.Join(bin, name)
}

// try runs a program in the repository's root, with more variables, and returns all that it printed.
func try(t *testing.T, env []string, name string, args ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), tool(t, name), args...)
	command.Dir, command.Env = "..", append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

func run(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	output, err := try(t, env, name, args...)
	require.NoError(t, err, "%s %s\n%s", name, args, output)
	return output
}

// start runs a server until the test ends.
func start(t *testing.T, port int, env []string, name string, args ...string) *localcluster.Service {
	t.Helper()
	service, err := localcluster.Own(t).Run(t.Context(), localcluster.Program{
		Name: filepath.Base(name), Port: port, Env: env, Command: append([]string{tool(t, name)}, args...),
	})
	require.NoError(t, err)
	return service
}

func loopback(port int) string { return fmt.Sprintf("127.0.0.1:%d", port) }

// adapted reads a file of the repository and replaces pairs of texts, each of which must occur in it.
func adapted(t *testing.T, path string, pairs ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("..", path))
	require.NoError(t, err)
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(t, string(content), pairs[i], path)
	}
	return strings.NewReplacer(pairs...).Replace(string(content))
}

func write(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// generateSecrets runs Compose's own script, whose certificate is for localhost.
func generateSecrets(t *testing.T, folder string) {
	t.Helper()
	run(t, nil, "deploy/compose/secrets.sh", folder, folder, "localhost")
}
