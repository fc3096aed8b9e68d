package meta

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/media/xmp"
)

// The namespaces of programs that have marks of their own.
const (
	nsWindows  = "http://ns.microsoft.com/photo/1.0/"
	nsMediaPro = "http://ns.iview-multimedia.com/mediapro/1.0/"
	nsKeywords = "http://www.metadataworkinggroup.com/schemas/keywords/"
)

// digiKamLabels are the colours by digiKam's numbers.
var digiKamLabels = map[string]string{
	"1": "Red", "2": "Orange", "3": "Yellow", "4": "Green", "5": "Blue", "6": "Purple", "7": "Gray", "8": "Black", "9": "White",
}

// hierarchies are the properties that list keywords with their ancestors. Windows writes its namespace in two ways.
var hierarchies = []struct{ name, separator string }{
	{xmp.Lightroom + "hierarchicalSubject", "|"},
	{xmp.DigiKam + "TagsList", "/"},
	{nsMediaPro + "CatalogSets", "|"},
	{nsWindows + "LastKeywordXMP", "/"},
	{strings.TrimSuffix(nsWindows, "/") + "LastKeywordXMP", "/"},
}

func (f *Facts) addMarks(p xmp.Properties) {
	f.setTitle(captionXMP, p.First(xmp.DC+"title"))
	if stars, err := strconv.ParseFloat(p.First(xmp.Basic+"Rating"), 64); err == nil && math.Abs(stars) <= 5 {
		f.setRating(int(math.Round(stars)))
	}
	setName(&f.Label, p.First(xmp.Basic+"Label"))
	setName(&f.Label, digiKamLabels[p.First(xmp.DigiKam+"ColorLabel")])
	f.addHierarchy(p)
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
