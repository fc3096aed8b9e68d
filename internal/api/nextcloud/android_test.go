package nextcloud_test

import (
	"fmt"
	"net/http"
	"path"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

const (
	androidAgent = "Mozilla/5.0 (Android) Nextcloud-android/3.35.0"

	androidProperties = `d:getcontenttype d:resourcetype d:getcontentlength d:getlastmodified d:creationdate d:getetag
		oc:permissions oc:id oc:fileid oc:size oc:favorite oc:owner-id oc:owner-display-name oc:comments-unread
		nc:is-encrypted nc:mount-type nc:has-preview nc:note nc:sharees nc:rich-workspace nc:creation_time nc:upload_time nc:lock`
)

type android struct{ *app }

func TestTheAndroidAppFromFindingTheServerToLoggingOut(t *testing.T) {
	t.Parallel()
	a := android{newApp(t, androidAgent)}
	a.findServer()
	a.logInThroughBrowser()
	a.readAccount()
	a.readCapabilities()
	a.makeFolders()
	a.uploadPhoto()
	a.uploadInChunksAndResume()
	a.askForWhatIsNotServed()
	a.logOut()
	require.ElementsMatch(t, []string{"IMG 1+1 & 제주.png", "large.png"}, a.owner.Names("/media"))
}

func TestTheAndroidAppLogsInByItsQRCode(t *testing.T) {
	t.Parallel()
	a := android{newApp(t, androidAgent)}
	a.findServer()
	a.scanCode()
	a.readAccount()
}

func (a android) findServer() {
	status := a.get("/status.php")
	require.True(a.t, field[bool](status, "installed"))
	require.Regexp(a.t, `^[3-9]\d\.\d+\.\d+`, field[string](status, "version"))
	require.False(a.t, field[bool](status, "extendedSupport"))
	challenge := a.want(http.StatusUnauthorized, "HEAD", "/remote.php/dav", nil).Header.Get("WWW-Authenticate")
	require.Regexp(a.t, "^Basic ", challenge)
	a.want(http.StatusNoContent, "GET", "/index.php/204", nil)
}

func (a android) logInThroughBrowser() {
	login := a.beginLogin()
	require.Equal(a.t, a.URL+"/index.php/login/v2/poll", login.endpoint, "some versions build this address themselves")
	require.Empty(a.t, a.poll(http.StatusNotFound, login).Body, "the app stops asking at the first answer with a body")
	a.grant(login)
	a.takeLogin(a.poll(http.StatusOK, login))
}

func (a android) readAccount() {
	user := a.get("/ocs/v2.php/cloud/user?format=json")
	require.Equal(a.t, a.login.Username, field[string](user, "ocs.data.id"))
	require.NotEmpty(a.t, field[string](user, "ocs.data.display-name"))
	for _, key := range []string{"free", "total", "quota"} {
		require.Positive(a.t, field[float64](user, "ocs.data.quota."+key))
	}
	a.want(http.StatusOK, "HEAD", a.files("/"), nil)
}

// readCapabilities reads the keys that the app reads with no guard. If one is missing, it has no capabilities at all.
func (a android) readCapabilities() {
	answer := a.get("/ocs/v2.php/cloud/capabilities?format=json")
	require.Equal(a.t, "ok", field[string](answer, "ocs.meta.status"))
	for _, key := range []string{"meta.message", "data.version.string", "data.version.edition"} {
		field[string](answer, "ocs."+key)
	}
	for _, key := range []string{"version.major", "version.minor", "version.micro", "capabilities.core.pollinterval"} {
		field[float64](answer, "ocs.data."+key)
	}
	require.True(a.t, field[bool](answer, "ocs.data.capabilities.files.bigfilechunking"))
	require.False(a.t, field[bool](answer, "ocs.data.capabilities.files_sharing.resharing"))
	require.False(a.t, field[bool](answer, "ocs.data.capabilities.files_sharing.api_enabled"))
	for section := range field[JSON](answer, "ocs.data.capabilities") {
		require.Contains(a.t, []string{"core", "files", "files_sharing", "dav", "checksums"}, section, "it may need keys of its own")
	}
}

func (a android) makeFolders() {
	before := a.propfind(a.files("/"), "0", "d:getetag")[0].properties["d:getetag"]
	a.want(http.StatusNotFound, "HEAD", a.files("/InstantUpload/Camera/"), nil)
	a.want(http.StatusConflict, "MKCOL", a.files("/InstantUpload/Camera/"), nil)
	a.want(http.StatusCreated, "MKCOL", a.files("/InstantUpload/"), nil)
	made := a.want(http.StatusCreated, "MKCOL", a.files("/InstantUpload/Camera/"), nil)
	a.want(http.StatusMethodNotAllowed, "MKCOL", a.files("/InstantUpload/Camera/"), nil)

	folder := a.propfind(a.files("/InstantUpload/Camera/"), "0", androidProperties)[0].properties
	require.NotEmpty(a.t, folder["d:resourcetype"])
	require.Contains(a.t, folder["oc:permissions"], "CK")
	require.Equal(a.t, folder["oc:id"], made.Header.Get("OC-FileId"))
	after := a.propfind(a.files("/"), "0", "d:getetag")[0].properties["d:getetag"]
	require.NotEqual(a.t, before, after, "the app lists a folder again only if its ETag has changed")
}

func (a android) uploadPhoto() {
	const name = "/InstantUpload/Camera/IMG 1+1 & 제주.png"
	photo, modified := apptest.Noise(), time.Unix(1_700_000_000, 0)
	headers := []string{"OC-Total-Length", strconv.Itoa(len(photo)), "X-OC-Mtime", "1700000000", "X-OC-Ctime", "1699999999"}
	a.want(http.StatusNotFound, "HEAD", a.files(name), nil)
	uploaded := a.want(http.StatusCreated, "PUT", a.files(name), photo, headers...)
	a.want(http.StatusOK, "HEAD", a.files(name), nil)

	// Some versions put a second slash after the user's name.
	listing := a.propfind(a.files("//InstantUpload/Camera/"), "1", androidProperties)
	require.Len(a.t, listing, 2)
	require.Equal(a.t, a.files("/InstantUpload/Camera/"), listing[0].href)
	file := listing[1]
	a.requireFile(file, photo, modified, uploaded)
	require.Equal(a.t, strconv.Itoa(len(photo)), file.properties["d:getcontentlength"])
	require.Equal(a.t, "image/png", file.properties["d:getcontenttype"])
	for property, value := range file.properties {
		require.True(a.t, value != "" || property == "d:resourcetype", "the app fails on an empty %s", property)
	}
	require.Equal(a.t, photo, a.want(http.StatusOK, "GET", file.href, nil).Body)
	a.requirePicture("/index.php/core/preview?fileId=" + file.properties["oc:fileid"] + "&x=256&y=256&a=1&mode=cover&forceIcon=0")
	a.requirePicture("/index.php/apps/files/api/v1/thumbnail/256/256" + file.href[len(a.files("")):])

	a.want(http.StatusPreconditionFailed, "PUT", a.files(name), photo, "If-Match", `"older"`)
	a.want(http.StatusNoContent, "PUT", a.files(name), photo, append(headers, "If-Match", file.properties["d:getetag"])...)
}

// uploadInChunksAndResume stops after a chunk on mobile data, and goes on with larger ones on Wi-Fi.
func (a android) uploadInChunksAndResume() {
	const transfer = "/0123456789abcdef0123456789abcdef"
	photo := apptest.PaddedNoise(5000)
	target := a.files("/InstantUpload/Camera/large.png")
	destination := []string{"Destination", a.URL + target}
	sendNext := func(chunkSize int) {
		offset, last := 0, 0
		for _, chunk := range a.propfind(a.uploads(transfer), "1", "d:getcontenttype d:resourcetype d:getcontentlength")[1:] {
			number, err := strconv.Atoi(path.Base(chunk.href))
			require.NoError(a.t, err)
			size, err := strconv.Atoi(chunk.properties["d:getcontentlength"])
			require.NoError(a.t, err)
			offset, last = offset+size, max(last, number)
		}
		chunk := photo[offset:min(offset+chunkSize, len(photo))]
		headers := append([]string{"OC-Total-Length", strconv.Itoa(len(photo))}, destination...)
		a.want(http.StatusCreated, "PUT", a.uploads(fmt.Sprintf("%s/%06d", transfer, last+1)), chunk, headers...)
	}
	a.want(http.StatusCreated, "MKCOL", a.uploads(transfer), nil, destination...)
	sendNext(1000)
	a.want(http.StatusMethodNotAllowed, "MKCOL", a.uploads(transfer), nil, destination...)
	sendNext(len(photo))
	headers := append([]string{"Overwrite", "T", "X-OC-Mtime", "1700000001"}, destination...)
	joined := a.want(http.StatusCreated, "MOVE", a.uploads(transfer+"/.file"), nil, headers...)
	a.requireFile(a.propfind(target, "0", androidProperties)[0], photo, time.Unix(1_700_000_001, 0), joined)
	require.Equal(a.t, photo, a.want(http.StatusOK, "GET", target, nil).Body)
}

// askForWhatIsNotServed needs a plain 404 for each: a 401 would have the app ask for a new login.
func (a android) askForWhatIsNotServed() {
	for _, address := range []string{
		"/index.php/avatar/" + a.login.Username + "/512",
		"/ocs/v2.php/apps/notifications/api/v2/notifications?format=json",
		"/ocs/v2.php/apps/user_status/api/v1/predefined_statuses?format=json",
		"/ocs/v2.php/apps/end_to_end_encryption/api/v1/public-key?format=json",
		"/ocs/v2.php/apps/terms_of_service/terms?format=json",
	} {
		a.want(http.StatusNotFound, "GET", address, nil)
	}
	a.post(http.StatusNotFound, "/ocs/v2.php/apps/notifications/api/v2/push", nil)
	require.Empty(a.t, field[[]any](a.get("/ocs/v2.php/apps/files_sharing/api/v1/shares?format=json"), "ocs.data"))
}
