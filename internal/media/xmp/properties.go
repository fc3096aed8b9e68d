package xmp

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// Properties are the picture's own, whether they are written as attributes, elements or lists.
// Those nested in others are kept apart: they describe something else, such as a face or a file that was pasted in.
type Properties struct{ byName map[string]*property }

type property struct {
	values     []string
	preferred  string // of a text in several languages, the one that is marked as the default
	structures []Properties
}

func (p Properties) find(name string) property {
	if found := p.byName[name]; found != nil {
		return *found
	}
	return property{}
}

// All returns the values of a property.
func (p Properties) All(name string) []string { return p.find(name).values }

// First returns a property's value in the default language, or else its first, or "".
func (p Properties) First(name string) string {
	found := p.find(name)
	if found.preferred != "" || len(found.values) == 0 {
		return found.preferred
	}
	return found.values[0]
}

// Nested returns the structure that a property holds, or each structure of its list.
func (p Properties) Nested(name string) []Properties { return p.find(name).structures }

// ReadPacket reads the XMP inside a photo or a video, as far as it makes sense.
func ReadPacket(packet []byte) Properties {
	text, _ := Text(packet) // one in an unknown encoding says nothing
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false
	properties, _ := read(decoder) // what came before the damage is sound
	return properties
}

// ReadSidecar reads a file of XMP, whose tags must be well formed.
func ReadSidecar(file io.Reader) (Properties, error) {
	content, err := io.ReadAll(file)
	if err != nil {
		return Properties{}, err
	}
	text, err := Text(content)
	if err != nil {
		return Properties{}, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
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

// openProperty is a property whose end tag is still to come.
type openProperty struct {
	*property
	structure Properties // the one that is being read, if any
}

// field returns a field of the structure that is being read. The first field begins the structure.
func (o *openProperty) field(name xml.Name) *property {
	if o.structure.byName == nil {
		o.structure.byName = map[string]*property{}
		o.structures = append(o.structures, o.structure)
	}
	key := name.Space + name.Local
	if o.structure.byName[key] == nil {
		o.structure.byName[key] = &property{}
	}
	return o.structure.byName[key]
}

func read(decoder *xml.Decoder) (Properties, error) {
	picture := &openProperty{property: &property{}}
	open := []*openProperty{picture}
	innermost := func() *openProperty { return open[len(open)-1] }
	var text []byte // since the last tag; a comment or a CDATA section splits it into several tokens
	isDefault := false
	endText := func() {
		innermost().add(string(text), isDefault)
		text = text[:0]
	}
	for token, err := range Tokens(decoder) {
		if err != nil {
			endText()
			return picture.structure, err
		}
		switch token := token.Token.(type) {
		case xml.StartElement:
			endText()
			isDefault = slices.ContainsFunc(token.Attr, marksDefault)
			if isProperty(token.Name) {
				open = append(open, &openProperty{property: innermost().field(token.Name)})
			}
			for _, attribute := range token.Attr {
				if isProperty(attribute.Name) {
					innermost().field(attribute.Name).add(attribute.Value, false)
				}
			}
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			endText()
			switch {
			case len(open) == 1:
			case isProperty(token.Name):
				open = open[:len(open)-1]
			case token.Name.Local == "li":
				innermost().structure = Properties{}
			}
		}
	}
	return picture.structure, nil
}

func (p *property) add(value string, isDefault bool) {
	value = strings.TrimSpace(value)
	if value == "" {
		return
	}
	p.values = append(p.values, value)
	if isDefault && p.preferred == "" {
		p.preferred = value
	}
}

func marksDefault(a xml.Attr) bool { return a.Name.Local == "lang" && a.Value == "x-default" }

// isProperty tells a property from the markup of XML and RDF, and from the packet's wrapper.
func isProperty(name xml.Name) bool {
	const xmlSpace = "http://www.w3.org/XML/1998/namespace"
	isMarkup := name.Space == RDF || name.Space == xmlSpace || name.Space == "xmlns" || name.Local == "xmlns"
	return !isMarkup && name.Local != "xmpmeta" && name.Local != "xapmeta"
}
