package people_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/library/people"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestCorrections(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)

	t.Run("a face that is not this person never comes back", func(t *testing.T) {
		o := newOwner(t, s)
		looks := o.Person()
		ids := o.photos(looks, 3)
		wrong := o.photo(looks.Towards(o.Person(), 0.5).Exactly(0))
		mina := o.personIn(ids[0])
		require.Equal(t, mina, o.personIn(wrong))
		for range 2 {
			require.EqualValues(t, 3, o.Must("POST", "/people/"+mina+"/remove", JSON{"ids": []string{wrong}})["count"])
		}
		for model := range 3 {
			for _, mediaID := range append(ids, wrong) {
				o.see(mediaID, model+1, looks.Exactly(0))
			}
			require.NotEqual(t, mina, o.personIn(wrong))
			require.Equal(t, mina, o.personIn(ids[0]))
		}
		o.Must("POST", "/media/"+wrong+"/faces", JSON{"personId": mina, "faceId": o.faces(wrong)[0].ID})
		require.Equal(t, []any{"", 4}, o.counts(), "the user may change their mind")
	})

	t.Run("a merge holds both looks, whatever a new model makes of them", func(t *testing.T) {
		o := newOwner(t, s)
		young, old := o.Person(), o.Person()
		early, late := o.photos(young, 3), o.photos(old, 3)
		unnamed, mina := o.personIn(early[0]), o.name(late[0], " Mina\nKim ")
		for range 2 {
			o.Must("POST", "/people/"+unnamed+"/merge", JSON{"personIds": []string{mina, unnamed}})
		}
		o.Refused(404, "not_found", "PATCH", "/people/"+mina, JSON{"name": "From a second device"})
		o.photos(young, 1)
		o.photos(old, 1)
		require.Equal(t, []any{"Mina Kim", 8}, o.counts())

		anew := o.Person()
		o.see(early[0], 2, o.Face(anew, 0))
		o.see(early[1], 2, o.Face(o.Person(), 0))
		o.see(early[2], 2)
		o.see(o.photo(), 2, o.Face(anew, 0))
		require.Equal(t, []any{"Mina Kim", 9}, o.counts())
	})

	t.Run("a merge passes over another user's people", func(t *testing.T) {
		o, neighbour := newOwner(t, s), newOwner(t, s)
		theirs := neighbour.name(neighbour.photos(o.Person(), 2)[0], "Theirs")
		o.Must("POST", "/people/"+o.personIn(o.photos(o.Person(), 2)[0])+"/merge", JSON{"personIds": []string{theirs}})
		require.Equal(t, []any{"", 2}, o.counts())
		require.Equal(t, []any{"Theirs", 2}, neighbour.counts())
	})

	t.Run("named people stay two, even of one name and one look", func(t *testing.T) {
		o := newOwner(t, s)
		one, other := o.Person(), o.Person()
		for _, looks := range []fixture.Looks{one, other} {
			o.name(o.photos(looks, 2)[0], "Kim")
		}
		for range 8 {
			o.photo(one.Towards(other, 0.5).Exactly(0))
		}
		require.Equal(t, []any{"Kim", 10, "Kim", 2}, o.counts())
	})

	t.Run("a hidden person stays hidden as faces arrive", func(t *testing.T) {
		o := newOwner(t, s)
		looks := o.Person()
		personID := o.personIn(o.photos(looks, 2)[0])
		o.Must("PATCH", "/people/"+personID, JSON{"hidden": true})
		o.photos(looks, 3)
		require.Empty(t, o.people())
		require.Len(t, all[people.Person](o, "/people?hidden=true"), 1)
		o.Must("PATCH", "/people/"+personID, JSON{"hidden": false})
		require.Equal(t, []any{"", 5}, o.counts())
	})

	t.Run("a missed face is added once, and teaches the machine when it is found", func(t *testing.T) {
		o := newOwner(t, s)
		looks, mediaID := o.Person(), o.photo()
		o.photos(looks, 3)
		path, box := "/media/"+mediaID+"/faces", people.Box{X: 0.25, Y: 0.125, Width: 0.25, Height: 0.5}
		for range 2 {
			o.Must("POST", path, JSON{"name": "Jun", "box": box})
		}
		o.see(mediaID, 1)
		require.Equal(t, []any{"Jun", 1, "", 3}, o.counts())
		require.Equal(t, &box, o.faces(mediaID)[0].Box)
		o.see(mediaID, 1, o.Face(looks, 1))
		require.Equal(t, []any{"Jun", 4}, o.counts())

		o.Refused(422, "invalid_marking", "POST", path, JSON{"name": " "})
		o.Refused(422, "invalid_marking", "POST", path, JSON{"name": "Jun", "box": people.Box{X: 1, Width: 0.5, Height: 0.5}})
		o.Refused(404, "not_found", "POST", path, JSON{"name": "Jun", "faceId": "unknown"})
	})

	t.Run("a suggestion is asked until it is answered", func(t *testing.T) {
		o := newOwner(t, s)
		var looks, one, other fixture.Looks
		looks[0], looks[1], looks[2], looks[3], looks[4], looks[5] = 1, 1, 1, 1, 1, 1
		for i := range 6 {
			one[i], one[10+i], other[i], other[20+i] = 0.37, 0.93, 0.32, 0.95
		}
		o.photo(looks.Exactly(0))
		mina := o.name(o.photo(looks.Exactly(0)), "Mina")
		likely, lessLikely := o.photo(one.Exactly(0)), o.photo(other.Exactly(0))
		o.photo(o.Person().Exactly(0))

		round := all[people.Suggestion](o, "/people/suggestions")
		require.Len(t, round, 2)
		require.Equal(t, []string{mina, likely, lessLikely},
			[]string{round[0].Person.ID, round[0].Candidate.Portrait.MediaID, round[1].Candidate.Portrait.MediaID})
		require.Equal(t, round, all[people.Suggestion](o, "/people/suggestions?personId="+mina))
		o.Refused(422, "same_person", "POST", "/people/"+mina+"/apart", JSON{"personId": mina})
		o.Must("POST", "/people/"+mina+"/apart", JSON{"personId": round[1].Candidate.ID})
		o.Must("POST", "/people/"+mina+"/merge", JSON{"personIds": []string{round[0].Candidate.ID}})
		o.see(lessLikely, 1) // as when it is turned on its side, and back
		o.see(lessLikely, 1, other.Exactly(0))
		require.Empty(t, all[people.Suggestion](o, "/people/suggestions"))
		require.Equal(t, []any{"Mina", 3}, o.counts())
	})
}
