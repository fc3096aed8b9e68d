package pipeline_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/recognition/faces"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
	"albumen/internal/testkit/modeltest"
)

func TestRealFacesBecomePeopleWhoKeepTheirNames(t *testing.T) {
	t.Parallel()
	models := t.TempDir()
	modeltest.Link(t, models, faces.Model)
	s := apptest.Start(t, "ALBUMEN_MODELS_DIR="+models)
	u := s.SignUp()
	var ids []string
	for i, portraits := range [][]fixture.Portrait{
		{{Of: fixture.Collins, X: 80, Size: 480}},
		{{Of: fixture.Collins}, {Of: fixture.Hopper, X: 320, Tilt: 5}},
		{{Of: fixture.Hopper, X: 100, Size: 400}},
	} {
		ids = append(ids, u.Add(fmt.Sprint(i, ".jpg"), fixture.Scene{Seed: i, Portraits: portraits}.JPEG(t), "").ID)
	}
	items := func(path string) []any { return u.Must(http.MethodGet, path, nil)["items"].([]any) }
	personIn := func(mediaID string) string {
		return items("/media/" + mediaID + "/faces")[0].(apptest.JSON)["personId"].(string)
	}
	caughtUp(t, u)
	left, right := personIn(ids[0]), personIn(ids[2])
	require.Equal(t, []string{"1.jpg"}, u.Names("/search?personId="+left+"&personId="+right))
	u.Must(http.MethodPatch, "/people/"+left, apptest.JSON{"name": "Eileen"})
	u.Must(http.MethodPost, "/people/"+right+"/remove", apptest.JSON{"ids": ids[1:2]})

	// On its side the faces may be missed, and upright they are found again.
	for _, degrees := range []int{90, 270} {
		u.Must(http.MethodPost, "/media/edit", apptest.JSON{"ids": ids[1:2], "rotateBy": degrees})
		caughtUp(t, u)
		require.ElementsMatch(t, []string{"0.jpg", "1.jpg"}, found(u, "eileen"))
		require.Equal(t, []string{"2.jpg"}, u.Names("/search?personId="+right))
	}
	require.Len(t, items("/media/"+ids[1]+"/faces"), 2)

	u.Must(http.MethodPut, "/me/people", apptest.JSON{"on": false})
	u.Add("3.jpg", fixture.Scene{Seed: 3, Portraits: []fixture.Portrait{{Of: fixture.Hopper}}}.JPEG(t), "")
	caughtUp(t, u)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM faces"))
	u.Must(http.MethodPut, "/me/people", apptest.JSON{"on": true})
	require.NoError(t, s.Worker.CatchUp(t.Context()))
	caughtUp(t, u)
	require.ElementsMatch(t, []string{"1.jpg", "2.jpg", "3.jpg"}, u.Names("/search?personId="+personIn(ids[2])))
}
