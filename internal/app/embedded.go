package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"albumen/internal/config"
	"albumen/internal/kit/id"
	"albumen/internal/kit/keyring"
	"albumen/internal/ops/snapshot"
	"albumen/internal/store/db"
)

// What the data folder holds.
const (
	DatabaseFile = config.DatabaseFile
	FilesFolder  = config.FilesFolder
	keyFile      = "secret.key"
	setUpLock    = "setup.lock"
	serverLock   = "server.lock"
)

func (a *App) dataPath(name string) string { return filepath.Join(a.Config.DataDir, name) }

// settingUp runs work while no other process sets up the data folder.
func (a *App) settingUp(ctx context.Context, work func() error) error {
	if err := os.MkdirAll(a.Config.DataDir, 0o700); err != nil {
		return fmt.Errorf("ALBUMEN_DATA_DIR: %w", err)
	}
	turn := flock.New(a.dataPath(setUpLock))
	if _, err := turn.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return fmt.Errorf("ALBUMEN_DATA_DIR: %w", err)
	}
	return errors.Join(work(), turn.Close())
}

func (a *App) openKeys(ctx context.Context) error {
	if len(a.Config.SecretKeys) > 0 {
		a.Keys = keyring.New(a.Config.SecretKeys...)
		return nil
	}
	return a.settingUp(ctx, func() error {
		content, err := os.ReadFile(a.dataPath(keyFile))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		// A key that a crash cut short is replaced: that costs only the URLs and access tokens in flight.
		key := strings.TrimSpace(string(content))
		if len(key) < 32 {
			key = id.Secret() + id.Secret()
			if err := os.WriteFile(a.dataPath(keyFile), []byte(key+"\n"), 0o600); err != nil {
				return err
			}
		}
		a.Keys = keyring.New(key)
		return nil
	})
}

func (a *App) openDatabase(ctx context.Context) (err error) {
	if a.Config.MySQLDSN != "" {
		a.DB, err = db.OpenMySQL(a.Config.MySQLDSN, a.Config.MySQLReplicaDSN)
		if err != nil {
			return err
		}
		a.onClose(a.DB.Close)
		return a.DB.Migrate(ctx, nil)
	}
	return a.settingUp(ctx, func() error {
		a.DB, err = db.OpenSQLite(a.dataPath(DatabaseFile))
		if err != nil {
			return err
		}
		a.onClose(a.DB.Close)
		return a.DB.Migrate(ctx, func(from int64) error { return a.snapshotBefore(ctx, snapshot.BeforeUpgrade(from)) })
	})
}

// takeOverDataFolder makes this the folder's only server, and tidies up after the last one.
func (a *App) takeOverDataFolder(ctx context.Context) error {
	if a.disk == nil && a.DB.Dialect != db.SQLite {
		return nil
	}
	// A server that was just killed may take a moment to let go.
	waiting, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	sole := flock.New(a.dataPath(serverLock))
	if _, err := sole.TryLockContext(waiting, 20*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another server uses %s: stop it, or set another ALBUMEN_DATA_DIR", a.Config.DataDir)
	} else if err != nil {
		return err
	}
	a.onClose(sole.Close)
	if err := a.handOverDataFolder(); err != nil {
		return err
	}
	if a.disk != nil && a.Mark.Confirm(ctx) == nil {
		if err := a.disk.DiscardTemporary(ctx); err != nil {
			return err
		}
	}
	if a.DB.Dialect != db.SQLite {
		return nil
	}
	if err := a.Outbox.ReleaseAll(ctx); err != nil {
		// The server still starts, so that people can log in on a full disk. The claims on events lapse by themselves.
		a.Log.Warn("can't release the last server's events", "error", err)
	}
	return nil
}
