package client

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
)

// RoleOwner is the role of the user who made an album.
const RoleOwner = "owner"

// Own reports whether the album is the user's, and not one shared with them.
func (a Album) Own() bool { return a.Role == RoleOwner }

// Shared reports whether anyone else can see the album, or is invited to.
func (a Album) Shared() bool { return a.MemberCount+a.LinkCount > 0 }

// OldestFirst orders albums by when they were made.
func OldestFirst(a, b Album) int {
	return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID))
}

// Source is how the server remembers what an album was made from, without learning the name of a folder.
func Source(name string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(name))) }

// AlbumHistories lists the user's albums that have a source, were edited or were deleted.
func (c *Client) AlbumHistories(ctx context.Context) ([]AlbumHistory, error) {
	return List[AlbumHistory](ctx, c, "/album-histories")
}

func albumPath(id string) string { return "/albums/" + url.PathEscape(id) }

// Albums returns every album that the user can see.
func (c *Client) Albums(ctx context.Context) ([]Album, error) { return List[Album](ctx, c, "/albums") }

// Album returns one album.
func (c *Client) Album(ctx context.Context, id string) (Album, error) {
	return answer[Album](ctx, c, http.MethodGet, albumPath(id), nil)
}

// CreateAlbum makes an empty album.
func (c *Client) CreateAlbum(ctx context.Context, album NewAlbum) (Album, error) {
	return answer[Album](ctx, c, http.MethodPost, "/albums", album)
}

// UpdateAlbum changes the settings of an album that aren't empty in the change.
func (c *Client) UpdateAlbum(ctx context.Context, id string, change AlbumChange) error {
	return c.Do(ctx, http.MethodPatch, albumPath(id), change, nil)
}

// AddToAlbum puts media into an album.
func (c *Client) AddToAlbum(ctx context.Context, albumID string, ids ...string) error {
	return c.Do(ctx, http.MethodPost, albumPath(albumID)+"/media", Selection{IDs: ids}, nil)
}

// SortManual is the sort of an album that its owner has put in order.
const SortManual = "manual"

// AlbumMedia returns an album's media in its order.
func (c *Client) AlbumMedia(ctx context.Context, albumID string) ([]Medium, error) {
	return List[Medium](ctx, c, "/media?albumId="+url.QueryEscape(albumID))
}

// MoveToEnd puts media at the end of an album's manual order.
func (c *Client) MoveToEnd(ctx context.Context, albumID string, ids ...string) error {
	return c.Do(ctx, http.MethodPost, albumPath(albumID)+"/media/move", Move{IDs: ids}, nil)
}
