package library

import (
	"slices"

	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// closeStacks keeps those of a page of matches that are the best match of their stack, which may go on in another page.
// Like a shelf, it takes the archived part of a stack for a stack of its own. It also returns how many media each stands for.
func closeStacks(conn db.Conn, userID string, query search.Query, ids []string) (tops []string, sizes map[string]int, err error) {
	page, err := Load(conn, ids)
	if err != nil {
		return nil, nil, err
	}
	media := make([]*Medium, len(page))
	for i := range page {
		media[i] = &page[i]
	}
	stacks, err := loadStacks(conn, media, "")
	if err != nil {
		return nil, nil, err
	}
	var stackedIDs []string
	for _, members := range stacks {
		for _, member := range members {
			stackedIDs = append(stackedIDs, member.ID)
		}
	}
	matches, err := search.Matching(conn, userID, query, stackedIDs)
	if err != nil {
		return nil, nil, err
	}
	sizes = map[string]int{}
	for _, m := range media {
		elsewhere := func(other *Medium) bool { return !other.findable() || other.Archived != m.Archived }
		members := slices.DeleteFunc(slices.Clone(stacks[stackKey{userID, m.stackOrNone()}]), elsewhere)
		best := slices.IndexFunc(members, func(other *Medium) bool { return matches[other.ID] })
		if best < 0 || members[best].ID == m.ID {
			tops, sizes[m.ID] = append(tops, m.ID), max(len(members), 1)
		}
	}
	return tops, sizes, nil
}
