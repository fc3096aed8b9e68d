package api_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/intake/upload"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/media/recognition"
	"albumen/internal/store/clock"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
	"albumen/internal/testkit/apptest"
)

const plannedMedia = 3000

var (
	// SQLite scans a table or its alias, or goes through all that one user has.
	sqliteReadsAll = regexp.MustCompile(
		`^SCAN (media|m|entries|album_media|am|albums|a|uploads|outbox|o|sessions|s|list_months|search_\w+|map_\w+)\b` +
			`|media_\w+ \(user_id=\?\)`)
	// MySQL estimates the rows of each step.
	mysqlStep = regexp.MustCompile(
		`-> (Table scan on [a-z]|Index scan|Covering index scan|Sort: [^(]*limit input|Index lookup on m(edia)? ).*rows=([\d.e+]+)`)
)

// slowSteps returns the steps of a statement's plan that grow with the library.
func slowSteps(t *testing.T, conn db.Conn, query string, args []any) (slow []string) {
	if conn.Dialect == db.SQLite {
		steps, err := db.All(conn, func(step *string) []any { return []any{new(int), new(int), new(int), step} },
			"EXPLAIN QUERY PLAN "+query, args...)
		require.NoError(t, err, query)
		for i, step := range steps {
			sortsAList := strings.HasPrefix(step, "USE TEMP B-TREE") && i > 0 && strings.HasPrefix(steps[i-1], "SEARCH entries")
			if sortsAList || sqliteReadsAll.MatchString(step) {
				slow = append(slow, step)
			}
		}
		return slow
	}
	plan, err := db.Value[string](conn, "EXPLAIN FORMAT=TREE "+query, args...)
	require.NoError(t, err, query)
	for _, step := range mysqlStep.FindAllStringSubmatch(plan, -1) {
		var rows float64
		if _, err := fmt.Sscan(step[3], &rows); err != nil || rows > plannedMedia/4 {
			slow = append(slow, step[0])
		}
	}
	return slow
}

func TestHotQueriesReadOnlyWhatTheyNeed(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	albumID, caller := u.NewAlbum("All"), library.Caller{Seen: db.Seen{UserID: u.ID}}
	media := make([]library.Medium, plannedMedia)
	for i := range media {
		media[i] = library.Medium{
			Summary: library.Summary{
				ID: id.New(), UserID: u.ID, Name: fmt.Sprintf("IMG_%d.jpg", i), Kind: "photo", State: library.Ready,
				TakenLocal: time.Date(2020, time.January, i/5, 0, 0, 0, 0, time.UTC).UnixMicro(),
			},
			SHA256: id.Digest(fmt.Sprint(i)), AlbumIDs: []string{albumID}, Lat: new(float64(i) / 50), Lon: new(float64(i) / 20),
		}
	}
	require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error { return library.Insert(tx, media) }))
	if s.DB.Dialect == db.MySQL {
		s.Exec("ANALYZE TABLE media, entries, album_media")
	}
	data := apptest.Noise()
	pending := reserve(t, u, albumID, data)
	send(t, u, data, pending.Parts...)

	var statements sync.Map
	ctx := db.Watch(context.Background(), func(query string, args []any) { statements.Store(query, args) })
	must := func(_ any, err error) { require.NoError(t, err) }
	paging, some := library.Paging{Limit: 100}, []string{media[7].ID, media[70].ID}
	must(s.Accounts.Authenticate(ctx, u.Token()))
	for _, list := range []library.List{{}, {AlbumID: albumID}, {Stacked: true}} {
		must(s.Library.Media(ctx, caller, list, paging, library.Jump{}))
		must(s.Library.Media(ctx, caller, list, paging, library.Jump{Month: "2020-06", Skip: 20}))
		must(s.Library.Months(ctx, caller, list))
	}
	must(nil, s.Library.MoveInAlbum(t.Context(), caller, albumID, library.Move{IDs: some}))
	must(nil, s.Library.MoveInAlbum(ctx, caller, albumID, library.Move{IDs: some, BeforeID: media[0].ID}))
	must(s.Library.Media(ctx, caller, library.List{AlbumID: albumID}, paging, library.Jump{Skip: 2500}))
	must(s.Library.Tree(ctx, caller, albumID))
	must(s.Library.Albums(ctx, caller, paging))
	must(s.Library.Stack(ctx, caller, some))
	must(s.Library.Stacks(ctx, caller, library.List{}, some))
	must(s.Library.Duplicates(ctx, caller, library.DuplicatesFilter{}, paging))
	must(s.Library.Cluttered(ctx, caller, library.ClutterKind{Kind: "noPlace"}, paging))
	must(s.Library.LookUp(ctx, caller, some))
	must(s.Library.Search(ctx, caller, library.Search{Text: "img"}, paging))
	must(s.Library.Search(ctx, caller, library.Search{Text: "img 2020", Order: "relevance", Explain: true}, paging))
	must(s.Library.Facets(ctx, caller, library.Whose{}))
	_, _, err := s.Library.Unrecognised(ctx, []recognition.Task{recognition.Content}, "", 16)
	must(nil, err)
	must(s.Library.Clusters(ctx, caller, library.Whose{}, "0,0,20,20", 5))
	must(s.Uploads.Reserve(ctx, caller, albumID, []upload.File{{Name: "a.jpg", Size: 1, SHA256: id.Digest("new")}}))
	must(s.Uploads.Complete(ctx, caller, []string{pending.UploadID}))
	must(s.Library.Pending(ctx, u.ID))
	must(s.Library.Behind(ctx, 100))
	must(s.Library.AnyInState(ctx, library.Blocked))
	must(s.Outbox.Claim(ctx, outbox.Accounts, 1))
	must(nil, s.Library.Trash(ctx, caller, some))
	must(nil, s.Library.EmptyTrash(ctx, caller))
	must(s.Library.DestroyOldTrash(ctx, clock.Reading{}))

	conn, examined := s.DB.Primary(t.Context()), 0
	for query, args := range statements.Range {
		if !strings.HasPrefix(query.(string), "INSERT") {
			require.Empty(t, slowSteps(t, conn, query.(string), args.([]any)), query)
			examined++
		}
	}
	require.Greater(t, examined, 30)
	for _, slow := range []string{
		"SELECT id FROM media WHERE user_id = ? AND name = 'a'",
		"SELECT media_id FROM entries WHERE list_id = ? ORDER BY media_id LIMIT 100",
	} {
		arg := map[bool]string{true: u.ID, false: albumID}[strings.Contains(slow, "user_id")]
		require.NotEmpty(t, slowSteps(t, conn, slow, []any{arg}), "this test would let %q pass", slow)
	}
}
