package redact

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"

	"albumen/internal/media/png"
	"albumen/internal/media/riff"
	"albumen/internal/media/span"
)

var (
	harmlessPNG  = strings.Fields("IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP mDCV cLLI sBIT bKGD pHYs tIME acTL fcTL fdAT")
	harmlessWebP = []string{"VP8 ", "VP8L", "VP8X", "ALPH", "ANIM", "ANMF", "ICCP"}
)

func (p *plan) png(file span.Span) error {
	p.keep(file.Part(0, png.SignatureSize))
	for chunk := range png.Chunks(file) {
		optional := chunk.Type[0] >= 'a' // a capital means that the picture can't be shown without it
		switch {
		case slices.Contains(harmlessPNG, chunk.Type):
			p.keep(chunk.Whole)
		case chunk.Whole.Cut || !optional:
			return unsupported("the PNG has a chunk that can't be read")
		default:
			p.pngChunk(chunk)
		}
	}
	return nil
}

// pngChunk cleans EXIF, turns anything else into a chunk that nobody reads, and makes the checksum fit.
func (p *plan) pngChunk(chunk png.Chunk) {
	const unread = "blNk"
	kind, cleaned := []byte(chunk.Type), chunk.Contents.Bytes()
	alone := &plan{budget: p.budget} // the checksum needs the result now
	if chunk.Type == "eXIf" && alone.labelledEXIF(chunk.Contents) && alone.finish() == nil {
		alone.apply(cleaned, chunk.Contents.Start)
		p.write(chunk.Contents.Start, cleaned)
	} else {
		kind = []byte(unread)
		clear(cleaned)
	}
	checksum := crc32.Update(crc32.ChecksumIEEE(kind), crc32.IEEETable, cleaned)
	p.keep(chunk.Whole.Part(0, 4)) // the length
	p.write(chunk.Whole.Start+4, kind)
	p.write(chunk.Contents.End, binary.BigEndian.AppendUint32(nil, checksum))
}

func (p *plan) webp(file span.Span) error {
	header := file.Part(0, riff.HeaderSize)
	if header.Cut {
		return unsupported("the WebP is cut short")
	}
	p.keep(header)
	for chunk := range riff.Chunks(riff.Declared(file)) {
		p.keep(chunk.Header)
		switch {
		case slices.Contains(harmlessWebP, chunk.Type):
			p.keep(chunk.Contents)
		case chunk.Type == "EXIF":
			p.labelledEXIF(chunk.Contents)
		case chunk.Type == "XMP ":
			p.xmp(chunk.Contents)
		}
	}
	return nil
}
