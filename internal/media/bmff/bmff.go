// Package bmff walks the boxes that MP4, QuickTime, HEIF and CR3 files are made of.
package bmff

import (
	"bytes"
	"encoding/binary"
	"io"
	"iter"
)

// maxBoxes bounds one level of a walk. A fragmented film has more, but says all about itself in the first few.
const maxBoxes = 1 << 16

// Box is the contents of a box, or a whole file.
type Box struct {
	*io.SectionReader
	Type string
	End  int64 // where it claims to end within its parent, which is beyond the parent if the file is cut short
}

// File returns the box whose children are the top level of a file.
func File(file *io.SectionReader) Box { return Box{SectionReader: file, End: file.Size()} }

// Bytes is File for a file in memory.
func Bytes(file []byte) Box {
	return File(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
}

// Children yields the boxes inside, until one makes no sense.
func (b Box) Children() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		if b.SectionReader == nil {
			return
		}
		var head [16]byte
		for at, count := int64(0), 0; at <= b.Size()-8 && count < maxBoxes; count++ {
			n, _ := b.ReadAt(head[:], at)
			size, headSize := int64(binary.BigEndian.Uint32(head[:])), int64(8)
			switch size {
			case 0:
				size = b.Size() - at
			case 1:
				size, headSize = int64(binary.BigEndian.Uint64(head[8:])), 16
			}
			if int64(n) < headSize || size < headSize || size > 1<<60 {
				return
			}
			contents := io.NewSectionReader(b, at+headSize, min(size, b.Size()-at)-headSize)
			at += size
			if !yield(Box{contents, string(head[4:8]), at}) {
				return
			}
		}
	}
}

// Find follows a path of types. The box has no Type if there is none such, and then reads as empty.
func (b Box) Find(path ...string) Box {
	if len(path) == 0 {
		return b
	}
	for child := range b.Children() {
		if child.Type == path[0] {
			return child.Find(path[1:]...)
		}
	}
	return Box{}
}

// Skip returns the box without its first bytes, such as the version and flags that some have before their children.
func (b Box) Skip(n int64) Box {
	if b.SectionReader != nil {
		b.SectionReader = io.NewSectionReader(b.SectionReader, n, max(b.Size()-n, 0))
	}
	return b
}

// Head returns the contents up to a limit.
func (b Box) Head(limit int64) []byte {
	if b.SectionReader == nil {
		return nil
	}
	data := make([]byte, min(limit, b.Size()))
	n, _ := b.ReadAt(data, 0)
	return data[:n]
}

// Fields reads big-endian numbers one after another. Past the end it gives zeros, and is Short.
type Fields struct {
	Rest  []byte
	Short bool
}

// Take returns the next bytes.
func (f *Fields) Take(n int) []byte {
	if n > len(f.Rest) {
		f.Rest, f.Short = nil, true
		return nil
	}
	taken := f.Rest[:n]
	f.Rest = f.Rest[n:]
	return taken
}

// Int returns the next number, of a size in bytes. It is never negative.
func (f *Fields) Int(size int) (number int) {
	for _, digit := range f.Take(size) {
		number = (number<<8 | int(digit)) & (1<<54 - 1)
	}
	return number
}

// Text returns the next string, which ends at a NUL or at the end.
func (f *Fields) Text() string {
	text, rest, _ := bytes.Cut(f.Rest, []byte{0})
	f.Rest = rest
	return string(text)
}
