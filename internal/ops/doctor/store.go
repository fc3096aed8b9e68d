package doctor

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"albumen/internal/config"
	"albumen/internal/kit/keyring"
	"albumen/internal/library"
	"albumen/internal/store/blob/disk"
	"albumen/internal/store/blob/s3"
	"albumen/internal/store/db"
	"albumen/internal/store/mark"
)

// ownStore fails if the folder or the bucket isn't the one that holds the database's files.
func (e *exam) ownStore(ctx context.Context) error {
	database, err := e.openDatabase()
	if err != nil {
		return err
	}
	if database != nil {
		defer database.Close()
	}
	quiet := slog.New(slog.DiscardHandler)
	if e.S3Bucket == "" {
		files := disk.New(filepath.Join(e.DataDir, config.FilesFolder), keyring.Ring{})
		return mark.OnDisk(database, library.Inventory, files, quiet).Examine(ctx)
	}
	bucket, err := s3.Open(ctx, e.Bucket())
	if err != nil {
		return err
	}
	return mark.InBucket(database, library.Inventory, bucket, e.S3Bucket, quiet).Examine(ctx)
}

// openDatabase returns nil if there is none yet.
func (e *exam) openDatabase() (*db.DB, error) {
	if e.MySQLDSN != "" {
		return db.OpenMySQL(e.MySQLDSN, "")
	}
	path := filepath.Join(e.DataDir, config.DatabaseFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return db.OpenSQLite(path)
}
