package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/library/people"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

type JSON = apptest.JSON

// household holds the logins and links of a small installation that has one of everything.
type household struct {
	Owner, Member string // their addresses
	Token, Link   string
}

func furnish(t *testing.T, s *apptest.Server) (h household, owner *apptest.User) {
	owner, member := s.SignUp(), s.SignUp()
	trips := owner.NewAlbum("Trips")
	jeju := owner.Must("POST", "/albums",
		JSON{"title": "제주 🌊", "description": "It's \"ours\"\\\nall of it", "parentId": trips})["id"].(string)

	beach := owner.Add("바다 50%.jpg", fixture.JPEG(t, fixture.Options{
		Taken: "2024-04-14T09:20:31", Subsec: "25", Offset: "+09:00",
		Lat: 33.4996213, Lon: 126.5311884, Make: "Canon", Model: "R6", Keywords: []string{"sea"},
	}), jeju)
	require.NoError(t, owner.Edit(t.Context(), client.Edit{Favourite: new(true), Caption: new("Low tide"), RotateBy: 90}, beach.ID))
	owner.Add("waves.mp4", fixture.MP4(t, fixture.Options{Codec: "mpeg4", UTC: "2024-04-14T01:00:00Z"}), jeju)
	receipt := owner.Add("receipt.png", apptest.Noise(), "")
	require.NoError(t, owner.Edit(t.Context(), client.Edit{Archived: new(true), Lat: new(-0.1), Lon: new(1e-7)}, receipt.ID))
	require.NoError(t, owner.Trash(t.Context(), owner.Add("blurred.png", apptest.Noise(), trips).ID))
	require.Equal(t, client.StateFailed, owner.Add("broken.jpg", []byte("no picture at all"), "").State)

	namePeople(t, s, owner, beach.ID, receipt.ID)
	tidyUp(owner, beach.ID, receipt.ID)

	owner.Must("POST", "/albums/"+jeju+"/members", JSON{"email": member.Email, "role": "contributor"})
	member.Must("POST", "/albums/"+jeju+"/accept", nil)
	owner.Must("PUT", "/albums/"+jeju+"/positions", JSON{"shown": true})
	member.Must("PUT", "/albums/"+jeju+"/positions", JSON{"shown": true})
	owner.Must("PATCH", "/albums/"+jeju, JSON{"sort": "manual"})
	member.Add("from a member.png", apptest.Noise(), jeju)
	member.Must("POST", "/media/edit", JSON{"ids": []string{beach.ID}, "favourite": true})
	member.Must("PUT", "/albums/"+jeju+"/timeline", JSON{"shown": true})
	s.Drain()
	link, talk := owner.NewLink(jeju, JSON{"neverExpires": true, "allowReactions": true}), "/media/"+beach.ID
	s.Guest().Must("POST", link.Path+talk+"/comments", JSON{"name": "할머니", "text": "예쁘다 🌊\nIs it \"cold\"?"})
	owner.Must("POST", "/albums/"+jeju+talk+"/comments", JSON{"text": "A little", "linkId": link.ID})
	member.Must("POST", "/albums/"+jeju+talk+"/comments", JSON{"text": "Freezing"})
	member.Must("PUT", "/albums/"+jeju+talk+"/heart", nil)
	return household{
		Owner: owner.Email, Member: member.Email,
		Token: owner.Must("POST", "/me/tokens", JSON{"name": "Laptop", "scope": "full"})["token"].(string),
		Link:  link.Token,
	}, owner
}

// namePeople gives two photos a face that looks alike, names it, and says that the second is someone else.
func namePeople(t *testing.T, s *apptest.Server, owner *apptest.User, rightID, wrongID string) {
	s.Drain()
	crowd, box := fixture.NewCrowd(1), people.Box{X: 0.1, Y: 0.2, Width: 0.3, Height: 0.4}
	found := []people.Found{{Box: box, Vector: crowd.Face(crowd.Person(), 0).Vector, Clear: true}}
	for _, mediaID := range []string{rightID, wrongID} {
		require.NoError(t, s.DB.TxFor(t.Context(), owner.ID, func(tx *db.Tx) error {
			return people.SaveFound(tx, people.Photo{UserID: owner.ID, ID: mediaID, Shown: true}, 1, found)
		}))
	}
	person := "/people/" + owner.Must("GET", "/people", nil)["items"].([]any)[0].(JSON)["id"].(string)
	owner.Must("PATCH", person, JSON{"name": "할머니"})
	owner.Must("POST", person+"/remove", JSON{"ids": []string{wrongID}})
	owner.Must("POST", "/media/"+wrongID+"/faces", JSON{"name": "Jun"})
	require.Len(t, owner.Get(wrongID).People, 2, "the view of a medium has its names and its corrections")
}

const developed = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
	xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" crs:Exposure2012="+0.5"/></rdf:RDF>`

// tidyUp gives two photos a sidecar, stars, a tag, a crop, a coarse date and a stack.
func tidyUp(owner *apptest.User, firstID, secondID string) {
	owner.Must("PUT", "/media/"+firstID+"/sidecar", JSON{"xmp": []byte(developed)})
	owner.Must("POST", "/media/edit", JSON{"ids": []string{firstID}, "rating": 4, "addTags": []string{"Places|Jeju"}})
	crop := JSON{"crop": JSON{"x": 0, "y": 0, "width": 0.75, "height": 1}}
	owner.Must("POST", "/media/edit", JSON{"ids": []string{secondID}, "edits": crop, "takenLocal": "1974"})
	owner.Must("POST", "/stacks", JSON{"ids": []string{firstID, secondID}})
}

// view is all that a household's people see. In place of each URL it has the hash of what that serves.
type view struct {
	Owner, Member collection
	Shared        []string // the tiles that the link shows
}

type collection struct {
	Storage client.Storage
	Albums  []client.Album
	Lists   map[string][]string
	Media   map[string]client.Medium
	Said    []string `json:",omitempty"` // the hearts and comments of the albums
}

func (h household) look(t *testing.T, s *apptest.Server) (v view) {
	t.Helper()
	s.Drain()
	owner, member, visitor := s.Visitor(), s.Visitor(), s.Visitor()
	owner.SetToken(h.Token)
	require.NoError(t, member.LogIn(t.Context(), h.Member, apptest.Password))
	v.Owner, v.Member = collectionOf(t, owner), collectionOf(t, member)
	for medium, err := range client.All[client.Medium](t.Context(), visitor.Client, "/links/"+h.Link+"/media") {
		require.NoError(t, err)
		v.Shared = append(v.Shared, served(t, visitor, medium.TileURL))
	}
	require.Len(t, v.Shared, 3)
	require.Equal(t, []string{"바다 50%.jpg"}, v.Owner.Lists["/search?q=tide"])
	return v
}

func collectionOf(t *testing.T, u *apptest.User) collection {
	albums, err := u.Albums(t.Context())
	require.NoError(t, err)
	l := collection{Storage: u.Account().Storage, Albums: albums, Lists: map[string][]string{}, Media: map[string]client.Medium{}}
	lists := []string{"/media?shelf=library", "/media?shelf=favourites", "/media?shelf=archive", "/media?shelf=trash", "/search?q=tide"}
	lists = append(lists, "/media?household=true&withoutMine=true", "/media?shelf=favourites&household=true&withoutMine=true")
	for _, album := range albums {
		lists = append(lists, "/media?albumId="+album.ID)
		l.Said = append(l.Said, saidIn(t, u, album.ID)...)
		if album.Cover != nil {
			album.Cover.TileURL = served(t, u, album.Cover.TileURL)
		}
	}
	for _, list := range lists {
		for listed, err := range client.All[client.Medium](t.Context(), u.Client, list) {
			require.NoError(t, err)
			l.Lists[list] = append(l.Lists[list], listed.Name)
			if _, seen := l.Media[listed.ID]; seen {
				continue
			}
			m := u.Get(listed.ID)
			for _, url := range []*string{&m.OriginalURL, &m.TileURL, &m.PreviewURL, &m.PlaybackURL} {
				*url = served(t, u, *url)
			}
			require.Equal(t, m.SHA256, m.OriginalURL, m.Name)
			l.Media[m.ID] = m
		}
	}
	return l
}

func saidIn(t *testing.T, u *apptest.User, albumID string) (said []string) {
	for _, kind := range []string{"comment", "heart"} {
		for r, err := range client.All[client.Reaction](t.Context(), u.Client, "/albums/"+albumID+"/reactions?kind="+kind) {
			require.NoError(t, err)
			said = append(said, fmt.Sprintln(r.MediaID, r.CreatedAt.UnixMilli(), r.AuthorRole, r.AuthorName, r.Mine, r.Link.Open, r.Text))
		}
	}
	return said
}

func served(t *testing.T, u *apptest.User, url string) string {
	t.Helper()
	if url == "" {
		return ""
	}
	content, err := u.Fetch(t.Context(), url)
	require.NoError(t, err)
	return client.FileOf("", content).SHA256
}

func (l collection) named(t *testing.T, name string) client.Medium {
	for _, m := range l.Media {
		if m.Name == name {
			return m
		}
	}
	require.FailNow(t, "no medium is called "+name)
	return client.Medium{}
}
