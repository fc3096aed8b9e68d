package people_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/meta"
	"albumen/internal/testkit/apptest"
)

func TestNamesFromSidecars(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)

	t.Run("a region names its face's group, before or after the model has looked", func(t *testing.T) {
		o := newOwner(t, s)
		mina, jun := o.Person(), o.Person()
		before := o.photo()
		o.describe(before, at("Mina", 0))
		require.Equal(t, []any{"Mina", 1}, o.counts())
		o.photos(mina, 3)
		o.see(before, 1, o.Face(mina, 0))
		o.describe(o.photos(jun, 3)[0], at("Jun", 0), meta.FaceTag{Name: "jun"})
		require.Equal(t, []any{"Mina", 4, "Jun", 3}, o.counts())
		require.Equal(t, []string{"Mina"}, o.names(before))
	})

	t.Run("names without regions go to the faces by elimination", func(t *testing.T) {
		o := newOwner(t, s)
		mina, jun := o.Person(), o.Person()
		untagged := o.photos(jun, 2)[0]
		both := o.photo(o.Face(jun, 0), o.Face(mina, 1))
		o.describe(both, named("Mina", "Jun")...)
		require.Equal(t, []string{""}, o.names(untagged), "either could be either")
		o.describe(o.photos(mina, 1)[0], named("Mina")...)
		require.Equal(t, []string{"Jun", "Mina"}, o.names(both))
		require.Equal(t, []any{"Jun", 3, "Mina", 2}, o.counts())
	})

	t.Run("one name doesn't go to either of two faces, and a wrong guess is outvoted", func(t *testing.T) {
		o := newOwner(t, s)
		jun := o.Person()
		two := o.photo(o.Face(o.Person(), 0), o.Face(o.Person(), 1))
		o.describe(two, named("Sora")...)
		require.Equal(t, []string{"", "", "Sora"}, o.names(two))
		ids := o.photos(jun, 3)
		o.describe(ids[0], named("Mina")...) // who has her back to the camera
		o.describe(ids[1], named("Jun")...)
		o.describe(ids[2], named("Jun")...)
		require.Equal(t, []string{"Jun", "Mina"}, o.names(ids[0]))
	})

	t.Run("a sidecar never undoes a correction, and follows a new name", func(t *testing.T) {
		o := newOwner(t, s)
		kept, wrong, unplaced, other := o.photo(), o.photo(), o.photo(), o.photo()
		tagAll := func() {
			o.describe(kept, at("Mina", 0))
			o.describe(wrong, at("Mina", 0))
			o.describe(unplaced, named("Mina")...)
			o.describe(other, named("Mina")...)
		}
		tagAll()
		o.describe(o.photo(), named("Mina")...)
		mina := o.name(kept, "Grandma")
		o.Must("POST", "/people/"+mina+"/remove", JSON{"ids": []string{wrong, unplaced}})
		o.Must("POST", "/media/"+other+"/faces", JSON{"name": "Jun", "faceId": o.faces(other)[0].ID})
		tagAll()
		o.describe(o.photo(), named("MINA")...)
		require.Equal(t, []any{"Grandma", 3, "Jun", 1}, o.counts())
	})

	t.Run("an export's namesake doesn't hide someone whom the user has named", func(t *testing.T) {
		o := newOwner(t, s)
		o.name(o.photos(o.Person(), 2)[0], "Mina")
		o.describe(o.photo(), meta.FaceTag{Name: "Mina", Key: "elsewhere", Hidden: true})
		require.Equal(t, []any{"Mina", 3}, o.counts())
	})

	t.Run("a region that another program renames follows", func(t *testing.T) {
		o := newOwner(t, s)
		mediaID := o.photos(o.Person(), 3)[0]
		o.describe(mediaID, at("Mina", 0))
		o.describe(mediaID, at("Mina Kim", 0))
		require.Equal(t, []any{"Mina Kim", 3}, o.counts())
	})
}
