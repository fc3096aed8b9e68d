package meta

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"
)

const (
	nsRDF       = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	nsDC        = "http://purl.org/dc/elements/1.1/"
	nsXMP       = "http://ns.adobe.com/xap/1.0/"
	nsEXIF      = "http://ns.adobe.com/exif/1.0/"
	nsEXIFEX    = "http://cipa.jp/exif/1.0/"
	nsAux       = "http://ns.adobe.com/exif/1.0/aux/"
	nsTIFF      = "http://ns.adobe.com/tiff/1.0/"
	nsPhotoshop = "http://ns.adobe.com/photoshop/1.0/"

	maxXMPDepth = 64
)

// AddXMP reads a packet of XMP, as far as it is well formed.
func (f *Facts) AddXMP(packet []byte) {
	if len(packet) == 0 {
		return
	}
	properties := xmpProperties(packet[:min(len(packet), maxBlock)])
	first := func(name string) string {
		if values := properties[name]; len(values) > 0 {
			return values[0]
		}
		return ""
	}
	f.addDate(dateXMPOriginal, first(nsEXIF+"DateTimeOriginal"))
	f.addDate(dateEditor, first(nsPhotoshop+"DateCreated"))
	f.addDate(dateCreated, first(nsXMP+"CreateDate"))
	f.addDate(dateCreated, first(nsEXIF+"DateTimeDigitized"))
	f.addDate(dateModified, first(nsXMP+"ModifyDate"))
	f.setPosition(xmpDegrees(first(nsEXIF+"GPSLatitude")), xmpDegrees(first(nsEXIF+"GPSLongitude")))
	f.SetCamera(first(nsTIFF+"Make"), first(nsTIFF+"Model"))
	setName(&f.Exposure.Lens, cmp.Or(first(nsEXIFEX+"LensModel"), first(nsAux+"Lens")))
	f.setCaption(captionXMP, first(nsDC+"description"))
	f.setCaption(captionComment, first(nsDC+"title"))
	for _, keyword := range properties[nsDC+"subject"] {
		f.addKeyword(keyword)
	}
}

// xmpProperties returns the values of the picture's own properties, whether written as attributes, elements or lists.
// Those nested in others describe something else, such as a file that was pasted in.
func xmpProperties(packet []byte) map[string][]string {
	properties := map[string][]string{}
	add := func(name xml.Name, value string) {
		if value = strings.TrimSpace(value); value != "" {
			properties[name.Space+name.Local] = append(properties[name.Space+name.Local], value)
		}
	}
	decoder := xml.NewDecoder(bytes.NewReader(packet))
	decoder.Strict = false
	var open []xml.Name // the properties that enclose the current token
	for depth := 0; depth < maxXMPDepth; {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			if isProperty(token.Name) {
				open = append(open, token.Name)
			} else if len(open) == 0 {
				for _, attribute := range token.Attr {
					add(attribute.Name, attribute.Value)
				}
			}
		case xml.EndElement:
			depth--
			if isProperty(token.Name) && len(open) > 0 {
				open = open[:len(open)-1]
			}
		case xml.CharData:
			if len(open) == 1 {
				add(open[0], string(token))
			}
		}
	}
	return properties
}

func isProperty(name xml.Name) bool {
	return name.Space != nsRDF && name.Local != "xmpmeta" && name.Local != "xapmeta"
}

// xmpDegrees reads "51,30.04N", "51,30,2N" or "-51.5".
func xmpDegrees(s string) float64 {
	digits := strings.TrimRight(s, "NSEWnsew")
	var parts []float64
	for part := range strings.SplitSeq(digits, ",") {
		number, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil {
			return degrees(nil, "")
		}
		parts = append(parts, number)
	}
	return degrees(parts, s[len(digits):])
}
