package nextcloud_test

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

const (
	iosAgent = "Mozilla/5.0 (iOS) Nextcloud-iOS/7.2.0"

	iosProperties = `d:getlastmodified d:getetag d:getcontenttype d:resourcetype d:quota-available-bytes d:quota-used-bytes
		oc:permissions oc:id oc:fileid oc:size oc:favorite oc:share-types oc:owner-id oc:checksums oc:data-fingerprint
		nc:creation_time nc:upload_time nc:is-encrypted nc:has-preview nc:metadata-files-live-photo nc:hidden`

	// The app writes times with a fraction.
	iosTime = "1700000000.734512"
)

type iPhone struct{ *app }

func TestTheIOSAppFromFindingTheServerToLoggingOut(t *testing.T) {
	t.Parallel()
	a := iPhone{newApp(t, iosAgent)}
	a.findServer()
	a.logInThroughBrowser()
	a.readAccount()
	a.readEmptyTabs()
	a.uploadLivePhoto()
	a.uploadInChunksAndResume()
	a.logOut()
	a.Drain()
	require.ElementsMatch(t, []string{"23-11-14 0001.jpg", "large.png"}, a.owner.Names("/media"))
}

func TestTheIOSAppLogsInByItsQRCode(t *testing.T) {
	t.Parallel()
	a := iPhone{newApp(t, iosAgent)}
	a.want(http.StatusUnauthorized, "HEAD", "/remote.php/dav", nil)
	a.scanCode()
	a.readAccount()
}

func (a iPhone) findServer() {
	status := a.get("/status.php")
	require.False(a.t, field[bool](status, "maintenance"))
	require.Regexp(a.t, `^[3-9]\d\.`, field[string](status, "version"))
	require.Equal(a.t, "Albumen", field[string](status, "productname"))
}

func (a iPhone) logInThroughBrowser() {
	login := a.beginLogin()
	poll := login.endpoint + "?token=" + login.secret
	a.want(http.StatusNotFound, "POST", poll, nil)
	a.grant(login)
	a.takeLogin(a.want(http.StatusOK, "POST", poll, nil))
}

func (a iPhone) readAccount() {
	user := a.get("/ocs/v2.php/cloud/user")
	require.EqualValues(a.t, 200, field[float64](user, "ocs.meta.statuscode"))
	require.Equal(a.t, a.login.Username, field[string](user, "ocs.data.id"))

	// The app decodes these into fixed types, and one of another type fails all of them.
	capabilities := a.get("/ocs/v1.php/cloud/capabilities")
	field[float64](capabilities, "ocs.meta.statuscode")
	field[float64](capabilities, "ocs.data.version.major")
	field[string](capabilities, "ocs.data.version.string")
	for _, key := range []string{"files.undelete", "files.comments", "files.versioning", "files_sharing.api_enabled"} {
		require.False(a.t, field[bool](capabilities, "ocs.data.capabilities."+key))
	}

	// At a 401, 403 or 503 the app would stop all requests of the account.
	a.want(http.StatusNotFound, "GET", "/index.php/avatar/"+a.login.Username+"/128", nil)
	a.want(http.StatusNotFound, "GET", "/ocs/v2.php/apps/files/api/v1/directEditing", nil)
	a.post(http.StatusNotFound, "/ocs/v2.php/apps/notifications/api/v2/push", nil)
}

func (a iPhone) readEmptyTabs() {
	root := a.propfind(a.files(""), "1", iosProperties)
	require.Len(a.t, root, 1)
	require.Equal(a.t, a.files("/"), root[0].href, "the app knows the top folder by this address")
	require.Equal(a.t, "<d_collection/>", root[0].properties["d:resourcetype"])
	require.Regexp(a.t, `^[1-9]\d*$`, root[0].properties["d:quota-available-bytes"])
	require.Empty(a.t, a.multistatus(a.want(http.StatusMultiStatus, "REPORT", a.files(""), davBody("report", ""))))
	require.Empty(a.t, a.multistatus(a.want(http.StatusMultiStatus, "SEARCH", "/remote.php/dav", davBody("searchrequest", ""))))
}

func (a iPhone) uploadLivePhoto() {
	const stem = "/Photos/2023/11/23-11-14 0001"
	live := fixture.Options{ContentID: "8A3F0C52-5B1E-4D7A-9C11-2E6F4B7D9A01"}
	halves := map[string][]byte{".jpg": fixture.JPEG(a.t, live), ".mov": fixture.MP4(a.t, live)}
	ids := map[string]string{}
	for _, ending := range []string{".mov", ".jpg"} {
		address := a.files(stem + ending)
		a.want(http.StatusNotFound, "PROPFIND", address, nil, "Depth", "0")
		uploaded := a.want(http.StatusCreated, "PUT", address, halves[ending],
			"X-OC-CTime", iosTime, "X-OC-MTime", iosTime, "X-NC-WebDAV-Auto-Mkcol", "1", "Overwrite", "true")
		file := a.propfind(address, "0", iosProperties)[0]
		a.requireFile(file, halves[ending], time.Unix(1_700_000_000, 0), uploaded)
		ids[ending] = file.properties["oc:fileid"]
	}

	// The app links the halves, and looks only at the answer's status. Albumen pairs them by what is in the files.
	for ending, other := range map[string]string{".jpg": ".mov", ".mov": ".jpg"} {
		link := "<d:set><d:prop><nc:metadata-files-live-photo>" + ids[other] + "</nc:metadata-files-live-photo></d:prop></d:set>"
		a.want(http.StatusMultiStatus, "PROPPATCH", a.files(stem+ending), davBody("propertyupdate", link))
	}
	for _, fileID := range ids {
		a.requirePicture("/index.php/core/preview?fileId=" + fileID + "&x=1024&y=1024&a=1&mode=cover&forceIcon=0&mimeFallback=0")
	}
}

// uploadInChunksAndResume sends the first file of a new month, for which nobody has made a folder.
func (a iPhone) uploadInChunksAndResume() {
	const transfer = "/5B1E8A3F-0C52-4D7A-9C11-2E6F4B7D9A02"
	photo, target := apptest.PaddedNoise(5000), a.files("/Photos/2023/12/large.png")
	headers := []string{"Destination", a.URL + target, "OC-Total-Length", strconv.Itoa(len(photo))}
	a.want(http.StatusNotFound, "PROPFIND", a.uploads(transfer), nil, "Depth", "0")
	a.want(http.StatusCreated, "MKCOL", a.uploads(transfer), nil, headers...)
	a.want(http.StatusCreated, "PUT", a.uploads(transfer+"/1"), photo[:2000], headers...)

	// The app remembers which chunks it has sent, and asks only whether their folder is still there.
	require.Len(a.t, a.propfind(a.uploads(transfer), "0", iosProperties), 1)
	a.want(http.StatusCreated, "PUT", a.uploads(transfer+"/2"), photo[2000:], headers...)
	headers = append(headers, "Overwrite", "T", "X-OC-MTime", iosTime)
	joined := a.want(http.StatusCreated, "MOVE", a.uploads(transfer+"/.file"), nil, headers...)
	a.requireFile(a.propfind(target, "0", iosProperties)[0], photo, time.Unix(1_700_000_000, 0), joined)
	require.Equal(a.t, photo, a.want(http.StatusOK, "GET", target, nil).Body)
}
