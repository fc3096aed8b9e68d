//go:build deploy

package deploy_test

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

func TestAlertsFireAndHaveARunbookEntry(t *testing.T) {
	run(t, nil, "promtool", "check", "config", "deploy/monitoring/prometheus.yml")
	run(t, nil, "promtool", "test", "rules", "deploy/monitoring/alerts_test.yml")
	alerts := regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(adapted(t, "deploy/monitoring/alerts.yml"), -1)
	require.NotEmpty(t, alerts)
	for _, alert := range alerts {
		require.Contains(t, adapted(t, "docs/runbook.md"), "\n## "+alert[1]+"\n")
		require.Contains(t, adapted(t, "deploy/monitoring/alerts_test.yml"), "alertname: "+alert[1]+"\n")
	}
}

func TestEveryDashboardQueryReturnsData(t *testing.T) {
	metrics, port, folder := apptest.FreeAddress(t), localcluster.FreePort(), t.TempDir()
	server := apptest.Serve(t, apptest.FreeAddress(t), apptest.Environment(t, "ALBUMEN_METRICS_LISTEN="+metrics))
	write(t, folder, "alerts.yml", adapted(t, "deploy/monitoring/alerts.yml"))
	settings := adapted(t, "deploy/monitoring/prometheus.yml", "15s", "1s",
		"dns_sd_configs:", "static_configs:", "names: [api, worker], type: A, port: 9090", "targets: ['"+metrics+"']")
	start(t, port, nil, "prometheus", "--config.file="+write(t, folder, "prometheus.yml", settings),
		"--storage.tsdb.path="+folder, "--web.listen-address="+loopback(port))
	u := apptest.NewUser(t, server.URL)
	require.NotContains(t, string(u.Raw("GET", "/metrics", nil).Body), "albumen_http", "metrics aren't public")
	_, stop := shop(t, []*apptest.User{u, apptest.NewUser(t, server.URL)})

	prometheus := client.New("http://" + loopback(port))
	hasData := func(query string) bool {
		var answer struct {
			Data struct{ Result []struct{ Value [2]any } }
		}
		body, err := prometheus.Fetch(t.Context(), "/api/v1/query?query="+url.QueryEscape(query))
		return err == nil && json.Unmarshal(body, &answer) == nil &&
			slices.ContainsFunc(answer.Data.Result, func(series struct{ Value [2]any }) bool { return series.Value[1] != "NaN" })
	}
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	require.NoError(t, json.Unmarshal([]byte(adapted(t, "deploy/monitoring/grafana/albumen.json", "$__rate_interval", "1m")), &dashboard))
	// An alert on a misspelt metric would never fire.
	queries := regexp.MustCompile(`albumen_\w+`).FindAllString(adapted(t, "deploy/monitoring/alerts.yml"), -1)
	before := len(queries)
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, target.Expr)
		}
	}
	require.Greater(t, len(queries), before)
	t.Logf("%d queries in the dashboard", len(queries)-before)
	for deadline := time.Now().Add(apptest.Patience); len(queries) > 0 && time.Now().Before(deadline); time.Sleep(time.Second) {
		queries = slices.DeleteFunc(queries, hasData)
	}
	assert.Empty(t, strings.Join(queries, "\n"), "these returned nothing")
	assert.False(t, hasData("albumen_no_such_metric"))
	stop()
}
