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

// Part is one test's own piece of the shared services: a database, and a bucket and a namespace of one name.
type Part struct{ name, databaseName string }

var errNoServices = errors.New("there are no shared services: use `make test-cluster`")

// NewPart finds an empty database, which may have its schema already. A server that starts with the part's settings creates the rest.
func NewPart(ctx context.Context) (*Part, error) {
	if !UnderTest() {
		return nil, errNoServices
	}
	spare, err := takeSpare(ctx)
	if err != nil {
		return nil, fmt.Errorf("look for a spare database: %w", err)
	}
	if spare == "" {
		return NewPartWithoutSchema(ctx)
	}
	return &Part{name: "test" + id.New(), databaseName: spare}, nil
}

// NewPartWithoutSchema is NewPart with a database that no server has seen.
func NewPartWithoutSchema(ctx context.Context) (*Part, error) {
	if !UnderTest() {
		return nil, errNoServices
	}
	name := "test" + id.New()
	if err := mysqlAt(shared("MYSQL_DSN")).Exec(ctx, "CREATE DATABASE "+name); err != nil {
		return nil, fmt.Errorf("create a test's database: %w", err)
	}
	return &Part{name: name, databaseName: name}, nil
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

// Remove gives up the database and the queues. The bucket goes with the services.
func (p *Part) Remove(ctx context.Context) error {
	broker := &rabbit.Broker{URL: shared("RABBITMQ_URL"), Namespace: p.name}
	return errors.Join(p.keepOrDrop(ctx), broker.Remove(ctx))
}

func (p *Part) database(setting string) string {
	dsn := shared(setting)
	return dsn[:strings.LastIndex(dsn, "/")+1] + p.databaseName
}

func shared(name string) string { return os.Getenv(testPrefix + name) }

func mysqlAt(dsn string) *Service { return &Service{URL: dsn} }
