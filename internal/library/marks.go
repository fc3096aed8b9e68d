package library

import (
	"slices"
	"strings"

	"albumen/internal/kit/text"
	"albumen/internal/media/meta"
)

// Marks are the title, the stars, the label and the keywords' parents, which editors such as Lightroom give a photo.

const (
	maxTitle = 500
	maxLabel = 200
	maxStars = 5
	// pathSeparator stands between a keyword and its parent, as in "Places|France|Paris".
	pathSeparator = "|"
	maxPathLength = 1000
)

func tidyLine(line string, limit int) string { return text.ClipRunes(strings.TrimSpace(line), limit) }

// tidyHierarchy leaves out the paths that name no parent.
func tidyHierarchy(given []string) []string {
	var paths []string
	for _, path := range given {
		levels := levelsOf(text.ClipRunes(path, maxPathLength))
		path = strings.Join(levels, pathSeparator)
		if len(levels) > 1 && len(paths) < maxKeywords && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func levelsOf(path string) (levels []string) {
	for level := range strings.SplitSeq(path, pathSeparator) {
		if level := tidyLine(level, maxKeywordLength); level != "" {
			levels = append(levels, level)
		}
	}
	return levels
}

func leafOf(path string) string { return path[strings.LastIndex(path, pathSeparator)+1:] }

// learnMarks takes what the file says, except where the user has said otherwise.
func (m *Medium) learnMarks(file meta.Marks) {
	if m.Edited&editedTitle == 0 {
		m.Title = tidyLine(file.Title, maxTitle)
	}
	if m.Edited&editedLabel == 0 {
		m.Label = tidyLine(file.Label, maxLabel)
	}
	if m.Edited&editedRating == 0 {
		m.Rating = min(max(file.Rating, meta.Rejected), maxStars)
	}
	if m.Edited&editedHierarchy == 0 {
		m.Hierarchy.V = tidyHierarchy(file.Hierarchy)
	}
}

// mark applies an edit's marks.
func (e Edit) mark(m *Medium) {
	if e.Title != nil {
		m.Title = tidyLine(*e.Title, maxTitle)
		m.Edited |= editedTitle
	}
	if e.Label != nil {
		m.Label = tidyLine(*e.Label, maxLabel)
		m.Edited |= editedLabel
	}
	if e.Rating != nil {
		m.Rating = *e.Rating
		m.Edited |= editedRating
	}
	if e.Hierarchy != nil {
		m.Hierarchy.V = tidyHierarchy(*e.Hierarchy)
		m.Edited |= editedHierarchy
	}
}

// withoutOrphans makes an edit that removes keywords from a medium remove their paths too.
func (e Edit) withoutOrphans(m *Medium) Edit {
	if e.Keywords == nil || e.Hierarchy != nil {
		return e
	}
	removed := without(m.Keywords.V, *e.Keywords)
	paths := slices.DeleteFunc(slices.Clone(m.Hierarchy.V), func(path string) bool { return slices.Contains(removed, leafOf(path)) })
	if len(paths) < len(m.Hierarchy.V) {
		e.Hierarchy = &paths
	}
	return e
}

// markDifferences adds to an edit the marks that a sidecar may set, and that the medium doesn't have yet.
func (c claim) markDifferences(m *Medium, edit *Edit) {
	// Earlier exports list every detail but the marks, so a mark that is left out is empty only if the sidecar says so.
	isComplete := c.Whole
	c.Whole = false
	says := func(detail string, given bool) bool {
		return c.applies(detail, given || slices.Contains(c.Emptied, detail))
	}
	if title := tidyLine(c.Title, maxTitle); says(titleDetail, title != "") && title != m.Title {
		edit.Title = &title
	}
	if label := tidyLine(c.Label, maxLabel); says(labelDetail, label != "") && label != m.Label {
		edit.Label = &label
	}
	if says(ratingDetail, c.Rating != 0) && c.Rating != m.Rating {
		edit.Rating = &c.Rating
	}
	paths := c.Hierarchy
	if !isComplete && !c.newer(hierarchyDetail) {
		paths = slices.Concat(m.Hierarchy.V, paths)
	}
	paths = tidyHierarchy(paths)
	if says(hierarchyDetail, len(c.Hierarchy) > 0) && !slices.Equal(paths, m.Hierarchy.V) {
		edit.Hierarchy = &paths
	}
}
