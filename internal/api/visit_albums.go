package api

import (
	"context"

	"albumen/internal/library"
)

// LinkedBranch is a link's album, or one inside it.
type LinkedBranch struct {
	ID          string  `json:"id"`
	ParentID    *string `json:"parentId" doc:"Null for the link's own album"`
	Title       string  `json:"title"`
	Description string  `json:"description"`
	Sort        string  `json:"sort" enum:"newest,oldest,manual"`
	Count       int     `json:"count" doc:"Of its own media"`
	Total       int     `json:"total" doc:"With those of the albums inside it, which the cover and the dates stand for too"`
	Cover       *Cover  `json:"cover"`
	FirstTaken  string  `json:"firstTaken,omitempty" example:"2024-04-14T02:20:31"`
	LastTaken   string  `json:"lastTaken,omitempty"`
}

// LinkedList names one of a link's albums.
type LinkedList struct {
	LinkAccess
	AlbumID string `query:"albumId" maxLength:"100" doc:"An album inside the link's own, instead of that"`
}

func (s *Server) routeLinkedAlbums() {
	routeVisit(s, operation{
		id: "listLinkedAlbums", route: "GET /links/{token}/albums",
		summary: "List a link's album, and after it those inside that it includes, depth first",
	},
		func(ctx context.Context, v visitor, _ *LinkAccess) (*body[Items[LinkedBranch]], error) {
			tree, err := s.Library.Tree(ctx, v.Caller, v.Caller.Link.AlbumID)
			return present(v.presenter, tree, err, itemsOf(v.linkedBranch))
		})
}

func (v visitor) linkedBranch(b *library.Branch) LinkedBranch {
	out := LinkedBranch{
		ID: b.ID, ParentID: b.ParentID, Title: b.Title, Description: b.Description, Sort: b.Sort,
		Count: b.Count, Total: b.Total, Cover: v.cover(b.Cover),
	}
	if b.Total > 0 {
		out.FirstTaken, out.LastTaken = b.First.Format(library.LocalLayout), b.Last.Format(library.LocalLayout)
	}
	return out
}
