package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/share"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// talker is someone at an album: a user at its own path, or a visitor at a link's.
type talker struct {
	*apptest.User
	t    *testing.T
	at   string
	name string // a visitor's
}

func (k talker) with(fields JSON) JSON {
	if k.name != "" {
		fields["name"] = k.name
	}
	return fields
}

func (k talker) commentsOn(mediaID string) string { return k.at + "/media/" + mediaID + "/comments" }
func (k talker) heartOn(mediaID string) string    { return k.at + "/media/" + mediaID + "/heart" }

func (k talker) say(mediaID, text string) (reactionID string) {
	k.t.Helper()
	return k.Must("POST", k.commentsOn(mediaID), k.with(JSON{"text": text}))["id"].(string)
}

func (k talker) heart(mediaID string) {
	k.t.Helper()
	k.Must("PUT", k.heartOn(mediaID), k.with(JSON{}))
}

func (k talker) list(query string) []share.Reaction {
	k.t.Helper()
	found, err := client.List[share.Reaction](k.t.Context(), k.Client, k.at+"/reactions?limit=2&"+query)
	require.NoError(k.t, err)
	slices.Reverse(found)
	return found
}

// reads gives the comments as a conversation, through pages of two.
func (k talker) reads(mediaID string) string {
	k.t.Helper()
	var lines []string
	for _, r := range k.list("mediaId=" + mediaID) {
		lines = append(lines, r.AuthorRole+": "+r.Text)
	}
	return strings.Join(lines, "; ")
}

func (k talker) counts(mediaID string) share.ReactionCount {
	k.t.Helper()
	var page client.Page[share.ReactionCount]
	require.NoError(k.t, k.Do(k.t.Context(), "POST", k.at+"/reactions/counts", ids(mediaID), &page))
	count := append(page.Items, share.ReactionCount{})[0]
	count.MediaID = ""
	return count
}

// circle is an album with a photo, a member, and two links that allow reactions.
type circle struct {
	albumID, photo                       string
	family, friends                      apptest.Link
	owner, member, granny, uncle, friend talker
}

func newCircle(t *testing.T, s *apptest.Server) circle {
	owner, member := s.SignUp(), s.SignUp()
	c := circle{albumID: owner.NewAlbum("Summer")}
	c.photo = owner.Add("beach.png", apptest.Noise(), c.albumID).ID
	owner.Admit(c.albumID, member, "viewer")
	c.family = owner.NewLink(c.albumID, JSON{"allowReactions": true, "label": "Family"})
	c.friends = owner.NewLink(c.albumID, JSON{"allowReactions": true})
	c.owner, c.member = talker{owner, t, "/albums/" + c.albumID, ""}, talker{member, t, "/albums/" + c.albumID, ""}
	c.granny, c.uncle = talker{s.Guest(), t, c.family.Path, "Granny"}, talker{s.Guest(), t, c.family.Path, "Test"}
	c.friend = talker{c.granny.User, t, c.friends.Path, "Granny"}
	return c
}

func TestReactions(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	for name, test := range map[string]func(*testing.T, *apptest.Server, circle){
		"each reads only their circle's":    testWhoReadsReactions,
		"a repeated request counts once":    testRepeatedReactions,
		"size and number are limited":       testLimitsOfReactions,
		"authors and the owner remove them": testRemovingReactions,
		"they follow their photo":           testReactionsFollowTheirPhoto,
		"they work in the albums inside":    testReactionsInsideAnAlbum,
		"they outlive links and members":    testReactionsOutliveSharing,
	} {
		t.Run(name, func(t *testing.T) { test(t, s, newCircle(t, s)) })
	}
}

func testWhoReadsReactions(t *testing.T, s *apptest.Server, c circle) {
	visitorHears := c.granny.Follow(c.family.Path+"/changes", "none")
	c.member.say(c.photo, "between us")
	c.owner.say(c.photo, "agreed")
	c.owner.Must("PATCH", c.owner.at, JSON{"description": "At the sea"})
	require.NotContains(t, visitorHears.Until("shared"), "reactions", "she can't even tell that they are talking")
	memberHears := c.member.Follow("/changes", c.member.Token())
	c.granny.say(c.photo, "lovely")
	visitorHears.Until("reactions")
	memberHears.Until("reactions")
	c.friend.say(c.photo, "hi")
	c.owner.Must("POST", c.owner.commentsOn(c.photo), JSON{"text": "thanks", "linkId": c.family.ID})
	c.uncle.say(c.photo, "me too") // he gives the owner's name
	for _, k := range []talker{c.owner, c.member, c.granny} {
		k.heart(c.photo)
	}

	const all = "member: between us; owner: agreed; visitor: lovely; visitor: hi; owner: thanks; visitor: me too"
	for _, mediaID := range []string{c.photo, ""} {
		require.Equal(t, all, c.owner.reads(mediaID))
		require.Equal(t, all, c.member.reads(mediaID))
		require.Equal(t, "visitor: lovely; owner: thanks; visitor: me too", c.granny.reads(mediaID))
		require.Equal(t, "visitor: hi", c.friend.reads(mediaID))
	}
	require.Equal(t, share.ReactionCount{Hearts: 3, Comments: 6, Hearted: true}, c.member.counts(c.photo))
	require.Equal(t, share.ReactionCount{Hearts: 1, Comments: 3, Hearted: true}, c.granny.counts(c.photo))
	require.Equal(t, share.ReactionCount{Hearts: 1, Comments: 3}, c.uncle.counts(c.photo))
	require.Equal(t, share.ReactionCount{Comments: 1}, c.friend.counts(c.photo))
	require.Len(t, c.uncle.list("kind=heart"), 1)

	byGranny := c.owner.list("")[2]
	require.Equal(t, []any{"Granny", "Family", true, false},
		[]any{byGranny.AuthorName, byGranny.Link.Label, byGranny.Link.Open, byGranny.Mine})
	require.True(t, c.member.list("")[2].OnLink)
	require.Nil(t, c.member.list("")[2].Link)
	require.Equal(t, []any{true, false}, []any{c.granny.list("")[0].Mine, c.uncle.list("")[0].Mine})
	require.Nil(t, c.granny.list("")[0].Link)
	require.Equal(t, "Test", c.granny.list("")[1].AuthorName)
	mailbox, _, _ := strings.Cut(c.owner.Email, "@")
	c.owner.Must("PATCH", "/me", JSON{"name": mailbox})
	require.Empty(t, c.granny.list("")[1].AuthorName, "it would give away the owner's address")

	c.member.Refused(403, "forbidden", "POST", c.member.commentsOn(c.photo), JSON{"text": "psst", "linkId": c.family.ID})
	otherAlbum := c.owner.NewAlbum("Winter")
	c.owner.Must("POST", "/albums/"+otherAlbum+"/media", ids(c.photo))
	elsewhere, plain := c.owner.NewLink(otherAlbum, JSON{"allowReactions": true}), c.owner.NewLink(c.albumID, JSON{})
	require.Empty(t, talker{c.granny.User, t, elsewhere.Path, ""}.reads(c.photo), "the same photo in another album")
	for _, link := range []apptest.Link{elsewhere, plain} {
		c.owner.Refused(409, "link_closed", "POST", c.owner.commentsOn(c.photo), JSON{"text": "anyone?", "linkId": link.ID})
	}
	require.Equal(t, false, c.granny.Must("GET", plain.Path, nil)["allowReactions"])
	c.granny.Refused(403, "reactions_off", "PUT", plain.Path+"/media/"+c.photo+"/heart", JSON{"name": "Granny"})
	s.Visitor().Refused(422, "guest_key_required", "PUT", c.granny.heartOn(c.photo), JSON{"name": "Nobody"})
}

func testRepeatedReactions(t *testing.T, _ *apptest.Server, c circle) {
	once := JSON{"text": "once", "key": "k", "name": "Granny"}
	var taps errgroup.Group
	for range 4 {
		taps.Go(func() error { return c.granny.Do(t.Context(), "POST", c.granny.commentsOn(c.photo), once, nil) })
		taps.Go(func() error { return c.member.Do(t.Context(), "PUT", c.member.heartOn(c.photo), nil, nil) })
	}
	require.NoError(t, taps.Wait())
	require.Equal(t, share.ReactionCount{Hearts: 1, Comments: 1}, c.owner.counts(c.photo))

	c.uncle.Must("POST", c.uncle.commentsOn(c.photo), once)
	c.granny.Must("POST", c.granny.commentsOn(c.photo), JSON{"text": "corrected", "key": "k", "name": "Granny"})
	require.Equal(t, "visitor: once; visitor: once; visitor: corrected", c.owner.reads(c.photo))

	c.owner.Must("DELETE", c.owner.at+"/reactions/"+c.owner.list("")[0].ID, nil)
	c.granny.Refused(409, "comment_removed", "POST", c.granny.commentsOn(c.photo), once)
	for range 2 {
		c.member.Must("DELETE", c.member.heartOn(c.photo), nil)
	}
	require.Equal(t, share.ReactionCount{Comments: 2}, c.owner.counts(c.photo))
}

func testLimitsOfReactions(t *testing.T, s *apptest.Server, c circle) {
	longest := strings.Repeat("😀", 2000)
	c.granny.say(c.photo, " "+longest+"\u202e\n")
	require.Equal(t, "visitor: "+longest, c.owner.reads(c.photo))
	for _, refusal := range [][3]string{
		{"comment_too_long", longest + "!", "Granny"}, {"comment_too_long", strings.Repeat("a\n", 101), "Granny"},
		{"comment_empty", " \u200b\n", "Granny"},
		{"invalid_visitor_name", "hi", "\u3164"}, {"invalid_visitor_name", "hi", strings.Repeat("n", 51)},
	} {
		c.granny.Refused(422, refusal[0], "POST", c.granny.commentsOn(c.photo), JSON{"text": refusal[1], "name": refusal[2]})
	}
	c.granny.Refused(422, "invalid_cursor", "GET", c.granny.at+"/reactions?cursor=a3g", nil)

	fill := func(mediaID string, count int) {
		rows := make([][]any, count)
		for i := range rows {
			rows[i] = []any{id.New(), c.albumID, mediaID, "comment", c.family.ID, "", "", "spam", i}
		}
		require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error {
			return tx.Insert("reactions (id, album_id, media_id, kind, link_id, author, name, body, created_at)", rows, "")
		}))
	}
	fill(c.photo, 998)
	c.granny.say(c.photo, "the last")
	c.granny.Refused(409, "medium_reactions_full", "POST", c.granny.commentsOn(c.photo), c.granny.with(JSON{"text": "one more"}))
	fill(c.photo, 18_999)
	c.granny.heart(c.photo)
	c.uncle.Refused(409, "album_reactions_full", "PUT", c.uncle.heartOn(c.photo), c.uncle.with(JSON{}))
	c.member.say(c.photo, "there is room for us")
	c.friend.say(c.photo, "and at another link")
}

func testRemovingReactions(t *testing.T, _ *apptest.Server, c circle) {
	remove := func(k talker, reactionID string) string { return k.at + "/reactions/" + reactionID }
	byMember, byGranny, byUncle := c.member.say(c.photo, "m"), c.granny.say(c.photo, "g"), c.uncle.say(c.photo, "u")
	c.uncle.Refused(403, "forbidden", "DELETE", remove(c.uncle, byGranny), nil)
	c.member.Refused(403, "forbidden", "DELETE", remove(c.member, byGranny), nil)
	c.member.Refused(403, "forbidden", "DELETE", remove(c.member, byMember)+"?allFrom=link", nil)
	c.granny.Refused(404, "not_found", "DELETE", remove(c.granny, byMember), nil)
	c.friend.Refused(404, "not_found", "DELETE", remove(c.friend, byGranny), nil)
	c.granny.Must("DELETE", remove(c.granny, byGranny), nil)
	c.member.Must("DELETE", remove(c.member, byMember), nil)

	c.uncle.say(c.photo, "u again")
	c.uncle.heart(c.photo)
	byGranny = c.granny.say(c.photo, "g again")
	c.owner.Must("DELETE", remove(c.owner, byUncle)+"?allFrom=author", nil)
	require.Equal(t, share.ReactionCount{Comments: 1}, c.owner.counts(c.photo))

	c.uncle.say(c.photo, "u once more")
	c.friend.say(c.photo, "f")
	c.owner.Must("POST", c.owner.commentsOn(c.photo), JSON{"text": "o", "linkId": c.family.ID})
	c.owner.Must("DELETE", remove(c.owner, byGranny)+"?allFrom=link", nil)
	require.Equal(t, "visitor: f; owner: o", c.owner.reads(""))
}

func testReactionsFollowTheirPhoto(t *testing.T, s *apptest.Server, c circle) {
	c.granny.say(c.photo, "lovely")
	for _, away := range [][2]string{{c.owner.at + "/media/remove", c.owner.at + "/media"}, {"/media/trash", "/media/restore"}} {
		c.owner.Must("POST", away[0], ids(c.photo))
		for _, k := range []talker{c.owner, c.granny} {
			require.Empty(t, k.reads(""))
			require.Zero(t, k.counts(c.photo))
			k.Refused(404, "not_found", "POST", k.commentsOn(c.photo), k.with(JSON{"text": "gone?"}))
		}
		c.owner.Must("POST", away[1], ids(c.photo))
		require.Equal(t, "visitor: lovely", c.granny.reads(c.photo))
	}

	best := c.owner.Add("best", landscape(t, fixture.Options{Width: 400}), c.albumID).ID
	smaller := c.owner.Add("smaller", landscape(t, fixture.Options{Width: 320}), c.albumID).ID
	s.Drain()
	c.granny.say(smaller, "on the copy")
	c.member.say(best, "on the best")
	c.granny.heart(best)
	c.granny.heart(smaller)
	c.member.heart(smaller)
	require.Equal(t, []string{smaller}, merge(t, c.owner.User, false, best, smaller).TrashedIDs)
	require.Equal(t, share.ReactionCount{Hearts: 2, Comments: 2}, c.owner.counts(best))
	c.owner.Must("POST", "/duplicates/unmerge", ids(smaller))
	require.Equal(t, share.ReactionCount{Hearts: 1, Comments: 1}, c.owner.counts(best))
	require.Equal(t, share.ReactionCount{Hearts: 2, Comments: 1}, c.owner.counts(smaller))

	retagged := c.owner.Add("smaller", landscape(t, fixture.Options{Width: 320, Caption: "Retagged"}), "").ID
	s.Drain()
	require.Equal(t, "visitor: on the copy", c.granny.reads(retagged))

	pair := fixture.Options{ContentID: "8A3F0C52-5B1E-4D7A-9C11-2E6F4B7D9A01"}
	c.granny.say(c.owner.Add("clip.mov", fixture.MP4(t, pair), c.albumID).ID, "on the clip")
	still := c.owner.Add("still.jpg", fixture.JPEG(t, pair), "").ID
	s.Drain()
	require.Equal(t, "visitor: on the clip", c.granny.reads(still))

	c.owner.Must("POST", "/media/trash", ids(c.photo))
	c.owner.Must("DELETE", "/trash", nil)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM reactions WHERE media_id = ?", c.photo))
}

func testReactionsOutliveSharing(t *testing.T, s *apptest.Server, c circle) {
	heir := talker{s.SignUp(), t, c.owner.at, ""}
	c.owner.Admit(c.albumID, heir.User, "contributor")
	c.member.say(c.photo, "m")
	c.granny.say(c.photo, "g")
	c.friend.say(c.photo, "f")
	c.owner.Must("POST", c.owner.commentsOn(c.photo), JSON{"text": "o", "linkId": c.family.ID})
	heir.say(c.photo, "h")

	c.owner.Must("PATCH", c.family.Settings, JSON{"allowReactions": false})
	c.granny.Refused(403, "reactions_off", "GET", c.granny.at+"/reactions", nil)
	c.granny.Refused(403, "reactions_off", "POST", c.granny.at+"/reactions/counts", ids(c.photo))
	c.owner.Must("DELETE", c.friends.Settings, nil)
	c.member.Must("DELETE", c.member.at+"/members/"+c.member.ID, nil)
	c.member.Refused(404, "not_found", "GET", c.member.at+"/reactions", nil)
	require.Equal(t, "member: m; visitor: g; visitor: f; owner: o; member: h", c.owner.reads(""))
	require.False(t, c.owner.list("")[1].Link.Open)
	require.Nil(t, c.owner.list("")[2].Link)

	c.owner.Must("PATCH", c.family.Settings, JSON{"allowReactions": true})
	c.owner.Must("POST", c.owner.at+"/owner", JSON{"userId": heir.ID})
	require.Equal(t, "visitor: g; member: o", c.granny.reads(""), "what the new owner said to members stays among them")
	c.owner.Refused(403, "forbidden", "POST", c.owner.commentsOn(c.photo), JSON{"text": "again", "linkId": c.family.ID})

	c.member.Must("POST", "/me/delete", JSON{"password": apptest.Password})
	require.Equal(t, "visitor: g; visitor: f; member: o; owner: h", heir.reads(""))
	heir.Must("DELETE", heir.at, nil)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM reactions WHERE album_id = ?", c.albumID))
}

func testReactionsInsideAnAlbum(t *testing.T, _ *apptest.Server, c circle) {
	innerID := c.owner.Must("POST", "/albums", JSON{"title": "July", "parentId": c.albumID})["id"].(string)
	photo := c.owner.Add("inner.png", apptest.Noise(), innerID).ID
	owner, member := talker{c.owner.User, t, "/albums/" + innerID, ""}, talker{c.member.User, t, "/albums/" + innerID, ""}
	c.granny.Refused(404, "not_found", "PUT", c.granny.heartOn(photo), c.granny.with(JSON{}))
	member.Refused(404, "not_found", "PUT", member.heartOn(photo), nil)

	c.owner.Must("PATCH", c.family.Settings, JSON{"includeInside": true})
	c.owner.Must("PATCH", c.owner.at+"/members/"+member.ID, JSON{"role": "viewer", "includeInside": true})
	c.granny.say(c.photo, "outer")
	c.granny.say(photo, "inner")
	member.say(photo, "m")
	owner.Must("POST", owner.commentsOn(photo), JSON{"text": "o", "linkId": c.family.ID})
	owner.Refused(409, "link_closed", "POST", owner.commentsOn(photo), JSON{"text": "o", "linkId": c.friends.ID})
	require.Equal(t, "visitor: inner; member: m; owner: o", member.reads(""))
	require.Equal(t, "visitor: outer; visitor: inner; owner: o", c.granny.reads(""))

	c.granny.heart(photo)
	c.owner.Must("POST", c.owner.at+"/media", ids(photo))
	c.granny.heart(photo)
	require.Len(t, c.granny.list("kind=heart"), 1, "a photo in two of a link's albums has one heart of hers")

	c.owner.Must("PATCH", "/albums/"+innerID, JSON{"parentId": ""})
	require.Equal(t, "visitor: outer", c.granny.reads(""), "though she still sees the photo")
	require.Zero(t, c.granny.counts(photo))
	member.Refused(404, "not_found", "GET", member.at+"/reactions", nil)
}

func TestAVisitorWhoFloodsIsSlowedWhateverTheirKey(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_RATE_LIMIT=on")
	c := newCircle(t, s)
	var sent int
	var err error
	for ; err == nil && sent < 200; sent++ {
		err = s.Guest().Do(t.Context(), "POST", c.granny.commentsOn(c.photo), JSON{"text": fmt.Sprint(sent), "name": "Flood"}, nil)
	}
	require.Equal(t, http.StatusTooManyRequests, client.StatusOf(err))
	require.Greater(t, sent, 60)
	c.granny.heart(c.photo)
	c.friend.say(c.photo, "another link is open")
	c.member.say(c.photo, "and so is the album")
}
