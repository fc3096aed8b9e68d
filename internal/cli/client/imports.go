package client

import (
	"context"
	"net/http"
	"net/url"
	"slices"
)

// Held is a medium of the user's that has certain bytes, or the record that the user deleted them.
type Held struct {
	HeldMedium
	DeletedAt int64 // in Unix milliseconds, if its state is StateDeleted

	// UnknownAfterRestore says that the server knows nothing of the bytes, and has had an older database put back.
	UnknownAfterRestore bool
}

// CheckAll returns what the server knows of these hashes. One may have several media. It changes nothing.
func (c *Client) CheckAll(ctx context.Context, sha256s ...string) ([]Held, error) {
	all, _, err := c.check(ctx, sha256s)
	return all, err
}

func (c *Client) check(ctx context.Context, sha256s []string) (all []Held, restored bool, err error) {
	checked, err := answer[Checked](ctx, c, http.MethodPost, "/uploads/check", Hashes{append([]string{}, sha256s...)})
	for _, medium := range slices.Concat(checked.Items, checked.InFolders) {
		all = append(all, Held{HeldMedium: medium})
	}
	for _, file := range checked.Deleted {
		all = append(all, Held{HeldMedium: HeldMedium{SHA256: file.SHA256, State: StateDeleted}, DeletedAt: file.DeletedAt})
	}
	return all, checked.Restored, err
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

// Describe applies sidecars to processed media. What the user has edited stays, unless the description says that it is newer.
func (c *Client) Describe(ctx context.Context, descriptions ...Description) error {
	return c.Do(ctx, http.MethodPost, "/uploads/describe", Descriptions{Items: descriptions}, nil)
}

// Sidecar returns the XMP file that the server keeps for a medium.
func (c *Client) Sidecar(ctx context.Context, mediaID string) ([]byte, error) {
	kept, err := answer[Sidecar](ctx, c, http.MethodGet, "/media/"+url.PathEscape(mediaID)+"/sidecar", nil)
	return kept.XMP, err
}

// PutSidecar has the server keep and apply an XMP file.
func (c *Client) PutSidecar(ctx context.Context, mediaID string, xmp []byte) error {
	return c.Do(ctx, http.MethodPut, "/media/"+url.PathEscape(mediaID)+"/sidecar", Sidecar{XMP: xmp}, nil)
}
