package db

import (
	"slices"
	"strings"
)

// Match is a piece of a WHERE clause, with its arguments.
type Match struct {
	SQL  string
	Args []any
}

// In matches a column against values of any type. There must be at least one.
func In[T any](column string, values []T) Match {
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = value
	}
	return Match{SQL: column + " IN (" + Marks(len(values)) + ")", Args: args}
}

// And narrows a match.
func (m Match) And(sql string, args ...any) Match {
	return Match{SQL: m.SQL + " AND " + sql, Args: slices.Concat(m.Args, args)}
}

// AnyOf calls run with the matches joined by OR, a few at a time. Unlike a list of row values,
// that uses a key of several columns on both engines.
func AnyOf(matches []Match, run func(where string, args ...any) error) error {
	const perStatement = 25
	for chunk := range slices.Chunk(matches, perStatement) {
		var pieces []string
		var args []any
		for _, match := range chunk {
			pieces = append(pieces, "("+match.SQL+")")
			args = append(args, match.Args...)
		}
		if err := run(strings.Join(pieces, " OR "), args...); err != nil {
			return err
		}
	}
	return nil
}
