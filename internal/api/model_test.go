package api_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

type modelMedium struct {
	data                         []byte
	name, taken                  string
	favourite, archived, trashed bool
	inAlbum                      bool
}

// Whatever a user does, every list, its counts by month and the quota follow from the media alone.
func TestListsCountsAndQuotaFollowAModel(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "6"))
	s := apptest.Start(t)
	rapid.Check(t, func(r *rapid.T) {
		u := s.SignUp()
		albumID := u.NewAlbum("Album")
		model := map[string]*modelMedium{}
		days := rapid.SampledFrom([]string{"1969-12-31", "2020-02-29", "2020-03-01"})
		some := func(r *rapid.T, change func(*modelMedium)) []string {
			if len(model) == 0 {
				r.Skip()
			}
			chosen := rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(model))), 1, 3).Draw(r, "media")
			for _, mediaID := range chosen {
				change(model[mediaID])
			}
			return chosen
		}
		upload := func(r *rapid.T) {
			day := days.Draw(r, "day")
			m := &modelMedium{
				data: apptest.Noise(), name: rapid.SampledFrom([]string{"a ", "a b ", "é "}).Draw(r, "name") + day, taken: day,
			}
			model[u.Add(m.name, m.data, "").ID] = m
		}
		r.Repeat(map[string]func(*rapid.T){
			"upload": upload, "upload more": upload,
			"upload again": func(r *rapid.T) {
				some(r, func(m *modelMedium) {
					u.Add("again", m.data, albumID)
					m.trashed, m.inAlbum = false, true
				})
			},
			"edit": func(r *rapid.T) {
				favourite, archived, day := rapid.Bool().Draw(r, "favourite"), rapid.Bool().Draw(r, "archived"), days.Draw(r, "day")
				edit(u, JSON{"favourite": favourite, "archived": archived, "takenLocal": day + "T00:00:00"},
					some(r, func(m *modelMedium) { m.favourite, m.archived, m.taken = favourite, archived, day })...)
			},
			"trash": func(r *rapid.T) {
				u.Must("POST", "/media/trash", ids(some(r, func(m *modelMedium) { m.trashed = true })...))
			},
			"restore": func(r *rapid.T) {
				u.Must("POST", "/media/restore", ids(some(r, func(m *modelMedium) { m.trashed = false })...))
			},
			"add": func(r *rapid.T) {
				u.Must("POST", "/albums/"+albumID+"/media", ids(some(r, func(m *modelMedium) { m.inAlbum = true })...))
			},
			"remove": func(r *rapid.T) {
				u.Must("POST", "/albums/"+albumID+"/media/remove", ids(some(r, func(m *modelMedium) { m.inAlbum = false })...))
			},
			"empty trash": func(*rapid.T) {
				u.Must("DELETE", "/trash", nil)
				maps.DeleteFunc(model, func(_ string, m *modelMedium) bool { return m.trashed })
			},
			"": func(r *rapid.T) {
				require.EqualValues(r, len(model)*len(apptest.Noise()), u.Account().Storage.UsedBytes)
				for list, holds := range map[string]func(*modelMedium) bool{
					"shelf=library":      func(m *modelMedium) bool { return !m.trashed && !m.archived },
					"shelf=archive":      func(m *modelMedium) bool { return !m.trashed && m.archived },
					"shelf=favourites":   func(m *modelMedium) bool { return !m.trashed && m.favourite },
					"shelf=trash":        func(m *modelMedium) bool { return m.trashed },
					"albumId=" + albumID: func(m *modelMedium) bool { return !m.trashed && m.inAlbum },
				} {
					var want, got []string
					wantMonths, gotMonths := map[any]float64{}, map[any]float64{}
					for mediaID, m := range model {
						if holds(m) {
							want = append(want, fmt.Sprint(m.taken, m.name, "\x00", mediaID))
							wantMonths[m.taken[:7]]++
						}
					}
					slices.SortFunc(want, func(a, b string) int { return strings.Compare(b, a) })
					for m, err := range client.All[client.Medium](t.Context(), u.Client, "/media?limit=2&"+list) {
						require.NoError(r, err)
						got = append(got, fmt.Sprint(m.TakenLocal[:10], m.Name, "\x00", m.ID))
					}
					require.Equal(r, want, got, list)
					for _, month := range u.Must("GET", "/media/months?"+list, nil)["items"].([]any) {
						gotMonths[month.(JSON)["month"]] = month.(JSON)["count"].(float64)
					}
					require.Equal(r, wantMonths, gotMonths, list)
				}
			},
		})
	})
}
