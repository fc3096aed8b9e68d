package client

import (
	"context"
	"iter"
	"net/http"
	"net/url"
	"strconv"
)

// Page is one page of a list. The last one has no NextCursor.
type Page[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"nextCursor,omitempty"`
}

// All yields every item of the list at path, which may have a query. An error is the last thing it yields.
func All[T any](ctx context.Context, c *Client, path string) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		address, err := url.Parse(path)
		if err != nil {
			yield(none, err)
			return
		}
		query := address.Query()
		if !query.Has("limit") {
			query.Set("limit", strconv.Itoa(MaxBatch))
		}
		for {
			page, err := answer[Page[T]](ctx, c, http.MethodGet, address.EscapedPath()+"?"+query.Encode(), nil)
			if err != nil {
				yield(none, err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
			if page.NextCursor == "" {
				return
			}
			query.Set("cursor", page.NextCursor)
		}
	}
}

// List returns every item of the list at path.
func List[T any](ctx context.Context, c *Client, path string) ([]T, error) {
	var items []T
	for item, err := range All[T](ctx, c, path) {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}
