package app

import (
	"context"
	"time"

	"albumen/internal/account"
	"albumen/internal/account/presence"
	"albumen/internal/media/models/install"
	"albumen/internal/ops/admin"
	"albumen/internal/store/cache"
)

const writeBehindDeadline = 3 * time.Second

func (a *App) provider() *account.Provider {
	if a.Config.OIDCIssuer == "" {
		return nil
	}
	return &account.Provider{
		Issuer: a.Config.OIDCIssuer, ClientID: a.Config.OIDCClientID, ClientSecret: a.Config.OIDCClientSecret,
		RedirectURL: a.Config.PublicURL + "/login/provider",
	}
}

func (a *App) newPresence() *presence.Presence {
	var beats cache.Cache = &cache.Memory{}
	if a.Redis != nil {
		beats = cache.NewRedis(a.Redis, a.Config.Namespace+":presence")
	}
	return &presence.Presence{DB: a.DB, Log: a.Log, Cache: beats}
}

func (a *App) newAdmin() *admin.Admin {
	return &admin.Admin{
		DB: a.DB, Outbox: a.Outbox, Accounts: a.Accounts, Library: a.Library, Worker: a.Worker, Presence: a.Presence, Nightly: a.Nightly,
	}
}

func (a *App) newRecognition() *admin.Recognition {
	installer := install.Installer{Folder: a.Recogniser.Folder(), Mirror: a.Config.HubMirror, Prepare: a.Recogniser.Prepare}
	recognition := &admin.Recognition{Installer: installer, Cluster: a.Config.MySQLDSN != "", Log: a.Log}
	a.onClose(recognition.Close)
	return recognition
}

// saveHeartbeats writes the last heartbeats to the database at shutdown. It takes no lease, because another instance can't write
// what only this one has, and the lease of a dead instance would hold up the shutdown.
func (a *App) saveHeartbeats() {
	ctx, cancel := context.WithTimeout(context.Background(), writeBehindDeadline)
	defer cancel()
	if err := a.Presence.WriteBehind(ctx); err != nil {
		a.Log.Warn("can't write the last heartbeats behind", "error", err)
	}
}
