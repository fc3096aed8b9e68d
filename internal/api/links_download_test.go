package api_test

import (
	"bytes"
	"maps"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

const downloadNote = "About these files.txt"

// changesOf asks for a download, and returns the names of the files that won't be originals, by what comes instead.
func changesOf(visitor *apptest.User, link apptest.Link, selection JSON) (url string, changes map[string][]any) {
	prepared := visitor.Must("POST", link.Path+"/downloads", selection)
	changes = map[string][]any{}
	listed, _ := prepared["changes"].([]any)
	for _, change := range listed {
		changes[change.(JSON)["form"].(string)] = change.(JSON)["names"].([]any)
	}
	return prepared["url"].(string), changes
}

func TestAVisitorHearsWhatWillComeAndNeverGetsAStillForAVideo(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	add := func(name string, data []byte) string { return owner.Add(name, data, albumID).ID }
	avi := func(seed int) []byte {
		return fixture.Video(t, fixture.Options{Codec: "mpeg4", Seed: seed, Seconds: float64(seed)}, "avi")
	}
	plain := add("plain.jpg", placedPhoto(t))
	add("plain.mp4", fixture.MP4(t, fixture.Options{}))
	add("rare.jxl", fixture.Vips(t, fixture.PNG(t, fixture.Options{}), ".jxl"))
	oldMovie := add("old.mov", fixture.Video(t, fixture.Options{Codec: "mjpeg"}, "mov"))
	converting, unplayable := add("converting.avi", avi(1)), add("unplayable.avi", avi(2))
	s.Drain()
	s.Exec("UPDATE media SET playback = 'pending' WHERE id = ?", converting)
	s.Exec("UPDATE media SET playback = '' WHERE id = ?", unplayable)
	link := owner.NewLink(albumID, JSON{})

	listed := mediaAt(t, visitor, link.Path+"/media")
	for name, code := range map[string]string{"converting.avi": "not_ready", "unplayable.avi": "withheld"} {
		reply := visitor.Raw("GET", listed[name].OriginalURL, nil)
		require.Equal(t, 409, reply.Status, "%s came as %s", name, reply.Header.Get("Content-Type"))
		require.Contains(t, string(reply.Body), `"code":"`+code+`"`)
	}
	_, changes := changesOf(visitor, link, ids(plain))
	require.Empty(t, changes)
	_, changes = changesOf(visitor, link, ids(oldMovie))
	require.Equal(t, map[string][]any{"playback": {"old.mov"}}, changes)

	url, changes := changesOf(visitor, link, JSON{})
	require.Equal(t, map[string][]any{
		"preview": {"rare.jxl"}, "playback": {"old.mov"}, "waiting": {"converting.avi"}, "withheld": {"unplayable.avi"},
	}, changes)
	files := unpackArchive(t, visitor.Raw("GET", url, nil))
	require.ElementsMatch(t, []string{"plain.jpg", "plain.mp4", "rare.jpg", "old.mp4", downloadNote}, slices.Collect(maps.Keys(files)))
	require.Regexp(t, `(?s)JPEG.*rare\.jxl -> rare\.jpg.*MP4.*old\.mov -> old\.mp4.*later.*converting\.avi.*Left out.*unplayable\.avi`,
		files[downloadNote])
	require.NotContains(t, files[downloadNote], "plain")

	owner.Must("PATCH", link.Settings, JSON{"showPositions": true})
	url, changes = changesOf(visitor, link, JSON{})
	require.Empty(t, changes)
	require.ElementsMatch(t, slices.Collect(maps.Keys(listed)), slices.Collect(maps.Keys(unpackArchive(t, visitor.Raw("GET", url, nil)))))
}

func TestAPlayableVideoThatCannotBeBlankedGetsACopy(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Flight")
	subtitles := "data:,1\n00:00:00,000 --> 00:00:00,400\nAtlantis\n"
	drone := fixture.Video(t, fixture.Options{Codec: "vp9"}, "webm", "-f", "srt", "-i", subtitles, "-c:s", "webvtt")
	require.Equal(t, drone, fetch(t, owner, owner.Add("drone.webm", drone, albumID).PlaybackURL))
	link := owner.NewLink(albumID, JSON{})

	reply := visitor.Raw("GET", mediaAt(t, visitor, link.Path+"/media")["drone.webm"].PlaybackURL, nil)
	require.Equal(t, 409, reply.Status, "it came as %s", reply.Header.Get("Content-Type"))
	s.Drain()
	seen := mediaAt(t, visitor, link.Path+"/media")["drone.webm"]
	for _, url := range []string{seen.PlaybackURL, seen.OriginalURL} {
		reply := visitor.Raw("GET", url, nil)
		require.Equal(t, []any{200, "video/mp4"}, []any{reply.Status, reply.Header.Get("Content-Type")})
		require.NotContains(t, string(reply.Body), "Atlantis")
	}
}

func TestAVisitorGetsNothingThatFramesCarryBesideTheirPixels(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Drive")
	const track = "N48.8584 E2.2945"
	for name, data := range map[string][]byte{
		"plays.mp4":   fixture.Dashcam(t, "h264", track, "-movflags", "+faststart", "-f", "mp4"),
		"remuxed.mkv": fixture.Dashcam(t, "h264", track, "-f", "matroska"),
		"hevc.mov":    fixture.Dashcam(t, "hevc", track, "-f", "mov"),
	} {
		require.Contains(t, string(data), track)
		owner.Add(name, data, albumID)
	}
	s.Drain()
	files := everythingAt(t, visitor, owner.NewLink(albumID, JSON{}))
	var telling []string
	for name, data := range files {
		if bytes.Contains(data, []byte(track)) {
			telling = append(telling, name)
		}
	}
	require.Empty(t, telling)
	require.Subset(t, slices.Collect(maps.Keys(files)), []string{"playback of remuxed.mkv", "zipped plays.mp4", "zipped hevc.mov"})
}

func TestAConvertedCopyLosesItsClosedCaptions(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner := s.SignUp()
	const captions = "\x00\x00\x01\x06\x04\x0E\xB5\x00\x31GA94\x03\x41\xFF\xFC48\xFF\x80"
	stream := fixture.Video(t, fixture.Options{}, "h264")
	last := bytes.LastIndex(stream, []byte{0, 0, 1})
	stream = slices.Insert(stream, last, []byte(captions)...)
	film := fixture.FFmpeg(t, stream, "-r", "10", "-f", "h264", "-i", "IN", "-c", "copy", "-f", "avi", "OUT")
	mediaID := owner.Add("dashcam.avi", film, "").ID
	s.Drain()
	require.False(t, bytes.Contains(fetch(t, owner, owner.Get(mediaID).PlaybackURL), []byte("GA94")))
}

// pause starts a download from an address and reads none of it. It returns how to give it up.
func pause(t *testing.T, u *apptest.User, url, from string) (abandon func() error) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), "GET", u.Resolve(url), nil)
	require.NoError(t, err)
	request.Header.Set("X-Forwarded-For", from)
	// A connection that has carried a download before has grown its buffer, and might take in the whole of this one.
	response, err := new(http.Transport).RoundTrip(request)
	require.NoError(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	require.Equal(t, 200, response.StatusCode)
	return response.Body.Close
}

func TestPausedZIPsShutOutNobodyElseAndARefusalComesBeforeTheURL(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_TRUSTED_PROXIES=127.0.0.1")
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Wedding")
	owner.Add("large.png", apptest.PaddedNoise(15<<20), albumID) // more than a connection buffers
	link := owner.NewLink(albumID, JSON{})
	const venue, home = "192.0.2.1", "192.0.2.2"
	ask := func(from string) apptest.Reply {
		return visitor.Raw("POST", "/api/v1"+link.Path+"/downloads", []byte("{}"),
			"Content-Type", "application/json", "X-Forwarded-For", from)
	}
	url, _ := changesOf(visitor, link, JSON{})

	for range 8 {
		pause(t, visitor, url, venue)
	}
	require.Len(t, unpackArchive(t, visitor.Raw("GET", url, nil, "X-Forwarded-For", venue)), 1, "guests share a network")
	var abandon func() error
	for more := 0; ask(venue).Status == 200; more++ {
		require.Less(t, more, 24)
		abandon = pause(t, visitor, url, venue)
	}
	require.Contains(t, string(ask(venue).Body), `"code":"downloads_busy"`)
	require.Equal(t, 200, ask(home).Status)
	require.Len(t, unpackArchive(t, visitor.Raw("GET", url, nil, "X-Forwarded-For", home)), 1)
	require.NoError(t, abandon())
	require.Eventually(t, func() bool { return ask(venue).Status == 200 }, apptest.Patience, 10*time.Millisecond)

	own := downloadURL(owner, JSON{"albumId": albumID})
	for range 8 {
		pause(t, owner, own, home)
	}
	owner.Refused(429, "downloads_busy", "POST", "/downloads", JSON{"albumId": albumID})
}
