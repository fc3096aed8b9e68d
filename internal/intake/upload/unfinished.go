package upload

import (
	"context"
	"fmt"
	"slices"

	"albumen/internal/library"
	"albumen/internal/store/db"
)

// Unfinished is an upload that holds storage and is no medium yet. It may have been abandoned, or be under way.
type Unfinished struct {
	ID     string        `json:"id"`
	Name   string        `json:"name"`
	Size   int64         `json:"size"`
	SHA256 string        `json:"sha256"`
	Albums []Destination `json:"albums" doc:"Those that it will join"`
}

// Destination is an album that an upload is meant for.
type Destination struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// Unfinished reads a page of the caller's reservations. Unlike resuming, it renews none.
func (u *Uploads) Unfinished(ctx context.Context, caller library.Caller, paging library.Paging) (page library.Page[Unfinished], err error) {
	after, err := paging.After()
	if err != nil {
		return page, err
	}
	conn := u.DB.Primary(ctx)
	var found []Unfinished
	if !anonymous(caller) {
		own := madeBy(caller, "id > ?", after)
		found, err = db.All(conn, func(f *Unfinished) []any { return []any{&f.ID, &f.Name, &f.Size, &f.SHA256} },
			"SELECT id, name, size, sha256 FROM uploads WHERE "+own.SQL+" ORDER BY id LIMIT ?", append(own.Args, paging.Limit+1)...)
		if err != nil {
			return page, fmt.Errorf("list unfinished uploads: %w", err)
		}
	}
	page = library.PageOf(found, paging.Limit, func(f *Unfinished) string { return f.ID })
	if err := nameAlbums(conn, caller, page.Items); err != nil {
		return page, fmt.Errorf("read the albums of unfinished uploads: %w", err)
	}
	return page, nil
}

func nameAlbums(conn db.Conn, caller library.Caller, uploads []Unfinished) error {
	ids := make([]string, len(uploads))
	for i := range uploads {
		ids[i] = uploads[i].ID
	}
	albumIDs, err := destinations(conn, caller, ids)
	if err != nil {
		return err
	}
	var named []string
	for _, some := range albumIDs {
		named = append(named, some...)
	}
	slices.Sort(named)
	heads, err := library.Heads(conn, slices.Compact(named))
	if err != nil {
		return err
	}
	for i := range uploads {
		uploads[i].Albums = []Destination{}
		for _, albumID := range slices.Sorted(slices.Values(albumIDs[uploads[i].ID])) {
			if head, exists := heads[albumID]; exists {
				uploads[i].Albums = append(uploads[i].Albums, Destination{ID: albumID, Title: head.Title})
			}
		}
	}
	return nil
}
