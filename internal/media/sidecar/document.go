package sidecar

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"albumen/internal/media/xmp"
)

// Document is an XMP file that knows where each of its properties is written, so that some can be replaced and the rest left as they are.
type Document struct {
	text   []byte
	blocks []block
	end    int    // where the tag that closes rdf:RDF begins
	about  string // what the blocks say that they describe; nearly always empty
	ownRDF bool   // RDF has the prefix that we write
}

// stretch is a part of a document's text.
type stretch struct{ start, end int }

// block is one of the rdf:Description elements that hold the picture's properties.
type block struct {
	stretch
	properties []property
	isOurs     bool
}

// property is written as an attribute of a block, or as an element inside it.
type property struct {
	stretch
	name         string
	content      string        // every name and text inside it, whatever prefixes and spacing they are written with
	translations []translation // its texts that name a language
}

type translation struct{ language, text string }

// Parse reads an XMP file in any encoding. It fails unless the file is well formed.
func Parse(file []byte) (*Document, error) {
	text, err := xmp.Text(file)
	if err != nil {
		return nil, fmt.Errorf("not valid XMP: %w", err)
	}
	d := &Document{text: text}
	if err := d.locate(); err != nil {
		return nil, fmt.Errorf("not valid XMP: %w", err)
	}
	return d, nil
}

func (d *Document) locate() error {
	decoder := xml.NewDecoder(bytes.NewReader(d.text))
	for token, err := range xmp.Tokens(decoder) {
		if err != nil {
			return err
		}
		if start, ok := token.Token.(xml.StartElement); ok && start.Name == (xml.Name{Space: xmp.RDF, Local: "RDF"}) {
			d.ownRDF = bytes.HasPrefix(d.text[token.Start:], []byte("<rdf:RDF"))
			d.end = int(token.End)
			return d.locateBlocks(decoder)
		}
	}
	return errors.New("it has no rdf:RDF element")
}

func (d *Document) locateBlocks(decoder *xml.Decoder) error {
	if bytes.HasSuffix(d.text[:d.end], []byte("/>")) {
		*d = *emptyDocument() // it says nothing, and has no inside to write into
		return nil
	}
	const inRDF, inBlock, inProperty = 0, 1, 2
	var current block
	var reading propertyReader
	for token, err := range xmp.Tokens(decoder) {
		if err != nil {
			return err
		}
		start, opens := token.Token.(xml.StartElement)
		_, closes := token.Token.(xml.EndElement)
		at := stretch{int(token.Start), int(token.End)}
		switch {
		case opens && token.Depth == inBlock:
			isOurs := bytes.HasSuffix(d.text[:at.end], []byte(blockNamespaces))
			current = block{stretch: at, properties: d.attributes(start, at), isOurs: isOurs}
		case closes && token.Depth == inRDF:
			current.end = at.end
			d.blocks = append(d.blocks, current)
		case opens && token.Depth == inProperty:
			reading = propertyReader{property: property{stretch: at, name: start.Name.Space + start.Name.Local}}
			reading.add(start)
		case closes && token.Depth == inBlock:
			reading.end, reading.content = at.end, reading.all.String()
			current.properties = append(current.properties, reading.property)
		case token.Depth >= inProperty:
			reading.add(token.Token)
		}
		d.end = at.end
	}
	return nil
}

// In a well-formed tag this finds every attribute, in the order in which the decoder lists them.
var attribute = regexp.MustCompile(`[^\s=<>"']+\s*=\s*("[^"]*"|'[^']*')`)

// attributes returns the properties in the tag that opens a block.
func (d *Document) attributes(tag xml.StartElement, at stretch) (properties []property) {
	for i, found := range attribute.FindAllIndex(d.text[at.start:at.end], len(tag.Attr)) {
		a := tag.Attr[i]
		if a.Name.Local == "about" && d.about == "" {
			d.about = a.Value
		}
		if namesProperty(a) {
			written := stretch{at.start + found[0], at.start + found[1]}
			properties = append(properties, property{stretch: written, name: a.Name.Space + a.Name.Local, content: a.Value})
		}
	}
	return properties
}

func namesProperty(a xml.Attr) bool {
	return !slices.Contains([]string{"", "xmlns", xmp.RDF, nsXML}, a.Name.Space)
}

const nsXML = "http://www.w3.org/XML/1998/namespace"

// propertyReader gathers a property that is written as an element.
type propertyReader struct {
	property
	all      strings.Builder
	language string // of the element that is open
}

func (r *propertyReader) add(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		r.language = ""
		r.all.WriteString("<" + token.Name.Local)
		for _, a := range token.Attr {
			if a.Name == (xml.Name{Space: nsXML, Local: "lang"}) {
				r.language = a.Value
				r.translations = append(r.translations, translation{language: a.Value})
			}
			if a.Name.Space != "xmlns" {
				r.all.WriteString(" " + a.Name.Local + "=" + a.Value)
			}
		}
	case xml.CharData:
		r.all.Write(bytes.TrimSpace(token))
		if r.language != "" {
			r.translations[len(r.translations)-1].text += string(token)
		}
	case xml.EndElement:
		r.language = ""
	}
}

// find returns the first property of a name, or nil.
func (d *Document) find(name string) *property {
	for _, b := range d.blocks {
		if at := slices.IndexFunc(b.properties, func(p property) bool { return p.name == name }); at >= 0 {
			return &b.properties[at]
		}
	}
	return nil
}

// Details reads what the document says. Beside an error it returns the fields that were sound.
func (d *Document) Details() (Details, error) { return ReadXMP(bytes.NewReader(d.text)) }
