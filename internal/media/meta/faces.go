package meta

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/media/xmp"
)

// MaxFaceTags is how many people one file can name.
const MaxFaceTags = 200

// FaceTag is what a file or a sidecar says of someone in the picture. Only Albumen's own sidecars give more than a name and a region.
type FaceTag struct {
	Name   string      `json:"name,omitempty"`
	Region *FaceRegion `json:"region,omitempty"`
	Key    string      `json:"key,omitempty" doc:"The person's ID in an export, which tells two of one name apart"`
	Label  string      `json:"label,omitempty" doc:"Another name, which the original gives this face"`
	Hidden bool        `json:"hidden,omitempty"`
	Not    bool        `json:"not,omitempty" doc:"The face is not this person"`
}

// FaceRegion is a part of the picture as its file stores it, before any orientation is applied.
type FaceRegion struct {
	X      float64 `json:"x" doc:"Of the left edge, as a fraction of the picture"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`

	PictureWidth  int `json:"pictureWidth,omitempty" doc:"In pixels, if known"`
	PictureHeight int `json:"pictureHeight,omitempty"`
}

// addFaceTags reads the people in all the forms that programs write, which mostly repeat each other.
func (f *Facts) addFaceTags(p xmp.Properties) {
	tags := workingGroupRegions(p)
	others := microsoftRegions(p)
	for _, name := range p.All(xmp.IPTCExtension + "PersonInImage") {
		others = append(others, FaceTag{Name: tidy(name, maxName)})
	}
	for _, tag := range others[:min(len(others), 2*MaxFaceTags)] {
		if !isPlaceholder(tag.Name) && !slices.ContainsFunc(tags, tag.sameName) {
			tags = append(tags, tag)
		}
	}
	tags = withOwnTags(p, tags[:min(len(tags), MaxFaceTags)])
	if len(f.People) == 0 && len(tags) > 0 {
		f.People = tags[:min(len(tags), MaxFaceTags)]
	}
}

// isPlaceholder reports whether a name is what programs write for a face that has none.
func isPlaceholder(name string) bool {
	return slices.Contains([]string{"", "unknown", "ignored"}, strings.ToLower(name))
}

// NamesPerson reports whether a region of the Metadata Working Group is a face with a name.
func NamesPerson(region xmp.Properties) bool {
	kind := region.First(xmp.Regions + "Type")
	return (kind == "" || kind == "Face") && !isPlaceholder(tidy(region.First(xmp.Regions+"Name"), maxName))
}

func (t FaceTag) sameName(other FaceTag) bool { return t.Name == other.Name }

// workingGroupRegions reads the regions of the Metadata Working Group, which Lightroom, digiKam and Picasa write.
func workingGroupRegions(p xmp.Properties) (tags []FaceTag) {
	for _, regions := range p.Nested(xmp.Regions + "Regions") {
		var width, height float64
		for _, size := range regions.Nested(xmp.Regions + "AppliedToDimensions") {
			width, height = ratio(size.First(xmp.Dimensions+"w")), ratio(size.First(xmp.Dimensions+"h"))
		}
		list := regions.Nested(xmp.Regions + "RegionList")
		for _, region := range list[:min(len(list), MaxFaceTags)] {
			if !NamesPerson(region) {
				continue
			}
			tag := FaceTag{Name: tidy(region.First(xmp.Regions+"Name"), maxName), Region: areaOf(region, width, height)}
			if tag.Region != nil {
				tag.Region.PictureWidth, tag.Region.PictureHeight = int(width), int(height)
			}
			tags = append(tags, tag)
		}
	}
	return tags
}

// areaOf reads a rectangle that is given by its centre. The picture's size is for one in pixels.
func areaOf(region xmp.Properties, pictureWidth, pictureHeight float64) *FaceRegion {
	areas := region.Nested(xmp.Regions + "Area")
	if len(areas) == 0 {
		return nil
	}
	number := func(name string) float64 { return numberOrNaN(areas[0].First(xmp.Area + name)) }
	x, y, width, height := number("x"), number("y"), number("w"), number("h")
	if areas[0].First(xmp.Area+"unit") == "pixel" {
		x, y, width, height = x/pictureWidth, y/pictureHeight, width/pictureWidth, height/pictureHeight
	}
	return regionAt(x-width/2, y-height/2, width, height)
}

// microsoftRegions reads what Windows Photo Gallery writes.
func microsoftRegions(p xmp.Properties) (tags []FaceTag) {
	const (
		regions = xmp.MicrosoftPhoto + "t/RegionInfo#Regions"
		fields  = xmp.MicrosoftPhoto + "t/Region#"
	)
	for _, info := range p.Nested(xmp.MicrosoftPhoto + "RegionInfo") {
		for _, region := range info.Nested(regions) {
			tag := FaceTag{Name: tidy(region.First(fields+"PersonDisplayName"), maxName)}
			if sides := strings.Split(region.First(fields+"Rectangle"), ","); len(sides) == 4 {
				tag.Region = regionAt(numberOrNaN(sides[0]), numberOrNaN(sides[1]), numberOrNaN(sides[2]), numberOrNaN(sides[3]))
			}
			tags = append(tags, tag)
		}
	}
	return tags
}

// withOwnTags adds what an export says beyond the common forms. Another program may have edited those since,
// and so a named person counts only while they still have them.
func withOwnTags(p xmp.Properties, common []FaceTag) (tags []FaceTag) {
	own := p.Nested(xmp.Albumen + "People")
	for _, entry := range own[:min(len(own), MaxFaceTags)] {
		field := func(name string) string { return tidy(entry.First(xmp.Albumen+name), maxName) }
		tag := FaceTag{
			Name: field("Name"), Key: field("Person"), Label: field("Label"), Region: areaOf(entry, 0, 0),
			Hidden: field("Hidden") == "True", Not: field("Not") == "True",
		}
		at := slices.IndexFunc(common, tag.repeats)
		if at >= 0 && tag.Region != nil {
			tag.Region = common[at].Region
		}
		if at >= 0 || tag.Not || isPlaceholder(tag.Name) {
			tags = append(tags, tag)
		}
	}
	repeated := slices.Clone(tags)
	for _, tag := range common {
		if !slices.ContainsFunc(repeated, func(own FaceTag) bool { return !own.Not && tag.repeats(own) }) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// repeats reports whether a tag says nothing that another doesn't.
func (t FaceTag) repeats(other FaceTag) bool {
	const rounding = 0.001
	if t.Not || !t.sameName(other) {
		return false
	}
	return t.Region == nil || other.Region != nil && math.Hypot(t.Region.X-other.Region.X, t.Region.Y-other.Region.Y) < rounding
}

func numberOrNaN(written string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(written), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// regionAt is nil for numbers that are no part of a picture. A face at the edge may reach beyond it.
func regionAt(x, y, width, height float64) *FaceRegion {
	inside := func(start, length float64) bool { return length > 0 && length <= 2 && start < 1 && start+length > 0 }
	if !inside(x, width) || !inside(y, height) {
		return nil
	}
	return &FaceRegion{X: x, Y: y, Width: width, Height: height}
}
