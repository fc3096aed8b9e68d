package sandbox

import "io"

const remoteBlocksKept = 16

// remoteFile reads an original through the parent, in blocks, since each read is a request to a store.
type remoteFile struct {
	parent wire
	inbox  <-chan message
	size   int64
	blocks []remoteBlock // the newest last
}

type remoteBlock struct {
	offset int64
	data   []byte
}

func (f *remoteFile) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= f.size {
			return n, io.EOF
		}
		block, err := f.block(at - at%maxReadBytes)
		if err != nil {
			return n, err
		}
		n += copy(p[n:], block[at%maxReadBytes:])
	}
	return n, nil
}

func (f *remoteFile) block(offset int64) ([]byte, error) {
	for _, block := range f.blocks {
		if block.offset == offset {
			return block.data, nil
		}
	}
	if err := f.parent.send(message{Read: &span{offset, min(maxReadBytes, f.size-offset)}}); err != nil {
		return nil, err
	}
	data := (<-f.inbox).parts[0]
	if len(f.blocks) == remoteBlocksKept {
		f.blocks = f.blocks[1:]
	}
	f.blocks = append(f.blocks, remoteBlock{offset, data})
	return data, nil
}
