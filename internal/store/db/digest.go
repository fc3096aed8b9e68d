package db

import (
	"database/sql"
	"hash/maphash"
)

// Digest is a checksum of rows that doesn't depend on their order. Only digests made by the same process can be compared.
type Digest struct {
	Rows int64
	sum  uint64
}

var digestSeed = maphash.MakeSeed()

// Add counts one row.
func (d *Digest) Add(row ...any) {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	for _, value := range row {
		if bytes, ok := value.([]byte); ok {
			value = string(bytes)
		}
		maphash.WriteComparable(&hash, value)
	}
	d.Rows++
	d.sum += hash.Sum64()
}

// AddRows counts the rows of queries.
func (d *Digest) AddRows(conn Conn, queries ...string) error {
	for _, query := range queries {
		var width int
		err := conn.Each(func(scanner Scanner) error {
			if width == 0 {
				columns, _ := scanner.(*sql.Rows).Columns() // it fails only once closed
				width = len(columns)
			}
			row, err := scanValues(scanner, width)
			d.Add(row...)
			return err
		}, query)
		if err != nil {
			return err
		}
	}
	return nil
}

func scanValues(scanner Scanner, width int) ([]any, error) {
	row, places := make([]any, width), make([]any, width)
	for i := range row {
		places[i] = &row[i]
	}
	return row, scanner.Scan(places...)
}
