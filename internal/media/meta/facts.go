package meta

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/charset"
)

// Limits on text, in characters. What is longer is cut.
const (
	maxName     = 200
	maxCaption  = 10_000
	maxKeywords = 500
	// maxBlock bounds one block of metadata, in bytes.
	maxBlock = 4 << 20
)

// Facts gathers what the parts of a file say. A part that is damaged adds nothing, and is never an error.
type Facts struct {
	Metadata
	// XMPOrientation turns a picture only from a sidecar. Inside a file it is often stale, and viewers ignore it.
	XMPOrientation int
	ICC            []byte
	AdobeRGB       bool // EXIF says so, in place of a profile

	Primaries, Transfer int // a PNG's colours, in the codes of ITU-T H.273

	// Verbatim is for what Albumen wrote itself, where no text is a camera's stock and no date is a placeholder.
	Verbatim bool

	dates        []candidate
	clock        cameraClock
	stock        string            // what the camera wrote as the description
	exifAsText   map[string]string // of a PNG
	captionTrust int
	titleTrust   int
}

// Sources of captions and titles, the least trusted first: editors write XMP, and often leave the others stale.
const (
	captionComment = iota + 1
	captionEXIF
	captionIPTC
	captionXMP
)

// text decodes a field that ends at its first NUL. Old files use Windows-1252 and newer ones UTF-8, unmarked.
func text(field []byte) string {
	field, _, _ = bytes.Cut(field, []byte{0})
	if !slices.ContainsFunc(field, func(b byte) bool { return b > unicode.MaxASCII }) { // nearly all, and alike in both
		return strings.TrimSpace(string(field))
	}
	// The detector ignores what looks like half a UTF-8 character at the end. The space makes it judge a last accented letter too.
	encoding, _, _ := charset.DetermineEncoding(slices.Concat(field, []byte(" ")), "")
	decoded, _ := encoding.NewDecoder().Bytes(field)
	return strings.TrimSpace(string(decoded))
}

// tidy removes control characters and outer space, and cuts to a length.
func tidy(s string, limit int) string {
	s = strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == '\uFEFF' || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, s))
	if runes := []rune(s); len(runes) > limit {
		return string(runes[:limit])
	}
	return s
}

// setName fills a field that is still empty.
func setName(field *string, value string) {
	if *field == "" {
		*field = tidy(value, maxName)
	}
}

// SetCamera fills in the make and the model, where they are still unknown.
func (f *Facts) SetCamera(maker, model string) {
	setName(&f.Make, maker)
	setName(&f.Model, model)
}

func (f *Facts) setCaption(source int, caption string) {
	caption = f.written(caption, maxCaption)
	if caption != "" && source > f.captionTrust {
		f.Caption, f.captionTrust = caption, source
	}
}

func (f *Facts) setTitle(source int, title string) {
	title = f.written(title, maxCaption)
	if title != "" && source > f.titleTrust {
		f.Title, f.titleTrust = title, source
	}
}

// written tidies what a person wrote, and returns "" for what a device did.
func (f *Facts) written(s string, limit int) string {
	if f.Verbatim {
		return s
	}
	s = tidy(s, limit)
	if s == f.stock || IsStock(s, f.Make, f.Model) {
		return ""
	}
	return s
}

// setRating keeps the first rating that is one.
func (f *Facts) setRating(stars int) {
	if f.Rating == 0 && stars >= Rejected && stars <= 5 {
		f.Rating = stars
	}
}

func (f *Facts) addKeyword(keyword string) {
	if !f.Verbatim {
		keyword = tidy(keyword, maxName)
	}
	if keyword != "" && len(f.Keywords) < maxKeywords && !slices.Contains(f.Keywords, keyword) {
		f.Keywords = append(f.Keywords, keyword)
	}
}

// setPosition keeps the first real position. Devices with no fix write 0, 0.
func (f *Facts) setPosition(lat, lon float64) {
	if f.Position == nil && math.Abs(lat) <= 90 && math.Abs(lon) <= 180 && (lat != 0 || lon != 0) {
		f.Position = &Position{lat, lon}
	}
}

// degrees adds up degrees, minutes and seconds, as far as they are given.
func degrees(parts []float64, hemisphere string) float64 {
	if len(parts) == 0 {
		return math.NaN()
	}
	sum := 0.0
	for i, part := range parts[:min(len(parts), 3)] {
		sum += math.Abs(part) / math.Pow(60, float64(i))
	}
	hemisphere = strings.ToUpper(hemisphere)
	if parts[0] < 0 || strings.HasPrefix(hemisphere, "S") || strings.HasPrefix(hemisphere, "W") {
		return -sum
	}
	return sum
}
