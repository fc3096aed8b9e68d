package api

import (
	"context"

	"albumen/internal/intake/upload"
	"albumen/internal/library"
)

type (
	unfinishedPage = body[library.Page[upload.Unfinished]]
	receipts       = body[Items[library.Receipt]]

	linkPaging struct {
		LinkAccess
		library.Paging
	}
)

// routeUploadProgress lets users and guests ask how their uploads stand. None of it changes anything.
func (s *Server) routeUploadProgress() {
	route(s, operation{id: "listUploads", route: "GET /uploads", summary: "List the uploads that aren't finished"},
		func(ctx context.Context, r request, in *library.Paging) (*unfinishedPage, error) {
			return answer(s.Uploads.Unfinished(ctx, r.caller(), *in))
		})
	routeVisit(s, operation{id: "listGuestUploads", route: "GET /links/{token}/uploads", summary: "List a guest's unfinished uploads"},
		func(ctx context.Context, v visitor, in *linkPaging) (*unfinishedPage, error) {
			return answer(s.Uploads.Unfinished(ctx, v.Caller, in.Paging))
		})
	route(s, operation{id: "getReceipts", route: "POST /uploads/receipts", summary: "Learn what became of uploaded media, in order"},
		func(ctx context.Context, r request, in *body[Selection]) (*receipts, error) {
			found, err := s.Library.Receipts(ctx, r.caller(), in.Body.IDs)
			return answer(Items[library.Receipt]{found}, err)
		})
	routeVisit(s, operation{
		id: "getGuestReceipts", route: "POST /links/{token}/uploads/receipts",
		summary: "Learn what became of guests' media",
	},
		func(ctx context.Context, v visitor, in *linkWith[Selection]) (*receipts, error) {
			found, err := s.Library.Receipts(ctx, v.Caller, in.Body.IDs)
			return answer(Items[library.Receipt]{found}, err)
		})
}
