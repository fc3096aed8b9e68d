package people_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/library"
	"albumen/internal/library/people"
	"albumen/internal/media/recognition"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestGrouping(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)

	t.Run("any order of arrival gives the same people", func(t *testing.T) {
		const persons, each = 5, 8
		crowd := fixture.NewCrowd(2)
		var faces []recognition.Face
		for range persons {
			looks := crowd.Person()
			for range each {
				faces = append(faces, crowd.Face(looks, 0))
			}
		}
		for seed := range uint64(4) {
			o, ids := newOwner(t, s), make([]string, len(faces))
			for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(faces)) {
				ids[i] = o.photo(faces[i])
			}
			require.Equal(t, slices.Repeat([]any{"", each}, persons), o.counts(), "seed %d", seed)
			for i, mediaID := range ids {
				require.Equal(t, o.personIn(ids[i-i%each]), o.personIn(mediaID), "seed %d", seed)
			}
		}
	})

	t.Run("groups that began apart join once faces between them arrive", func(t *testing.T) {
		o := newOwner(t, s)
		young, old := o.Person(), o.Person()
		for _, looks := range []fixture.Looks{young, young, old, old} {
			o.photo(looks.Exactly(0))
		}
		require.Equal(t, []any{"", 2, "", 2}, o.counts())
		for range 4 {
			o.photo(young.Towards(old, 0.5).Exactly(0))
		}
		require.Equal(t, []any{"", 8}, o.counts())
	})

	t.Run("a face that joined a look-alike goes to its own person later", func(t *testing.T) {
		o := newOwner(t, s)
		other, own := o.Person(), o.Person()
		for range 8 {
			o.photo(other.Exactly(0))
		}
		early := o.photo(own.Towards(other, 0.33).Exactly(0))
		require.Equal(t, []any{"", 9}, o.counts())
		o.photo(own.Exactly(0))
		late := o.photo(own.Exactly(0))
		require.Equal(t, []any{"", 8, "", 3}, o.counts())
		require.Equal(t, o.personIn(late), o.personIn(early))
	})

	t.Run("unclear faces make no person, and join one that comes later", func(t *testing.T) {
		o := newOwner(t, s)
		looks := o.Person()
		for range 3 {
			blurred := o.Face(looks, 0)
			blurred.Clear = false
			o.photo(blurred)
		}
		require.Empty(t, o.people())
		sharp := o.photo(o.Face(looks, 0))
		require.Equal(t, []any{"", 4}, o.counts())
		require.Equal(t, sharp, o.people()[0].Portrait.MediaID)
	})

	t.Run("twins who are always together stay two", func(t *testing.T) {
		o := newOwner(t, s)
		one := o.Person()
		twin := one.Towards(o.Person(), 0.45)
		for range 6 {
			o.photo(one.Exactly(0), twin.Exactly(1))
		}
		require.Equal(t, []any{"", 6, "", 6}, o.counts())
	})

	t.Run("faces that arrive together are one person", func(t *testing.T) {
		o := newOwner(t, s)
		looks := o.Person()
		var workers sync.WaitGroup
		for range 6 {
			face := o.Face(looks, 0)
			workers.Go(func() { o.photo(face) })
		}
		workers.Wait()
		require.Equal(t, []any{"", 6}, o.counts())
	})

	t.Run("counts leave out the trash, and one user's faces never meet another's", func(t *testing.T) {
		o, neighbour := newOwner(t, s), newOwner(t, s)
		looks := o.Person()
		ids := o.photos(looks, 4)
		neighbour.photos(looks, 1)
		o.Must("POST", "/media/trash", JSON{"ids": ids[:2]})
		require.Equal(t, []any{"", 2}, o.counts())
		require.Contains(t, ids[2:], o.people()[0].Portrait.MediaID)
		o.Must("POST", "/media/restore", JSON{"ids": ids[:1]})
		o.Must("DELETE", "/trash", nil)
		require.Equal(t, []any{"", 3}, o.counts())
		require.Empty(t, neighbour.people())
	})

	t.Run("pages have each person once, the named first", func(t *testing.T) {
		o := newOwner(t, s)
		for _, count := range []int{2, 3, 2} {
			o.photos(o.Person(), count)
		}
		o.name(o.photos(o.Person(), 2)[0], "Mina")
		require.Equal(t, []any{"Mina", 2, "", 3, "", 2, "", 2}, o.counts())
		var paged []people.Person
		for cursor, more := "", true; more; more = cursor != "" {
			var page library.Page[people.Person]
			require.NoError(t, o.Do(t.Context(), "GET", "/people?limit=1&cursor="+cursor, nil, &page))
			paged, cursor = append(paged, page.Items...), page.NextCursor
		}
		require.Equal(t, o.people(), paged)
		o.Refused(422, "invalid_cursor", "GET", "/people?cursor=a3g", nil)
	})
}
