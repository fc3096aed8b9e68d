package api

import (
	"context"

	"albumen/internal/blob"
	"albumen/internal/library"
)

// Hashes names files by their content.
type Hashes struct {
	SHA256s []string `json:"sha256s" maxItems:"500" doc:"Lower-case hex"`
}

// Descriptions are the contents of sidecars.
type Descriptions struct {
	Items []library.Description `json:"items" maxItems:"500"`
}

func (s *Server) routeImports() {
	route(s, operation{id: "checkUploads", route: "POST /uploads/check", summary: "Learn which files the library holds, and change nothing"},
		func(ctx context.Context, r request, in *body[Hashes]) (*body[Items[library.Held]], error) {
			// Whoever hears that a file is held may delete their copy.
			if err := blob.Confirm(ctx, s.Uploads.Store); err != nil {
				return nil, err
			}
			held, err := s.Library.Check(ctx, r.caller(), in.Body.SHA256s)
			return answer(Items[library.Held]{held}, err)
		})
	route(s, operation{id: "describeUploads", route: "POST /uploads/describe", summary: "Apply sidecars to processed media; safe to repeat", maxBody: 8 << 20},
		func(ctx context.Context, r request, in *body[Descriptions]) (*none, error) {
			return nil, s.Library.Describe(ctx, r.caller(), in.Body.Items)
		})
}
