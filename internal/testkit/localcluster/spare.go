package localcluster

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"sync"

	"albumen/internal/store/db"
	"albumen/migrations"
)

// Making the schema takes MySQL longer than most tests run. So a test's database is emptied, and kept as a spare for the next.

const sparesTable = "CREATE TABLE IF NOT EXISTS spares (name VARCHAR(64) PRIMARY KEY, digest CHAR(64) NOT NULL)"

// schema is what the migrations make.
type schema struct {
	digest     string
	migrations int
	firstRows  []string // the statements that write the rows of a new database
}

var insertion = regexp.MustCompile(`(?m)^INSERT [^;]*`)

var currentSchema = sync.OnceValue(func() schema {
	paths, _ := fs.Glob(migrations.Files, "mysql/*.sql") // the pattern is valid
	var all []byte
	for _, path := range paths {
		text, _ := migrations.Files.ReadFile(path) // it is embedded
		all = append(all, text...)
	}
	return schema{fmt.Sprintf("%x", sha256.Sum256(all)), len(paths), insertion.FindAllString(string(all), -1)}
})

// takeSpare returns the name of a database that has the schema and no test's rows, or nothing.
func takeSpare(ctx context.Context) (name string, err error) {
	services, err := db.OpenMySQL(shared("MYSQL_DSN"), "")
	if err != nil {
		return "", err
	}
	defer services.Close()
	if _, err := services.Exec(ctx, sparesTable); err != nil {
		return "", err
	}
	err = services.Tx(ctx, func(tx *db.Tx) error {
		names, err := db.Column[string](tx.Conn,
			"SELECT name FROM spares WHERE digest = ? LIMIT 1 FOR UPDATE SKIP LOCKED", currentSchema().digest)
		if err != nil || len(names) == 0 {
			return err
		}
		name = names[0]
		return tx.Exec("DELETE FROM spares WHERE name = ?", name)
	})
	return name, err
}

// keepOrDrop makes a spare of the part's database, unless the test has left it with another schema, or none.
func (p *Part) keepOrDrop(ctx context.Context) error {
	database, err := db.OpenMySQL(p.database("MYSQL_DSN"), "")
	if err != nil {
		return err
	}
	defer database.Close()
	services := mysqlAt(shared("MYSQL_DSN"))
	applied, err := db.Value[int](database.Primary(ctx), "SELECT COUNT(*) FROM goose_db_version WHERE version_id > 0")
	if err != nil || applied != currentSchema().migrations {
		return services.Exec(ctx, "DROP DATABASE "+p.databaseName)
	}
	tables, err := database.Tables(ctx)
	if err != nil {
		return err
	}
	emptying := []string{"SET foreign_key_checks = 0", "BEGIN"}
	for _, table := range tables {
		emptying = append(emptying, "DELETE FROM `"+table+"`")
	}
	err = mysqlAt(p.database("MYSQL_DSN")).Exec(ctx, slices.Concat(emptying, currentSchema().firstRows, []string{"COMMIT"})...)
	if err != nil {
		return fmt.Errorf("empty a test's database: %w", err)
	}
	return services.Exec(ctx, sparesTable, fmt.Sprintf("INSERT INTO spares VALUES ('%s', '%s')", p.databaseName, currentSchema().digest))
}
