//go:build deploy

package deploy_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

type apiServer struct {
	url, certificate, token string
	env                     []string
}

func startKubernetes(t *testing.T) apiServer {
	folder, etcd, peers, port := t.TempDir(), localcluster.FreePort(), localcluster.FreePort(), localcluster.FreePort()
	etcdURL, peersURL := "http://"+loopback(etcd), "http://"+loopback(peers)
	start(t, etcd, nil, "etcd", "--listen-client-urls="+etcdURL, "--advertise-client-urls="+etcdURL,
		"--listen-peer-urls="+peersURL, "--initial-advertise-peer-urls="+peersURL, "--initial-cluster=default="+peersURL)

	k := apiServer{url: "https://" + loopback(port), certificate: filepath.Join(folder, "apiserver.crt"), token: id.Secret()}
	key := filepath.Join(folder, "accounts.key")
	run(t, nil, "openssl", "genrsa", "-out", key, "2048")
	start(t, port, nil, "kube-apiserver", "--etcd-servers="+etcdURL, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
		"--endpoint-reconciler-type=none", fmt.Sprint("--secure-port=", port), "--cert-dir="+folder, "--authorization-mode=RBAC",
		"--service-account-key-file="+key, "--service-account-signing-key-file="+key, "--service-account-issuer="+k.url,
		"--token-auth-file="+write(t, folder, "tokens", k.token+",admin,1,system:masters\n"), "--service-cluster-ip-range=10.96.0.0/24")
	k.env = []string{"HOME=" + folder, "KUBECONFIG=" + write(t, folder, "kubeconfig", fmt.Sprintf(`
clusters: [{name: test, cluster: {server: %q, certificate-authority: %q}}]
users: [{name: test, user: {token: %q}}]
contexts: [{name: test, context: {cluster: test, user: test}}]
current-context: test`, k.url, k.certificate, k.token))}
	require.Eventually(t, func() bool {
		_, err := try(t, k.env, "kubectl", "get", "--raw=/readyz")
		return err == nil
	}, apptest.Patience, 500*time.Millisecond)
	return k
}

func TestKubernetesAndVault(t *testing.T) {
	k := startKubernetes(t)
	kubectl := func(args ...string) string { return run(t, k.env, "kubectl", args...) }
	kubectl("apply", "-f", "k8s/namespace.yaml", "-n", "albumen")

	t.Run("the API server takes the manifests, with Vault and without", func(t *testing.T) {
		plain := filepath.Join(t.TempDir(), "k8s")
		require.NoError(t, os.CopyFS(plain, os.DirFS("../k8s")))
		write(t, plain, "kustomization.yaml", adapted(t, "k8s/kustomization.yaml", "components:\n  - vault\n", ""))
		// A pod that isn't restricted only causes a warning.
		kubectl("apply", "-k", plain, "--dry-run=server", "--warnings-as-errors")
		kubectl("apply", "-k", "k8s", "--warnings-as-errors")

		write(t, plain, "kustomization.yaml", adapted(t, "k8s/kustomization.yaml", "# - recognition", "- recognition"))
		kubectl("apply", "-k", plain, "--dry-run=server", "--warnings-as-errors")
		require.Equal(t, 2, strings.Count(kubectl("kustomize", plain), "mountPath: /models"))

		write(t, plain, "kustomization.yaml", adapted(t, "k8s/kustomization.yaml", "# - folders", "- folders"))
		kubectl("apply", "-k", plain, "--dry-run=server", "--warnings-as-errors")
		require.Equal(t, 2, strings.Count(kubectl("kustomize", plain), "mountPath: /photos"))

		write(t, plain, "batch.yaml", adapted(t, "k8s/batch.yaml", "runAsNonRoot: true", "runAsNonRoot: false"))
		output, err := try(t, k.env, "kubectl", "apply", "-k", plain, "--dry-run=server", "--warnings-as-errors")
		require.Error(t, err)
		require.Contains(t, output, "PodSecurity")

		// Every pod has the agent, and its configuration under the name that kustomize gave it.
		found := strings.Fields(kubectl("get", "deployments,cronjobs", "-n", "albumen",
			"-o", `jsonpath={..volumes[?(@.name=="vault-config")].configMap.name}`))
		require.Len(t, found, 3)
		kubectl(append([]string{"get", "-n", "albumen", "configmap"}, found...)...)
	})

	t.Run("the agent renders what the server reads, for our service account alone", func(t *testing.T) {
		port, root, folder := localcluster.FreePort(), id.Secret(), t.TempDir()
		agentEnv := []string{"VAULT_ADDR=http://" + loopback(port), "HOME=" + folder}
		start(t, port, agentEnv, "vault", "server", "-dev",
			"-dev-root-token-id="+root, "-dev-no-store-token", "-dev-listen-address="+loopback(port))
		adminEnv := append([]string{"VAULT_TOKEN=" + root}, agentEnv...)
		signing, dsn := id.Secret()+id.Secret(), `albumen:p"<&>{{x}}@tcp(mysql:3306)/albumen`
		require.Eventually(t, func() bool {
			_, err := try(t, adminEnv, "vault", "kv", "put", "secret/albumen", "secret-keys="+signing, "mysql-dsn="+dsn)
			return err == nil
		}, apptest.Patience, 200*time.Millisecond)
		vault := func(args ...string) { run(t, adminEnv, "vault", args...) }
		vault("policy", "write", "albumen", "k8s/vault/policy.hcl")
		vault("auth", "enable", "kubernetes")
		vault("write", "auth/kubernetes/config", "kubernetes_host="+k.url, "kubernetes_ca_cert=@"+k.certificate,
			"token_reviewer_jwt="+k.token, "disable_local_ca_jwt=true")
		vault("write", "auth/kubernetes/role/albumen", "bound_service_account_names=albumen", "bound_service_account_namespaces=albumen",
			"audience=vault", "token_policies=albumen", "token_ttl=5m")

		render := func(account string) (string, error) {
			token := write(t, folder, "token", kubectl("create", "token", account, "-n", "albumen", "--audience=vault"))
			agent := write(t, folder, "agent.hcl",
				adapted(t, "k8s/vault/agent.hcl", "/vault/identity/token", token, `"/secrets/`, `"`+folder+"/"))
			return try(t, agentEnv, "vault", "agent", "-config="+agent, "-exit-after-auth")
		}
		kubectl("create", "serviceaccount", "other", "-n", "albumen")
		_, err := render("other")
		require.Error(t, err)
		require.NoFileExists(t, filepath.Join(folder, "secret-keys"))
		output, err := render("albumen")
		require.NoError(t, err, output)

		var variables []string
		for line := range strings.Lines(adapted(t, "k8s/settings.env")) {
			if strings.HasPrefix(line, "ALBUMEN_") {
				variables = append(variables, strings.TrimSpace(line))
			}
		}
		settings := loadSettings(t, variables, folder)
		require.Equal(t, []any{[]string{signing}, dsn, ""}, []any{settings.SecretKeys, settings.MySQLDSN, settings.RedisURL})
	})
}
