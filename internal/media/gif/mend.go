package gif

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"io"
	"slices"

	"albumen/internal/media/span"
)

// Mended returns a file that ends properly, and the share of a frame that is missing.
// An animation loses the frame in which it stops. A first frame is filled up with its first colour.
func Mended(data []byte) (mended []byte, missing float64) {
	const aFrameIsLost = 0.001 // how long the animation was, nobody can tell
	hasPicture := false
	for block := range Blocks(span.Of(data)) {
		switch {
		case block.Kind == End:
		case block.Ended:
			mended = append(mended, block.Whole.Bytes()...)
			hasPicture = hasPicture || block.Kind == Picture
		case block.Kind == Picture && hasPicture:
			missing = aFrameIsLost
		case block.Kind == Picture && block.Contents.Size() > 0:
			frame, lacking := filledUp(block)
			return slices.Concat(mended, frame, []byte{byte(End)}), lacking
		}
	}
	if !hasPicture {
		return nil, 1
	}
	return append(mended, byte(End)), missing
}

func filledUp(picture Block) (frame []byte, missing float64) {
	header := picture.Whole.Before(picture.Contents).Bytes()
	size := int64(binary.LittleEndian.Uint16(header[5:])) * int64(binary.LittleEndian.Uint16(header[7:]))
	var stored []byte
	for rest := picture.Contents; rest.Size() > 0; {
		piece := rest.Part(1, int64(rest.Head(1)[0]))
		stored, rest = append(stored, piece.Bytes()...), rest.After(piece)
	}
	codeSize := int(header[len(header)-1])
	pixels, _ := io.ReadAll(io.LimitReader(lzw.NewReader(bytes.NewReader(stored), lzw.LSB, codeSize), size)) // as far as they go
	lacking := size - int64(len(pixels))
	if lacking >= int64(len(pixels)) {
		return nil, 1
	}
	var packed bytes.Buffer
	packer := lzw.NewWriter(&packed, lzw.LSB, codeSize)
	_, _ = packer.Write(append(pixels, make([]byte, lacking)...)) // the reader took this size of codes, and a Buffer can't fail
	_ = packer.Close()
	frame = slices.Clone(header)
	for piece := range slices.Chunk(packed.Bytes(), 255) {
		frame = append(append(frame, byte(len(piece))), piece...)
	}
	return append(frame, 0), float64(lacking) / float64(size)
}
