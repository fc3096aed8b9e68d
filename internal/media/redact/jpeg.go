package redact

import (
	"slices"
	"strings"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

// harmlessSegments hold density, colour, the index of further pictures, and HDR gain. Each starts with its marker.
var harmlessSegments = []string{
	"\xE0JFIF\x00", "\xE2ICC_PROFILE\x00", "\xE2MPF\x00", "\xE2urn:iso:std:iso:ts:21496", "\xE2AROT", "\xEAAROT", "\xEEAdobe",
}

// jpegFile reads through the pixels too: nothing else says for sure where they end and what follows them.
func (p *plan) jpegFile(file span.Span) error {
	after, err := p.jpeg(file, true)
	if err != nil {
		return err
	}
	p.trailer(after)
	return nil
}

// preview plans a JPEG whose length is known from the file around it.
func (p *plan) preview(file span.Span) error {
	return p.nested(func() error {
		_, err := p.jpeg(file, false)
		return err
	})
}

// jpeg returns what follows the picture. Unless it is thorough, it takes everything after the header for pixels.
func (p *plan) jpeg(file span.Span, thorough bool) (after span.Span, err error) {
	p.keep(file.Part(0, 2))
	hasPixels := false
	for s := range jpeg.Segments(file) {
		switch {
		case s.Marker == jpeg.End && hasPixels:
			p.keep(s.Whole)
			return file.After(s.Whole), nil
		case s.Marker == jpeg.Pixels:
			p.keep(s.Whole)
			hasPixels = true
		case s.Marker == jpeg.Fill:
			p.keep(s.Whole)
		case !s.Marker.HasLength(), s.Marker > jpeg.APP15 && s.Marker != jpeg.Comment:
			return span.Span{}, unsupported("the JPEG has a marker out of place")
		case s.Marker == jpeg.Scan && !thorough:
			p.keep(file.From(s.Whole.Start - file.Start))
			return file.After(file), nil
		default:
			p.segment(s)
		}
	}
	if !hasPixels {
		return span.Span{}, unsupported("the JPEG has no pixels")
	}
	return file.After(file), nil // it is cut short, and nothing follows
}

func (p *plan) segment(s jpeg.Segment) {
	p.keep(s.Whole.Before(s.Contents))
	label := string([]byte{byte(s.Marker)}) + string(s.Contents.Head(32))
	begins := func(start string) bool { return strings.HasPrefix(label, start) }
	afterXMPLabel := s.Contents.From(int64(len(jpeg.XMPLabel)))
	switch {
	case s.Marker < jpeg.APP0, slices.ContainsFunc(harmlessSegments, begins):
		p.keep(s.Contents)
	case begins("\xE1"+tiff.EXIFLabel) && p.labelledEXIF(s.Contents):
	case begins("\xE1"+jpeg.XMPLabel) && p.xmp(afterXMPLabel):
		p.keep(s.Contents.Before(afterXMPLabel))
	default: // IPTC, extended XMP, comments and makers' own blocks become a segment that nobody reads
		p.write(s.Whole.Start+1, []byte{byte(jpeg.APP15)})
		p.blank(s.Contents)
	}
}
