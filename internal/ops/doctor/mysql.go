package doctor

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"albumen/internal/store/db"
)

var supportedMySQL = regexp.MustCompile(`^(8\.0\.(19|[2-9]\d)|8\.[1-9]|9\.)`)

func (e *exam) mysql() {
	var database *db.DB
	defer func() {
		if database != nil {
			_ = database.Close() // nothing was written
		}
	}()
	reached := e.check("MySQL answers and takes writes",
		"Point ALBUMEN_MYSQL_DSN, as user:password@tcp(host:3306)/database, at the primary of MySQL 8.0.19 or later. "+
			"Create the database, and grant the user all on it.",
		func(ctx context.Context) (err error) {
			database, err = db.OpenMySQL(e.MySQLDSN, e.MySQLReplicaDSN)
			if err != nil {
				return err
			}
			return checkPrimary(database.Primary(ctx))
		})
	if !reached {
		return
	}
	e.check("MySQL's commits survive a power cut", "Set innodb_flush_log_at_trx_commit=1.", func(ctx context.Context) error {
		flushes, err := db.Value[int](database.Primary(ctx), "SELECT @@innodb_flush_log_at_trx_commit")
		if err == nil && flushes != 1 {
			return caveat("the last second's uploads could be forgotten")
		}
		return err
	})
	if e.MySQLReplicaDSN != "" {
		e.check("The replica answers and follows the primary",
			"Check ALBUMEN_MYSQL_REPLICA_DSN, and run SHOW REPLICA STATUS there. Meanwhile listings come from the primary.",
			func(ctx context.Context) error {
				replica, _ := database.Replica(ctx)
				return checkReplica(database.Primary(ctx), replica)
			})
	}
}

func checkPrimary(primary db.Conn) error {
	var version string
	var readOnly, hasDatabase bool
	switch err := primary.Row("SELECT VERSION(), @@read_only, DATABASE() IS NOT NULL").Scan(&version, &readOnly, &hasDatabase); {
	case err != nil:
		return err
	case !supportedMySQL.MatchString(version):
		return fmt.Errorf("the server is version %s", version)
	case readOnly:
		return errors.New("the server is read-only")
	case !hasDatabase:
		return errors.New("the DSN names no database")
	}
	return nil
}

func checkReplica(primary, replica db.Conn) error {
	var mode, committed string
	if err := primary.Row("SELECT @@global.gtid_mode, @@global.gtid_executed").Scan(&mode, &committed); err != nil {
		return err
	}
	behind, err := db.Value[bool](replica, "SELECT WAIT_FOR_EXECUTED_GTID_SET(?, 5)", committed)
	switch {
	case mode != "ON":
		if _, err := db.Value[int](replica, "SELECT 1"); err != nil {
			return err
		}
		return caveat("the primary has no GTIDs, so this check can't see how far the replica has come")
	case behind:
		return errors.New("it is more than 5 seconds behind")
	}
	return err
}
