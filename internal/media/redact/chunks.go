package redact

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
)

var (
	harmlessPNG  = strings.Fields("IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP mDCV cLLI sBIT bKGD pHYs tIME acTL fcTL fdAT")
	harmlessWebP = []string{"VP8 ", "VP8L", "VP8X", "ALPH", "ANIM", "ANMF", "ICCP"}
)

func (p *plan) png(r region) error {
	const signature, framing = 8, 12
	p.keep(r.part(0, signature))
	for rest := r.from(signature); rest.size() > 0; {
		head := p.head(rest, 8)
		if len(head) < 8 {
			break
		}
		length, kind := int64(binary.BigEndian.Uint32(head)), string(head[4:])
		chunk := rest.part(0, framing+length)
		switch {
		case slices.Contains(harmlessPNG, kind):
			p.keep(chunk)
		case chunk.size() < framing+length || kind[0] < 'a' || length > maxBlock:
			return unsupported("the PNG has a chunk that can't be read")
		default:
			p.keep(chunk.part(0, 4))
			p.pngChunk(chunk.part(8, length), kind)
		}
		if rest.start = chunk.end; kind == "IEND" {
			break
		}
	}
	return nil
}

// pngChunk cleans EXIF, turns anything else into a chunk that nobody reads, and makes the checksum fit.
func (p *plan) pngChunk(contents region, kind string) {
	const unread = "blNk"
	cleaned := p.bytes(contents)
	alone := &plan{source: p.source}
	if kind == "eXIf" && alone.labelledEXIF(contents) && alone.finish() == nil {
		alone.apply(cleaned, contents.start)
		p.write(contents.start, cleaned)
	} else {
		kind = unread
		clear(cleaned)
	}
	p.write(contents.start-4, []byte(kind))
	p.write(contents.end, binary.BigEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE([]byte(kind)), crc32.IEEETable, cleaned)))
}

// labelledEXIF is exif for a block that some writers start with JPEG's label.
func (p *plan) labelledEXIF(r region) bool {
	if p.begins(r, exifLabel) {
		p.keep(r.part(0, 6))
		r = r.from(6)
	}
	return p.exif(r)
}

func (p *plan) webp(r region) error {
	head := p.head(r, 12)
	if len(head) < 12 {
		return unsupported("the WebP is cut short")
	}
	p.keep(r.part(0, 12))
	for rest := r.part(12, int64(binary.LittleEndian.Uint32(head[4:]))-4); ; {
		if head = p.head(rest, 8); len(head) < 8 {
			return nil
		}
		kind, length := string(head[:4]), int64(binary.LittleEndian.Uint32(head[4:]))
		contents := rest.part(8, length)
		p.keep(rest.part(0, 8))
		switch {
		case slices.Contains(harmlessWebP, kind):
			p.keep(contents)
		case kind == "EXIF":
			p.labelledEXIF(contents)
		case kind == "XMP ":
			p.xmp(contents)
		}
		rest = rest.from(8 + length + length&1)
	}
}

func (p *plan) gif(r region) error {
	const screen, descriptor = 13, 10
	palette := func(flags byte) int64 { return int64(flags>>7) * 3 << (flags&7 + 1) }
	head := p.head(r, screen)
	if len(head) < screen {
		return unsupported("the GIF is cut short")
	}
	rest := r.from(screen + palette(head[10]))
	p.keep(region{r.start, rest.start})
	for rest.size() > 0 {
		block, start := rest, string(p.head(rest, 14))
		switch {
		case strings.HasPrefix(start, ";"):
			p.keep(rest.part(0, 1))
			return nil
		case strings.HasPrefix(start, ",") && len(start) >= descriptor:
			block.end = p.endOfSubBlocks(rest.from(descriptor + palette(start[9]) + 1))
			p.keep(block)
		case strings.HasPrefix(start, "!"):
			block.end = p.endOfSubBlocks(rest.from(2))
			p.gifExtension(block, start)
		default:
			return unsupported("the GIF has a block that can't be read")
		}
		rest.start = block.end
	}
	return nil
}

func (p *plan) endOfSubBlocks(r region) int64 {
	for r.size() > 0 {
		window := p.window(r.start)
		if len(window) == 0 {
			return r.end
		}
		if r = r.from(1 + int64(window[0])); window[0] == 0 {
			break
		}
	}
	return r.start
}

// gifExtension keeps timing, looping and colour. Anything else becomes a comment of zeros.
func (p *plan) gifExtension(block region, start string) {
	if strings.HasPrefix(start, "!\xF9") || slices.Contains([]string{"!\xFF\x0BNETSCAPE2.0", "!\xFF\x0BICCRGBG1012"}, start) {
		p.keep(block)
		return
	}
	comment := p.bytes(block)
	if clear(comment); len(comment) < 3 {
		return
	}
	copy(comment, "!\xFE")
	for rest := comment[2 : len(comment)-1]; len(rest) > 1; rest = rest[1+int(rest[0]):] {
		if rest[0] = byte(min(len(rest)-1, 255)); len(rest) == 257 {
			rest[0]-- // a sub-block takes two bytes at least
		}
	}
	p.write(block.start, comment)
}
