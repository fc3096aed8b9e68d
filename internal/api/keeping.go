package api

import (
	"context"

	"albumen/internal/share/keep"
)

// TimelineChoice says whether an album is in the caller's timeline.
type TimelineChoice struct {
	Shown bool `json:"shown" doc:"With household=true, the timeline and the search have other people's media of this album"`
}

func (s *Server) routeKeeping() {
	route(s, operation{id: "saveMedia", route: "POST /media/save", summary: "Copy other people's media into the caller's library"},
		func(ctx context.Context, r request, in *body[Selection]) (*body[Items[keep.Saved]], error) {
			items, err := s.Keeper.Save(ctx, r.caller(), in.Body.IDs)
			return answer(Items[keep.Saved]{items}, err)
		})
	route(s, operation{id: "showAlbum", route: "PUT /albums/{id}/timeline", summary: "Show an album in the caller's timeline, or not"},
		func(ctx context.Context, r request, in *byIDWith[TimelineChoice]) (*none, error) {
			return nil, s.Library.ShowAlbum(ctx, r.caller(), in.ID, in.Body.Shown)
		})
}
