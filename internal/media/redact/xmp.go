package redact

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"

	"albumen/internal/media/span"
	"albumen/internal/media/xmp"
)

const maxXMP = 1 << 20

// harmlessSchemas hold the packet's structure, credit, the camera, and what HDR, panoramas and motion photos need.
var harmlessSchemas = strings.Fields(`x rdf xml xmlns xmp xap xmpRights dc tiff exif exifEX aux
	hdrgm HDRGainMap apdi GCamera Camera Container GContainer Item GPano`)

// tellingProperty names what may give a place away within those schemas, in text or inside a picture.
var tellingProperty = regexp.MustCompile(`(?i)gps|geo|latit|longit|altit|locat|place|subject|coverage|comment|thumbnail|makernote|data$`)

var attribute = regexp.MustCompile(`(?:([^\s<>=:"']+):)?([^\s<>=:"']+)\s*=\s*(?:"[^"]*"|'[^']*')`)

// captions go because the owner may have changed them since. The visitor sees the present one.
var captions = strings.Fields("dc:description dc:title tiff:ImageDescription")

func harmless(schema, property string) bool {
	if slices.Contains(captions, schema+":"+property) {
		return false
	}
	return schema == "xmlns" || (slices.Contains(harmlessSchemas, schema) && !tellingProperty.MatchString(property))
}

// xmp turns the properties of a packet that aren't harmless into spaces, and reports whether it could be read.
func (p *plan) xmp(r span.Span) bool {
	if r.Size() > maxXMP {
		return false
	}
	packet := bytes.TrimRight(r.Bytes(), "\x00")
	if !p.mayAllocate(int64(len(packet))) {
		return false
	}
	cleaned := bytes.Repeat([]byte{' '}, len(packet))
	hidden := 0 // how many elements are open, counted from the outermost one that goes
	for token, err := range xmp.Tokens(xml.NewDecoder(bytes.NewReader(packet))) {
		if err != nil {
			return false
		}
		text, stays := packet[token.Start:token.End], hidden == 0
		switch piece := token.Token.(type) {
		case xml.StartElement:
			if hidden > 0 || !harmless(prefixOf(text, piece.Name.Local), piece.Name.Local) {
				hidden, stays = hidden+1, false
			}
			text = withoutTellingAttributes(text)
		case xml.EndElement:
			hidden = max(hidden-1, 0)
		case xml.CharData:
			stays = stays && token.Depth > 0
		case xml.ProcInst:
			stays = stays && piece.Target == "xpacket"
		default:
			stays = false
		}
		if stays {
			copy(cleaned[token.Start:], text)
		}
	}
	p.blank(r)
	p.write(r.Start, cleaned)
	return true
}

// prefixOf returns the schema of an opening tag as it is written, which the decoder has replaced with its namespace.
func prefixOf(tag []byte, property string) string {
	name := tag[1:bytes.IndexAny(tag, " \t\r\n/>")]
	return strings.TrimSuffix(strings.TrimSuffix(string(name), property), ":")
}

func withoutTellingAttributes(tag []byte) []byte {
	return attribute.ReplaceAllFunc(tag, func(whole []byte) []byte {
		if name := attribute.FindSubmatch(whole); harmless(string(name[1]), string(name[2])) {
			return whole
		}
		return bytes.Repeat([]byte{' '}, len(whole))
	})
}
