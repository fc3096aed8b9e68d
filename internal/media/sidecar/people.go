package sidecar

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"albumen/internal/media/meta"
	"albumen/internal/media/xmp"
)

// FaceTag is what a sidecar says of someone in the picture.
type FaceTag = meta.FaceTag

// peopleShown names what other programs are shown of the people: the named ones, and where they are.
const peopleShown = "people"

var peopleField = field{
	details:    []string{peopleShown},
	properties: []string{xmp.Regions + "Regions", xmp.IPTCExtension + "PersonInImage"},
	outdated:   []string{xmp.MicrosoftPhoto + "RegionInfo"},
	write:      (*writer).people,
}

const areaNamespace = ` xmlns:mwg-rs="` + xmp.Regions + `" xmlns:stArea="` + xmp.Area + `"`

func (d Details) namedPeople() []FaceTag {
	return slices.DeleteFunc(slices.Clone(d.People), func(tag FaceTag) bool { return tag.Not || tag.Name == "" })
}

func (d Details) peopleShown() string {
	var lines []string
	for _, tag := range d.namedPeople() {
		if r := tag.Region; r != nil {
			tag.Name += fmt.Sprintf(" %.4f %.4f %.4f %.4f", r.X, r.Y, r.Width, r.Height)
		}
		lines = append(lines, tag.Name)
	}
	return asSet(lines)
}

// people writes the names as IPTC has them, and the regions as the Metadata Working Group does.
func (w *writer) people() {
	var names []string
	var size string
	regions := w.kept.otherRegions()
	for _, tag := range w.namedPeople() {
		if !slices.Contains(names, tag.Name) {
			names = append(names, tag.Name)
		}
		if r := tag.Region; r != nil {
			regions = append(regions, structure(elementOf("mwg-rs:Name", tag.Name), elementOf("mwg-rs:Type", "Face"), areaOf(r)))
			size = dimensionsOf(r.PictureWidth, r.PictureHeight)
		}
	}
	w.list(`Iptc4xmpExt:PersonInImage xmlns:Iptc4xmpExt="`+xmp.IPTCExtension+`"`, "rdf:Bag", names)
	if len(regions) > 0 {
		w.element(`mwg-rs:Regions rdf:parseType="Resource"`+areaNamespace,
			size+"<mwg-rs:RegionList>"+bag(regions)+"</mwg-rs:RegionList>")
	}
}

// ownPeople writes what the common forms can't: who is who, who is hidden, and who a face is not.
func (w *writer) ownPeople() {
	flag := map[bool]string{true: "True"}
	var entries []string
	for _, tag := range w.People {
		if tag.Key != "" {
			entries = append(entries, structure(
				elementOf("albumen:Person", tag.Key), elementOf("albumen:Name", tag.Name), elementOf("albumen:Label", tag.Label),
				elementOf("albumen:Hidden", flag[tag.Hidden]), elementOf("albumen:Not", flag[tag.Not]), areaOf(tag.Region)))
		}
	}
	if len(entries) > 0 {
		w.element("albumen:People"+areaNamespace, bag(entries))
	}
}

// otherRegions returns the document's regions that name no person, such as a pet's or the focus, as items of a list.
func (d *Document) otherRegions() (items []string) {
	properties, _ := xmp.ReadSidecar(bytes.NewReader(d.text)) // it was parsed before
	for _, regions := range properties.Nested(xmp.Regions + "Regions") {
		for _, region := range regions.Nested(xmp.Regions + "RegionList") {
			if meta.NamesPerson(region) {
				continue
			}
			var parts []string
			for _, name := range []string{"Name", "Type", "Description", "FocusUsage", "BarCodeValue", "Rotation"} {
				parts = append(parts, elementOf("mwg-rs:"+name, region.First(xmp.Regions+name)))
			}
			for _, area := range region.Nested(xmp.Regions + "Area") {
				var sides string
				for _, name := range []string{"x", "y", "w", "h", "d", "unit"} {
					sides += elementOf("stArea:"+name, area.First(xmp.Area+name))
				}
				parts = append(parts, `<mwg-rs:Area rdf:parseType="Resource">`+sides+"</mwg-rs:Area>")
			}
			items = append(items, structure(parts...))
		}
	}
	return items
}

// areaOf writes a rectangle by its centre.
func areaOf(r *meta.FaceRegion) string {
	if r == nil {
		return ""
	}
	return fmt.Sprintf(`<mwg-rs:Area stArea:x="%.6f" stArea:y="%.6f" stArea:w="%.6f" stArea:h="%.6f" stArea:unit="normalized"/>`,
		r.X+r.Width/2, r.Y+r.Height/2, r.Width, r.Height)
}

func dimensionsOf(width, height int) string {
	if width == 0 || height == 0 {
		return ""
	}
	return fmt.Sprintf(`<mwg-rs:AppliedToDimensions xmlns:stDim="%s" stDim:w="%d" stDim:h="%d" stDim:unit="pixel"/>`,
		xmp.Dimensions, width, height)
}

// elementOf is empty for an empty text.
func elementOf(name, text string) string {
	if text == "" {
		return ""
	}
	return "<" + name + ">" + escape(text) + "</" + name + ">"
}

func structure(fields ...string) string {
	return "\n    " + `<rdf:li rdf:parseType="Resource">` + strings.Join(fields, "") + "</rdf:li>"
}

func bag(items []string) string { return "<rdf:Bag>" + strings.Join(items, "") + "\n   </rdf:Bag>" }
