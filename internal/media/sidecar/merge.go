package sidecar

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"albumen/internal/media/meta"
	"albumen/internal/media/xmp"
)

const (
	documentOpening = "<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>" + `
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Albumen">
 <rdf:RDF xmlns:rdf="` + xmp.RDF + `">
 `
	documentClosing = `</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>
`
	// All that we write is in a block of our own, which is known by these namespaces.
	blockNamespaces = `
    xmlns:dc="` + xmp.DC + `"
    xmlns:xmp="` + xmp.Basic + `"
    xmlns:exif="` + xmp.EXIF + `"
    xmlns:photoshop="` + xmp.Photoshop + `"
    xmlns:albumen="` + nsAlbumen + `">`
)

func emptyDocument() *Document {
	return &Document{text: []byte(documentOpening + documentClosing), end: len(documentOpening), ownRDF: true}
}

// XMP writes the details as a sidecar. The same details always give the same bytes.
func (d Details) XMP() []byte { return d.MergedInto(nil) }

// MergedInto writes the details into another program's sidecar, which may be nil. Only the properties whose values differ are replaced,
// and every other byte stays. Merging the same details into the result changes nothing.
func (d Details) MergedInto(kept *Document) []byte {
	var said Details
	if kept == nil {
		kept = emptyDocument()
	} else {
		said, _ = readXMP(bytes.NewReader(kept.text), true) // a value that can't be read differs from ours
	}
	d.Orientation = cmp.Or(d.Orientation, said.Orientation)
	w := writer{Details: d, kept: kept}
	was, is := said.written(), d.written()
	if len(d.People) == 0 {
		is[peopleShown] = was[peopleShown] // knowing of nobody is no reason to drop another program's names
	}
	differs := func(detail string) bool { return was[detail] != is[detail] }
	isContradicted := func(detail string) bool { return differs(detail) && was[detail] != "" }
	var replaced []string
	for _, f := range fields {
		if f.details == nil || slices.ContainsFunc(f.details, differs) || kept.wrote(f) {
			replaced = append(replaced, f.properties...)
			f.write(&w)
		}
		if slices.ContainsFunc(f.details, isContradicted) {
			replaced = append(replaced, f.outdated...)
		}
	}
	if said.Rating == meta.Rejected && isContradicted(starsShown) { // any other pick of digiKam's says nothing of stars
		replaced = append(replaced, xmp.DigiKam+"PickLabel")
	}
	return kept.replacing(replaced, w.out.String())
}

// wrote reports whether a field is in the block that an earlier merge added, which each merge writes anew.
func (d *Document) wrote(f field) bool {
	return slices.ContainsFunc(d.blocks, func(b block) bool { return b.isOurs && slices.ContainsFunc(b.properties, f.restates) })
}

// IsExport reports whether Albumen has written the document.
func (d *Document) IsExport() bool { return d.find(nsAlbumen+"SHA256") != nil }

// replacing returns the text without some properties, and with a block of ours at the end.
func (d *Document) replacing(replaced []string, properties string) []byte {
	isReplaced := func(p property) bool { return matches(replaced, p.name) }
	var out bytes.Buffer
	copied := 0
	leaveOut := func(s stretch) {
		out.Write(bytes.TrimRight(d.text[copied:s.start], whitespace))
		copied = s.end
	}
	for _, b := range d.blocks {
		staying := slices.DeleteFunc(slices.Clone(b.properties), isReplaced)
		if len(staying) == 0 && (len(b.properties) > 0 || b.isOurs) {
			leaveOut(b.stretch)
			continue
		}
		for _, p := range b.properties {
			if isReplaced(p) {
				leaveOut(p.stretch)
			}
		}
	}
	leaveOut(stretch{d.end, d.end})
	// Readers refuse a file whose blocks are about different things.
	fmt.Fprintf(&out, "\n  <rdf:Description rdf:about=\"%s\"", escape(d.about))
	if !d.ownRDF {
		out.WriteString(` xmlns:rdf="` + xmp.RDF + `"`)
	}
	out.WriteString(blockNamespaces + "\n" + properties + "  </rdf:Description>\n ")
	out.Write(d.text[d.end:])
	return out.Bytes()
}

const whitespace = " \t\r\n"

// Rest is a digest of what a document says besides the details, such as develop settings. It is "" if there is nothing else.
func (d *Document) Rest() string {
	var lines []string
	for _, b := range d.blocks {
		for _, p := range b.properties {
			if !slices.ContainsFunc(fields, func(f field) bool { return f.restates(p) }) {
				lines = append(lines, p.name+" "+p.content)
			}
			for _, t := range p.otherLanguages() {
				lines = append(lines, p.name+" "+t.language+" "+t.text)
			}
		}
	}
	if len(lines) == 0 {
		return ""
	}
	slices.Sort(lines)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "\x00"))))
}

const defaultLanguage = "x-default"

// otherLanguages returns the translations of a text, without those that only repeat it. The property may be nil.
func (p *property) otherLanguages() []translation {
	if p == nil || len(p.translations) == 0 {
		return nil
	}
	main := max(0, slices.IndexFunc(p.translations, func(t translation) bool { return t.language == defaultLanguage }))
	return slices.DeleteFunc(slices.Clone(p.translations), func(t translation) bool { return t.text == p.translations[main].text })
}
