package db

import (
	"database/sql"
	"time"
)

// AsTime scans a row's time into a time.Time.
func AsTime(into *time.Time) sql.Scanner {
	return timeScanner(func(at time.Time) { *into = at })
}

// AsOptionalTime is AsTime for a column that may be NULL.
func AsOptionalTime(into **time.Time) sql.Scanner {
	return timeScanner(func(at time.Time) { *into = &at })
}

type timeScanner func(time.Time)

func (set timeScanner) Scan(value any) error {
	var millis sql.NullInt64
	err := millis.Scan(value)
	if millis.Valid {
		set(Time(millis.Int64))
	}
	return err
}
