package png

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"

	"albumen/internal/media/span"
)

// end is the last chunk of every PNG.
const end = "\x00\x00\x00\x00IEND\xAE\x42\x60\x82"

var beforePixels = []string{"IHDR", "PLTE", "tRNS"}

// Bare returns a file with only the chunks that make the picture, so that no decoder trips over the others.
// It is nil if the file stops in mid-picture.
func Bare(data []byte) []byte {
	bare := append(make([]byte, 0, len(data)+len(end)), data[:min(len(data), SignatureSize)]...)
	for chunk := range Chunks(span.Of(data)) {
		if chunk.Type != "IDAT" && !slices.Contains(beforePixels, chunk.Type) {
			continue
		}
		if chunk.Whole.Cut {
			return nil
		}
		bare = append(bare, chunk.Whole.Bytes()...)
	}
	return append(bare, end...)
}

// Mended is Bare for a damaged file. It has right checksums, and blank rows in place of those that can't be read.
// It also returns the share of the picture that they make up.
func Mended(data []byte) (mended []byte, missing float64) {
	mended = slices.Clone(data[:min(len(data), SignatureSize)])
	var stored []io.Reader
	var size int64
	for chunk := range Chunks(span.Of(data)) {
		switch {
		case chunk.Type == "IDAT":
			stored = append(stored, bytes.NewReader(chunk.Contents.Bytes()))
		case slices.Contains(beforePixels, chunk.Type):
			mended = appendChunk(mended, chunk.Type, chunk.Contents.Bytes())
		}
		if chunk.Type == "IHDR" && size == 0 {
			size = sizeOfRows(chunk.Contents.Fields())
		}
	}
	rows, err := zlib.NewReader(io.MultiReader(stored...))
	if err != nil || size == 0 {
		return nil, 1
	}
	var pixels bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&pixels, zlib.BestSpeed) // the level is valid, and a Buffer can't fail
	read, _ := io.CopyN(packer, rows, size)
	for left, blank := size-read, make([]byte, 64<<10); left > 0; left -= int64(len(blank)) {
		_, _ = packer.Write(blank[:min(left, int64(len(blank)))])
	}
	_ = packer.Close()
	return append(appendChunk(mended, "IDAT", pixels.Bytes()), end...), float64(size-read) / float64(size)
}

func appendChunk(file []byte, kind string, contents []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(contents)))
	start := len(file)
	file = append(append(file, kind...), contents...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// A pass is the pixels from a column and a row on, at steps across and down.
type pass struct{ column, row, across, down int }

var interlacedPasses = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}

// sizeOfRows returns how many bytes the picture that a header describes has before it is compressed.
func sizeOfRows(header *span.Fields) (size int64) {
	channelsByType := map[int]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
	width, height, depth := header.Int(4), header.Int(4), header.Int(1)
	bits := min(depth, 16) * channelsByType[header.Int(1)]
	header.Take(2)
	passes := []pass{{0, 0, 1, 1}}
	if header.Int(1) != 0 {
		passes = interlacedPasses
	}
	for _, p := range passes {
		columns, rows := (width-p.column+p.across-1)/p.across, (height-p.row+p.down-1)/p.down
		if columns > 0 {
			size += int64(rows) * int64(1+(columns*bits+7)/8) // a row starts with the number of its filter
		}
	}
	return size
}
