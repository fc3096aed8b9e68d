package api

import (
	"context"

	"albumen/internal/library"
)

type trashQuery struct {
	Cursor string `query:"cursor" maxLength:"1000" doc:"The nextCursor of the page before"`
}

// Deleted counts what was destroyed. A Live Photo is one.
type Deleted struct {
	Deleted int `json:"deleted"`
}

func (s *Server) routeTrash() {
	route(s, operation{id: "trashMedia", route: "POST /media/trash", summary: "Move media to the trash, for 30 days"},
		func(ctx context.Context, r request, in *body[Selection]) (*none, error) {
			return nil, s.Library.Trash(ctx, r.caller(), in.Body.IDs)
		})
	route(s, operation{id: "restoreMedia", route: "POST /media/restore", summary: "Bring media back from the trash"},
		func(ctx context.Context, r request, in *body[Selection]) (*none, error) {
			return nil, s.Library.Restore(ctx, r.caller(), in.Body.IDs)
		})
	route(s, operation{id: "deleteMedia", route: "POST /media/delete", summary: "Delete media in the trash for good"},
		func(ctx context.Context, r request, in *body[Selection]) (*none, error) {
			return nil, s.Library.Delete(ctx, r.caller(), in.Body.IDs)
		})
	route(s, operation{id: "listTrash", route: "GET /trash", summary: "List all that is in the trash, 10,000 to a page"},
		func(ctx context.Context, r request, in *trashQuery) (*body[library.Page[library.TrashedMedium]], error) {
			return answer(s.Library.Trashed(ctx, r.caller(), in.Cursor))
		})
	route(s, operation{id: "deleteTrashed", route: "POST /trash/delete", summary: "Delete for good those that are still in the trash"},
		func(ctx context.Context, r request, in *body[Selection]) (*body[Deleted], error) {
			deleted, err := s.Library.DeleteTrashed(ctx, r.caller(), in.Body.IDs)
			return answer(Deleted{deleted}, err)
		})
	route(s, operation{id: "emptyTrash", route: "DELETE /trash", summary: "Delete everything in the trash for good"},
		func(ctx context.Context, r request, _ *none) (*none, error) {
			return nil, s.Library.EmptyTrash(ctx, r.caller())
		})
}
