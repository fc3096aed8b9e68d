package db

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// table is a table as SQLite's schema describes it. That serves for MySQL too, whose driver returns text and bytes alike.
type table struct {
	name    string
	columns []column
}

type column struct {
	name    string
	isBytes bool
}

func describe(sqlite Conn, name string) (table, error) {
	columns, err := All(sqlite, func(c *column) []any { return []any{&c.name, &c.isBytes} },
		"SELECT name, type = 'BLOB' FROM pragma_table_info(?) ORDER BY cid", name)
	return table{name: name, columns: columns}, err
}

// layout describes an SQLite database's tables, each after those that it refers to.
func (d *DB) layout(ctx context.Context) ([]table, error) {
	waiting, err := d.Tables(ctx)
	if err != nil {
		return nil, err
	}
	parents, err := Grouped(d.Primary(ctx),
		`SELECT t.name, k."table" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`)
	if err != nil {
		return nil, err
	}
	var tables []table
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(name string) bool {
			return !slices.ContainsFunc(parents[name], func(parent string) bool { return slices.Contains(waiting, parent) })
		})
		if next < 0 {
			return nil, fmt.Errorf("the foreign keys among %v run in a circle", waiting)
		}
		described, err := describe(d.Primary(ctx), waiting[next])
		if err != nil {
			return nil, err
		}
		tables = append(tables, described)
		waiting = slices.Delete(waiting, next, next+1)
	}
	return tables, nil
}

func (t table) columnList() string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = quote(c.name)
	}
	return strings.Join(names, ", ")
}

// each visits the rows with the same Go values on either engine. Visit may keep them.
func (t table) each(conn Conn, visit func(row []any) error) error {
	return conn.Each(func(scanner Scanner) error {
		row, err := scanValues(scanner, len(t.columns))
		if err != nil {
			return err
		}
		for i, value := range row {
			switch value := value.(type) {
			case []byte:
				if !t.columns[i].isBytes {
					row[i] = string(value)
				}
			case uint64:
				row[i] = int64(value)
			}
		}
		return visit(row)
	}, "SELECT "+t.columnList()+" FROM "+quote(t.name))
}

func (t table) digest(conn Conn) (digest Digest, err error) {
	err = t.each(conn, func(row []any) error {
		digest.Add(row...)
		return nil
	})
	return digest, err
}
