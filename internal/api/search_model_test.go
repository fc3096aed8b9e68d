package api_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/library/places"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// findModel checks the indexes against a plain reading of every medium.
type findModel struct {
	*apptest.Server
	t      *testing.T
	random *rand.Rand
	caller library.Caller
	ids    []string
}

var (
	modelWords = []string{"sea", "seal", "sun", "snow", "zebra"}
	modelSpots = [][2]float64{{48.8584, 2.2945}, {48.8049, 2.1204}, {-16.5, 179.999}, {-16.5, -179.999}, {0.001, 0.001}, {89.99, 10}}
)

func (f *findModel) word() string { return modelWords[f.random.IntN(len(modelWords))] }

func (f *findModel) position() (lat, lon *float64) {
	spot := modelSpots[f.random.IntN(len(modelSpots))]
	return new(spot[0] + (f.random.Float64()-0.5)/1000), new(spot[1] + (f.random.Float64()-0.5)/1000)
}

// taken crowds most media into one month, and many into one instant.
func (f *findModel) taken() time.Time {
	start := time.Date(2024, time.April, 1, 0, 0, 0, 0, time.UTC)
	return start.AddDate(0, 0, []int{0, f.random.IntN(30), f.random.IntN(30), f.random.IntN(900) - 450}[f.random.IntN(4)])
}

func (f *findModel) insert(count int) {
	media := make([]library.Medium, count)
	for i := range media {
		m := &media[i]
		m.Summary = library.Summary{
			ID: id.New(), UserID: f.caller.UserID, Name: f.word(), Kind: "photo", State: library.Ready, TakenLocal: f.taken().UnixMicro(),
		}
		m.Model = f.word()
		if i%10 == 0 {
			m.Kind = "video"
		}
		if i%3 > 0 {
			m.Lat, m.Lon = f.position()
		}
		f.ids = append(f.ids, m.ID)
	}
	require.NoError(f.t, f.DB.TxFor(f.t.Context(), f.caller.UserID, func(tx *db.Tx) error { return library.Insert(tx, media) }))
}

func (f *findModel) change() {
	ctx := f.t.Context()
	some := func() []string {
		start := f.random.IntN(len(f.ids))
		return f.ids[start:min(start+1+f.random.IntN(150), len(f.ids))]
	}
	lat, lon := f.position()
	for _, edit := range []library.Edit{
		{Caption: new(f.word())}, {Favourite: new(f.random.IntN(3) > 0)},
		{TakenLocal: f.taken().Format(library.LocalLayout)}, {Lat: lat, Lon: lon},
	} {
		require.NoError(f.t, f.Library.Edit(ctx, f.caller, some(), edit))
	}
	require.NoError(f.t, f.Library.Restore(ctx, f.caller, some()))
	doomed := some()
	for _, cluster := range f.clusters(18) {
		doomed = append(slices.Clip(doomed), cluster.CoverID)
	}
	require.NoError(f.t, f.Library.Trash(ctx, f.caller, doomed))
}

func (f *findModel) search(wanted library.Search) []string {
	found, newest := []string{}, int64(1<<62)
	for paging := (library.Paging{Limit: 50 + f.random.IntN(400)}); ; {
		page, err := f.Library.Search(f.t.Context(), f.caller, wanted, paging)
		require.NoError(f.t, err)
		for _, m := range page.Items {
			require.True(f.t, m.TakenLocal <= newest, "newest first")
			found, newest = append(found, m.ID), m.TakenLocal
		}
		paging.Cursor = page.NextCursor
		if paging.Cursor == "" {
			return slices.Sorted(slices.Values(found))
		}
	}
}

func (f *findModel) check() {
	media, err := library.Load(f.DB.Primary(f.t.Context()), f.ids)
	require.NoError(f.t, err)
	matching := func(wanted func(m *library.Medium) bool) []string {
		var ids []string
		for i := range media {
			if media[i].TrashedAt == nil && wanted(&media[i]) {
				ids = append(ids, media[i].ID)
			}
		}
		slices.Sort(ids)
		return ids
	}
	has := func(m *library.Medium, prefix string) bool {
		return strings.Contains(" "+m.Name+" "+m.Model+" "+m.Caption, " "+prefix)
	}
	day := f.taken()
	for wanted, rule := range map[*library.Search]func(m *library.Medium) bool{
		{}:                               func(*library.Medium) bool { return true },
		{Text: "sea"}:                    func(m *library.Medium) bool { return has(m, "sea") },
		{Text: "z sn", Kind: "photo"}:    func(m *library.Medium) bool { return has(m, "z") && has(m, "sn") && m.Kind == "photo" },
		{Favourite: true, Kind: "video"}: func(m *library.Medium) bool { return m.Favourite && m.Kind == "video" },
		{From: day, To: day}:             func(m *library.Medium) bool { return m.Taken().Equal(day) },
		{Bounds: "179,-16.5,-179,0"}:     func(m *library.Medium) bool { return m.Lat != nil && *m.Lat >= -16.5 && *m.Lat < -1 },
	} {
		require.Equal(f.t, matching(rule), f.search(*wanted), "%+v", wanted)
	}

	placed := matching(func(m *library.Medium) bool { return m.Lat != nil })
	for _, zoom := range []int{0, 9, 20} {
		var clustered []string
		for _, cluster := range f.clusters(zoom) {
			sides := cluster.Box.Bounds()
			inside := f.search(library.Search{Bounds: fmt.Sprintf("%v,%v,%v,%v", sides[0], sides[1], sides[2], sides[3])})
			require.Len(f.t, inside, int(cluster.Count))
			require.Contains(f.t, inside, cluster.CoverID)
			require.True(f.t, cluster.Box.Contains(cluster.Centre()))
			clustered = append(clustered, inside...)
		}
		require.Equal(f.t, placed, slices.Sorted(slices.Values(clustered)), "zoom %d", zoom)
	}

	places, err := f.Library.Places(f.t.Context(), f.caller, library.Whose{})
	require.NoError(f.t, err)
	require.Len(f.t, places, 3)
	for _, place := range places {
		there := matching(func(m *library.Medium) bool { return m.Place() != nil && *m.Place() == place.Group.Place })
		require.Len(f.t, there, place.Group.Count)
		require.Contains(f.t, there, place.Cover.ID)
		require.Equal(f.t, there, f.search(library.Search{PlaceID: fmt.Sprint(place.Group.ID)}))
	}
}

// clusters looks at the surroundings of every spot.
func (f *findModel) clusters(zoom int) []places.Cluster {
	byBox := map[places.Box]places.Cluster{}
	for _, spot := range modelSpots {
		bounds := fmt.Sprintf("%f,%f,%f,%f", spot[1]-0.004, spot[0]-0.004, spot[1]+0.004, spot[0]+0.004)
		clusters, err := f.Library.Clusters(f.t.Context(), f.caller, library.Whose{}, bounds, zoom)
		require.NoError(f.t, err)
		for _, cluster := range clusters {
			byBox[cluster.Group.Box] = cluster.Group
		}
	}
	return slices.Collect(maps.Values(byBox))
}

func TestIndexesAgreeWithTheMedia(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	f := findModel{Server: s, t: t, random: rand.New(rand.NewPCG(1, 2))}
	// No request reads this caller's revision, so it names one that a lagging replica can't have.
	f.caller.UserID, f.caller.Revision = s.SignUp().ID, math.MaxInt64
	for range 3 {
		f.insert(900)
		f.change()
		f.change()
		f.check()
	}
	require.NoError(t, s.Library.Trash(t.Context(), f.caller, f.ids))
	for _, table := range []string{"search_blocks", "search_marks", "search_slots", "search_terms", "map_cells", "map_places", "map_pins"} {
		require.Zero(t, s.Number("SELECT COUNT(*) FROM "+table), table)
	}
}
