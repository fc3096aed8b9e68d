package clustertest

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/hint"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

func TestTheFeedSpansInstancesAndOutlivesRedis(t *testing.T) {
	clusterTest(t)
	redis := localcluster.Own(t, (*localcluster.Cluster).StartRedis).Redis
	one := apptest.Start(t, "ALBUMEN_REDIS_URL="+redis.URL)
	other := apptest.Join(t, with(one.Environment, "ALBUMEN_ROLE=api"))
	eventually(t, func() bool { return !other.Feed.Deaf() }, "it hears Redis")
	user := one.SignUp()
	album := user.NewAlbum("Party")
	link := user.NewLink(album, apptest.JSON{})
	visitor, phone := other.Visitor().Follow(link.Path+"/changes", ""), at(other, user).Follow("/changes", user.Token())
	// The preparations' hints are behind the listeners once this one has come the same way.
	one.DB.Announce(hint.Link(link.ID).OfReactions())
	visitor.Until("reactions")

	user.Add("a.png", apptest.Noise(), album)
	require.Equal(t, []string{"shared"}, visitor.Next(), "a hint, and no guess")
	phone.Until("own")

	// A command that serves nothing sends its hints before it exits.
	command := apptest.Open(t, one.Environment)
	command.DB.Announce(hint.Link(link.ID).OfReactions())
	require.NoError(t, command.Close())
	visitor.Until("reactions")

	redis.Kill()
	user.Must(http.MethodPatch, "/albums/"+album, apptest.JSON{"title": "Without Redis"})
	require.Contains(t, visitor.Until("reactions"), "shared", "everybody is told to look at everything")
	user.Must(http.MethodPost, "/auth/logout", nil)
	phone.AwaitEnd()
}
