package localcluster

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/go-sql-driver/mysql"
	"golang.org/x/sync/errgroup"
)

const mysqlAccounts = `CREATE DATABASE %[1]s;
CREATE USER '%[1]s'@'127.0.0.1' IDENTIFIED BY '%[2]s';
GRANT ALL ON *.* TO '%[1]s'@'127.0.0.1';
ALTER USER 'root'@'localhost' ACCOUNT LOCK;
`

var mysqlWithoutSyncs = []string{
	"--innodb-flush-log-at-trx-commit=0", "--sync-binlog=0", "--innodb-doublewrite=OFF",
	"--innodb-flush-method=nosync", "--innodb-file-per-table=OFF", "--innodb-redo-log-capacity=32M",
}

// StartMySQL starts a primary, and a replica that follows it.
func (c *Cluster) StartMySQL(ctx context.Context) (err error) {
	c.Primary, err = c.mysqlServer(ctx, "mysql-primary", "--server-id=1")
	if err != nil {
		return err
	}
	c.Replica, err = c.mysqlServer(ctx, "mysql-replica", "--server-id=2", "--super-read-only=ON",
		"--relay-log=relay", "--relay-log-recovery=ON", "--skip-log-bin", "--skip-replica-start",
		// What a crash makes the replica forget, it fetches again. Without syncs, applying in one thread is cheapest.
		"--innodb-flush-log-at-trx-commit=0", "--replica-parallel-workers=0")
	if err != nil {
		return err
	}
	c.Replica.ready = func(ctx context.Context) error {
		// The primary's port is new in each run.
		return c.Replica.Exec(ctx, "STOP REPLICA", fmt.Sprintf(`CHANGE REPLICATION SOURCE TO SOURCE_HOST='127.0.0.1', SOURCE_PORT=%d,
			SOURCE_USER='%s', SOURCE_PASSWORD='%s', SOURCE_AUTO_POSITION=1, GET_SOURCE_PUBLIC_KEY=1,
			SOURCE_CONNECT_RETRY=1, SOURCE_RETRY_COUNT=86400`,
			c.Primary.Port, User, c.mysqlPassword()), "START REPLICA")
	}
	if _, err := os.Stat(c.Primary.path("data")); err != nil {
		if err := c.initialiseMySQL(ctx); err != nil {
			return fmt.Errorf("initialise MySQL: %w", err)
		}
	}
	var pair errgroup.Group
	pair.Go(func() error { return c.Primary.Start(ctx) })
	pair.Go(func() error { return c.Replica.Start(ctx) })
	return pair.Wait()
}

// Replication accepts passwords of at most 32 characters.
func (c *Cluster) mysqlPassword() string { return c.Secret[:32] }

func (c *Cluster) mysqlServer(ctx context.Context, name string, role ...string) (*Service, error) {
	server, bin, err := c.prepare(ctx, name, mysqlPackage)
	if err != nil {
		return nil, err
	}
	me, err := user.Current()
	if err != nil {
		return nil, err
	}
	server.URL = fmt.Sprintf("%s:%s@tcp(%s)/%s", User, c.mysqlPassword(), server.Address(), User)
	server.ready = func(ctx context.Context) error { return server.Exec(ctx, "DO 1") }
	server.command = append([]string{
		filepath.Join(bin, "mysqld"), "--no-defaults", "--user=" + me.Username, "--datadir=" + server.path("data"),
		"--bind-address=127.0.0.1", fmt.Sprint("--port=", server.Port), "--socket=mysql.sock", "--mysqlx=OFF", "--skip-name-resolve",
		"--gtid-mode=ON", "--enforce-gtid-consistency=ON", "--innodb-redo-log-capacity=256M", "--innodb-buffer-pool-size=1G",
		"--performance-schema=OFF", "--max-connections=1000", "--binlog-row-image=MINIMAL",
		// Threads that spin or only hand work on take cores that the other services need.
		"--innodb-log-writer-threads=OFF", "--innodb-sync-spin-loops=0",
	}, role...)
	if c.throwaway {
		server.command = append(server.command, mysqlWithoutSyncs...)
	}
	return server, nil
}

// initialiseMySQL creates the data folders. The primary's gets its final name last, so an interrupted run starts afresh.
func (c *Cluster) initialiseMySQL(ctx context.Context) error {
	fresh, copied := c.Primary.path("fresh"), c.Replica.path("data")
	err := errors.Join(os.RemoveAll(fresh), os.RemoveAll(copied), c.Primary.write("accounts.sql", mysqlAccounts, User, c.mysqlPassword()))
	if err != nil {
		return err
	}
	args := slices.Concat(c.Primary.command[1:],
		[]string{"--initialize-insecure", "--skip-log-bin", "--datadir=" + fresh, "--init-file=" + c.Primary.path("accounts.sql")})
	if output, err := exec.CommandContext(ctx, c.Primary.command[0], args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	// Each server makes up its own identity when this file is missing.
	if err := errors.Join(os.Remove(filepath.Join(fresh, "auto.cnf")), os.CopyFS(copied, os.DirFS(fresh))); err != nil {
		return err
	}
	if !c.throwaway {
		syscall.Sync() // the copy, and the cluster's secret, without which nobody could log in to these data
	}
	return os.Rename(fresh, c.Primary.path("data"))
}

// Exec runs statements on a MySQL server.
func (s *Service) Exec(ctx context.Context, statements ...string) error {
	settings, err := mysql.ParseDSN(s.URL)
	if err != nil {
		return err
	}
	settings.Logger = &mysql.NopLogger{}
	connector, err := mysql.NewConnector(settings)
	if err != nil {
		return err
	}
	pool := sql.OpenDB(connector)
	defer pool.Close()
	pool.SetMaxOpenConns(1) // the statements share a session
	for _, statement := range statements {
		if _, err := pool.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
