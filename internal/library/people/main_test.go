package people_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/library/people"
	"albumen/internal/media/meta"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

type JSON = apptest.JSON

func TestMain(m *testing.M) { apptest.Main(m) }

// owner is a user whose photos have made-up faces, so that no model has to run.
type owner struct {
	*apptest.User
	fixture.Crowd
	server *apptest.Server
	t      testing.TB
}

func newOwner(t testing.TB, s *apptest.Server) owner {
	o := owner{User: s.SignUp(), Crowd: fixture.NewCrowd(1), server: s, t: t}
	t.Cleanup(o.requireCountsTrue)
	return o
}

func (o owner) inTx(work func(*db.Tx) error) {
	o.t.Helper()
	require.NoError(o.t, o.server.DB.TxFor(o.t.Context(), o.ID, work))
}

func (o owner) medium() library.Medium {
	return library.Medium{SHA256: id.Digest(id.New()), Summary: library.Summary{
		ID: id.New(), UserID: o.ID, Name: "a.jpg", Kind: meta.Photo, State: library.Ready, Width: 400, Height: 300, Version: 1,
	}}
}

// photo adds a medium that has no files, and returns its ID.
func (o owner) photo(faces ...recognition.Face) string {
	o.t.Helper()
	m := o.medium()
	o.inTx(func(tx *db.Tx) error {
		if err := library.Insert(tx, []library.Medium{m}); err != nil {
			return err
		}
		return library.SaveFaces(tx, &m, faces)
	})
	return m.ID
}

// photos adds media that each show the person alone.
func (o owner) photos(looks fixture.Looks, count int) (ids []string) {
	for range count {
		ids = append(ids, o.photo(o.Face(looks, 0)))
	}
	return ids
}

// see has a model look at a medium again.
func (o owner) see(mediaID string, model int, faces ...recognition.Face) {
	var found []people.Found
	for _, f := range faces {
		box := people.Box{X: float64(f.Box.X), Y: float64(f.Box.Y), Width: float64(f.Box.Width), Height: float64(f.Box.Height)}
		found = append(found, people.Found{Box: box, Vector: f.Vector, Clear: f.Clear})
	}
	o.inTx(func(tx *db.Tx) error {
		return people.SaveFound(tx, people.Photo{UserID: o.ID, ID: mediaID, Shown: true}, model, found)
	})
}

func all[T any](o owner, path string) (items []T) {
	o.t.Helper()
	for item, err := range client.All[T](o.t.Context(), o.Client, path) {
		require.NoError(o.t, err)
		items = append(items, item)
	}
	return items
}

func (o owner) people() []people.Person { return all[people.Person](o, "/people") }

func (o owner) faces(mediaID string) []people.Face {
	return all[people.Face](o, "/media/"+mediaID+"/faces")
}

// personIn returns whose the first face of a medium is.
func (o owner) personIn(mediaID string) string { return o.faces(mediaID)[0].PersonID }

// names returns who is in a medium, from left to right.
func (o owner) names(mediaID string) (names []string) {
	for _, f := range o.faces(mediaID) {
		names = append(names, f.Name)
	}
	return names
}

// counts lists each person's name and count, in the order of the list.
func (o owner) counts() (counts []any) {
	for _, p := range o.people() {
		counts = append(counts, p.Name, p.Count)
	}
	return counts
}

func (o owner) name(mediaID, name string) (personID string) {
	personID = o.personIn(mediaID)
	o.Must("PATCH", "/people/"+personID, JSON{"name": name})
	return personID
}

func (o owner) describe(mediaID string, tags ...meta.FaceTag) {
	o.t.Helper()
	o.Must("POST", "/uploads/describe", JSON{"items": []JSON{{"id": mediaID, "people": tags}}})
}

// at is the region of a made-up face, drawn more widely, as other programs do.
func at(name string, place int) meta.FaceTag {
	return meta.FaceTag{Name: name, Region: &meta.FaceRegion{X: 0.25*float64(place) - 0.02, Y: 0.05, Width: 0.29, Height: 0.5}}
}

func named(names ...string) (tags []meta.FaceTag) {
	for _, name := range names {
		tags = append(tags, meta.FaceTag{Name: name})
	}
	return tags
}

// requireCountsTrue holds everything that is kept up to date against the faces themselves.
func (o owner) requireCountsTrue() {
	for _, wrong := range []string{
		`people p WHERE user_id = ? AND (faces <> (SELECT COUNT(*) FROM faces f WHERE f.person_id = p.id) OR faces = 0 AND known = 0
			OR total <> (SELECT COUNT(DISTINCT COALESCE(m.stack_id, m.id)) FROM faces f JOIN media m ON m.id = f.media_id
				WHERE f.person_id = p.id AND m.trashed_at IS NULL AND m.replaced_by = ''))`,
		`face_groups g WHERE user_id = ? AND faces <> (SELECT COUNT(*) FROM faces f WHERE f.group_id = g.id AND f.person_id = g.person_id)`,
		`faces f WHERE user_id = ? AND person_id <> '' AND NOT EXISTS (SELECT 1 FROM people p WHERE p.id = f.person_id)`,
		`faces f WHERE user_id = ? AND group_id <> '' AND NOT EXISTS (SELECT 1 FROM face_groups g WHERE g.id = f.group_id)`,
	} {
		count, err := db.Value[int](o.server.DB.Primary(context.Background()), "SELECT COUNT(*) FROM "+wrong, o.ID)
		require.NoError(o.t, err)
		require.Zero(o.t, count, wrong)
	}
}
