package client

import (
	"context"
	"net/http"
	"net/url"
)

// The states of a medium.
const (
	StateProcessing = "processing"
	StateReady      = "ready"
	StateFailed     = "failed"
	StateLost       = "lost"    // only in a Held: the original is missing or damaged
	StateDeleted    = "deleted" // only in a Held: the user deleted it for good
)

// Medium returns one medium in full.
func (c *Client) Medium(ctx context.Context, id string) (Medium, error) {
	return answer[Medium](ctx, c, http.MethodGet, "/media/"+url.PathEscape(id), nil)
}

// LookUp returns these media in full, leaving out the unknown.
func (c *Client) LookUp(ctx context.Context, ids ...string) ([]Medium, error) {
	page, err := answer[ItemsMedium](ctx, c, http.MethodPost, "/media/lookup", Selection{IDs: ids})
	return page.Items, err
}

// Edit makes the same change to all these media. It leaves alone the fields that the edit doesn't set.
func (c *Client) Edit(ctx context.Context, edit Edit, ids ...string) error {
	edit.IDs = ids
	return c.Do(ctx, http.MethodPost, "/media/edit", edit, nil)
}

// Trash moves media to the trash.
func (c *Client) Trash(ctx context.Context, ids ...string) error {
	return c.Do(ctx, http.MethodPost, "/media/trash", Selection{IDs: ids}, nil)
}

// EmptyTrash deletes everything in the trash for good.
func (c *Client) EmptyTrash(ctx context.Context) error {
	return c.Do(ctx, http.MethodDelete, "/trash", nil, nil)
}

// Count is the number of media on a shelf: library, favourites, archive or trash.
func (c *Client) Count(ctx context.Context, shelf string) (total int, err error) {
	months, err := answer[ItemsMonthCount](ctx, c, http.MethodGet, "/media/months?shelf="+url.QueryEscape(shelf), nil)
	for _, month := range months.Items {
		total += month.Count
	}
	return total, err
}
