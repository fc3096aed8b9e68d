package api

import (
	"context"

	"albumen/internal/library"
	"albumen/internal/share"
)

// SelectionLink is a link to some media that aren't an album.
type SelectionLink struct {
	AlbumID string     `json:"albumId" doc:"Of the unlisted album that carries it, under which the link is changed and revoked"`
	Title   string     `json:"title"`
	Count   int        `json:"count"`
	Cover   *Cover     `json:"cover"`
	Link    share.Link `json:"link"`
}

func (p *presenter) selectionLink(s *share.Selection) SelectionLink {
	return SelectionLink{AlbumID: s.Album.ID, Title: s.Album.Title, Count: s.Album.Count, Cover: p.cover(s.Album.Cover), Link: s.Link}
}

func (s *Server) routeSelectionLinks() {
	route(s, operation{
		id: "createSelectionLink", route: "POST /selection-links",
		summary: "Get a link to some media, without an album; safe to repeat",
	},
		func(ctx context.Context, r request, in *body[share.NewSelectionLink]) (*body[SelectionLink], error) {
			made, err := s.Shares.ShareSelection(ctx, r.caller(), in.Body)
			p := s.presenter(ctx, r)
			return present(p, made, err, p.selectionLink)
		})
	route(s, operation{id: "listSelectionLinks", route: "GET /selection-links", summary: "List the links to selections, the newest first"},
		func(ctx context.Context, r request, in *library.Paging) (*body[library.Page[SelectionLink]], error) {
			page, err := s.Shares.Selections(ctx, r.caller(), *in)
			p := s.presenter(ctx, r)
			return present(p, page, err, pageOf(p.selectionLink))
		})
}
