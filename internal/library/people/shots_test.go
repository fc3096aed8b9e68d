package people_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestAStackIsOnePhotoOfAPerson(t *testing.T) {
	t.Parallel()
	o := newOwner(t, apptest.Start(t))
	looks := o.Person()
	burst, turnedAway := o.photos(looks, 3), o.photo()
	personID := o.personIn(burst[0])
	tiles := func() map[string]int {
		sizes := map[string]int{}
		for cursor := ""; ; {
			page := o.Must("GET", "/search?stacked=true&limit=1&personId="+personID+cursor, nil)
			for _, item := range page["items"].([]any) {
				sizes[item.(JSON)["id"].(string)] += int(item.(JSON)["stackSize"].(float64))
			}
			if page["nextCursor"] == nil {
				return sizes
			}
			cursor = "&cursor=" + page["nextCursor"].(string)
		}
	}
	o.Must("POST", "/stacks", JSON{"ids": append(burst, turnedAway)})
	require.Empty(t, o.people(), "someone in one burst is a passer-by")

	alone := o.photos(looks, 1)[0]
	require.Equal(t, []any{"", 2}, o.counts())
	o.Must("POST", "/media/"+burst[1]+"/top", nil)
	require.Equal(t, map[string]int{burst[1]: 4, alone: 1}, tiles())
	o.Must("POST", "/media/"+turnedAway+"/top", nil)
	require.Len(t, tiles(), 2, "a frame that shows them stands in for the top")
	require.Len(t, all[JSON](o, "/search?personId="+personID), 4)

	o.Must("POST", "/stacks/remove", JSON{"ids": burst[:1]})
	require.Equal(t, []any{"", 3}, o.counts())
	o.Must("POST", "/media/trash", JSON{"ids": burst[1:2]})
	require.Equal(t, map[string]int{burst[0]: 1, burst[2]: 2, alone: 1}, tiles())
	o.Must("POST", "/media/trash", JSON{"ids": burst[2:]})
	require.Equal(t, []any{"", 2}, o.counts())
	o.Must("POST", "/media/restore", JSON{"ids": burst[1:]})
	require.Equal(t, []any{"", 3}, o.counts())
}
