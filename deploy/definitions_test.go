//go:build deploy

package deploy_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/config"
)

// loadSettings reads variables as the server would, with the secrets in a folder of the test's, and refuses unknown names.
func loadSettings(t *testing.T, variables []string, secrets string) config.Config {
	t.Helper()
	reference, err := config.Reference()
	require.NoError(t, err)
	for i, variable := range variables {
		name, _, _ := strings.Cut(variable, "=")
		require.Contains(t, reference, "`"+strings.TrimSuffix(name, "_FILE")+"`")
		variables[i] = strings.Replace(variable, "=/secrets/", "="+secrets+"/", 1)
	}
	settings, err := config.Load(variables)
	require.NoError(t, err)
	return settings
}

func TestCompose(t *testing.T) {
	var compose struct {
		Services map[string]struct {
			Ports, Profiles []any
			Healthcheck     any
			Environment     map[string]string
			Networks        map[string]struct {
				Address string `json:"ipv4_address"`
			}
			Volumes []struct {
				Type, Source, Target string
				Volume               struct{ Subpath string }
			}
		}
	}
	definition := run(t, nil, "docker-compose", "--profile", "monitoring", "config", "--format", "json")
	require.NoError(t, json.Unmarshal([]byte(definition), &compose))
	secrets := t.TempDir()
	generateSecrets(t, secrets)
	for name, service := range compose.Services {
		require.Equal(t, name == "proxy", len(service.Ports) > 0, "the ports of %s", name)
		require.True(t, service.Healthcheck != nil || name == "secrets" || len(service.Profiles) > 0, "%s has no health check", name)
		for _, mount := range service.Volumes {
			if mount.Volume.Subpath != "" {
				require.DirExists(t, filepath.Join(secrets, mount.Volume.Subpath))
			}
			if mount.Type == "bind" && strings.Contains(mount.Source, "/deploy/") {
				require.FileExists(t, mount.Source)
			}
		}
	}

	load := func(service string) config.Config {
		var variables []string
		for name, value := range compose.Services[service].Environment {
			variables = append(variables, name+"="+value)
		}
		return loadSettings(t, variables, filepath.Join(secrets, "albumen"))
	}
	require.Equal(t, "worker", load("worker").Role)
	first := load("api")
	proxyAlone := compose.Services["proxy"].Networks["default"].Address
	require.Equal(t, proxyAlone, compose.Services["api"].Environment["ALBUMEN_TRUSTED_PROXIES"], "clients can arrive as the gateway")
	require.Equal(t, config.CheckHashes, first.RollingCheck, "nothing else finds a file that has rotted in this store")
	generateSecrets(t, secrets)
	require.Equal(t, first, load("api"), "a second start must keep the secrets")
	require.NoError(t, os.RemoveAll(filepath.Join(secrets, "kept")))
	generateSecrets(t, secrets)
	require.NotEqual(t, first.SecretKeys, load("api").SecretKeys)
}

func TestAWSTemplate(t *testing.T) {
	offline := []string{
		"AWS_EC2_METADATA_DISABLED=true", "AWS_DEFAULT_REGION=us-east-1", "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test",
	}
	// The package's own launcher names a module that is gone.
	python, lint := filepath.Join(filepath.Dir(tool(t, "cfn-lint")), "python"), "from cfnlint.runner import main; main()"
	run(t, offline, python, "-c", lint, "deploy/aws/template.yaml")
	misspelt := write(t, t.TempDir(), "template.yaml", adapted(t, "deploy/aws/template.yaml", "TrustedKeyGroups", "TrustedKeyGroup"))
	output, err := try(t, offline, python, "-c", lint, misspelt)
	require.Error(t, err)
	require.Contains(t, output, "TrustedKeyGroup")
}

func TestWorkflow(t *testing.T) {
	run(t, nil, "actionlint", ".github/workflows/ci.yml")
}
