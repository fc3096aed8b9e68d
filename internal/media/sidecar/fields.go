package sidecar

import (
	"encoding/xml"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/media/xmp"
)

// The namespaces of programs whose own properties repeat a detail.
const (
	nsWindows  = "http://ns.microsoft.com/photo/1.0" // with or without a slash
	nsMediaPro = "http://ns.iview-multimedia.com/mediapro/1.0/"
	nsMWG      = "http://www.metadataworkinggroup.com/schemas/keywords/"
	nsDrone    = "http://www.dji.com/drone-dji/1.0/"
)

// field is some details, and the properties that say them. They are replaced together.
// A name that ends in * stands for all that begin so.
type field struct {
	details    []string // nil for what is written every time
	properties []string // write gives these
	outdated   []string // these repeat the old value, and are removed with it
	write      func(*writer)
}

var fields = []field{
	{properties: []string{nsAlbumen + "*"}, write: (*writer).identity},
	{
		details:    []string{captionDetail, titleDetail}, // the old title may have stood in for the caption
		properties: []string{xmp.DC + "description"},
		outdated:   []string{xmp.TIFF + "ImageDescription", xmp.ACDSee + "notes"},
		write:      (*writer).caption,
	},
	{
		details:    []string{titleDetail},
		properties: []string{xmp.DC + "title"},
		outdated:   []string{xmp.ACDSee + "caption"},
		write:      (*writer).title,
	},
	{
		details:    []string{keywordsDetail, hierarchyDetail},
		properties: []string{xmp.DC + "subject", xmp.Lightroom + "hierarchicalSubject", xmp.DigiKam + "TagsList"},
		outdated: []string{
			nsWindows + "LastKeyword*", nsWindows + "/LastKeyword*", nsMediaPro + "CatalogSets", nsMWG + "Keywords",
			xmp.ACDSee + "categories",
		},
		write: (*writer).keywords,
	},
	{
		details:    []string{TakenDetail},
		properties: []string{xmp.EXIF + "DateTimeOriginal", xmp.Photoshop + "DateCreated"},
		write:      (*writer).taken,
	},
	{
		details:    []string{positionDetail},
		properties: []string{xmp.EXIF + "GPSLatitude", xmp.EXIF + "GPSLongitude"},
		outdated:   []string{xmp.EXIF + "GPS*", nsDrone + "Gps*"},
		write:      (*writer).position,
	},
	{
		details:    []string{starsShown},
		properties: []string{xmp.Basic + "Rating"},
		outdated:   []string{nsWindows + "Rating", nsWindows + "/Rating", xmp.ACDSee + "rating"},
		write:      (*writer).stars,
	},
	{
		details:    []string{labelDetail},
		properties: []string{xmp.Basic + "Label"},
		outdated:   []string{xmp.DigiKam + "ColorLabel", xmp.Darktable + "colorlabels"},
		write:      (*writer).label,
	},
	{details: []string{orientationShown}, properties: []string{xmp.TIFF + "Orientation"}, write: (*writer).orientation},
	peopleField,
	{write: (*writer).ownPeople},
	{write: (*writer).state},
}

func (f field) restates(p property) bool { return matches(f.properties, p.name) }

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		start, open := strings.CutSuffix(pattern, "*")
		return name == pattern || open && strings.HasPrefix(name, start)
	})
}

// writer writes details as the properties of a block.
type writer struct {
	Details
	kept *Document
	out  strings.Builder
}

// element writes a property. Its tag may go on with the declaration of its namespace.
func (w *writer) element(tag, markup string) {
	name, _, _ := strings.Cut(tag, " ")
	fmt.Fprintf(&w.out, "   <%s>%s</%s>\n", tag, markup, name)
}

// text writes a property, unless it is empty.
func (w *writer) text(tag, text string) {
	if text != "" {
		w.element(tag, escape(text))
	}
}

// number writes a property, unless it is zero.
func (w *writer) number(tag string, number int64) {
	if number != 0 {
		w.element(tag, strconv.FormatInt(number, 10))
	}
}

func (w *writer) list(tag, kind string, items []string) {
	if len(items) == 0 {
		return
	}
	var markup strings.Builder
	for _, item := range items {
		markup.WriteString("<rdf:li>" + escape(item) + "</rdf:li>")
	}
	w.element(tag, "<"+kind+">"+markup.String()+"</"+kind+">")
}

// translated writes a text of Dublin Core, with the other languages that the kept sidecar has it in.
func (w *writer) translated(name, text string) {
	if text == "" {
		return
	}
	var markup strings.Builder
	for _, t := range append([]translation{{defaultLanguage, text}}, w.kept.find(xmp.DC+name).otherLanguages()...) {
		fmt.Fprintf(&markup, `<rdf:li xml:lang="%s">%s</rdf:li>`, escape(t.language), escape(t.text))
	}
	w.element("dc:"+name, "<rdf:Alt>"+markup.String()+"</rdf:Alt>")
}

func (w *writer) identity() {
	w.element("albumen:SHA256", escape(w.Exported))
	w.text("albumen:Name", url.PathEscape(w.Name)) // a name may hold what XML can't
}

func (w *writer) caption() { w.translated("description", w.Caption) }

func (w *writer) title() { w.translated("title", w.Title) }

func (w *writer) keywords() {
	w.list("dc:subject", "rdf:Bag", w.Keywords)
	// Programs that know hierarchies take those lists for complete, so the keywords without parents are in them too.
	paths := slices.Clone(w.Hierarchy)
	for _, keyword := range w.Keywords {
		isInPath := slices.ContainsFunc(w.Hierarchy, func(path string) bool { return slices.Contains(strings.Split(path, "|"), keyword) })
		if !isInPath && !strings.ContainsAny(keyword, "|/") {
			paths = append(paths, keyword)
		}
	}
	if len(w.Hierarchy) > 0 {
		w.list(`lr:hierarchicalSubject xmlns:lr="`+xmp.Lightroom+`"`, "rdf:Bag", paths)
	}
	if w.kept.find(xmp.DigiKam+"TagsList") == nil {
		return
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "/") }) // digiKam would split there
	for i, path := range paths {
		paths[i] = strings.ReplaceAll(path, "|", "/")
	}
	w.list(`digiKam:TagsList xmlns:digiKam="`+xmp.DigiKam+`"`, "rdf:Seq", paths)
}

func (w *writer) taken() {
	if w.Taken != nil {
		w.text("exif:DateTimeOriginal", w.Taken.String())
		w.text("photoshop:DateCreated", w.Taken.String())
	}
}

func (w *writer) position() {
	if w.Position != nil {
		w.text("exif:GPSLatitude", formatCoordinate(w.Position.Lat, "N", "S"))
		w.text("exif:GPSLongitude", formatCoordinate(w.Position.Lon, "E", "W"))
	}
}

func (w *writer) stars() { w.number("xmp:Rating", int64(w.starsShown())) }

func (w *writer) label() { w.text("xmp:Label", w.Label) }

func (w *writer) orientation() {
	w.number(`tiff:Orientation xmlns:tiff="`+xmp.TIFF+`"`, int64(w.Orientation))
}

// state writes what only Albumen reads.
func (w *writer) state() {
	if w.Rating == favouriteRating || w.Rating != 0 && w.Favourite {
		w.text("albumen:Favourite", map[bool]string{true: "True", false: "False"}[w.Favourite])
	}
	if w.Caption == "" && (w.Title != "" || w.kept.find(xmp.Photoshop+"Headline") != nil) {
		w.text("albumen:Uncaptioned", "True")
	}
	if w.Taken != nil && w.Taken.Guessed {
		w.text("albumen:GuessedDate", w.Taken.String())
	}
	if w.Archived {
		w.text("albumen:Archived", "True")
	}
	if w.Replaced {
		w.text("albumen:Replaced", "True")
	}
	w.text("albumen:Stack", w.Stack.ID)
	w.text("albumen:StackChoice", w.Stack.Choice)
	w.text("albumen:NotDuplicates", strings.Join(w.DistinctMarks, " "))
	w.edits()
	w.number("albumen:UploadedAt", w.UploadedAt)
	var edits []string
	for _, detail := range slices.Sorted(maps.Keys(w.EditedAt)) {
		edits = append(edits, fmt.Sprintf("%s=%d", detail, w.EditedAt[detail]))
	}
	w.text("albumen:EditedAt", strings.Join(edits, " "))
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder can't fail
	return escaped.String()
}

func formatCoordinate(degrees float64, positive, negative string) string {
	side := positive
	if degrees < 0 {
		side = negative
	}
	whole, fraction := math.Modf(math.Abs(degrees))
	return fmt.Sprintf("%.0f,%.10f%s", whole, fraction*60, side)
}
