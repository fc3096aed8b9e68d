// Package admin shows and changes what an admin may: accounts, totals and failures, never anyone's pictures.
package admin

import (
	"context"
	"time"

	"albumen/internal/account"
	"albumen/internal/account/presence"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/ops/nightly"
	"albumen/internal/pipeline"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// Admin is the admins' view of an installation.
type Admin struct {
	DB       *db.DB
	Outbox   *outbox.Outbox
	Accounts *account.Accounts
	Library  *library.Library
	Worker   *pipeline.Worker
	Presence *presence.Presence
	Nightly  *nightly.Nightly
}

// ManagedUser is an account as an admin sees it.
type ManagedUser struct {
	ID        string          `json:"id"`
	Email     string          `json:"email"`
	Name      string          `json:"name"`
	Admin     bool            `json:"admin"`
	Disabled  bool            `json:"disabled"`
	TOTP      bool            `json:"totp"`
	CreatedAt time.Time       `json:"createdAt"`
	Storage   quota.Storage   `json:"storage"`
	Presence  presence.Status `json:"presence"`
}

// UserChange holds the fields to change.
type UserChange struct {
	account.Standing
	LimitBytes *int64 `json:"limitBytes,omitempty" minimum:"0" maximum:"9000000000000000"`
}

// FieldDocs describes fields in the OpenAPI document.
func (UserChange) FieldDocs() map[string]string {
	return map[string]string{"limitBytes": "Below what is used, it only stops uploads. The maximum stands for no quota"}
}

// Users lists the accounts by address.
func (a *Admin) Users(ctx context.Context, paging library.Paging) (page library.Page[ManagedUser], err error) {
	after, err := paging.After()
	if err != nil {
		return page, err
	}
	users, err := a.users(ctx, "u.email > ? ORDER BY u.email LIMIT ?", after, paging.Limit+1)
	return library.PageOf(users, paging.Limit, func(last *ManagedUser) string { return last.Email }), err
}

// ChangeUser applies the whole change or none of it, and returns the account.
func (a *Admin) ChangeUser(ctx context.Context, admin account.Principal, userID string, change UserChange) (ManagedUser, error) {
	err := a.Accounts.Manage(ctx, admin, userID, func(tx *db.Tx) error {
		if err := change.Apply(tx, admin, userID); err != nil {
			return err
		}
		if change.Disabled != nil {
			if err := library.FollowDisabling(tx, userID); err != nil {
				return err
			}
		}
		if change.LimitBytes == nil {
			return nil
		}
		return a.Library.SetLimit(tx, userID, *change.LimitBytes)
	})
	if err != nil {
		return ManagedUser{}, err
	}
	users, err := a.users(ctx, "u.id = ?", userID)
	if err != nil {
		return ManagedUser{}, err
	}
	if len(users) == 0 {
		return ManagedUser{}, fault.Missing("user")
	}
	return users[0], nil
}

func (a *Admin) users(ctx context.Context, condition string, args ...any) ([]ManagedUser, error) {
	users, err := db.All(a.DB.Primary(ctx), func(u *ManagedUser) []any {
		return []any{&u.ID, &u.Email, &u.Name, &u.Admin, &u.Disabled, &u.TOTP, db.AsTime(&u.CreatedAt)}
	}, `SELECT u.id, u.email, u.name, u.admin, u.disabled_at IS NOT NULL, COALESCE(f.enabled, 0), u.created_at
		FROM users u LEFT JOIN second_factors f ON f.user_id = u.id WHERE u.email IS NOT NULL AND `+condition, args...)
	if err != nil {
		return nil, err
	}
	userIDs := make([]string, len(users))
	for i, user := range users {
		userIDs[i] = user.ID
	}
	storages, err := a.Library.Storages(ctx, userIDs)
	if err != nil {
		return nil, err
	}
	statuses, err := a.Presence.Of(ctx, userIDs)
	for i := range users {
		users[i].Storage = storages[users[i].ID]
		users[i].Presence = statuses[users[i].ID]
	}
	return users, err
}
