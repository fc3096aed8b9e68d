package api_test

import (
	"bytes"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/require"

	"albumen/internal/api"
	"albumen/internal/cli/client"
	"albumen/internal/library"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// landscape is a JPEG of the picture that the options' seed stands for, at their width and with their metadata.
func landscape(t *testing.T, o fixture.Options) []byte {
	var file bytes.Buffer
	require.NoError(t, imaging.Encode(&file, fixture.Landscape(o.Seed, o.Width, o.Width*3/4), imaging.JPEG))
	return fixture.WithSegment(file.Bytes(), 0xE1, append([]byte("Exif\x00\x00"), fixture.EXIF(o)...))
}

// duplicates says of each group, by the names of its media in their order, whether it is certain.
func duplicates(t *testing.T, u *apptest.User) map[string]bool {
	t.Helper()
	groups := map[string]bool{}
	for group, err := range client.All[library.Duplicates](t.Context(), u.Client, "/duplicates") {
		require.NoError(t, err)
		names := ""
		for _, mediaID := range group.MediaIDs {
			names += u.Get(mediaID).Name + ";"
		}
		groups[names] = group.Certain
	}
	return groups
}

func merge(t *testing.T, u *apptest.User, onlyCertain bool, mediaIDs ...string) (merged library.Merged) {
	t.Helper()
	merges := api.Merges{Groups: []library.Merge{{MediaIDs: mediaIDs}}, OnlyCertain: onlyCertain}
	require.NoError(t, u.Do(t.Context(), "POST", "/duplicates/merge", merges, &merged))
	return merged
}

func TestCopiesAreGroupedAndOnlyPlainCasesAreCertain(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, id := s.SignUp(), map[string]string{}
	const noon, later = "2024-06-01T12:00:00", "2024-06-01T12:00:07"
	for name, o := range map[string]fixture.Options{
		"original": {Seed: 1, Width: 400, Model: "R6", Taken: noon}, "smaller": {Seed: 1, Width: 320}, "smallest": {Seed: 1, Width: 240},
		"alone":   {Seed: 2, Width: 320},
		"burst a": {Seed: 3, Width: 400, BurstID: "B"}, "burst b": {Seed: 3, Width: 320, BurstID: "B"},
		"tripod a": {Seed: 4, Width: 320, Model: "R6", Taken: noon}, "tripod b": {Seed: 4, Width: 320, Model: "R6", Taken: later},
		"stripped": {Seed: 5, Width: 400}, "with camera": {Seed: 5, Width: 320, Model: "R6"},
		"Screenshot a": {Seed: 6, Width: 400}, "Screenshot b": {Seed: 6, Width: 320},
	} {
		id[name] = u.Add(name, landscape(t, o), "").ID
	}
	require.EqualValues(t, len(id), s.Number("SELECT COUNT(*) FROM fingerprints"), "they come with the renditions")
	s.SignUp().Add("someone else's", landscape(t, fixture.Options{Seed: 2, Width: 400}), "")
	s.Drain()
	want := map[string]bool{"original;smaller;smallest;": true, "stripped;with camera;": false, "Screenshot a;Screenshot b;": false}
	require.Equal(t, want, duplicates(t, u))
	require.Equal(t, 1, merge(t, u, true, id["stripped"], id["with camera"]).Outdated)
	require.Equal(t, 1, merge(t, u, true, id["smaller"], id["original"]).Outdated)
	require.Equal(t, 1, merge(t, u, false, id["original"], id["alone"]).Outdated)

	u.Must("POST", "/stacks/remove", ids(id["burst a"]))
	want["burst a;burst b;"] = false
	u.Must("POST", "/media/trash", ids(id["original"]))
	delete(want, "original;smaller;smallest;")
	want["smaller;smallest;"] = true
	screenshots := []string{id["Screenshot a"], id["Screenshot b"]}
	u.Must("POST", "/duplicates/distinct", api.Distinction{IDs: screenshots, Distinct: true})
	delete(want, "Screenshot a;Screenshot b;")
	require.Equal(t, want, duplicates(t, u))

	// Media from before there were fingerprints get them from their tiles, and what the user has said outlives them.
	for _, table := range []string{"fingerprints", "lookalikes", "duplicate_groups"} {
		s.Exec("DELETE FROM " + table)
	}
	s.Exec("UPDATE media SET stages = REPLACE(stages, 'fingerprint', 'forgotten'), stages_edition = 0")
	require.NoError(t, s.Worker.CatchUp(t.Context()))
	s.Drain()
	require.EqualValues(t, 0, u.Must("GET", "/me", nil)["pending"])
	require.Equal(t, want, duplicates(t, u))

	u.Must("POST", "/duplicates/distinct", api.Distinction{IDs: screenshots})
	require.Contains(t, duplicates(t, u), "Screenshot a;Screenshot b;")
}

func TestAMergeCarriesWhatIsKnownAndCanBeUndone(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	albumID := u.NewAlbum("Trip")
	best := u.Add("best", landscape(t, fixture.Options{Width: 400, Caption: "The lake"}), "").ID
	placed := fixture.Options{Width: 320, Taken: "2019-06-01T12:00:00", Lat: 48, Lon: 11, Caption: "At noon"}
	other := u.Add("other", landscape(t, placed), albumID).ID
	u.Must("POST", "/media/edit", apptest.JSON{"ids": []string{other}, "favourite": true, "rating": 4, "keywords": []string{"water"}})
	u.Must("PATCH", "/albums/"+albumID, apptest.JSON{"coverId": other})
	u.Must("POST", "/media/"+other+"/faces", apptest.JSON{"name": "Grace"})
	s.Drain()
	facts := func() []any {
		m := u.Must("GET", "/media/"+best, nil)
		people := len(u.Get(best).People)
		return []any{m["caption"], m["keywords"], m["rating"], m["favourite"], m["takenLocal"], m["lat"], m["albumIds"], people}
	}
	before := facts()

	require.Equal(t, []string{other}, merge(t, u, true, best, other).TrashedIDs)
	require.Equal(t, 1, merge(t, u, true, best, other).Outdated, "a second tap")
	_, err := s.Library.RenderAgain(t.Context(), true)
	require.NoError(t, err)
	s.Drain()
	require.Equal(t, []any{"The lake\nAt noon", []any{"water"}, 4.0, true, placed.Taken, 48.0, []any{albumID}, 1}, facts())
	require.Equal(t, []string{"other"}, u.Names("/media?shelf=trash"))
	require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM albums WHERE cover_id = ?", best))
	require.Empty(t, duplicates(t, u))

	s.SignUp().Must("POST", "/duplicates/unmerge", ids(other))
	require.Empty(t, duplicates(t, u))
	u.Must("POST", "/media/edit", apptest.JSON{"ids": []string{best}, "caption": "Written since"})
	u.Must("POST", "/duplicates/unmerge", ids(other))
	before[0] = "Written since"
	require.Equal(t, before, facts())
	require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM albums WHERE cover_id = ?", other))
	require.Equal(t, map[string]bool{"best;other;": true}, duplicates(t, u))
}

func TestAMergeShowsNobodyAPositionThatTheyCouldNotSee(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, member := s.SignUp(), s.SignUp()
	albums := map[string]string{"members": u.NewAlbum("A"), "open link": u.NewAlbum("B"), "blind link": u.NewAlbum("C")}
	u.Admit(albums["members"], member, "viewer")
	u.NewLink(albums["open link"], apptest.JSON{"showPositions": true})
	u.NewLink(albums["blind link"], apptest.JSON{"showPositions": false})
	type side struct {
		album string
		lat   float64
	}
	cases := []struct {
		best, other side
		removed     bool // the user has removed the best copy's position, which its file still holds
		merges      bool
	}{
		{best: side{"", 48}, other: side{"members", 0}},
		{best: side{"", 48}, other: side{"open link", 0}},
		{best: side{"", 48}, other: side{"members", 49}},
		{best: side{"", 48}, other: side{"members", 0}, removed: true},
		{best: side{"members", 0}, other: side{"", 48}},
		{best: side{"members", 0}, other: side{"blind link", 48}},
		{best: side{"", 48}, other: side{"blind link", 0}, merges: true},
		{best: side{"", 48}, other: side{"members", 48}, merges: true},
		{best: side{"", 0}, other: side{"members", 48}, merges: true},
	}
	pairs := make([][2]string, len(cases))
	for i, c := range cases {
		pairs[i][0] = u.Add("best", landscape(t, fixture.Options{Seed: i, Width: 240, Lat: c.best.lat}), albums[c.best.album]).ID
		pairs[i][1] = u.Add("other", landscape(t, fixture.Options{Seed: i, Width: 200, Lat: c.other.lat}), albums[c.other.album]).ID
	}
	s.Drain()
	for i, c := range cases {
		best, other := pairs[i][0], pairs[i][1]
		if c.removed {
			u.Must("POST", "/media/edit", apptest.JSON{"ids": []string{best}, "lat": 0, "lon": 0})
		}
		before, merged := u.Get(best), merge(t, u, false, best, other)
		if c.merges {
			require.Equal(t, []string{other}, merged.TrashedIDs, c)
			require.Equal(t, []string{albums[c.other.album]}, u.Get(best).AlbumIDs, c)
			continue
		}
		after := u.Get(best)
		require.Equal(t, []string{other}, merged.SharedIDs, c)
		require.Equal(t, []any{before.Lat, before.AlbumIDs}, []any{after.Lat, after.AlbumIDs}, c)
		require.Zero(t, u.Get(other).TrashedAt, c)
	}
}

func TestACroppedPhotoIsNobodysDuplicate(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	whole := u.Add("whole", landscape(t, fixture.Options{Width: 400}), "").ID
	cropped := u.Add("cropped", landscape(t, fixture.Options{Width: 360}), "").ID
	edit := func(edits apptest.JSON) {
		u.Must("POST", "/media/edit", apptest.JSON{"ids": []string{cropped}, "edits": edits})
		s.Drain()
	}
	// So little is cut away that the pixels are still alike.
	edit(apptest.JSON{"crop": apptest.JSON{"x": 0, "y": 0, "width": 0.995, "height": 1}})
	require.Empty(t, duplicates(t, u))
	require.Equal(t, 1, merge(t, u, false, whole, cropped).Outdated)

	edit(apptest.JSON{"rotation": 90})
	require.Equal(t, map[string]bool{"whole;cropped;": true}, duplicates(t, u))
}

func TestNotDuplicatesOutlivesAMergeAndARetagging(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	best := u.Add("best", landscape(t, fixture.Options{Width: 400}), "").ID
	smaller := u.Add("smaller", landscape(t, fixture.Options{Width: 320}), "").ID
	apart := u.Add("apart", landscape(t, fixture.Options{Width: 240}), "").ID
	s.Drain()
	u.Must("POST", "/duplicates/distinct", api.Distinction{IDs: []string{smaller, apart}, Distinct: true})
	require.Equal(t, []string{smaller}, merge(t, u, true, best, smaller).TrashedIDs)
	require.Empty(t, duplicates(t, u))

	u.Add("apart", landscape(t, fixture.Options{Width: 240, Caption: "Retagged"}), "")
	s.Drain()
	require.ElementsMatch(t, []string{"best", "apart"}, u.Names("/media"))
	require.Empty(t, duplicates(t, u))

	u.Must("POST", "/duplicates/unmerge", ids(smaller))
	require.Empty(t, u.Get(best).DistinctMarks)
}

func TestAMergeBringsNoClipIntoASharedAlbum(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	albumID := u.NewAlbum("Trip")
	u.Admit(albumID, s.SignUp(), "viewer")
	live := fixture.Options{Width: 400, ContentID: "8A3F0C52-5B1E-4D7A-9C11-2E6F4B7D9A01"}
	best := u.Add("best.jpg", landscape(t, live), "").ID
	u.Add("best.mov", fixture.MP4(t, fixture.Options{ContentID: live.ContentID, Lat: 48, Lon: 11}), "")
	other := u.Add("other", landscape(t, fixture.Options{Width: 320}), albumID).ID
	s.Drain()
	require.True(t, u.Get(best).Live)
	require.Equal(t, []string{other}, merge(t, u, false, best, other).SharedIDs)
}

func TestALosslessCopyIsBetterAndAMasterIsNeverTrashedUnseen(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	encoded := func(seed int, format imaging.Format) []byte {
		var file bytes.Buffer
		require.NoError(t, imaging.Encode(&file, fixture.Landscape(seed, 320, 240), format))
		return file.Bytes()
	}
	drawing := encoded(1, imaging.PNG)
	u.Add("drawing.png", drawing, "")
	u.Add("larger.jpg", append(encoded(1, imaging.JPEG), make([]byte, len(drawing))...), "")
	u.Add("master.tif", encoded(2, imaging.TIFF), "")
	u.Add("export.jpg", landscape(t, fixture.Options{Seed: 2, Width: 320, Model: "R6"}), "")
	s.Drain()
	require.Equal(t, map[string]bool{"drawing.png;larger.jpg;": true, "export.jpg;master.tif;": false}, duplicates(t, u))
}
