package api

import (
	"context"
	"net/http"

	"albumen/internal/ops/nightly"
)

// BackupRequest asks for a backup now.
type BackupRequest struct {
	StartOver bool `json:"startOver,omitempty" doc:"Begin afresh in a place that has lost its backups. It needs a recent confirmation"`
}

// NotificationChoice says where problems are sent.
type NotificationChoice struct {
	URL string `json:"url" maxLength:"1024" doc:"A topic of ntfy, or a webhook. An empty one ends notifications"`
}

func (s *Server) routeBackups() {
	statusAfter := func(ctx context.Context, err error) (*body[nightly.BackupStatus], error) {
		if err != nil {
			return nil, err
		}
		return answer(s.Nightly.Status(ctx))
	}
	route(s, operation{id: "getBackup", route: "GET /admin/backup", summary: "Say how the backups stand, and where they go"},
		func(ctx context.Context, _ request, _ *none) (*body[nightly.BackupStatus], error) {
			return answer(s.Nightly.Status(ctx))
		})
	route(s, operation{
		id: "chooseBackupPlace", route: "PUT /admin/backup/place",
		summary: "Choose the place and the passphrase of nightly backups, after a recent confirmation",
	},
		func(ctx context.Context, r request, in *body[nightly.BackupChoice]) (*body[nightly.BackupStatus], error) {
			return statusAfter(ctx, s.Nightly.Choose(ctx, r.Principal, in.Body))
		})
	route(s, operation{id: "backUpNow", route: "POST /admin/backup/run", summary: "Begin a backup now", status: http.StatusAccepted},
		func(ctx context.Context, r request, in *body[BackupRequest]) (*body[nightly.BackupStatus], error) {
			return statusAfter(ctx, s.Nightly.Request(ctx, r.Principal, in.Body.StartOver))
		})
	route(s, operation{
		id: "chooseNotificationUrl", route: "PUT /admin/notifications",
		summary: "Choose where problems are sent, after a recent confirmation",
	},
		func(ctx context.Context, r request, in *body[NotificationChoice]) (*none, error) {
			return nil, s.Nightly.ChooseNotifyURL(ctx, r.Principal, in.Body.URL)
		})
	route(s, operation{id: "testNotification", route: "POST /admin/notifications/test", summary: "Send a test to the notification URL"},
		func(ctx context.Context, _ request, _ *none) (*none, error) {
			return nil, s.Nightly.TestNotification(ctx)
		})
}

// problemsFor returns what the app's banner says. Only an admin's session hears of it.
func (s *Server) problemsFor(ctx context.Context, r request) []string {
	if !r.Admin || r.SessionID == "" {
		return nil
	}
	status, err := s.Nightly.Status(ctx)
	if err != nil && ctx.Err() == nil {
		s.Log.WarnContext(ctx, "can't tell how the backups stand", "error", err) // the app must load all the same
	}
	return status.Problems
}
