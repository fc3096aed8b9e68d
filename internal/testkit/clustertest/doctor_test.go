package clustertest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/config"
	"albumen/internal/ops/doctor"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

func examine(t *testing.T, environment []string) (output string, err error) {
	settings, err := config.Load(environment)
	require.NoError(t, err)
	var printed strings.Builder
	err = doctor.Examine(t.Context(), settings, &printed)
	return printed.String(), err
}

func TestDoctorPassesAHealthyClusterAndNamesEachFault(t *testing.T) {
	clusterTest(t)
	// The shared replica may lag under the other tests.
	healthy := with(distribution(t, apptest.Environment(t)), "ALBUMEN_MYSQL_REPLICA_DSN=")
	output, err := examine(t, healthy)
	require.NoError(t, err, output)
	for _, service := range []string{
		"MySQL", "Redis", "RabbitMQ", "Browsers", "A presigned upload", "The bucket is private", "CloudFront",
	} {
		require.Contains(t, output, "ok    "+service)
	}
	for object, err := range apptest.Open(t, healthy).Store.List(t.Context(), blob.OriginalsPrefix) {
		require.Fail(t, "doctor left a file", "%v %v", object, err)
	}

	closed := apptest.FreeAddress(t)
	careless := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer careless.Close()
	for setting, finding := range map[string]string{
		"ALBUMEN_MYSQL_DSN=" + localcluster.Shared(t, "ALBUMEN_MYSQL_REPLICA_DSN"): "read-only",
		"ALBUMEN_MYSQL_REPLICA_DSN=user:hunter2@tcp(" + closed + ")/albumen":       "FAIL  The replica",
		"ALBUMEN_REDIS_URL=redis://:hunter2@" + closed:                             "FAIL  Redis",
		"ALBUMEN_RABBITMQ_URL=amqp://user:hunter2@" + closed:                       "FAIL  RabbitMQ",
		"ALBUMEN_S3_SECRET_KEY=hunter2":                                            "FAIL  S3 has the bucket",
		"ALBUMEN_S3_PUBLIC_ENDPOINT=" + careless.URL:                               "FAIL  Browsers may send",
		"ALBUMEN_S3_PUBLIC_ENDPOINT=http://" + closed:                              "FAIL  A presigned upload",
		"ALBUMEN_PUBLIC_URL=https://photos.example.com":                            "browsers block http://",
		"ALBUMEN_CLOUDFRONT_KEY_ID=KOTHER":                                         "FAIL  CloudFront",
		"ALBUMEN_LAMBDA_WAIT=300ms":                                                "FAIL  The Lambda",
	} {
		output, err := examine(t, with(healthy, setting))
		require.Error(t, err, setting)
		require.Contains(t, output, finding)
		require.Contains(t, output, "Fix:")
		require.NotContains(t, output, "hunter2")
		require.NotContains(t, output, "X-Amz-Signature")
	}
}
