package config

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"time"

	"albumen/internal/store/blob/s3"
)

// Cluster is the settings that each replace one embedded back end with a service.
type Cluster struct {
	// The MySQL 8 primary, as user:password@tcp(host:3306)/database. Without it, SQLite.
	MySQLDSN string `env:"MYSQL_DSN"`
	// A read replica for listings, in the same form.
	MySQLReplicaDSN string `env:"MYSQL_REPLICA_DSN"`
	// Redis for locks, presence and the change feed across instances, as redis://:password@host:6379 or rediss://.
	RedisURL string `env:"REDIS_URL"`
	// RabbitMQ for events, as amqp://user:password@host:5672/vhost or amqps://. Without it, each instance takes them from the
	// database.
	RabbitMQURL string `env:"RABBITMQ_URL"`
	// Begins the names of Redis keys and RabbitMQ queues, so that installations can share those services.
	Namespace string `env:"NAMESPACE" envDefault:"albumen"`

	// A private bucket for all files. Without it, the data folder.
	S3Bucket string `env:"S3_BUCKET"`
	// The bucket's region. Without it, AWS_REGION or else us-east-1.
	S3Region string `env:"S3_REGION"`
	// An S3 server other than AWS, as servers reach it, such as http://s3:7070.
	S3Endpoint string `env:"S3_ENDPOINT"`
	// The same server as browsers reach it, if that differs.
	S3PublicEndpoint string `env:"S3_PUBLIC_ENDPOINT"`
	// Without it, AWS's own variables, files or role.
	S3AccessKey string `env:"S3_ACCESS_KEY"`
	// Goes with the access key.
	S3SecretKey string `env:"S3_SECRET_KEY"`
	// on creates the bucket and its CORS rule at the start, if they are missing.
	S3CreateBucket Switch `env:"S3_CREATE_BUCKET" envDefault:"off"`

	// A distribution in front of the bucket, such as https://d111.cloudfront.net.
	CloudFrontURL string `env:"CLOUDFRONT_URL"`
	// The ID of a public key in its trusted key group.
	CloudFrontKeyID string `env:"CLOUDFRONT_KEY_ID"`
	// That key's RSA private half, in PEM form.
	CloudFrontPrivateKey string `env:"CLOUDFRONT_PRIVATE_KEY"`

	// How long workers wait for thumbnail-lambda before they render a new file themselves, such as 30s. 0s means that there is no
	// Lambda.
	LambdaWait time.Duration `env:"LAMBDA_WAIT" envDefault:"0s"`
}

var namespacePattern = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

func (c Config) checkCluster() error {
	var problems []error
	refuse := func(wrong bool, format string, args ...any) {
		if wrong {
			problems = append(problems, fmt.Errorf(format, args...))
		}
	}
	for _, rule := range [][4]string{
		{"MYSQL_REPLICA_DSN", c.MySQLReplicaDSN, "MYSQL_DSN", c.MySQLDSN},
		{"S3_ENDPOINT", c.S3Endpoint, "S3_BUCKET", c.S3Bucket},
		{"S3_ACCESS_KEY", c.S3AccessKey, "S3_SECRET_KEY", c.S3SecretKey},
		{"S3_SECRET_KEY", c.S3SecretKey, "S3_ACCESS_KEY", c.S3AccessKey},
		{"CLOUDFRONT_URL", c.CloudFrontURL, "S3_BUCKET", c.S3Bucket},
		{"CLOUDFRONT_URL", c.CloudFrontURL, "CLOUDFRONT_KEY_ID", c.CloudFrontKeyID},
		{"CLOUDFRONT_URL", c.CloudFrontURL, "CLOUDFRONT_PRIVATE_KEY", c.CloudFrontPrivateKey},
	} {
		refuse(rule[1] != "" && rule[3] == "", "ALBUMEN_%s needs ALBUMEN_%s", rule[0], rule[2])
	}
	// These may hold passwords, so no error repeats them.
	for _, rule := range [][3]string{
		{"REDIS_URL", c.RedisURL, "redis"}, {"RABBITMQ_URL", c.RabbitMQURL, "amqp"}, {"CLOUDFRONT_URL", c.CloudFrontURL, "http"},
		{"S3_ENDPOINT", c.S3Endpoint, "http"}, {"S3_PUBLIC_ENDPOINT", c.S3PublicEndpoint, "http"},
	} {
		parsed, err := url.Parse(rule[1])
		valid := err == nil && parsed.Host != "" && (parsed.Scheme == rule[2] || parsed.Scheme == rule[2]+"s")
		refuse(rule[1] != "" && !valid,
			"ALBUMEN_%s must be a URL that starts with %s:// or %[2]ss://, with any password percent-encoded", rule[0], rule[2])
	}
	refuse(!namespacePattern.MatchString(c.Namespace), "ALBUMEN_NAMESPACE takes up to 64 letters, digits, - and _, not %q", c.Namespace)
	refuse(c.LambdaWait > 0 && c.S3Bucket == "", "ALBUMEN_LAMBDA_WAIT needs ALBUMEN_S3_BUCKET")
	refuse(bool(c.BindURLsToIP) && c.S3Bucket != "" && c.CloudFrontURL == "",
		"S3 can't bind a URL to an address: set ALBUMEN_CLOUDFRONT_URL, or turn ALBUMEN_BIND_URLS_TO_IP off")
	return errors.Join(problems...)
}

// Bucket gathers the settings of S3.
func (c Cluster) Bucket() s3.Settings {
	return s3.Settings{
		Bucket: c.S3Bucket, Region: c.S3Region, Endpoint: c.S3Endpoint, PublicEndpoint: c.S3PublicEndpoint,
		AccessKey: c.S3AccessKey, SecretKey: c.S3SecretKey,
	}
}
