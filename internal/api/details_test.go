package api_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestTagsAreAddedAndRemovedWithTheirParents(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	first := u.Add("a.jpg", fixture.JPEG(t, fixture.Options{Keywords: []string{"Sea", "France"}}), "").ID
	second := u.Add("b.png", apptest.Noise(), "").ID
	edit := func(change apptest.JSON, ids ...string) [][]string {
		change["ids"] = ids
		u.Must(http.MethodPost, "/media/edit", change)
		return [][]string{u.Get(first).Keywords, u.Get(first).Hierarchy}
	}
	add := apptest.JSON{"addTags": []string{"sea", " Places | France|Paris", "Places|Italy|Rome", "People|Paris", "|"}}
	want := [][]string{{"Sea", "France", "Paris", "Rome"}, {"Places|France|Paris", "Places|Italy|Rome", "People|Paris"}}
	require.Equal(t, want, edit(add, first, second))
	require.Equal(t, want, edit(add, first), "it is safe to repeat")
	require.ElementsMatch(t, []string{"a.jpg", "b.png"}, u.Names("/search?tag=italy"))

	require.Equal(t, [][]string{{"Sea", "Paris", "Rome"}, {"Places|Italy|Rome", "People|Paris"}},
		edit(apptest.JSON{"removeTags": []string{"places|France"}}, first))
	require.Equal(t, [][]string{{"Paris"}, {"People|Paris"}}, edit(apptest.JSON{"removeTags": []string{"Rome", "SEA"}}, first))
	require.Equal(t, []string{"b.png"}, u.Names("/search?tag=italy"))
	var listed []string
	for _, tag := range u.Must(http.MethodGet, "/tags", nil)["items"].([]any) {
		listed = append(listed, fmt.Sprint(tag.(apptest.JSON)["count"], " ", tag.(apptest.JSON)["name"]))
	}
	require.ElementsMatch(t, []string{"2 People|Paris", "1 Places|France|Paris", "1 Places|Italy|Rome", "1 sea"}, listed)

	var many []string
	for n := range 500 {
		many = append(many, fmt.Sprint(n))
	}
	edit(apptest.JSON{"keywords": many}, second)
	u.Refused(http.StatusUnprocessableEntity, "too_many_tags", http.MethodPost, "/media/edit",
		apptest.JSON{"ids": []string{first, second}, "addTags": []string{"one more"}})
	require.Equal(t, []string{"Paris"}, u.Get(first).Keywords)
}

func TestDetailsGoBackToWhatTheFileSaysAndEachStepIsUndone(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	own := fixture.Options{Taken: "2020-01-02T03:04:05", Offset: "+02:00", Lat: 48.5, Lon: 2.25, Caption: "Own", Keywords: []string{"own"}}
	ids := []string{u.Add("a.jpg", fixture.JPEG(t, own), "").ID, u.Add("bare.png", apptest.Noise(), "").ID}
	require.NoError(t, u.PutSidecar(t.Context(), ids[0], sidecarWith(`xmp:Rating="3"`)))
	everyDetail := []string{"caption", "title", "label", "rating", "keywords", "hierarchy", "position", "taken"}
	all := apptest.JSON{"ids": ids, "details": everyDetail}
	read := func() any {
		s.Drain()
		return u.Must(http.MethodPost, "/media/details/lookup", all)["items"]
	}
	shown := func() (media [][]any) {
		s.Drain()
		for _, id := range ids {
			m := u.Get(id)
			media = append(media, []any{m.Caption, m.Title, m.Label, m.Rating, m.Keywords, m.Hierarchy, m.Lat, m.TakenLocal, m.UTCOffset})
		}
		return media
	}
	asUploaded, atFirst := shown(), read()
	edit := apptest.JSON{
		"ids": ids, "caption": "Typed", "title": "Typed", "label": "Red", "rating": 1, "addTags": []string{"A|B"},
		"lat": 1, "lon": 2, "takenLocal": "1999-01-01T00:00:00",
	}
	u.Must(http.MethodPost, "/media/edit", edit)
	u.Must(http.MethodPost, "/media/details", apptest.JSON{"items": atFirst})
	require.ElementsMatch(t, atFirst, read())

	u.Must(http.MethodPost, "/media/edit", edit)
	asEdited, edited := shown(), read()
	u.Must(http.MethodPost, "/media/revert", apptest.JSON{"ids": ids, "details": []string{"position"}})
	require.Equal(t, []any{"Typed", new(48.5)}, []any{shown()[0][0], shown()[0][6]})
	u.Must(http.MethodPost, "/media/revert", all)
	require.Equal(t, asUploaded, shown())
	require.Empty(t, u.Names("/search?q=typed"))
	require.Zero(t, u.Account().Pending)

	// Undo holds whether it comes after the originals were read, or before.
	u.Must(http.MethodPost, "/media/details", apptest.JSON{"items": edited})
	require.Equal(t, asEdited, shown())
	u.Must(http.MethodPost, "/media/revert", all)
	u.Must(http.MethodPost, "/media/details", apptest.JSON{"items": edited})
	require.Equal(t, asEdited, shown())
}
