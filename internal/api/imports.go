package api

import (
	"context"
	"regexp"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/blob"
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
	route(s, operation{
		id: "checkUploads", route: "POST /uploads/check",
		summary: "Learn which files the library holds, and change nothing",
	},
		func(ctx context.Context, r request, in *body[Hashes]) (*body[library.Checked], error) {
			// Whoever hears that a file is held may delete their copy.
			if err := blob.Confirm(ctx, s.Uploads.Store); err != nil {
				return nil, err
			}
			return answer(s.Library.Check(ctx, r.caller(), in.Body.SHA256s))
		})
	route(s, operation{id: "listAlbumHistories", route: "GET /album-histories", summary: "List where albums came from and went"},
		func(ctx context.Context, r request, in *library.Paging) (*body[library.Page[library.AlbumHistory]], error) {
			return answer(s.Library.AlbumHistories(ctx, r.caller(), *in))
		})
	route(s, operation{
		id: "describeUploads", route: "POST /uploads/describe",
		summary: "Apply sidecars to processed media; safe to repeat", maxBody: 8 << 20,
	},
		func(ctx context.Context, r request, in *body[Descriptions]) (*none, error) {
			return nil, s.Library.Describe(ctx, r.caller(), in.Body.Items)
		})
}

// firstRelease is how the first `albumen` introduces itself. Later ones add their system.
var firstRelease = regexp.MustCompile(`^albumen/\S+$`)

// guardExport stops an export that would take what a restore has lost for deleted, and destroy its only copy.
func (s *Server) guardExport(ctx context.Context, r request) error {
	if !firstRelease.MatchString(r.UserAgent) {
		return nil
	}
	restored, err := s.Library.WasRestored(ctx)
	if err != nil || !restored {
		return err
	}
	return fault.New(fault.Conflict, "client_outdated",
		"This server was restored from a backup, and this version of albumen would drop from the export what it has lost. Update albumen.")
}
