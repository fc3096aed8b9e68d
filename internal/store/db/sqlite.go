package db

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/mattn/go-sqlite3"
)

// OpenSQLite opens the database file, or creates it, with one writer and a pool of readers.
func OpenSQLite(path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// The file is created here because SQLite would make it readable by everyone. The journal gets the file's mode.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return nil, err
		}
	}
	file := (&url.URL{Scheme: "file", Path: path}).String() + "?_busy_timeout=30000&_stmt_cache_size=96&_mutex=no"
	// FULL, because in WAL mode NORMAL forgets the last commits when the power fails.
	writer, err := sql.Open("sqlite3",
		file+"&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_txlock=immediate&_secure_delete=fast&_cache_size=-8192")
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	if err := writer.Ping(); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), writer.Close())
	}
	reader, err := sql.Open("sqlite3", file+"&_query_only=on")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers := max(4, 2*runtime.GOMAXPROCS(0))
	reader.SetMaxOpenConns(readers)
	reader.SetMaxIdleConns(readers)
	reader.SetConnMaxIdleTime(time.Minute)
	return &DB{Dialect: SQLite, writer: writer, reader: reader, sole: &soleWriter{pool: writer, turn: make(chan struct{}, 1)}}, nil
}

func sqliteCode(err error) (sqlite3.ErrNo, sqlite3.ErrNoExtended) {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.Code, failure.ExtendedCode
}
