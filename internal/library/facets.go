package library

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/library/search"
	"albumen/internal/media/meta"
)

// facet is a detail of which a medium has some values that a search can ask for whole.
type facet struct {
	mark     string // begins its labels in the index
	valuesOf func(*Medium) []string
}

var (
	cameraFacet = facet{"camera:", func(m *Medium) []string { return []string{m.camera()} }}
	lensFacet   = facet{"lens:", func(m *Medium) []string { return []string{m.Exposure.V.Lens} }}
	tagFacet    = facet{search.TagLabel, (*Medium).tags}
	pathFacet   = facet{search.PathLabel, func(m *Medium) []string { return m.Hierarchy.V }}
)

// label has a digest in place of the value, which may be longer than a term.
func (f facet) label(value string) string {
	digest := sha256.Sum256([]byte(text.Fold(strings.TrimSpace(value))))
	return f.mark + hex.EncodeToString(digest[:8])
}

// camera doesn't repeat the maker, with whose name most models begin.
func (m *Medium) camera() string {
	brand, _, _ := strings.Cut(strings.ToLower(m.Make), " ")
	if strings.HasPrefix(strings.ToLower(m.Model), brand) {
		return m.Model
	}
	return strings.TrimSpace(m.Make + " " + m.Model)
}

// tags are the keywords, and those above them in a hierarchy.
func (m *Medium) tags() []string {
	tags := slices.Clone(m.Keywords.V)
	for _, path := range m.Hierarchy.V {
		tags = append(tags, strings.Split(path, "|")...)
	}
	return tags
}

// panoramaRatio is wider than any phone's screen.
const panoramaRatio = 2.3

// facetLabels are the labels of a medium's camera, lens, tags and types.
func (m *Medium) facetLabels() []string {
	var labels []string
	for _, f := range []facet{cameraFacet, lensFacet, tagFacet, pathFacet} {
		for _, value := range f.valuesOf(m) {
			if strings.TrimSpace(value) != "" {
				labels = append(labels, f.label(value))
			}
		}
	}
	isScreenshot := m.IsScreenshot()
	isWide := m.Height > 0 && float64(m.Width) >= panoramaRatio*float64(m.Height)
	types := []struct {
		label string
		is    bool
	}{
		{"screenshot", isScreenshot}, {"raw", m.IsRAW()}, {"live", m.ClipID != ""},
		{"panorama", isWide && m.Kind == meta.Photo && !isScreenshot},
	}
	for _, t := range types {
		if t.is {
			labels = append(labels, t.label)
		}
	}
	return labels
}

// Facets are the values by which the caller's media can be filtered, the commonest first.
type Facets struct {
	Cameras []FacetValue `json:"cameras"`
	Lenses  []FacetValue `json:"lenses"`
	Tags    []FacetValue `json:"tags"`
}

// FacetValue is a camera, a lens or a tag.
type FacetValue struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Facets lists the commonest cameras, lenses and tags.
func (l *Library) Facets(ctx context.Context, caller Caller, whose Whose) (facets Facets, err error) {
	defer fault.While(&err, "listing cameras, lenses and tags")
	const listed = 300
	err = l.looking(ctx, caller, whose, func(s *sight) error {
		facets.Cameras, err = cameraFacet.commonest(s, listed)
		if err != nil {
			return err
		}
		facets.Lenses, err = lensFacet.commonest(s, listed)
		if err != nil {
			return err
		}
		facets.Tags, err = tagFacet.commonest(s, listed)
		return err
	})
	return facets, err
}

// commonest reads the counts from the index, and the spelling of each value from one medium that has it.
func (f facet) commonest(s *sight, listed int) ([]FacetValue, error) {
	labels, err := s.CommonestLabels(f.mark, listed)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, label := range labels {
		ids = append(ids, label.MediaID)
	}
	examples, err := Load(s.Conn, ids)
	names := map[string]string{}
	for i := range examples {
		for _, value := range f.valuesOf(&examples[i]) {
			names[f.label(value)] = strings.TrimSpace(value)
		}
	}
	values := []FacetValue{}
	for _, label := range labels {
		if name := names[label.Label]; name != "" {
			values = append(values, FacetValue{Name: name, Count: label.Count})
		}
	}
	return values, err
}
