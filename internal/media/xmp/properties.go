package xmp

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// Properties are the picture's own, whether they are written as attributes, elements or lists.
// Those nested in others are left out: they describe something else, such as a face or a file that was pasted in.
type Properties struct {
	values    map[string][]string
	preferred map[string]string // of a text in several languages, the one that is marked as the default
}

// All returns the values of a property.
func (p Properties) All(name string) []string { return p.values[name] }

// First returns a property's value in the default language, or else its first, or "".
func (p Properties) First(name string) string {
	if value, ok := p.preferred[name]; ok || len(p.values[name]) == 0 {
		return value
	}
	return p.values[name][0]
}

// ReadPacket reads the XMP inside a photo or a video, as far as it makes sense.
func ReadPacket(packet []byte) Properties {
	decoder := xml.NewDecoder(bytes.NewReader(packet))
	decoder.Strict = false
	properties, _ := read(decoder) // what came before the damage is sound
	return properties
}

// ReadSidecar reads a file of XMP, which must be well formed. The caller has converted any UTF-16 to UTF-8.
func ReadSidecar(file io.Reader) (Properties, error) {
	decoder := xml.NewDecoder(file)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	for token, err := range Tokens(decoder) {
		if err != nil {
			return Properties{}, err
		}
		if start, ok := token.Token.(xml.StartElement); ok && start.Name == (xml.Name{Space: RDF, Local: "RDF"}) {
			return read(decoder)
		}
	}
	return Properties{}, errors.New("it has no rdf:RDF element")
}

func read(decoder *xml.Decoder) (Properties, error) {
	p := Properties{values: map[string][]string{}, preferred: map[string]string{}}
	var open []xml.Name // the properties around the current token
	var text []byte     // since the last tag; a comment or a CDATA section splits it into several tokens
	isDefault := false
	endText := func() {
		if len(open) == 1 {
			p.add(open[0], string(text), isDefault)
		}
		text = text[:0]
	}
	for token, err := range Tokens(decoder) {
		if err != nil {
			endText()
			return p, err
		}
		switch token := token.Token.(type) {
		case xml.StartElement:
			endText()
			isDefault = slices.ContainsFunc(token.Attr, marksDefault)
			if isProperty(token.Name) {
				open = append(open, token.Name)
			}
			if len(open) == 0 {
				for _, attribute := range token.Attr {
					p.add(attribute.Name, attribute.Value, false)
				}
			}
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			endText()
			if isProperty(token.Name) && len(open) > 0 {
				open = open[:len(open)-1]
			}
		}
	}
	return p, nil
}

func (p Properties) add(property xml.Name, value string, isDefault bool) {
	value = strings.TrimSpace(value)
	if value == "" {
		return
	}
	name := property.Space + property.Local
	p.values[name] = append(p.values[name], value)
	if isDefault && p.preferred[name] == "" {
		p.preferred[name] = value
	}
}

func marksDefault(a xml.Attr) bool { return a.Name.Local == "lang" && a.Value == "x-default" }

func isProperty(name xml.Name) bool {
	return name.Space != RDF && name.Local != "xmpmeta" && name.Local != "xapmeta"
}
