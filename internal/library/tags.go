package library

import (
	"context"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
)

// A tag is a keyword, with its parents before it if it has any: "Places|France|Paris". A medium has its last level
// among its keywords, where every program looks, and the whole of it in its hierarchy.

// withTags turns the tags that an edit adds and removes into the lists that one medium is to have. A list that stays is left out.
func (e Edit) withTags(m *Medium) (Edit, error) {
	if len(e.AddTags)+len(e.RemoveTags) == 0 {
		return e, nil
	}
	keywords, paths := slices.Clone(m.Keywords.V), slices.Clone(m.Hierarchy.V)
	for _, tag := range e.RemoveTags {
		keywords, paths = withoutTag(keywords, paths, levelsOf(tag))
	}
	for _, tag := range e.AddTags {
		levels := levelsOf(tag)
		if len(levels) > 0 {
			keywords = including(keywords, levels[len(levels)-1])
		}
		if len(levels) > 1 {
			paths = including(paths, strings.Join(levels, pathSeparator))
		}
	}
	if len(keywords) > maxKeywords || len(paths) > maxKeywords {
		return e, fault.New(fault.Invalid, "too_many_tags", "%q would have more than %d tags.", m.Name, maxKeywords)
	}
	if !slices.Equal(keywords, m.Keywords.V) {
		e.Keywords = &keywords
	}
	if !slices.Equal(paths, m.Hierarchy.V) {
		e.Hierarchy = &paths
	}
	return e, nil
}

// including adds a text to a list that doesn't have it in any case.
func including(list []string, text string) []string {
	if slices.ContainsFunc(list, sameAs(text)) {
		return list
	}
	return append(list, text)
}

func sameAs(text string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(text, other) }
}

// withoutTag removes a tag and those below it. Some programs list the parents as keywords too, so they go with their last child.
func withoutTag(keywords, paths, tag []string) (keywordsLeft, pathsLeft []string) {
	if len(tag) == 0 {
		return keywords, paths
	}
	var removed, stillUsed []string
	if len(tag) == 1 {
		removed = tag
	}
	for _, path := range paths {
		levels := levelsOf(path)
		isBelow := len(levels) >= len(tag) && slices.EqualFunc(levels[:len(tag)], tag, strings.EqualFold)
		if isBelow || len(tag) == 1 && slices.ContainsFunc(levels, sameAs(tag[0])) {
			removed = slices.Concat(removed, levels)
		} else {
			pathsLeft, stillUsed = append(pathsLeft, path), append(stillUsed, levels...)
		}
	}
	keywordsLeft = slices.DeleteFunc(keywords, func(keyword string) bool {
		return slices.ContainsFunc(removed, sameAs(keyword)) && !slices.ContainsFunc(stillUsed, sameAs(keyword))
	})
	return keywordsLeft, pathsLeft
}

// Tags lists the caller's commonest tags, for completion. A keyword is listed by itself only if it is in none of the paths.
func (l *Library) Tags(ctx context.Context, caller Caller) (tags []FacetValue, err error) {
	defer fault.While(&err, "listing tags")
	const listed = 2000
	err = l.looking(ctx, caller, Whose{}, func(s *sight) error {
		paths, err := pathFacet.commonest(s, listed)
		if err != nil {
			return err
		}
		inPaths := map[string]bool{}
		for _, path := range paths {
			for _, level := range levelsOf(path.Name) {
				inPaths[level] = true
			}
		}
		keywords, err := tagFacet.commonest(s, listed)
		tags = append(paths, slices.DeleteFunc(keywords, func(keyword FacetValue) bool { return inPaths[keyword.Name] })...)
		return err
	})
	slices.SortStableFunc(tags, func(a, b FacetValue) int { return b.Count - a.Count })
	return tags, err
}
