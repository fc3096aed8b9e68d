package api

import (
	"context"
	"net/http"

	"albumen/internal/account"
	"albumen/internal/library"
	"albumen/internal/ops/admin"
	"albumen/internal/pipeline"
	"albumen/internal/share"
)

// RenderRequest chooses the media to render again.
type RenderRequest struct {
	Media string `json:"media" enum:"failed,all"`
}

// RetryRequest chooses the dead letters to try again.
type RetryRequest struct {
	IDs []string `json:"ids,omitempty" maxItems:"500" doc:"Without it, all of them"`
}

// Queued counts the work that a request caused.
type Queued struct {
	Queued int64 `json:"queued"`
}

// routeAdmin declares the operations under /admin/, which permit allows only to admins.
func (s *Server) routeAdmin() {
	route(s, operation{id: "listUsers", route: "GET /admin/users", summary: "List the accounts by address"},
		func(ctx context.Context, _ request, in *library.Paging) (*body[library.Page[admin.ManagedUser]], error) {
			return answer(s.Admin.Users(ctx, *in))
		})
	route(s, operation{
		id: "updateUser", route: "PATCH /admin/users/{id}",
		summary: "Change an account's address, quota or role, or disable it",
	},
		func(ctx context.Context, r request, in *byIDWith[admin.UserChange]) (*body[admin.ManagedUser], error) {
			return answer(s.Admin.ChangeUser(ctx, r.Principal, in.ID, in.Body))
		})
	route(s, operation{id: "previewDeleteUser", route: "GET /admin/users/{id}/delete", summary: "Count what deleting it would take away"},
		func(ctx context.Context, _ request, in *byID) (*body[share.Losses], error) {
			departure, err := s.Shares.Departure(ctx, in.ID)
			return answer(departure.Losses, err)
		})
	route(s, operation{id: "deleteUser", route: "DELETE /admin/users/{id}", summary: "Delete an account and all of its media"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Accounts.Delete(ctx, r.Principal, in.ID)
		})
	route(s, operation{
		id: "createPasswordReset", route: "POST /admin/users/{id}/reset",
		summary: "Make a link with which a user chooses a new password", status: http.StatusCreated,
	},
		func(ctx context.Context, r request, in *byID) (*body[account.Reset], error) {
			return answer(s.Accounts.OfferReset(ctx, r.Principal, in.ID))
		})

	route(s, operation{id: "listInvitations", route: "GET /admin/invitations", summary: "List the open invitations to create an account"},
		func(ctx context.Context, _ request, _ *none) (*body[Items[account.Invitation]], error) {
			return listed(s.Accounts.Invitations(ctx))
		})
	route(s, operation{
		id: "createInvitation", route: "POST /admin/invitations",
		summary: "Invite one person to create an account", status: http.StatusCreated,
	},
		func(ctx context.Context, r request, in *body[account.InvitationRequest]) (*body[account.IssuedInvitation], error) {
			return answer(s.Accounts.Invite(ctx, r.Principal, in.Body))
		})
	route(s, operation{id: "withdrawInvitation", route: "DELETE /admin/invitations/{id}", summary: "Withdraw an invitation"},
		func(ctx context.Context, _ request, in *byID) (*none, error) {
			return nil, s.Accounts.WithdrawInvitation(ctx, in.ID)
		})

	route(s, operation{id: "getOverview", route: "GET /admin/overview", summary: "Add up the storage and the waiting work"},
		func(ctx context.Context, _ request, _ *none) (*body[admin.Overview], error) {
			return answer(s.Admin.Overview(ctx))
		})
	route(s, operation{id: "listFailures", route: "GET /admin/failures", summary: "Count the failed media by cause"},
		func(ctx context.Context, _ request, _ *none) (*body[Items[pipeline.Failure]], error) {
			return listed(s.Admin.Failures(ctx))
		})
	route(s, operation{id: "renderAgain", route: "POST /admin/render", summary: "Render the failed media, or all, again"},
		func(ctx context.Context, _ request, in *body[RenderRequest]) (*body[Queued], error) {
			// A large library is queued in full, even if the browser stops waiting.
			queued, err := s.Library.RenderAgain(context.WithoutCancel(ctx), in.Body.Media == "all")
			return answer(Queued{int64(queued)}, err)
		})
	route(s, operation{id: "listDeadLetters", route: "GET /admin/dead-letters", summary: "List the work that failed too often"},
		func(ctx context.Context, _ request, in *library.Paging) (*body[library.Page[admin.DeadLetter]], error) {
			return answer(s.Admin.DeadLetters(ctx, *in))
		})
	route(s, operation{id: "retryDeadLetters", route: "POST /admin/dead-letters/retry", summary: "Try that work again"},
		func(ctx context.Context, _ request, in *body[RetryRequest]) (*body[Queued], error) {
			queued, err := s.Admin.Retry(ctx, in.Body.IDs)
			return answer(Queued{queued}, err)
		})
}
