package chaos

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/verify"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

// restore puts an old backup over the installation, and does what the manual then asks of the operator.
// No original that was acknowledged since may be gone. Afterwards the users' models are what the server has.
func (w *world) restore(ctx context.Context, archive backup.Archive, admin *apptest.User, users []*user) {
	var restarts []func()
	for _, stop := range w.servers {
		restarts = append(restarts, stop.begin())
	}
	operator := apptest.Open(w.t, w.environment)
	// One that was killed a moment ago still has its lease.
	require.Eventually(w.t, func() bool {
		served, err := operator.Served(ctx)
		return err == nil && !served
	}, apptest.Patience, 100*time.Millisecond)
	_, err := operator.Installation().Restore(ctx, archive, "", backup.Options{Overwrite: true})
	require.NoError(w.t, err)
	require.NoError(w.t, operator.Close())
	for _, restart := range restarts {
		restart()
	}

	a := apptest.Open(w.t, w.environment)
	settle(w.t, a)
	_, err = a.Verifier().Run(ctx, verify.Options{Adopt: true})
	require.NoError(w.t, err)
	settle(w.t, a)
	require.NoError(w.t, admin.LogIn(ctx, admin.Email, apptest.Password))
	for _, u := range users {
		w.deleteAgain(ctx, admin, u.formerIDs)
		if u.LogIn(ctx, u.email, apptest.Password) == nil {
			w.catchUp(ctx, u)
		} else {
			w.startOver(ctx, a, u)
		}
	}
}

// deleteAgain removes the deleted accounts that the backup brought back, which must have come back disabled.
func (w *world) deleteAgain(ctx context.Context, admin *apptest.User, userIDs []string) {
	type account struct {
		ID       string
		Disabled bool
	}
	accounts, err := client.List[account](ctx, admin.Client, "/admin/users")
	require.NoError(w.t, err)
	for _, account := range accounts {
		if slices.Contains(userIDs, account.ID) {
			require.True(w.t, account.Disabled, "a deleted account can be used again")
			admin.Must(http.MethodDelete, "/admin/users/"+account.ID, nil)
		}
	}
}

// catchUp takes the library as it is now, which must have every original that the user had.
func (w *world) catchUp(ctx context.Context, u *user) {
	had := u.media
	album, err := u.CreateAlbum(ctx, client.NewAlbum{Title: "Album"})
	require.NoError(w.t, err)
	u.albumID, u.link, u.media = album.ID, link{}, map[string]*expected{}
	for _, shelf := range []string{"library", "trash"} {
		listed, err := client.List[client.Medium](ctx, u.Client, "/media?shelf="+shelf)
		require.NoError(w.t, err)
		for _, summary := range listed {
			m, err := u.Medium(ctx, summary.ID)
			require.NoError(w.t, err)
			u.media[m.ID] = &expected{SHA256: m.SHA256, Size: m.Size, Trashed: !m.TrashedAt.IsZero(), Favourite: m.Favourite}
		}
	}
	u.order = slices.Sorted(maps.Keys(u.media))
	for mediaID, want := range had {
		require.Contains(w.t, u.media, mediaID, "the restore lost a medium")
		require.Equal(w.t, want.SHA256, u.media[mediaID].SHA256)
	}
}

// startOver is for an account that is newer than the backup. Its originals must be whole in the store, for the operator to hand out.
func (w *world) startOver(ctx context.Context, a *app.App, u *user) {
	for mediaID, want := range u.media {
		keys := blob.Keys{UserID: u.id, MediaID: mediaID}
		require.NoError(w.t, blob.Check(ctx, a.Store, keys.Original(), blob.Content{SHA256: want.SHA256, Size: want.Size}, false))
		require.Empty(w.t, a.Store.Delete(ctx, keys.All()))
	}
	u.endLink()
	require.NoError(w.t, u.signUp(ctx))
}
