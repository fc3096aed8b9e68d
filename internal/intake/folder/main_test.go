package folder_test

import (
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/intake/folder"
	"albumen/internal/library"
	"albumen/internal/ops/verify"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

type JSON = apptest.JSON

func TestMain(m *testing.M) { apptest.Main(m) }

// home is a server with an admin, and a user who is to have the folder Photos.
type home struct {
	*apptest.Server
	*apptest.Folder
	t    *testing.T
	root string
	user *apptest.User
}

func newHome(t *testing.T, settings ...string) home {
	root := t.TempDir()
	server := apptest.Start(t, append(apptest.FolderSettings(root), settings...)...)
	photos := server.SignUp().NewFolder(filepath.Join(root, "Photos"))
	return home{Server: server, Folder: photos, t: t, root: root, user: server.SignUp()}
}

// photo is unlike any of another number, and was taken on that day of June.
func photo(t *testing.T, number int) []byte { return tagged(t, number, "") }

// tagged is the same picture as photo, with a caption.
func tagged(t *testing.T, number int, caption string) []byte {
	return fixture.JPEG(t, fixture.Options{Seed: number, Taken: day(number), Caption: caption})
}

// edited has other pixels than photo, and its date.
func edited(t *testing.T, number int) []byte {
	return fixture.JPEG(t, fixture.Options{Seed: number, Width: 48, Height: 48, Taken: day(number)})
}

func day(number int) string {
	return "2024-06-" + string(rune('0'+number/10)) + string(rune('0'+number%10)) + "T12:34:56"
}

func (h home) connect() folder.Connected { return h.processed(h.Connect(h.user)) }

func (h home) scan() folder.Connected { return h.processed(h.Scan()) }

func (h home) processed(connected folder.Connected) folder.Connected {
	h.Drain()
	return connected
}

func (h home) names(list string) []string { return slices.Sorted(slices.Values(h.user.Names(list))) }

func (h home) library() []string { return h.names("/media") }

func (h home) named(name string) client.Medium {
	h.t.Helper()
	media, err := client.List[client.Medium](h.t.Context(), h.user.Client, "/media")
	require.NoError(h.t, err)
	i := slices.IndexFunc(media, func(m client.Medium) bool { return m.Name == name })
	require.GreaterOrEqual(h.t, i, 0, "the library has no %s", name)
	return h.user.Get(media[i].ID)
}

// albums holds the albums' IDs by their titles, each after those of the albums that it is in.
func (h home) albums() map[string]string {
	albums, err := client.List[client.Album](h.t.Context(), h.user.Client, "/albums")
	require.NoError(h.t, err)
	var pathOf func(id string) string
	pathOf = func(id string) string {
		i := slices.IndexFunc(albums, func(a client.Album) bool { return a.ID == id })
		if i < 0 {
			return ""
		}
		return path.Join(pathOf(albums[i].ParentID), albums[i].Title)
	}
	byPath := map[string]string{}
	for _, album := range albums {
		if album.Title != "My photos" {
			byPath[pathOf(album.ID)] = album.ID
		}
	}
	return byPath
}

// tree is the names of the media in each album.
func (h home) tree() map[string][]string {
	tree := map[string][]string{}
	for title, albumID := range h.albums() {
		tree[title] = h.names("/media?albumId=" + albumID)
	}
	return tree
}

func (h home) missing() (paths []string) {
	files, err := client.List[library.MissingFile](h.t.Context(), h.Admin.Client, h.API()+"/missing?limit=1")
	require.NoError(h.t, err)
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return paths
}

func problemsOf(connected folder.Connected) map[string]string {
	problems := map[string]string{}
	for _, problem := range connected.Scan.Problems {
		problems[problem.Path] = problem.Code
	}
	return problems
}

func (h home) requireOriginal(mediaID string, want []byte) {
	h.t.Helper()
	medium := h.user.Get(mediaID)
	reply := h.user.Raw("GET", medium.OriginalURL, nil)
	require.Equal(h.t, http.StatusOK, reply.Status, "%s", reply.Body)
	require.Equal(h.t, client.FileOf("", want).SHA256, medium.SHA256)
	require.Equal(h.t, want, reply.Body)
}

func (h home) requireRefused(url, code string, headers ...string) {
	h.t.Helper()
	require.Contains(h.t, string(h.user.Raw("GET", url, nil, headers...).Body), `"code":"`+code+`"`)
}

func (h home) edit(mediaID string, change JSON) {
	change["ids"] = []string{mediaID}
	h.user.Must("POST", "/media/edit", change)
}

func (h home) deleteForGood(mediaID string) {
	h.user.Must("POST", "/media/trash", JSON{"ids": []string{mediaID}})
	h.user.Must("DELETE", "/trash", nil)
}

// requireSound checks the files, the quotas and the indexes, and that no work waits.
func (h home) requireSound() {
	h.t.Helper()
	h.Drain()
	report, err := h.Verifier().Run(h.t.Context(), verify.Options{})
	require.NoError(h.t, err)
	require.Empty(h.t, report.Findings)
	require.Zero(h.t, h.user.Account().Pending)
}
