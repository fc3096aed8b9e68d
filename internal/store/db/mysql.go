package db

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/go-sql-driver/mysql"
)

const mysqlConnections = 16

// OpenMySQL prepares pools for a primary and, if its DSN is given, a replica. It connects on first use.
func OpenMySQL(primaryDSN, replicaDSN string) (*DB, error) {
	primary, err := mysqlPool(primaryDSN)
	if err != nil {
		return nil, fmt.Errorf("the MySQL primary's DSN: %w", err)
	}
	d := &DB{Dialect: MySQL, writer: primary, reader: primary}
	if replicaDSN != "" {
		pool, err := mysqlPool(replicaDSN)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("the MySQL replica's DSN: %w", err), primary.Close())
		}
		d.replica = &replica{pool: pool}
	}
	return d, nil
}

func mysqlPool(dsn string) (*sql.DB, error) {
	settings, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, err
	}
	settings.InterpolateParams = true // one round trip a statement
	settings.ClientFoundRows = true   // count matched rows, as SQLite does
	settings.Timeout = cmp.Or(settings.Timeout, 5*time.Second)
	settings.Logger = &mysql.NopLogger{} // what matters comes back as an error
	if settings.Params == nil {
		settings.Params = map[string]string{}
	}
	// A read after taking a lock must see what the last holder wrote.
	settings.Params["transaction_isolation"] = "'READ-COMMITTED'"
	settings.Params["time_zone"] = "'+00:00'"
	connector, err := mysql.NewConnector(settings)
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(connector)
	pool.SetMaxOpenConns(mysqlConnections)
	pool.SetMaxIdleConns(mysqlConnections)
	pool.SetConnMaxIdleTime(time.Minute)
	pool.SetConnMaxLifetime(30 * time.Minute)
	return pool, nil
}

func mysqlCode(err error) uint16 {
	if failure, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return failure.Number
	}
	return 0
}
