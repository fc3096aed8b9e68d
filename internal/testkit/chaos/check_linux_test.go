package chaos

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/ops/verify"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// inspector lists what is wrong with an installation that has settled.
type inspector struct {
	*app.App
	ctx        context.Context
	violations []string
}

func (i *inspector) expect(holds bool, format string, args ...any) {
	if !holds {
		i.violations = append(i.violations, fmt.Sprintf(format, args...))
	}
}

func violations(ctx context.Context, a *app.App, users []*user) []string {
	i := &inspector{App: a, ctx: ctx}
	var gone []string
	for _, u := range users {
		i.inspectUser(u)
		gone = append(gone, u.formerIDs...)
	}
	for _, prefix := range []string{blob.OriginalsPrefix, blob.RenditionsPrefix} {
		for object, err := range a.Store.List(ctx, prefix) {
			userID, _, _ := blob.ParseKey(object.Key)
			i.expect(err == nil && !slices.Contains(gone, userID), "a deleted account left %s: %v", object.Key, err)
		}
	}
	for upload, err := range a.Store.Unfinished(ctx, time.Now().Add(time.Hour)) {
		// A crash can leave parts that no row knows; a pass takes those once they are a day old.
		known, _ := a.DB.Primary(ctx).Exists("SELECT 1 FROM deletions WHERE parts_id = ?", upload.PartsID)
		i.expect(err == nil && !known, "the parts of %s are still there: %v", upload.Key, err)
	}
	left, err := db.Value[int](a.DB.Primary(ctx), "SELECT COUNT(*) FROM users WHERE id IN (?)", gone)
	i.expect(err == nil && left == 0, "%d deleted accounts have rows: %v", left, err)
	report, err := a.Verifier().Run(ctx, verify.Options{})
	i.expect(err == nil && len(report.Findings) == 0, "verify found %+v: %v", report.Findings, err)
	return i.violations
}

func (i *inspector) inspectUser(u *user) {
	var listed []string
	for _, shelf := range []string{"library", "trash"} {
		for m, err := range client.All[client.Medium](i.ctx, u.Client, "/media?shelf="+shelf) {
			i.expect(err == nil, "listing: %v", err)
			listed = append(listed, m.ID)
		}
	}
	slices.Sort(listed)
	i.expect(slices.Equal(listed, slices.Sorted(maps.Keys(u.media))), "%s has %v, not %v", u.id, listed, u.order)

	visitor := client.New(u.BaseURL())
	defer visitor.HTTP.CloseIdleConnections()
	for _, token := range u.revoked {
		err := visitor.Do(i.ctx, "GET", "/links/"+token, nil, nil)
		i.expect(client.CodeOf(err) == "not_found", "a revoked link works: %v", err)
	}

	var sum int64
	for mediaID, want := range u.media {
		sum += want.Size
		m, err := u.Medium(i.ctx, mediaID)
		i.expect(err == nil && m.State == client.StateReady, "%s isn't ready but %s: %s %v", mediaID, m.State, m.Failure, err)
		original, _ := u.Fetch(i.ctx, m.OriginalURL)
		got := expected{
			SHA256: client.FileOf("", original).SHA256, Size: int64(len(original)),
			Trashed: !m.TrashedAt.IsZero(), Favourite: m.Favourite, InAlbum: slices.Contains(m.AlbumIDs, u.albumID),
		}
		i.expect(got == *want, "%s isn't as acknowledged: %+v, not %+v", mediaID, got, *want)
		for _, url := range []string{m.TileURL, m.PreviewURL} {
			_, err := u.Fetch(i.ctx, url)
			i.expect(err == nil, "a rendition of %s: %v", mediaID, err)
		}
	}
	me, err := u.Me(i.ctx)
	i.expect(err == nil && me.Storage.UsedBytes == sum && me.Storage.ReservedBytes == 0,
		"the quota of %s is %+v, and its files have %d: %v", u.id, me.Storage, sum, err)
}
