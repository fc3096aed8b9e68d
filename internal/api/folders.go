package api

import (
	"context"
	"net/http"

	"albumen/internal/intake/folder"
	"albumen/internal/library"
)

// FolderRequest names a folder and the account that is to have it.
type FolderRequest struct {
	Path   string `json:"path" maxLength:"4000" doc:"Absolute, on the server, and under one of ALBUMEN_FOLDER_ROOTS"`
	UserID string `json:"userId" maxLength:"100"`
}

// FolderPlace says where a folder is now.
type FolderPlace struct {
	Path string `json:"path" maxLength:"4000"`
}

type (
	folderQuery struct {
		Path string `query:"path" maxLength:"4000" doc:"Without it, the roots are listed"`
	}
	missingQuery struct {
		ID string `path:"id" maxLength:"100"`
		library.Paging
	}
)

func (s *Server) routeFolders() {
	route(s, operation{id: "browseFolders", route: "GET /admin/folder-choices", summary: "List the folders in one on the server"},
		func(_ context.Context, _ request, in *folderQuery) (*body[folder.Listing], error) {
			return answer(s.Folders.Browse(in.Path))
		})
	route(s, operation{id: "listFolders", route: "GET /admin/folders", summary: "List the connected folders, with their latest scans"},
		func(ctx context.Context, _ request, _ *none) (*body[Items[folder.Connected]], error) {
			return listed(s.Folders.List(ctx))
		})
	route(s, operation{
		id: "connectFolder", route: "POST /admin/folders", status: http.StatusCreated,
		summary: "Make a folder's files an account's media, where they lie",
	},
		func(ctx context.Context, _ request, in *body[FolderRequest]) (*body[folder.Connected], error) {
			return answer(s.Folders.Connect(ctx, in.Body.UserID, in.Body.Path))
		})
	route(s, operation{id: "moveFolder", route: "PATCH /admin/folders/{id}", summary: "Say where a folder is now, or connect it again"},
		func(ctx context.Context, _ request, in *byIDWith[FolderPlace]) (*body[folder.Connected], error) {
			return answer(s.Folders.Move(ctx, in.ID, in.Body.Path))
		})
	route(s, operation{id: "scanFolder", route: "POST /admin/folders/{id}/scan", status: http.StatusAccepted, summary: "Scan a folder now"},
		func(ctx context.Context, _ request, in *byID) (*body[folder.Connected], error) {
			return answer(s.Folders.Scan(ctx, in.ID))
		})
	route(s, operation{
		id: "disconnectFolder", route: "POST /admin/folders/{id}/disconnect",
		summary: "Take a folder's media out of sight until it is connected again",
	},
		func(ctx context.Context, _ request, in *byID) (*none, error) {
			return nil, s.Folders.Disconnect(ctx, in.ID)
		})
	route(s, operation{id: "removeFolder", route: "DELETE /admin/folders/{id}", summary: "Forget a disconnected folder and its media"},
		func(ctx context.Context, _ request, in *byID) (*none, error) {
			return nil, s.Folders.Remove(ctx, in.ID)
		})
	route(s, operation{id: "listMissingFiles", route: "GET /admin/folders/{id}/missing", summary: "List the files that have gone from it"},
		func(ctx context.Context, _ request, in *missingQuery) (*body[library.Page[library.MissingFile]], error) {
			return answer(s.Folders.Missing(ctx, in.ID, in.Paging))
		})
	route(s, operation{id: "forgetMissingFiles", route: "DELETE /admin/folders/{id}/missing", summary: "Give up those files' media"},
		func(ctx context.Context, _ request, in *byID) (*none, error) {
			return nil, s.Folders.ForgetMissing(ctx, in.ID)
		})
}
