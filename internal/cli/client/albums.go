package client

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// Album is a titled set of media, which may sit inside another album.
type Album struct {
	ID          string    `json:"id"`
	Title       string    `json:"title"`
	Description string    `json:"description"`
	ParentID    string    `json:"parentId"`
	Sort        string    `json:"sort"`
	Count       int       `json:"count"`
	MemberCount int       `json:"memberCount"`
	LinkCount   int       `json:"linkCount"`
	Cover       *Cover    `json:"cover"`
	Role        string    `json:"role"`
	Version     int64     `json:"version"`
	CreatedAt   time.Time `json:"createdAt"`
}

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

// Cover is the medium that stands for an album.
type Cover struct {
	MediaID string `json:"mediaId"`
	TileURL string `json:"tileUrl"`
}

// AlbumFields are the settings of an album. Empty ones are not sent; Sort and CoverID are for updates only, and Source for a new one.
type AlbumFields struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	ParentID    string `json:"parentId,omitempty"`
	Sort        string `json:"sort,omitempty"`
	CoverID     string `json:"coverId,omitempty"`
	Source      string `json:"source,omitempty"`
}

// Source is how the server remembers what an album was made from, without learning the name of a folder.
func Source(name string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(name))) }

// AlbumHistory is what became of an album while it was the user's.
type AlbumHistory struct {
	AlbumID      string `json:"albumId"`
	Source       string `json:"source"`
	EditedAt     int64  `json:"editedAt"`
	DeletedTitle string `json:"deletedTitle"`
}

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
func (c *Client) CreateAlbum(ctx context.Context, fields AlbumFields) (Album, error) {
	return answer[Album](ctx, c, http.MethodPost, "/albums", fields)
}

// UpdateAlbum changes an album's settings.
func (c *Client) UpdateAlbum(ctx context.Context, id string, fields AlbumFields) error {
	return c.Do(ctx, http.MethodPatch, albumPath(id), fields, nil)
}

// AddToAlbum puts media into an album.
func (c *Client) AddToAlbum(ctx context.Context, albumID string, ids ...string) error {
	return c.Do(ctx, http.MethodPost, albumPath(albumID)+"/media", idList{ids}, nil)
}
