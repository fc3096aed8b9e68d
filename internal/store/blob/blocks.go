package blob

import (
	"bufio"
	"io"
	"sync"
)

var blockWriters = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 256<<10) }}

// CopyInBlocks is io.Copy in large, whole blocks. A connection delivers small pieces, which cost a file system far more to write.
func CopyInBlocks(to io.Writer, from io.Reader) (int64, error) {
	blocks := blockWriters.Get().(*bufio.Writer)
	defer blockWriters.Put(blocks)
	defer blocks.Reset(nil)
	blocks.Reset(struct{ io.Writer }{to}) // hides a file's ReadFrom, which would go round the buffer
	copied, err := blocks.ReadFrom(from)
	if err != nil {
		return copied, err
	}
	return copied, blocks.Flush()
}
