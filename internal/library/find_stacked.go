package library

import (
	"slices"

	"albumen/internal/library/search"
)

// closeStacks keeps those of a page of matches that are the best match of their stack, which may go on in another page.
// Like a shelf, it takes the archived part of a stack for a stack of its own. It also returns how many media each stands for.
func (s *sight) closeStacks(query search.Query, ids []string) (tops []string, sizes map[string]int, err error) {
	page, err := Load(s.Conn, ids)
	if err != nil {
		return nil, nil, err
	}
	media := make([]*Medium, len(page))
	for i := range page {
		media[i] = &page[i]
	}
	stacks, err := loadStacks(s.Conn, media, "")
	if err != nil {
		return nil, nil, err
	}
	var stackedIDs, othersIDs []string
	for _, members := range stacks {
		for _, member := range members {
			stackedIDs = append(stackedIDs, member.ID)
			if member.UserID != s.UserID {
				othersIDs = append(othersIDs, member.ID)
			}
		}
	}
	matches, err := s.Matching(query, stackedIDs)
	if err != nil {
		return nil, nil, err
	}
	shared, err := s.Matching(search.Anything(), othersIDs)
	if err != nil {
		return nil, nil, err
	}
	sizes = map[string]int{}
	for _, m := range media {
		elsewhere := func(other *Medium) bool {
			if m.UserID != s.UserID {
				return !shared[other.ID] && !matches[other.ID]
			}
			return !other.findable() || other.Archived != m.Archived
		}
		members := slices.DeleteFunc(slices.Clone(stacks[stackKey{m.UserID, m.stackOrNone()}]), elsewhere)
		best := slices.IndexFunc(members, func(other *Medium) bool { return matches[other.ID] })
		if best < 0 || members[best].ID == m.ID {
			tops, sizes[m.ID] = append(tops, m.ID), max(len(members), 1)
		}
	}
	return tops, sizes, nil
}
