// Package xmp walks the XML in which editors describe a picture, inside the file or in a sidecar.
package xmp

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
)

// The namespaces. A property's name is its namespace followed by its own name.
const (
	RDF       = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	DC        = "http://purl.org/dc/elements/1.1/"
	Basic     = "http://ns.adobe.com/xap/1.0/"
	EXIF      = "http://ns.adobe.com/exif/1.0/"
	EXIFEX    = "http://cipa.jp/exif/1.0/"
	Aux       = "http://ns.adobe.com/exif/1.0/aux/"
	TIFF      = "http://ns.adobe.com/tiff/1.0/"
	Photoshop = "http://ns.adobe.com/photoshop/1.0/"
	Lightroom = "http://ns.adobe.com/lightroom/1.0/"
	DigiKam   = "http://www.digikam.org/ns/1.0/"
	Darktable = "http://darktable.sf.net/"
	ACDSee    = "http://ns.acdsee.com/iptc/1.0/"
	Albumen   = "urn:albumen:xmp:1/"

	IPTCExtension  = "http://iptc.org/std/Iptc4xmpExt/2008-02-29/"
	Regions        = "http://www.metadataworkinggroup.com/schemas/regions/"
	Area           = "http://ns.adobe.com/xmp/sType/Area#"
	Dimensions     = "http://ns.adobe.com/xap/1.0/sType/Dimensions#"
	MicrosoftPhoto = "http://ns.microsoft.com/photo/1.2/"
)

const maxDepth = 64

// Token is a tag, a text or another piece of XML.
type Token struct {
	xml.Token
	Start, End int64 // where it is written in the decoder's input
	Depth      int   // how many elements are open after it
}

// Tokens yields what a decoder reads, until the input ends or the element that the decoder is in does.
// An error is the last thing that it yields.
func Tokens(decoder *xml.Decoder) iter.Seq2[Token, error] {
	return func(yield func(Token, error) bool) {
		for depth := 0; ; {
			start := decoder.InputOffset()
			token, err := decoder.Token()
			switch token.(type) {
			case xml.StartElement:
				depth++
			case xml.EndElement:
				depth--
			}
			if errors.Is(err, io.EOF) || depth < 0 {
				return
			}
			if depth > maxDepth {
				err = errors.New("its elements are nested too deep")
			}
			if !yield(Token{token, start, decoder.InputOffset(), depth}, err) || err != nil {
				return
			}
		}
	}
}
