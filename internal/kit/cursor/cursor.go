// Package cursor gives Seek to a reader that fetches its bytes only when they are read.
package cursor

import (
	"errors"
	"io"
)

// Cursor is a position in a file of known size. The reader that embeds it advances At.
type Cursor struct{ At, Size int64 }

// Seek implements io.Seeker.
func (c *Cursor) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += c.At
	case io.SeekEnd:
		offset += c.Size
	}
	if offset < 0 {
		return 0, errors.New("seek before the start of a file")
	}
	c.At = offset
	return offset, nil
}
