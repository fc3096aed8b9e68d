package api

import "context"

// Unedited is a photo's preview without its edits.
type Unedited struct {
	JPEG []byte `json:"jpeg"`
}

func (s *Server) routeEdits() {
	route(s, operation{
		id: "getUnedited", route: "GET /media/{id}/unedited",
		summary: "Render one's own photo without its edits, to crop it",
	},
		func(ctx context.Context, r request, in *byID) (*body[Unedited], error) {
			jpeg, err := s.Downloads.Unedited(ctx, r.caller(), in.ID)
			return answer(Unedited{JPEG: jpeg}, err)
		})
}
