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

// Medium is a photo or a video. A list fills in the fields down to OwnerID.
type Medium struct {
	ID              string  `json:"id"`
	Name            string  `json:"name"`
	Kind            string  `json:"kind"`
	State           string  `json:"state"`
	Width           int     `json:"width"`
	Height          int     `json:"height"`
	TileURL         string  `json:"tileUrl"`
	Placeholder     string  `json:"placeholder"`
	TakenLocal      string  `json:"takenLocal"`
	Favourite       bool    `json:"favourite"`
	DurationSeconds float64 `json:"durationSeconds"`
	Live            bool    `json:"live"`
	Animated        bool    `json:"animated"`
	OwnerID         string  `json:"ownerId"`

	Size        int64    `json:"size"`
	SHA256      string   `json:"sha256"`
	MIME        string   `json:"mime"`
	OriginalURL string   `json:"originalUrl"`
	PreviewURL  string   `json:"previewUrl"`
	PlaybackURL string   `json:"playbackUrl"`
	UTCOffset   string   `json:"utcOffset"`
	Lat         *float64 `json:"lat"`
	Lon         *float64 `json:"lon"`
	Make        string   `json:"make"`
	Model       string   `json:"model"`
	Caption     string   `json:"caption"`
	Keywords    []string `json:"keywords"`
	Archived    bool     `json:"archived"`
	Rotation    int      `json:"rotation"`
	TrashedAt   string   `json:"trashedAt"`
	UploadedAt  string   `json:"uploadedAt"`
	Failure     string   `json:"failure"`
	AlbumIDs    []string `json:"albumIds"`
	ClipID      string   `json:"clipId"`
}

// Edit changes the fields that it sets, and leaves the others.
type Edit struct {
	Favourite  *bool    `json:"favourite,omitzero"`
	Archived   *bool    `json:"archived,omitzero"`
	Caption    *string  `json:"caption,omitzero"`
	Keywords   []string `json:"keywords,omitzero"`
	RotateBy   int      `json:"rotateBy,omitzero"`
	TakenLocal string   `json:"takenLocal,omitzero"`
	UTCOffset  string   `json:"utcOffset,omitzero"`
	TakenUTC   string   `json:"takenUtc,omitzero"`
	Lat        *float64 `json:"lat,omitzero"`
	Lon        *float64 `json:"lon,omitzero"`
}

type idList struct {
	IDs []string `json:"ids"`
}

// Medium returns one medium in full.
func (c *Client) Medium(ctx context.Context, id string) (Medium, error) {
	return answer[Medium](ctx, c, http.MethodGet, "/media/"+url.PathEscape(id), nil)
}

// LookUp returns these media in full, leaving out the unknown.
func (c *Client) LookUp(ctx context.Context, ids ...string) ([]Medium, error) {
	page, err := answer[Page[Medium]](ctx, c, http.MethodPost, "/media/lookup", idList{ids})
	return page.Items, err
}

// Edit makes the same change to all these media.
func (c *Client) Edit(ctx context.Context, edit Edit, ids ...string) error {
	return c.Do(ctx, http.MethodPost, "/media/edit", struct {
		idList
		Edit
	}{idList{ids}, edit}, nil)
}

// Trash moves media to the trash.
func (c *Client) Trash(ctx context.Context, ids ...string) error {
	return c.Do(ctx, http.MethodPost, "/media/trash", idList{ids}, nil)
}

// EmptyTrash deletes everything in the trash for good.
func (c *Client) EmptyTrash(ctx context.Context) error {
	return c.Do(ctx, http.MethodDelete, "/trash", nil, nil)
}

// Count is the number of media on a shelf: library, favourites, archive or trash.
func (c *Client) Count(ctx context.Context, shelf string) (total int, err error) {
	months, err := answer[Page[struct{ Count int }]](ctx, c, http.MethodGet, "/media/months?shelf="+url.QueryEscape(shelf), nil)
	for _, month := range months.Items {
		total += month.Count
	}
	return total, err
}
