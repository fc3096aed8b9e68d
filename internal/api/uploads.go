package api

import (
	"context"

	"albumen/internal/intake/upload"
)

// Reservation declares files.
type Reservation struct {
	AlbumID string        `json:"albumId,omitempty"`
	Files   []upload.File `json:"files" maxItems:"500"`
}

// Completion names uploads whose parts were all sent.
type Completion struct {
	UploadIDs []string `json:"uploadIds" maxItems:"500"`
}

// MissingParts is what is left of an upload.
type MissingParts struct {
	Parts []upload.Part `json:"parts"`
}

func (s *Server) routeUploads() {
	s.routeUploadProgress()
	route(s, operation{
		id: "reserveUploads", route: "POST /uploads",
		summary: "Reserve storage for files, and get URLs to PUT them to", maxBody: 4 << 20,
	},
		func(ctx context.Context, r request, in *body[Reservation]) (*body[Items[upload.Item]], error) {
			items, err := s.Uploads.Reserve(ctx, r.caller(), in.Body.AlbumID, in.Body.Files)
			return answer(Items[upload.Item]{items}, err)
		})
	route(s, operation{id: "getUpload", route: "GET /uploads/{id}", summary: "Get fresh URLs for the parts that are missing"},
		func(ctx context.Context, r request, in *byID) (*body[MissingParts], error) {
			parts, err := s.Uploads.Resume(ctx, r.caller(), in.ID)
			return answer(MissingParts{parts}, err)
		})
	route(s, operation{id: "cancelUpload", route: "DELETE /uploads/{id}", summary: "Release a reservation"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Uploads.Cancel(ctx, r.caller(), in.ID)
		})
	route(s, operation{id: "completeUploads", route: "POST /uploads/complete", summary: "Turn uploads into media; safe to repeat"},
		func(ctx context.Context, r request, in *body[Completion]) (*body[Items[upload.Item]], error) {
			items, err := s.Uploads.Complete(ctx, r.caller(), in.Body.UploadIDs)
			return answer(Items[upload.Item]{items}, err)
		})
}
