package redact

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

const (
	markerEnd     = 0xD9
	markerScan    = 0xDA
	markerAPP0    = 0xE0
	markerAPP1    = 0xE1
	markerAPP15   = 0xEF
	markerComment = 0xFE

	jpegStart = "\xFF\xD8\xFF"
	exifLabel = "Exif\x00"
	xmpLabel  = "http://ns.adobe.com/xap/1.0/\x00"
)

// harmlessSegments hold density, colour, the index of further pictures, and HDR gain. Each starts with its marker.
var harmlessSegments = []string{
	"\xE0JFIF\x00", "\xE2ICC_PROFILE\x00", "\xE2MPF\x00", "\xE2urn:iso:std:iso:ts:21496", "\xE2AROT", "\xEAAROT", "\xEEAdobe",
}

// jpegFile reads through the pixels too: nothing else says for sure where they end and what follows them.
func (p *plan) jpegFile(r region) error {
	end, err := p.jpeg(r, true)
	if err != nil {
		return err
	}
	p.trailer(region{end, r.end})
	return nil
}

// preview plans a JPEG whose length is known from the file around it.
func (p *plan) preview(r region) error {
	return p.nested(func() error {
		_, err := p.jpeg(r, false)
		return err
	})
}

// jpeg returns where the picture ends. Unless thorough, that is taken to be the region's end.
func (p *plan) jpeg(r region, thorough bool) (end int64, err error) {
	p.keep(r.part(0, 2))
	scanned := false
	for rest := r.from(2); ; {
		rest.start = p.find(rest, 0xFF) // decoders step over stray bytes
		head := p.head(rest, 4)
		switch {
		case len(head) >= 2 && head[1] == markerEnd && scanned:
			p.keep(rest.part(0, 2))
			return rest.start + 2, nil
		case len(head) < 4 && scanned:
			return r.end, nil // cut short
		case len(head) < 4:
			return 0, unsupported("the JPEG has no pixels")
		case head[1] == 0xFF:
			p.keep(rest.part(0, 1))
			rest = rest.from(1)
			continue
		case head[1] < 0xC0 || (head[1] >= 0xD0 && head[1] <= markerEnd) || (head[1] > markerAPP15 && head[1] != markerComment):
			return 0, unsupported("the JPEG has a marker out of place")
		}
		segment := rest.part(0, 2+max(int64(binary.BigEndian.Uint16(head[2:])), 2))
		p.segment(segment, head[1])
		if rest.start = segment.end; head[1] == markerScan {
			if !thorough {
				p.keep(rest)
				return r.end, nil
			}
			pixels := region{rest.start, p.endOfScan(rest)}
			p.keep(pixels)
			rest.start, scanned = pixels.end, true
		}
	}
}

// endOfScan finds the next marker that isn't a stuffed byte or a restart.
func (p *plan) endOfScan(r region) int64 {
	for r.size() > 1 {
		window := p.window(r.start)
		if window = window[:min(int64(len(window)), r.size())]; len(window) < 2 {
			if window = p.head(r, 2); len(window) < 2 {
				break
			}
		}
		for i := 0; ; i++ {
			next := bytes.IndexByte(window[i:len(window)-1], 0xFF)
			if next < 0 {
				break
			}
			if i += next; window[i+1] != 0 && window[i+1] != 0xFF && window[i+1]&^7 != 0xD0 {
				return r.start + int64(i)
			}
		}
		r = r.from(int64(len(window) - 1))
	}
	return r.end
}

func (p *plan) segment(r region, marker byte) {
	contents := r.from(4)
	label := string([]byte{marker}) + string(p.head(contents, 32))
	p.keep(r.part(0, 4))
	switch {
	case marker < markerAPP0, slices.ContainsFunc(harmlessSegments, func(start string) bool { return strings.HasPrefix(label, start) }):
		p.keep(contents)
	case marker == markerAPP1 && p.begins(contents, exifLabel) && p.exif(contents.from(6)):
		p.keep(contents.part(0, 6))
	case marker == markerAPP1 && p.begins(contents, xmpLabel) && p.xmp(contents.from(int64(len(xmpLabel)))):
		p.keep(contents.part(0, int64(len(xmpLabel))))
	default: // IPTC, extended XMP, comments and makers' own blocks
		p.write(r.start+1, []byte{markerAPP15})
		p.blank(contents)
	}
}
