package localcluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"albumen/internal/kit/id"
	"albumen/internal/store/outbox/rabbit"
)

// Part is one test's own piece of the shared services: a database, a bucket and a namespace, all of one name.
type Part struct{ name string }

// NewPart creates the database. A server that starts with the part's settings creates the rest.
func NewPart(ctx context.Context) (*Part, error) {
	if !UnderTest() {
		return nil, errors.New("there are no shared services: use `make test-cluster`")
	}
	part := &Part{name: "test" + id.New()}
	if err := mysqlAt(shared("MYSQL_DSN")).Exec(ctx, "CREATE DATABASE "+part.name); err != nil {
		return nil, fmt.Errorf("create a test's database: %w", err)
	}
	return part, nil
}

// Settings are the variables that point Albumen at the part.
func (p *Part) Settings() map[string]string {
	settings := map[string]string{
		"ALBUMEN_MYSQL_DSN":         p.database("MYSQL_DSN"),
		"ALBUMEN_MYSQL_REPLICA_DSN": p.database("MYSQL_REPLICA_DSN"),
		"ALBUMEN_NAMESPACE":         p.name,
		"ALBUMEN_S3_BUCKET":         p.name,
		"AWS_EC2_METADATA_DISABLED": "true",
	}
	for _, name := range []string{
		"SECRET_KEYS", "REDIS_URL", "RABBITMQ_URL", "S3_ENDPOINT", "S3_ACCESS_KEY", "S3_SECRET_KEY", "S3_CREATE_BUCKET",
	} {
		settings[settingPrefix+name] = shared(name)
	}
	return settings
}

// Exec runs a statement on the part's database.
func (p *Part) Exec(ctx context.Context, statement string) error {
	return mysqlAt(p.database("MYSQL_DSN")).Exec(ctx, statement)
}

// Remove drops the database and the queues. The bucket goes with the services.
func (p *Part) Remove(ctx context.Context) error {
	broker := &rabbit.Broker{URL: shared("RABBITMQ_URL"), Namespace: p.name}
	return errors.Join(mysqlAt(shared("MYSQL_DSN")).Exec(ctx, "DROP DATABASE "+p.name), broker.Remove(ctx))
}

func (p *Part) database(setting string) string {
	dsn := shared(setting)
	return dsn[:strings.LastIndex(dsn, "/")+1] + p.name
}

func shared(name string) string { return os.Getenv(testPrefix + name) }

func mysqlAt(dsn string) *Service { return &Service{URL: dsn} }
