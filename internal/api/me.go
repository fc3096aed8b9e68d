package api

import (
	"context"
	"time"

	"albumen/internal/account"
	"albumen/internal/library/quota"
	"albumen/internal/media/recognition"
	"albumen/internal/share"
)

// Me is the caller's account.
type Me struct {
	account.User
	Storage  quota.Storage `json:"storage"`
	Revision int64         `json:"revision" doc:"Grows whenever anything of the user's changes"`
	Pending  int64         `json:"pending" doc:"How many of the user's media still wait for a stage; 0 when all is done"`

	Recognition []recognition.Task `json:"recognition" enum:"content,faces,text" doc:"What the installation has a model for"`

	Household bool `json:"household" doc:"A partner's library or a shown album is there for household=true to add"`

	SilentDevices int `json:"silentDevices" doc:"How many phones that used to back up have sent nothing for a week"`

	Problems []string `json:"problems,omitempty" doc:"For an admin's session, the problems that GET /admin/backup lists"`

	DiskFreeBytes *int64 `json:"diskFreeBytes,omitempty" doc:"How much more the server's disk takes, for an account with no quota"`

	RestoredAt *time.Time `json:"restoredAt,omitempty"`
}

// FieldDocs describes fields in the OpenAPI document.
func (Me) FieldDocs() map[string]string {
	return map[string]string{
		"restoredAt": "When an older database was put back, until the user has reviewed what they share",
	}
}

// PasswordChange replaces the password.
type PasswordChange struct {
	CurrentPassword string `json:"currentPassword" doc:"Empty for an account that has none"`
	NewPassword     string `json:"newPassword"`
}

// EmailChange replaces the address with which the caller logs in.
type EmailChange struct {
	Email string `json:"email"`
}

// Confirmation proves that the caller knows the password.
type Confirmation struct {
	Password string `json:"password"`
}

func (s *Server) routeMe() {
	route(s, operation{id: "getMe", route: "GET /me", summary: "Read the account and its storage"},
		func(ctx context.Context, r request, _ *none) (*body[Me], error) { return s.me(ctx, r) })
	route(s, operation{id: "updateMe", route: "PATCH /me", summary: "Change the name or the time zone, or hide presence"},
		func(ctx context.Context, r request, in *body[account.ProfileChange]) (*body[Me], error) {
			if err := s.Accounts.UpdateProfile(ctx, r.UserID, in.Body); err != nil {
				return nil, err
			}
			return s.me(ctx, r)
		})
	route(s, operation{id: "heartbeat", route: "POST /me/heartbeat", summary: "Say that the user is here; send it every 30 seconds"},
		func(ctx context.Context, r request, _ *none) (*none, error) {
			s.Presence.Beat(ctx, r.UserID)
			return nil, nil
		})
	route(s, operation{id: "changePassword", route: "POST /me/password", summary: "Change the password, and end the other sessions"},
		func(ctx context.Context, r request, in *body[PasswordChange]) (*none, error) {
			return nil, s.Accounts.ChangePassword(ctx, r.Principal, in.Body.CurrentPassword, in.Body.NewPassword, r.Device)
		})
	route(s, operation{id: "changeEmail", route: "POST /me/email", summary: "Change the email address"},
		func(ctx context.Context, r request, in *body[EmailChange]) (*body[Me], error) {
			if err := s.Accounts.ChangeEmail(ctx, r.Principal, in.Body.Email); err != nil {
				return nil, err
			}
			return s.me(ctx, r)
		})
	route(s, operation{id: "finishReview", route: "POST /me/reviewed", summary: "Say that links and tokens were reviewed after a restore"},
		func(ctx context.Context, r request, _ *none) (*none, error) {
			return nil, s.Accounts.FinishReview(ctx, r.UserID)
		})
	route(s, operation{id: "previewDeleteMe", route: "GET /me/delete", summary: "Count what deleting the account would take away"},
		func(ctx context.Context, r request, _ *none) (*body[share.Departure], error) {
			return answer(s.Shares.Departure(ctx, r.UserID))
		})
	route(s, operation{id: "deleteMe", route: "POST /me/delete", summary: "Delete the account and all of its media"},
		func(ctx context.Context, r request, in *body[Confirmation]) (*withCookie, error) {
			return s.signedOut(r), s.Accounts.DeleteOwn(ctx, r.Principal, in.Body.Password, r.Device)
		})
}

func (s *Server) me(ctx context.Context, r request) (*body[Me], error) {
	user, err := s.Accounts.User(ctx, r.UserID)
	if err != nil {
		return nil, err
	}
	storage, err := s.Library.Storage(ctx, r.UserID)
	if err != nil {
		return nil, err
	}
	pending, err := s.Library.Pending(ctx, r.UserID)
	if err != nil {
		return nil, err
	}
	tasks, err := s.Library.RecognitionTasks(ctx)
	if err != nil {
		return nil, err
	}
	silent, err := s.Devices.CountSilent(ctx, r.UserID)
	if err != nil {
		return nil, err
	}
	household, err := s.Library.HasHousehold(ctx, r.caller())
	if err != nil {
		return nil, err
	}
	restoredAt, err := s.Accounts.RestoredAt(ctx, r.UserID)
	me := Me{User: user, Storage: storage, Revision: r.Revision, Pending: pending, SilentDevices: silent, RestoredAt: restoredAt}
	me.Recognition, me.Household = tasks, household
	me.Problems = s.problemsFor(ctx, r)
	me.DiskFreeBytes = s.Library.FreeOnDisk(storage)
	return answer(me, err)
}
