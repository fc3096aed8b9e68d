package api_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/api"
	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// householdModel works out a merged timeline from each library as its own user lists it.
type householdModel struct {
	*apptest.Server
	t        *testing.T
	random   *rand.Rand
	me       *apptest.User
	partners []*apptest.User // by ID
	friend   *apptest.User   // no partner, but the owner of the album
	albumID  string
	since    map[string]string // by partner, while they share
	shown    bool
	hashes   map[string]string // by medium
	active   map[string][]string
}

func (h *householdModel) someDay() time.Time {
	return time.Date(2020+h.random.IntN(2), time.Month(1+h.random.IntN(2)), 1+h.random.IntN(3)*9, h.random.IntN(2), 0, 0, 0, time.UTC)
}

// add gives a user files from a small stock. A copy usually has the stock's name and date, and sometimes its own.
func (h *householdModel) add(u *apptest.User, count int) {
	var media []library.Medium
	for _, file := range h.random.Perm(60)[:count] {
		m := h.file(u, fmt.Sprint(file), time.Date(2020+file%2, time.Month(1+file/2%2), 1+file%3*9, 0, 0, 0, 0, time.UTC))
		if h.random.IntN(3) == 0 {
			m.Name, m.TakenLocal = fmt.Sprintf("copy %d.jpg", h.random.IntN(9)), h.someDay().UnixMicro()
		}
		if h.random.IntN(12) == 0 {
			m.State = library.Processing
		} else {
			h.active[u.ID] = append(h.active[u.ID], m.ID)
		}
		if (u == h.friend || u == h.partners[0] || u == h.me) && h.random.IntN(3) == 0 {
			m.AlbumIDs = []string{h.albumID}
		}
		media = append(media, m)
	}
	h.insert(u, media)
}

func (h *householdModel) file(u *apptest.User, content string, taken time.Time) library.Medium {
	m := library.Medium{SHA256: id.Digest(content), Summary: library.Summary{
		ID: id.New(), UserID: u.ID, Name: content + ".jpg", Kind: "photo", State: library.Ready, TakenLocal: taken.UnixMicro(),
	}}
	h.hashes[m.ID] = m.SHA256
	return m
}

func (h *householdModel) insert(u *apptest.User, media []library.Medium) {
	require.NoError(h.t, h.DB.TxFor(h.t.Context(), u.ID, func(tx *db.Tx) error { return library.Insert(tx, media) }))
}

func (h *householdModel) changeMedia() {
	u := slices.Concat(h.partners, []*apptest.User{h.me, h.friend})[h.random.IntN(len(h.partners)+2)]
	own := h.active[u.ID]
	h.random.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
	some := own[:3]
	switch h.random.IntN(8) {
	case 0, 1:
		u.Must("POST", "/media/edit", JSON{"ids": some, "takenLocal": h.someDay().Format(library.LocalLayout)})
	case 2:
		u.Must("POST", "/media/edit", JSON{"ids": some, "archived": h.random.IntN(3) > 0})
	case 3:
		u.Must("POST", "/media/trash", ids(some...))
		u.Must("POST", "/media/restore", ids(own[2:12]...))
	case 4:
		u.Must("POST", "/media/trash", ids(some[0]))
		u.Must("POST", "/media/delete", ids(some[0]))
		h.active[u.ID] = own[1:]
	case 5, 6:
		u.Must("POST", "/stacks", ids(some...))
	default:
		h.add(u, 2)
	}
}

func (h *householdModel) changeTerms() {
	partner, since := h.partners[h.random.IntN(len(h.partners))], ""
	if h.random.IntN(3) > 0 {
		since = h.someDay().Format(time.DateOnly)
	}
	_, shares := h.since[partner.ID]
	h.since[partner.ID] = since
	switch roll := h.random.IntN(5); {
	case !shares:
		partner.ShareLibrary(h.me, JSON{"since": since})
		h.Drain()
	case roll == 0:
		h.me.Must("DELETE", "/partners/"+partner.ID+"?direction=received", nil)
		delete(h.since, partner.ID)
	default:
		partner.Must("PATCH", "/partners/"+h.me.ID, JSON{"since": since})
	}
	h.shown = h.random.IntN(2) == 0
	h.me.Must("PUT", "/albums/"+h.albumID+"/timeline", JSON{"shown": h.shown})
}

func (h *householdModel) read(u *apptest.User, query string) (all []api.MediumSummary) {
	for cursor, more := "", true; more; more = cursor != "" {
		var page client.Page[api.MediumSummary]
		require.NoError(h.t, u.Do(h.t.Context(), "GET", "/media?"+query+"&cursor="+cursor, nil, &page))
		all, cursor = append(all, page.Items...), page.NextCursor
	}
	return all
}

// expected returns the timeline, and the media that sources hold and don't show.
func (h *householdModel) expected(withMine, stacked bool) (timeline []api.MediumSummary, repeats []string) {
	earlier := map[string]bool{}
	add := func(u *apptest.User, query string, holds func(api.MediumSummary) bool, amongItself bool) {
		tops := map[string]bool{}
		if stacked {
			for _, m := range h.read(u, "limit=500&stacked=true&"+query) {
				tops[m.ID] = true
			}
		}
		held := slices.DeleteFunc(h.read(u, "limit=500&"+query), func(m api.MediumSummary) bool { return !holds(m) })
		slices.SortFunc(held, func(a, b api.MediumSummary) int { return cmp.Compare(a.ID, b.ID) })
		for _, m := range held {
			if earlier[h.hashes[m.ID]] {
				repeats = append(repeats, m.ID)
			} else if !stacked || tops[m.ID] {
				timeline = append(timeline, m)
			}
			earlier[h.hashes[m.ID]] = earlier[h.hashes[m.ID]] || amongItself
		}
		for _, m := range held {
			earlier[h.hashes[m.ID]] = true
		}
	}
	if withMine {
		add(h.me, "", func(api.MediumSummary) bool { return true }, false)
		for _, m := range h.read(h.me, "shelf=archive") {
			earlier[h.hashes[m.ID]] = true
		}
	}
	for _, partner := range h.partners {
		if since, shares := h.since[partner.ID]; shares {
			add(partner, "", func(m api.MediumSummary) bool { return m.TakenLocal >= since && m.State != library.Processing }, false)
		}
	}
	if h.shown {
		add(h.friend, "albumId="+h.albumID, func(m api.MediumSummary) bool { return m.OwnerID != h.me.ID }, true)
	}
	slices.SortFunc(timeline, func(a, b api.MediumSummary) int {
		return cmp.Or(cmp.Compare(b.TakenLocal, a.TakenLocal), cmp.Compare(b.Name, a.Name), cmp.Compare(b.ID, a.ID))
	})
	return timeline, repeats
}

func summaryIDs(media []api.MediumSummary) []string {
	all := []string{}
	for _, m := range media {
		all = append(all, m.ID)
	}
	return all
}

func (h *householdModel) check(withMine, stacked bool) {
	t := h.t
	want, repeats := h.expected(withMine, stacked)
	query := fmt.Sprintf("household=true&withoutMine=%t&stacked=%t", !withMine, stacked)
	require.Equal(t, summaryIDs(want), summaryIDs(h.read(h.me, fmt.Sprintf("%s&limit=%d", query, 20+h.random.IntN(200)))), query)

	months, onThisDay := []library.MonthCount{}, []string{}
	for _, m := range want {
		if len(months) == 0 || months[len(months)-1].Month != m.TakenLocal[:7] {
			months = append(months, library.MonthCount{Month: m.TakenLocal[:7]})
		}
		months[len(months)-1].Count++
		if m.TakenLocal[4:10] == "-02-10" {
			onThisDay = append(onThisDay, m.Name)
		}
	}
	var counted api.Items[library.MonthCount]
	require.NoError(t, h.me.Do(t.Context(), "GET", "/media/months?"+query, nil, &counted))
	require.Equal(t, months, counted.Items, query)
	start := 0
	for _, month := range months {
		skip := h.random.IntN(month.Count + 3) // sometimes into the next
		var page client.Page[api.MediumSummary]
		jump := fmt.Sprintf("/media?%s&limit=3&month=%s&skip=%d", query, month.Month, skip)
		require.NoError(t, h.me.Do(t.Context(), "GET", jump, nil, &page))
		require.Equal(t, summaryIDs(want[min(start+skip, len(want)):min(start+skip+3, len(want))]), summaryIDs(page.Items), month.Month)
		start += month.Count
	}
	if !stacked {
		require.Equal(t, onThisDay, h.me.Names("/media/on-this-day?date=2030-02-10&"+query))
		h.checkSources(withMine, want, repeats)
	}
}

// checkSources holds the two ways in which searches apply the rule to the same answer.
func (h *householdModel) checkSources(withMine bool, want []api.MediumSummary, repeats []string) {
	conn := h.DB.Primary(h.t.Context())
	caller := library.Caller{Seen: db.Seen{UserID: h.me.ID}}
	sources, err := library.SourcesOf(conn, caller, library.Whose{Household: true, WithoutMine: !withMine})
	require.NoError(h.t, err)
	var shown, repeated []string
	for i, source := range sources {
		some, err := sources.Repeats(conn, i)
		require.NoError(h.t, err)
		repeated = append(repeated, some...)
		if !source.Own {
			some, err = sources.ShownAmong(conn, i, slices.Collect(maps.Keys(h.hashes)))
			require.NoError(h.t, err)
			shown = append(shown, some...)
		}
	}
	others := summaryIDs(slices.DeleteFunc(want, func(m api.MediumSummary) bool { return m.OwnerID == h.me.ID }))
	sorted := func(ids []string) []string { return slices.Sorted(slices.Values(ids)) }
	require.Equal(h.t, sorted(others), sorted(shown))
	require.Equal(h.t, sorted(repeats), sorted(repeated))
}

// listsAreSound does what verify does.
func listsAreSound(t *testing.T, s *apptest.Server) bool {
	saved, err := s.DB.SaveAs(t.Context(), filepath.Join(t.TempDir(), "copy.db"))
	require.NoError(t, err)
	defer saved.Close()
	index := library.Indexes[0]
	before, err := index.Digest(saved.Primary(t.Context()))
	require.NoError(t, err)
	require.NoError(t, saved.Tx(t.Context(), func(tx *db.Tx) error { return index.Rebuild(t.Context(), tx) }))
	after, err := index.Digest(saved.Primary(t.Context()))
	require.NoError(t, err)
	return before == after
}

func TestAHouseholdsTimelineFollowsAModel(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	h := &householdModel{
		Server: s, t: t, random: rand.New(rand.NewPCG(21, 1)), me: s.SignUp(), friend: s.SignUp(),
		partners: []*apptest.User{s.SignUp(), s.SignUp(), s.SignUp()},
		since:    map[string]string{}, hashes: map[string]string{}, active: map[string][]string{},
	}
	slices.SortFunc(h.partners, func(a, b *apptest.User) int { return cmp.Compare(a.ID, b.ID) })
	h.albumID = h.friend.NewAlbum("Shown")
	h.friend.Admit(h.albumID, h.me, "contributor")
	h.friend.Admit(h.albumID, h.partners[0], "contributor")
	for _, u := range slices.Concat(h.partners, []*apptest.User{h.me, h.friend}) {
		h.add(u, 30)
	}
	// More than accepting sweeps at once, and newer than all the twins.
	var many []library.Medium
	for i := range library.MaxBatch {
		many = append(many, h.file(h.partners[1], fmt.Sprint("recent ", i), time.Date(2023, time.May, 1, 0, i, 0, 0, time.UTC)))
	}
	h.insert(h.partners[1], many)
	for _, partner := range h.partners {
		partner.ShareLibrary(h.me, nil)
		h.since[partner.ID] = ""
	}
	h.me.ShareLibrary(h.partners[0], nil)
	s.Drain()
	h.check(true, false)
	for _, call := range []string{"/media/trash", "/media/delete"} {
		h.partners[1].Must("POST", call, ids(mediumIDs(many[10:])...))
	}

	for round := range 24 {
		h.changeTerms()
		for range 4 {
			h.changeMedia()
		}
		h.check(round%3 > 0, round%2 == 0)
	}
	require.True(t, listsAreSound(t, s))
	for _, damage := range []string{"UPDATE twin_months SET total = total + 1", "UPDATE entries SET twins = ''"} {
		s.Exec(damage)
		require.False(t, listsAreSound(t, s), damage)
	}
	require.NoError(t, s.Library.Repair(t.Context(), library.Indexes[0]))
	require.True(t, listsAreSound(t, s))
	h.check(true, true)
	h.addTwinsAtOnce()
	h.check(true, false)
	h.checkPlans()
}

func mediumIDs(media []library.Medium) (ids []string) {
	for _, m := range media {
		ids = append(ids, m.ID)
	}
	return ids
}

// addTwinsAtOnce has everyone add the same files in transactions that overlap, where the database lets them.
func (h *householdModel) addTwinsAtOnce() {
	var adding sync.WaitGroup
	for _, u := range append(slices.Clone(h.partners), h.me) {
		var media []library.Medium
		for i := range 5 {
			media = append(media, h.file(u, fmt.Sprint("at once ", i), time.Date(2022, time.May, 1, 0, 0, 0, 0, time.UTC)))
		}
		adding.Go(func() {
			for one := range slices.Chunk(media, 1) {
				h.insert(u, one)
			}
		})
	}
	adding.Wait()
}

func (h *householdModel) checkPlans() {
	var statements sync.Map
	ctx := db.Watch(context.Background(), func(query string, args []any) { statements.Store(query, args) })
	caller, paging := library.Caller{Seen: db.Seen{UserID: h.me.ID}}, library.Paging{Limit: 100}
	must := func(_ any, err error) { require.NoError(h.t, err) }
	list := library.List{Stacked: true, Whose: library.Whose{Household: true}}
	must(nil, h.Library.ShowAlbum(ctx, caller, h.albumID, true))
	must(h.Library.Media(ctx, caller, list, paging, library.Jump{Month: "2021-01", Skip: 2}))
	must(h.Library.Months(ctx, caller, list))
	must(h.Library.OnThisDay(ctx, caller, list.Whose, time.Date(2030, time.February, 10, 0, 0, 0, 0, time.UTC), paging))
	must(h.Library.Stacks(ctx, caller, list, h.active[h.partners[0].ID]))
	must(h.Library.LookUp(ctx, caller, slices.Collect(maps.Keys(h.hashes))[:library.MaxBatch]))
	must(nil, h.Library.Trash(ctx, caller, h.active[h.me.ID]))
	for query, args := range statements.Range {
		if !strings.HasPrefix(query.(string), "INSERT") {
			require.Empty(h.t, slowSteps(h.t, h.DB.Primary(h.t.Context()), query.(string), args.([]any)), query)
		}
	}
}
