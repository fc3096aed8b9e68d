package client

import (
	"context"
	"net/http"
	"time"
)

// Held is a medium of the user's that has certain bytes, or the record that the user deleted them.
type Held struct {
	SHA256       string           `json:"sha256"`
	MediaID      string           `json:"mediaId"`
	State        string           `json:"state"`
	Failure      string           `json:"failure"`
	Trashed      bool             `json:"trashed"`
	AlbumIDs     []string         `json:"albumIds"`
	LeftAlbumIDs []string         `json:"leftAlbumIds"`
	EditedAt     map[string]int64 `json:"editedAt"`
	Foreign      bool             `json:"foreign"` // beyond this upload-only token
	DeletedAt    int64            `json:"deletedAt"`

	// UnknownAfterRestore says that the server knows nothing of the bytes, and has had an older database put back.
	UnknownAfterRestore bool `json:"-"`
}

// CheckAll returns what the server knows of these hashes. One may have several media. It changes nothing.
func (c *Client) CheckAll(ctx context.Context, sha256s ...string) ([]Held, error) {
	all, _, err := c.check(ctx, sha256s)
	return all, err
}

func (c *Client) check(ctx context.Context, sha256s []string) (all []Held, restored bool, err error) {
	type known struct {
		Items, Deleted []Held
		Restored       bool
	}
	checked, err := answer[known](ctx, c, http.MethodPost, "/uploads/check", map[string][]string{"sha256s": append([]string{}, sha256s...)})
	for i := range checked.Deleted {
		checked.Deleted[i].State = StateDeleted
	}
	return append(checked.Items, checked.Deleted...), checked.Restored, err
}

// Check is CheckAll by hash. Of several media it picks one outside the trash.
func (c *Client) Check(ctx context.Context, sha256s ...string) (map[string]Held, error) {
	all, restored, err := c.check(ctx, sha256s)
	held := make(map[string]Held, len(all))
	for _, medium := range all {
		if twin, ok := held[medium.SHA256]; !ok || twin.Trashed {
			held[medium.SHA256] = medium
		}
	}
	for _, hash := range sha256s {
		if _, known := held[hash]; restored && !known {
			held[hash] = Held{UnknownAfterRestore: true}
		}
	}
	return held, err
}

// Description is what a sidecar says of a medium.
type Description struct {
	ID        string    `json:"id"`
	Caption   string    `json:"caption,omitzero"`
	Keywords  []string  `json:"keywords,omitempty"`
	Taken     string    `json:"taken,omitzero"`
	TakenUTC  time.Time `json:"takenUtc,omitzero"`
	Lat       float64   `json:"lat,omitzero"`
	Lon       float64   `json:"lon,omitzero"`
	Favourite bool      `json:"favourite,omitzero"`
	Archived  bool      `json:"archived,omitzero"`
	Rotation  int       `json:"rotation,omitzero"`
	Whole     bool      `json:"whole,omitzero"`
	Override  bool      `json:"override,omitzero"`

	Changed  []string         `json:"changed,omitempty"`
	EditedAt map[string]int64 `json:"editedAt,omitempty"`
}

// Describe applies sidecars to processed media. What the user has edited stays, unless the description says that it is newer.
func (c *Client) Describe(ctx context.Context, descriptions ...Description) error {
	return c.Do(ctx, http.MethodPost, "/uploads/describe", map[string][]Description{"items": descriptions}, nil)
}
