package api

import (
	"context"

	"albumen/internal/media/sidecar"
)

// Sidecar is an XMP file.
type Sidecar struct {
	XMP []byte `json:"xmp" doc:"Its bytes, at most 32 MiB"`
}

func (s *Server) routeSidecars() {
	route(s, operation{id: "getSidecar", route: "GET /media/{id}/sidecar", summary: "Read one's own medium's XMP sidecar, as it was sent"},
		func(ctx context.Context, r request, in *byID) (*body[Sidecar], error) {
			content, err := s.Library.Sidecar(ctx, r.caller(), in.ID)
			return answer(Sidecar{XMP: content}, err)
		})
	route(s, operation{
		id: "putSidecar", route: "PUT /media/{id}/sidecar", maxBody: sidecar.MaxSize * 3 / 2,
		summary: "Keep an XMP sidecar whole, and apply it once the medium has been read; safe to repeat",
	},
		func(ctx context.Context, r request, in *byIDWith[Sidecar]) (*none, error) {
			return nil, s.Library.TakeSidecar(ctx, r.caller(), in.ID, in.Body.XMP)
		})
}
