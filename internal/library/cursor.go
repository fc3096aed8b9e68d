package library

import (
	"encoding/base64"
	"unicode/utf8"

	"albumen/internal/kit/fault"
)

// ErrBadCursor refuses a cursor that no list gave out.
var ErrBadCursor = fault.New(fault.Invalid, "invalid_cursor",
	"That cursor isn't one of ours. Pass a page's nextCursor unchanged, or start again without one.")

// Paging asks for a part of a list.
type Paging struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"500" default:"100"`
	Cursor string `query:"cursor" maxLength:"1000" doc:"The nextCursor of the page before"`
}

// Page is a part of a list. The last has no cursor.
type Page[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"nextCursor,omitempty"`
}

// cursorMark tells a cursor from other text that happens to decode.
const cursorMark = "k"

// After returns the sort key at which the page before ended, or "" for the first page.
func (p Paging) After() (string, error) {
	if p.Cursor == "" {
		return "", nil
	}
	key, err := base64.RawURLEncoding.DecodeString(p.Cursor)
	if err != nil || len(key) <= len(cursorMark) || string(key[:len(cursorMark)]) != cursorMark || !utf8.Valid(key) {
		return "", ErrBadCursor
	}
	return string(key[len(cursorMark):]), nil
}

// PageOf makes a page from a query that asked for one item more than the limit.
func PageOf[T any](items []T, limit int, sortKey func(*T) string) Page[T] {
	if len(items) <= limit {
		return Page[T]{Items: append([]T{}, items...)}
	}
	return Page[T]{Items: items[:limit], NextCursor: cursorAt(sortKey(&items[limit-1]))}
}

func cursorAt(key string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(cursorMark + key))
}
