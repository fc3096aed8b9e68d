package api_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// placedAmong asks exiftool which of the files say where they were taken.
func placedAmong(t *testing.T, files map[string][]byte) []string {
	t.Helper()
	folder := t.TempDir()
	for name, data := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	exiftool := exec.CommandContext(t.Context(), "exiftool", "-q", "-json", "-n", "-ee", "-ext", "*", "-FileName", "-GPSLatitude", folder)
	out, err := exiftool.Output()
	require.NoError(t, err)
	var read []struct {
		FileName    string
		GPSLatitude any
	}
	require.NoError(t, json.Unmarshal(out, &read))
	require.Len(t, read, len(files))
	placed := []string{}
	for _, file := range read {
		if latitude, _ := file.GPSLatitude.(float64); latitude != 0 {
			placed = append(placed, file.FileName)
		}
	}
	return placed
}

// everythingAt fetches every file that a link hands out.
func everythingAt(t *testing.T, visitor *apptest.User, link apptest.Link) map[string][]byte {
	files := map[string][]byte{}
	for name, medium := range mediaAt(t, visitor, link.Path+"/media") {
		urls := map[string]any{
			"tile": medium.TileURL, "preview": medium.PreviewURL, "playback": medium.PlaybackURL, "original": medium.OriginalURL,
		}
		if medium.ClipID != "" {
			urls["clip"] = visitor.Must("GET", link.Path+"/media/"+medium.ClipID, nil)["originalUrl"]
		}
		for use, url := range urls {
			if url != nil && url != "" {
				files[use+" of "+name] = fetch(t, visitor, url.(string))
			}
		}
	}
	files["card"] = fetch(t, visitor, "/api/v1"+link.Path+"/card.jpg")
	if visitor.Must("GET", link.Path, nil)["allowDownloads"] == true {
		archiveURL := visitor.Must("POST", link.Path+"/downloads", JSON{})["url"].(string)
		for name, data := range unpackArchive(t, visitor.Raw("GET", archiveURL, nil)) {
			files["zipped "+name] = []byte(data)
		}
	}
	return files
}

func TestAVisitorLearnsNoPositionUnlessTheOwnerShowsIt(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member, visitor := s.SignUp(), s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	owner.Admit(albumID, member, "contributor")
	at := fixture.Options{Lat: 33.4996, Lon: 126.5312}
	live, foreign := at, at
	live.ContentID, live.Seed, foreign.Codec = "11111111-2222-3333-4444-555555555555", 1, "mpeg4"
	animation := fixture.FFmpeg(t, fixture.MP4(t, at), "-i", "IN", "-vf", "hue=h=t*300", "-f", "gif", "OUT")
	uploaded := map[string][]byte{
		"photo.jpg": placedPhoto(t),
		"video.mp4": fixture.MP4(t, at),
		"old.mov":   fixture.Video(t, foreign, "mov", "-movflags", "+use_metadata_tags"),
		"live.jpg":  fixture.JPEG(t, live), "live.mov": fixture.Video(t, live, "mov", "-movflags", "+use_metadata_tags"),
		"animated.gif": fixture.Convert(t, animation, "exiftool", "-q",
			"-XMP:GPSLatitude=33.4996", "-XMP:GPSLongitude=126.5312", "-o", "OUT", "IN"),
	}
	require.Len(t, placedAmong(t, uploaded), len(uploaded))
	for name, data := range uploaded {
		owner.Add(name, data, albumID)
	}
	member.Add("theirs.jpg", placedPhoto(t), albumID)
	s.Drain()

	link := owner.NewLink(albumID, JSON{})
	listed := visitor.Must("GET", link.Path+"/media", nil)
	require.NotRegexp(t, `33\.49|126\.53|Jeju|place:`, fmt.Sprint(listed))
	require.Equal(t, []any{"", "", "", "", "", ""}, column(listed, "sha256"))
	files := everythingAt(t, visitor, link)
	require.Empty(t, placedAmong(t, files))
	for _, name := range []string{
		"playback of video.mp4", "playback of old.mov", "playback of live.jpg",
		"clip of live.jpg", "playback of animated.gif", "zipped theirs.jpg",
	} {
		require.NotEmpty(t, files[name], name)
	}
	for _, name := range []string{"photo.jpg", "video.mp4"} {
		require.Len(t, files["original of "+name], len(uploaded[name]), "%s is the original, with blanks", name)
	}
	before := mediaAt(t, visitor, link.Path+"/media")
	part := visitor.Raw("GET", before["video.mp4"].PlaybackURL, nil, "Range", "bytes=100-199")
	require.Equal(t, []any{206, files["playback of video.mp4"][100:200]}, []any{part.Status, part.Body})
	selection := visitor.Must("POST", link.Path+"/downloads", ids(before["photo.jpg"].ID, before["live.jpg"].ID))["url"].(string)
	require.Len(t, unpackArchive(t, visitor.Raw("GET", selection, nil)), 3)

	owner.Must("PATCH", link.Settings, JSON{"showPositions": true})
	shown, files := mediaAt(t, visitor, link.Path+"/media"), everythingAt(t, visitor, link)
	require.InDelta(t, 33.4996, *shown["photo.jpg"].Lat, 0.0001)
	require.Equal(t, uploaded["photo.jpg"], files["original of photo.jpg"])
	require.Nil(t, shown["theirs.jpg"].Lat, "the owner can't publish where a contributor was")
	placed := placedAmong(t, files)
	require.Contains(t, placed, "zipped photo.jpg")
	require.NotRegexp(t, "theirs", placed)

	owner.Must("PATCH", link.Settings, JSON{"allowDownloads": false})
	files = everythingAt(t, visitor, link)
	require.NotEmpty(t, files["playback of video.mp4"])
	for name := range files {
		require.NotRegexp(t, "original|clip|playback of animated", name)
	}
	visitor.Refused(403, "forbidden", "POST", link.Path+"/downloads", JSON{})
	for _, earlier := range []string{before["photo.jpg"].OriginalURL, before["animated.gif"].PlaybackURL, selection} {
		require.Equal(t, 403, visitor.Raw("GET", earlier, nil).Status)
	}
}
