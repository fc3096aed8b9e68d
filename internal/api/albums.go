package api

import (
	"context"
	"net/http"
	"time"

	"albumen/internal/library"
)

// Album is a named list of media.
type Album struct {
	ID          string    `json:"id"`
	Title       string    `json:"title"`
	Description string    `json:"description"`
	ParentID    *string   `json:"parentId"`
	Sort        string    `json:"sort" enum:"newest,oldest,manual"`
	Count       int       `json:"count"`
	Cover       *Cover    `json:"cover"`
	Role        string    `json:"role" enum:"owner,contributor,viewer" doc:"The caller's"`
	Version     int64     `json:"version" doc:"Of its membership"`
	OwnerName   string    `json:"ownerName"`
	MemberCount int       `json:"memberCount" doc:"Besides the owner, invited ones too"`
	LinkCount   int       `json:"linkCount" doc:"Those that work"`
	InTimeline  bool      `json:"inTimeline,omitempty" doc:"The caller shows other people's media of it in their own timeline"`
	CreatedAt   time.Time `json:"createdAt"`

	Above        library.Above `json:"above,omitzero" doc:"How many of those members and links belong to albums around it"`
	SharesInside bool          `json:"sharesInside,omitempty" doc:"An album that is put into it becomes shared"`
	Inherited    bool          `json:"inherited,omitempty" doc:"The caller is no member, and views it through an album around it"`
}

func (p *presenter) album(a *library.Album) Album {
	return Album{
		ID: a.ID, Title: a.Title, Description: a.Description, ParentID: a.ParentID, Sort: a.Sort, Count: a.Count,
		Cover: p.cover(a.Cover), Role: a.Role.String(), Version: a.Version, CreatedAt: a.Created(),
		OwnerName: a.OwnerName, MemberCount: a.MemberCount, LinkCount: a.LinkCount, InTimeline: a.InTimeline,
		Above: a.Above, SharesInside: a.SharesInside, Inherited: a.Inherited,
	}
}

func (s *Server) routeAlbums() {
	route(s, operation{id: "listAlbums", route: "GET /albums", summary: "List the albums by title, nested ones too"},
		func(ctx context.Context, r request, in *library.Paging) (*body[library.Page[Album]], error) {
			page, err := s.Library.Albums(ctx, r.caller(), *in)
			p := s.presenter(ctx, r)
			return present(p, page, err, pageOf(p.album))
		})
	route(s, operation{id: "createAlbum", route: "POST /albums", summary: "Create an album", status: http.StatusCreated},
		func(ctx context.Context, r request, in *body[library.NewAlbum]) (*body[Album], error) {
			albumID, err := s.Library.CreateAlbum(ctx, r.caller(), in.Body)
			if err != nil {
				return nil, err
			}
			return s.album(ctx, r, albumID)
		})
	route(s, operation{id: "getAlbum", route: "GET /albums/{id}", summary: "Read an album"},
		func(ctx context.Context, r request, in *byID) (*body[Album], error) { return s.album(ctx, r, in.ID) })
	route(s, operation{id: "updateAlbum", route: "PATCH /albums/{id}", summary: "Rename, describe, sort, cover or move an album"},
		func(ctx context.Context, r request, in *byIDWith[library.AlbumChange]) (*body[Album], error) {
			if err := s.Library.UpdateAlbum(ctx, r.caller(), in.ID, in.Body); err != nil {
				return nil, err
			}
			return s.album(ctx, r, in.ID)
		})
	route(s, operation{id: "deleteAlbum", route: "DELETE /albums/{id}", summary: "Delete an album, and keep its media"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Shares.DeleteAlbum(ctx, r.caller(), in.ID)
		})
	route(s, operation{id: "addToAlbum", route: "POST /albums/{id}/media", summary: "Put media into an album"},
		func(ctx context.Context, r request, in *byIDWith[Selection]) (*none, error) {
			return nil, s.Library.AddToAlbum(ctx, r.caller(), in.ID, in.Body.IDs)
		})
	route(s, operation{id: "moveInAlbum", route: "POST /albums/{id}/media/move", summary: "Move media within an album's manual order"},
		func(ctx context.Context, r request, in *byIDWith[library.Move]) (*none, error) {
			return nil, s.Library.MoveInAlbum(ctx, r.caller(), in.ID, in.Body)
		})
	route(s, operation{id: "removeFromAlbum", route: "POST /albums/{id}/media/remove", summary: "Take media out of an album"},
		func(ctx context.Context, r request, in *byIDWith[Selection]) (*none, error) {
			return nil, s.Library.RemoveFromAlbum(ctx, r.caller(), in.ID, in.Body.IDs)
		})
}

func (s *Server) album(ctx context.Context, r request, albumID string) (*body[Album], error) {
	album, err := s.Library.Album(ctx, r.caller(), albumID)
	p := s.presenter(ctx, r)
	return present(p, album, err, p.album)
}
