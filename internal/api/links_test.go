package api_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// requireShortLived reads the expiry of a URL, whichever store or route signed it.
func requireShortLived(t *testing.T, signed string) {
	t.Helper()
	parsed, err := url.Parse(signed)
	require.NoError(t, err)
	query := parsed.Query()
	seconds, err := strconv.ParseInt(query.Get("e")+query.Get("X-Amz-Expires"), 10, 64)
	require.NoError(t, err, signed)
	expires := time.Unix(seconds, 0)
	if start, err := time.Parse("20060102T150405Z", query.Get("X-Amz-Date")); err == nil {
		expires = start.Add(time.Duration(seconds) * time.Second)
	}
	require.WithinRange(t, expires, time.Now(), time.Now().Add(15*time.Minute), signed)
}

func TestALinkEndsWhenItExpiresOrIsRevoked(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	member, owner, visitor := s.SignUp(), s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	photo := owner.Add("a.jpg", placedPhoto(t), albumID)
	owner.Admit(albumID, member, "viewer")
	owner.Refused(422, "invalid_expiry", "POST", "/albums/"+albumID+"/links", JSON{"expiresAt": time.Now().Add(-time.Hour)})
	link := owner.NewLink(albumID, JSON{"expiresAt": time.Now().Add(time.Hour)})
	located := owner.NewLink(albumID, JSON{"showPositions": true})

	// The owner, signed in, gets a visitor's URLs too: they may pass them on.
	seen := mediaAt(t, owner, link.Path+"/media")["a.jpg"]
	for _, medium := range []client.Medium{seen, mediaAt(t, visitor, located.Path+"/media")["a.jpg"], member.Get(photo.ID)} {
		for _, signed := range []string{medium.TileURL, medium.PreviewURL, medium.OriginalURL} {
			requireShortLived(t, signed)
			require.NotContains(t, signed, link.Token)
			require.NotEmpty(t, fetch(t, visitor, signed))
		}
	}
	s.Exec("UPDATE links SET expires_at = 1 WHERE token = ?", link.Token)
	visitor.Refused(404, "not_found", "GET", link.Path+"/media", nil)
	require.EqualValues(t, 1, owner.Must("GET", "/albums/"+albumID, nil)["linkCount"])
	owner.Must("PATCH", link.Settings, JSON{"neverExpires": true})
	require.Equal(t, []string{"a.jpg"}, visitor.Names(link.Path+"/media"))

	owner.Must("DELETE", link.Settings, nil)
	visitor.Refused(404, "not_found", "GET", link.Path+"/media", nil)
	require.Equal(t, 404, visitor.Raw("GET", seen.OriginalURL, nil).Status)
	member.Must("PATCH", "/admin/users/"+owner.ID, JSON{"disabled": true})
	visitor.Refused(404, "not_found", "GET", located.Path, nil)
	member.Must("PATCH", "/admin/users/"+owner.ID, JSON{"disabled": false})
	visitor.Must("GET", located.Path, nil)
	require.NoError(t, owner.LogIn(t.Context(), owner.Email, apptest.Password))
	owner.Must("DELETE", "/albums/"+albumID, nil)
	visitor.Refused(404, "not_found", "GET", located.Path, nil)
}

func TestALinkOutlivesTheServersKeys(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_SECRET_KEYS=the-first-key-0123456789abcdefghij")
	owner := s.SignUp()
	link := owner.NewLink(owner.NewAlbum("Trip"), JSON{"password": "sesame"})
	s.Stop()
	visitor := apptest.Join(t, append(s.Environment, "ALBUMEN_SECRET_KEYS=another-key-0123456789abcdefghijkl")).Visitor()
	visitor.SetToken(visitor.Must("POST", link.Path+"/unlock", JSON{"password": "sesame"})["pass"].(string))
	require.Equal(t, "Trip", visitor.Must("GET", link.Path, nil)["title"])
}

func TestAPassOpensOneLinkUntilItsPasswordChanges(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_RATE_LIMIT=on")
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	owner.Add("a.jpg", placedPhoto(t), albumID)
	link, other := owner.NewLink(albumID, JSON{"password": "sesame"}), owner.NewLink(albumID, JSON{"password": "sesame"})
	visitor.SetToken(visitor.Must("POST", link.Path+"/unlock", JSON{"password": "sesame"})["pass"].(string))
	seen := mediaAt(t, visitor, link.Path+"/media")["a.jpg"]
	visitor.Refused(401, "password_required", "GET", other.Path, nil)
	owner.Must("PATCH", link.Settings, JSON{"label": "For the family"})
	visitor.Must("GET", link.Path, nil)

	owner.Must("PATCH", link.Settings, JSON{"password": "barley"})
	visitor.Refused(401, "password_required", "GET", link.Path, nil)
	require.Equal(t, 403, visitor.Raw("GET", seen.OriginalURL, nil).Status)
	for range 10 {
		visitor.Refused(401, "wrong_link_password", "POST", link.Path+"/unlock", JSON{"password": "sesame"})
	}
	visitor.Refused(429, "rate_limited", "POST", link.Path+"/unlock", JSON{"password": "barley"})
	owner.Must("PATCH", link.Settings, JSON{"password": ""})
	s.Visitor().Must("GET", link.Path, nil)
}

func TestALinkUnfurlsUnlessItHasAPassword(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum(`제주 "><script>`)
	owner.Add("a.jpg", placedPhoto(t), albumID)
	open, locked := owner.NewLink(albumID, JSON{}), owner.NewLink(albumID, JSON{"password": "sesame"})

	reply := visitor.Raw("GET", "/s/"+open.Token, nil)
	if reply.Status == 404 && os.Getenv("CI") == "" {
		t.Skipf("%s", reply.Body)
	}
	require.Equal(t, 200, reply.Status, "the web app must be built first: %s", reply.Body)
	require.Contains(t, reply.Header.Get("X-Robots-Tag"), "noindex")
	require.Contains(t, string(reply.Body), `<meta property="og:title" content="제주 &#34;&gt;&lt;script&gt;">`)
	address := regexp.MustCompile(`"og:image" content="(http[^"]+)"`).FindSubmatch(reply.Body)
	require.NotNil(t, address)
	card, err := jpeg.DecodeConfig(bytes.NewReader(fetch(t, visitor, string(address[1]))))
	require.NoError(t, err)
	require.Equal(t, []int{1200, 630}, []int{card.Width, card.Height})

	require.Equal(t, string(visitor.Raw("GET", "/s/unknown", nil).Body), string(visitor.Raw("GET", "/s/"+locked.Token, nil).Body))
}

func TestACoverOfAnyShapeMakesACard(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_PUBLIC_URL=https://photos.example.org")
	owner := s.SignUp()
	for _, size := range []image.Point{{1, 5000}, {5000, 1}, {1, 1}} {
		albumID := owner.NewAlbum("Thin")
		owner.Add("a.png", fixture.EncodePNG(t, image.NewGray(image.Rectangle{Max: size})), albumID)
		link := owner.NewLink(albumID, JSON{})
		card, err := jpeg.DecodeConfig(bytes.NewReader(fetch(t, owner, "/api/v1"+link.Path+"/card.jpg")))
		require.NoError(t, err)
		require.Equal(t, []int{1200, 630}, []int{card.Width, card.Height})
		require.Equal(t, []any{"https://photos.example.org/s/" + link.Token},
			column(owner.Must("GET", "/albums/"+albumID+"/links", nil), "url"))
	}
}

func TestAskingForAZIPsHeadersReadsNoFile(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	photo := owner.Add("a.png", apptest.Noise(), albumID)
	archive := visitor.Must("POST", owner.NewLink(albumID, JSON{}).Path+"/downloads", JSON{})["url"].(string)
	require.Empty(t, s.Store.Delete(t.Context(), []string{blob.Keys{UserID: owner.ID, MediaID: photo.ID}.Original()}))

	reply := visitor.Raw("HEAD", archive, nil)
	require.Equal(t, []any{200, "application/zip"}, []any{reply.Status, reply.Header.Get("Content-Type")})
	require.Contains(t, reply.Header.Get("Content-Disposition"), "Trip.zip")
}
