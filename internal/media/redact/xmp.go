package redact

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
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

// xmp turns every other property of a packet into spaces, and reports whether it could be read.
func (p *plan) xmp(r region) bool {
	if r.size() > maxXMP {
		return false
	}
	packet := bytes.TrimRight(p.bytes(r), "\x00")
	cleaned := bytes.Repeat([]byte{' '}, len(packet))
	decoder := xml.NewDecoder(bytes.NewReader(packet))
	depth, hidden := 0, 0 // hidden counts the open elements from the outermost that goes
	for {
		start := decoder.InputOffset()
		token, err := decoder.RawToken()
		if err != nil {
			if !errors.Is(err, io.EOF) || depth != 0 {
				return false
			}
			p.blank(r)
			p.write(r.start, cleaned)
			return true
		}
		text, stays := packet[start:decoder.InputOffset()], hidden == 0
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; hidden > 0 || !harmless(token.Name.Space, token.Name.Local) {
				hidden, stays = hidden+1, false
			}
			text = withoutTellingAttributes(text)
		case xml.EndElement:
			depth, hidden = depth-1, max(hidden-1, 0)
		case xml.CharData:
			stays = stays && depth > 0
		case xml.ProcInst:
			stays = stays && token.Target == "xpacket"
		default:
			stays = false
		}
		if stays {
			copy(cleaned[start:], text)
		}
	}
}

func withoutTellingAttributes(tag []byte) []byte {
	return attribute.ReplaceAllFunc(tag, func(whole []byte) []byte {
		if name := attribute.FindSubmatch(whole); harmless(string(name[1]), string(name[2])) {
			return whole
		}
		return bytes.Repeat([]byte{' '}, len(whole))
	})
}
