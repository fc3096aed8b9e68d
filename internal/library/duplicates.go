package library

import (
	"context"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Duplicates are copies of one picture.
type Duplicates struct {
	MediaIDs   []string `json:"mediaIds" doc:"The best copy first"`
	Certain    bool     `json:"certain" doc:"They can be merged without a look"`
	Reason     string   `json:"reason" enum:"own,pixels,motion,camera,format,size,first" doc:"Why the best is better than the next"`
	SpareBytes int64    `json:"spareBytes" doc:"What all but the best take in the store"`
}

// DuplicatesFilter narrows the list of duplicates.
type DuplicatesFilter struct {
	Certain bool `query:"certain" doc:"Only the groups that are certain"`
}

// Duplicates reads a page of the caller's groups, those of the latest uploads first.
func (l *Library) Duplicates(ctx context.Context, caller Caller, filter DuplicatesFilter, paging Paging) (_ Page[Duplicates], err error) {
	defer fault.While(&err, "listing duplicates")
	after, err := paging.After()
	if err != nil {
		return Page[Duplicates]{}, err
	}
	conn, where := l.db.Primary(ctx), db.Match{SQL: "user_id = ?", Args: []any{caller.UserID}}
	if after != "" {
		where = where.And("best_id < ?", after)
	}
	if filter.Certain {
		where = where.And("certain = 1")
	}
	var groups []Duplicates
	err = conn.Each(func(row db.Scanner) error {
		var group Duplicates
		var ids db.JSON[[]string]
		err := row.Scan(&ids, &group.Certain, &group.Reason, &group.SpareBytes)
		group.MediaIDs = ids.V
		groups = append(groups, group)
		return err
	}, "SELECT media_ids, certain, reason, spare_bytes FROM duplicate_groups"+conn.UseIndex("duplicate_groups_user")+
		"WHERE "+where.SQL+" ORDER BY best_id DESC LIMIT ?", append(where.Args, paging.Limit+1)...)
	if err != nil {
		return Page[Duplicates]{}, err
	}
	return PageOf(groups, paging.Limit, func(g *Duplicates) string { return g.MediaIDs[0] }), nil
}
