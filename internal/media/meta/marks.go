package meta

import (
	"cmp"
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/media/xmp"
)

// The namespaces of programs that have marks of their own.
const (
	nsWindows    = "http://ns.microsoft.com/photo/1.0/"
	nsOldWindows = "http://ns.microsoft.com/photo/1.0"
	nsMediaPro   = "http://ns.iview-multimedia.com/mediapro/1.0/"
	nsKeywords   = "http://www.metadataworkinggroup.com/schemas/keywords/"
)

// digiKamLabels are the colours by digiKam's numbers.
var digiKamLabels = map[string]string{
	"1": "Red", "2": "Orange", "3": "Yellow", "4": "Green", "5": "Blue", "6": "Purple", "7": "Gray", "8": "Black", "9": "White",
}

// darktableLabels are the colours by darktable's numbers.
var darktableLabels = map[string]string{"0": "Red", "1": "Yellow", "2": "Green", "3": "Blue", "4": "Purple"}

// hierarchies are the properties that list keywords with their ancestors. Windows writes its namespace in two ways.
var hierarchies = []struct{ name, separator string }{
	{xmp.Lightroom + "hierarchicalSubject", "|"},
	{xmp.DigiKam + "TagsList", "/"},
	{nsMediaPro + "CatalogSets", "|"},
	{nsWindows + "LastKeywordXMP", "/"},
	{nsOldWindows + "LastKeywordXMP", "/"},
}

func (f *Facts) addMarks(p xmp.Properties) {
	f.setTitle(captionXMP, cmp.Or(p.First(xmp.DC+"title"), p.First(xmp.ACDSee+"caption")))
	f.addStars(p)
	setName(&f.Label, p.First(xmp.Basic+"Label"))
	setName(&f.Label, digiKamLabels[p.First(xmp.DigiKam+"ColorLabel")])
	setName(&f.Label, darktableLabels[p.First(xmp.Darktable+"colorlabels")])
	f.addHierarchy(p)
}

// addStars prefers the standard's rating, even one of no stars, to those of single programs.
func (f *Facts) addStars(p xmp.Properties) {
	const digiKamRejected = "1"
	written := cmp.Or(p.First(xmp.Basic+"Rating"), p.First(xmp.ACDSee+"rating"))
	if stars, err := strconv.ParseFloat(written, 64); err == nil && math.Abs(stars) <= 5 {
		f.setRating(int(math.Round(stars)))
	}
	if written == "" {
		percent, _ := strconv.Atoi(cmp.Or(p.First(nsWindows+"Rating"), p.First(nsOldWindows+"Rating")))
		f.setRating(starsOfPercent(percent))
	}
	if p.First(xmp.DigiKam+"PickLabel") == digiKamRejected {
		f.setRating(Rejected)
	}
}

// starsOfPercent reads a rating of Windows, which writes 1, 25, 50, 75 or 99.
func starsOfPercent(percent int) int {
	if percent < 1 || percent > 100 {
		return 0
	}
	return 1 + (percent+12)/25
}

// addHierarchy reads the first hierarchy that is there: a program keeps its own up to date, and may leave the others stale.
func (f *Facts) addHierarchy(p xmp.Properties) {
	needsKeywords := len(p.All(xmp.DC+"subject")) == 0 && !f.Verbatim
	add := func(levels []string) {
		var path []string
		for _, level := range levels {
			if level := tidy(level, maxName); level != "" {
				path = append(path, level)
			}
		}
		if len(path) > 0 && needsKeywords {
			f.addKeyword(path[len(path)-1])
		}
		joined := strings.Join(path, "|")
		if len(path) > 1 && len(f.Hierarchy) < maxKeywords && !slices.Contains(f.Hierarchy, joined) {
			f.Hierarchy = append(f.Hierarchy, joined)
		}
	}
	for _, hierarchy := range hierarchies {
		paths := p.All(hierarchy.name)
		for _, path := range paths {
			add(strings.Split(path, hierarchy.separator))
		}
		if len(paths) > 0 {
			return
		}
	}
	for _, tree := range p.Nested(nsKeywords + "Keywords") {
		eachLeaf(tree.Nested(nsKeywords+"Hierarchy"), nil, add)
	}
	if written := p.First(xmp.ACDSee + "categories"); written != "" {
		var root category
		_ = xml.Unmarshal([]byte(written), &root) // what came before the damage is sound
		root.eachAssigned(nil, add)
	}
}

// category is a node of the tree that ACDSee writes, as XML, into one property.
type category struct {
	Name     string     `xml:",chardata"`
	Assigned string     `xml:"Assigned,attr"`
	Children []category `xml:"Category"`
}

func (c category) eachAssigned(ancestors []string, visit func(path []string)) {
	const deepest = 32
	path := append(slices.Clip(ancestors), c.Name)
	if c.Assigned == "1" {
		visit(path)
	}
	if len(path) == deepest {
		return
	}
	for _, child := range c.Children {
		child.eachAssigned(path, visit)
	}
}

// eachLeaf walks the tree of keywords that the Metadata Working Group defines.
func eachLeaf(nodes []xmp.Properties, ancestors []string, visit func(path []string)) {
	for _, node := range nodes {
		path := append(slices.Clip(ancestors), node.First(nsKeywords+"Keyword"))
		children := node.Nested(nsKeywords + "Children")
		if len(children) == 0 {
			visit(path)
		}
		eachLeaf(children, path, visit)
	}
}
