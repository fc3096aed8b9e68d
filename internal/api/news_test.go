package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/api"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// newsOf writes each item in a line, and checks the count of those that are unread.
func newsOf(t *testing.T, user *apptest.User) (lines []string, news api.News) {
	t.Helper()
	require.NoError(t, user.Do(t.Context(), "GET", "/news", nil, &news))
	unread := 0
	for _, item := range news.Items {
		line := fmt.Sprintf("%s %s %d %s %s", item.Name, item.Kind, item.Count, item.AlbumTitle, item.Text)
		if item.Visitor {
			line = "visitor " + line
		}
		if item.Unread {
			line = "* " + line
			unread++
		}
		lines = append(lines, line)
	}
	assert.EqualValues(t, unread, user.Must("GET", "/news/unread", nil)["count"])
	return lines, news
}

func TestNewsIsGroupedReadAndLimitedToWhatIsInSight(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member := s.SignUp(), s.SignUp()
	owner.Must("PATCH", "/me", JSON{"name": "Owner"})
	member.Must("PATCH", "/me", JSON{"name": "Member"})
	expect := func(user *apptest.User, lines ...string) api.News {
		t.Helper()
		got, news := newsOf(t, user)
		assert.Equal(t, lines, got)
		apptest.Tick()
		return news
	}
	album, inside := owner.NewAlbum("Trip"), owner.NewAlbum("Day")
	owner.Must("PATCH", "/albums/"+inside, JSON{"parentId": album})
	early := owner.Add("early.png", apptest.Noise(), album).ID
	owner.Must("POST", "/albums/"+album+"/members", JSON{"email": member.Email, "role": "contributor", "includeInside": true})
	apptest.Tick()
	owner.Must("POST", "/partners", JSON{"email": member.Email})
	expect(member, "* Owner partnerInvitation 0  ", "* Owner albumInvitation 0 Trip ")
	member.Must("POST", "/albums/"+album+"/accept", nil)
	member.Must("DELETE", "/partners/"+owner.ID, nil)
	expect(member) // what was there on joining is no news

	var added []string
	for range 5 {
		added = append(added, member.Add("a.png", apptest.Noise(), album).ID)
	}
	// The first was added an hour before the others, which is one sitting, and the second on another day.
	s.Exec("UPDATE album_media SET added_at = added_at - 3600000 WHERE media_id = ?", added[0])
	s.Exec("UPDATE album_media SET added_at = added_at - 86400000 WHERE media_id = ?", added[1])
	news := expect(owner, "* Member added 4 Trip ", "* Member added 1 Trip ")
	assert.Equal(t, []string{added[4], added[3], added[2], added[0]}, news.Items[0].MediaIDs)
	assert.Len(t, news.Tiles, 5)
	s.Exec("UPDATE album_media SET added_at = ? WHERE media_id = ?", db.Now()-31*86400000, added[1])

	otherDevice := owner.Follow("/changes", owner.Token())
	owner.Must("POST", "/news/read", JSON{"until": news.Items[0].At})
	otherDevice.Until("own")
	owner.Must("POST", "/news/read", JSON{"until": "2001-01-01T00:00:00Z"})
	expect(owner, "Member added 4 Trip ")
	owner.Must("POST", "/news/read", JSON{"until": "2999-01-01T00:00:00Z"})
	apptest.Tick()

	for _, text := range []string{"First", "<b>Second</b>"} {
		member.Must("POST", "/albums/"+album+"/media/"+early+"/comments", JSON{"text": text, "key": id.New()})
	}
	otherDevice.Until("reactions")
	link := owner.NewLink(album, JSON{"allowReactions": true})
	heart := s.Visitor().Raw("PUT", "/api/v1"+link.Path+"/media/"+added[4]+"/heart", []byte(`{"name": "Gran"}`),
		"Content-Type", "application/json", "X-Guest-Key", id.New())
	require.Less(t, heart.Status, 300, "%s", heart.Body)
	apptest.Tick()
	owner.Add("inside.png", apptest.Noise(), inside)
	expect(owner, "* visitor Gran heart 1 Trip ", "* Member comment 2 Trip <b>Second</b>", "Member added 4 Trip ")
	expect(member, "* Owner added 1 Day ", "* visitor Gran heart 1 Trip ")

	member.Must("POST", "/media/trash", JSON{"ids": added[4:]})
	owner.Must("PATCH", "/albums/"+inside, JSON{"parentId": ""})
	expect(member)
	expect(owner, "* Member comment 2 Trip <b>Second</b>", "Member added 3 Trip ")
	owner.Add("late.png", apptest.Noise(), album)
	expect(member, "* Owner added 1 Trip ")
	owner.Must("DELETE", "/albums/"+album+"/members/"+member.ID, nil)
	expect(member)
	member.Must("POST", "/me/delete", JSON{"password": apptest.Password})
	expect(owner)
}
