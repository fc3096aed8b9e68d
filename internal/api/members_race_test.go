package api_test

import (
	"cmp"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

// secondInstance is another server of the same installation. The embedded profile has only the one.
func secondInstance(t *testing.T, s *apptest.Server) *apptest.Server {
	if !apptest.OnCluster() {
		return s
	}
	return apptest.Join(t, s.Environment)
}

// move is one request of a race.
type move struct {
	by           *apptest.User
	method, path string
	body         any
}

// raceTrack sends requests at the same moment, to two instances in turn.
type raceTrack struct {
	t       *testing.T
	clients [4]*apptest.User
	lost    int // requests that passed their checks, and were stopped only by the album's version
}

// run returns each move's code, or "won".
func (r *raceTrack) run(moves ...move) []string {
	outcomes, start := make([]string, len(moves)), make(chan struct{})
	var racing sync.WaitGroup
	for i, m := range moves {
		r.clients[i].SetToken(m.by.Token())
		racing.Go(func() {
			<-start
			outcomes[i] = "won"
			if err := r.clients[i].Do(r.t.Context(), m.method, m.path, m.body, nil); err != nil {
				outcomes[i] = cmp.Or(client.CodeOf(err), err.Error())
			}
		})
	}
	close(start)
	racing.Wait()
	r.lost += countOf(outcomes, "album_changed")
	return outcomes
}

// oneWins returns the only move that succeeded. The others must have been told one of the reasons.
func (r *raceTrack) oneWins(reasons []string, moves ...move) int {
	r.t.Helper()
	outcomes := r.run(moves...)
	require.Equal(r.t, 1, countOf(outcomes, "won"), outcomes)
	require.Subset(r.t, append(reasons, "won", "album_changed"), outcomes)
	return slices.Index(outcomes, "won")
}

func countOf(outcomes []string, wanted string) int {
	return len(slices.DeleteFunc(slices.Clone(outcomes), func(outcome string) bool { return outcome != wanted }))
}

func TestMembershipRaces(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	second, rounds := secondInstance(t, s), 100
	if second == s {
		rounds = 20
	}
	s.Shares.MemberLimit, second.Shares.MemberLimit = 2, 2
	track := &raceTrack{t: t, clients: [4]*apptest.User{s.Visitor(), second.Visitor(), s.Visitor(), second.Visitor()}}
	owner, first, others := s.SignUp(), s.SignUp(), []*apptest.User{s.SignUp(), s.SignUp(), s.SignUp()}
	photo := first.Add("a.jpg", placedPhoto(t), "")

	for range rounds {
		albumID := owner.NewAlbum("Trip")
		album := "/albums/" + albumID
		invite := func(u *apptest.User) move {
			return move{owner, "POST", album + "/members", JSON{"email": u.Email, "role": "contributor"}}
		}
		handOver := func(from, to *apptest.User) move { return move{from, "POST", album + "/owner", JSON{"userId": to.ID}} }
		requirePeople := func(owner *apptest.User, members ...*apptest.User) {
			t.Helper()
			want := []any{owner.ID}
			for _, member := range members {
				want = append(want, member.ID)
			}
			got := column(owner.Must("GET", album+"/members", nil), "userId")
			require.ElementsMatch(t, want, got)
			require.Equal(t, owner.ID, got[0])
		}

		track.oneWins([]string{"already_member"}, invite(first), invite(first), invite(first), invite(first))
		requirePeople(owner, first)

		last := others[track.oneWins([]string{"member_limit"}, invite(others[0]), invite(others[1]), invite(others[2]))]
		requirePeople(owner, first, last)
		first.Must("POST", album+"/accept", nil)
		last.Must("POST", album+"/accept", nil)

		heirs := []*apptest.User{first, last}
		won := track.oneWins([]string{"forbidden"}, handOver(owner, first), handOver(owner, last))
		heir, passedOver := heirs[won], heirs[1-won]
		requirePeople(heir, owner, passedOver)

		// The next owner leaves just as the album is handed to them.
		leave := move{owner, "DELETE", album + "/members/" + owner.ID, nil}
		if track.oneWins([]string{"not_found", "is_owner"}, handOver(heir, owner), leave) == 0 {
			requirePeople(owner, heir, passedOver)
			heir = owner
		} else {
			requirePeople(heir, passedOver)
		}

		if heir != first { // whichever comes first, nothing of a removed member stays
			outcomes := track.run(move{heir, "DELETE", album + "/members/" + first.ID, nil},
				move{first, "POST", album + "/media", ids(photo.ID)})
			require.Contains(t, [][]string{{"won", "won"}, {"won", "not_found"}}, outcomes)
			require.Zero(t, s.Number("SELECT COUNT(*) FROM album_media WHERE album_id = ?", albumID))
		}
	}
	t.Logf("%d rounds; the version stopped %d requests", rounds, track.lost)
	if second != s {
		require.Positive(t, track.lost, "the requests never overlapped")
	}
}
