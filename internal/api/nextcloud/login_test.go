package nextcloud_test

import (
	"net/http"
	"net/url"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/account"
	"albumen/internal/testkit/apptest"
)

func TestOnlyTheAppThatWasLetInGetsAPasswordAndOnlyOnce(t *testing.T) {
	t.Parallel()
	a := newApp(t, androidAgent)
	login, other := a.beginLogin(), a.beginLogin()
	a.poll(http.StatusNotFound, login)
	a.Visitor().Refused(http.StatusUnauthorized, "unauthorized", "POST", "/me/devices/grant", JSON{"code": login.code, "name": "Phone"})
	require.Empty(t, a.owner.Must("GET", "/me/devices", nil)["items"])

	a.grant(login)
	a.owner.Refused(http.StatusConflict, "already_granted", "POST", "/me/devices/grant", JSON{"code": login.code, "name": "Again"})
	for _, wrong := range []string{other.secret, login.code, ""} {
		a.poll(http.StatusNotFound, flow{endpoint: login.endpoint, secret: wrong})
	}

	statuses := make([]int, 4)
	var polls sync.WaitGroup
	for i := range statuses {
		polls.Go(func() { statuses[i] = a.Visitor().Raw("POST", login.endpoint+"?token="+login.secret, nil).Status })
	}
	polls.Wait()
	require.ElementsMatch(t, []int{http.StatusOK, http.StatusNotFound, http.StatusNotFound, http.StatusNotFound}, statuses)
	require.Len(t, a.owner.Must("GET", "/me/devices", nil)["items"], 1)
}

func TestAGrantEndsWithItsTimeItsDeviceOrAReset(t *testing.T) {
	t.Parallel()
	a := newApp(t, androidAgent)
	admin := a.owner
	endings := map[string]func(deviceID string){
		"time": func(string) {
			a.Exec("UPDATE api_tokens SET expires_at = expires_at - ?", account.DeviceLoginLifetime.Milliseconds())
		},
		"removal": func(deviceID string) { a.owner.Must("DELETE", "/me/devices/"+deviceID, nil) },
		"reset": func(string) {
			reset := admin.Must("POST", "/admin/users/"+a.owner.ID+"/reset", nil)
			a.Visitor().Must("POST", "/auth/reset", JSON{"token": reset["token"], "password": apptest.Password})
		},
	}
	for name, end := range endings {
		t.Log(name)
		a.owner = a.SignUp()
		login := a.beginLogin()
		a.grant(login)
		end(a.owner.Must("GET", "/me/devices", nil)["items"].([]any)[0].(JSON)["id"].(string))
		require.Empty(t, a.poll(http.StatusNotFound, login).Body)
	}
}

func TestALoginsSecretsAreNoPasswordAndAPasswordIsNoneOfThem(t *testing.T) {
	t.Parallel()
	a := newApp(t, androidAgent)
	login := a.beginLogin()
	a.grant(login)
	username := a.owner.Must("GET", "/me/devices", nil)["items"].([]any)[0].(JSON)["username"].(string)
	requireNoToken := func(secret string) {
		require.Equal(t, http.StatusUnauthorized, a.Visitor().Raw("GET", "/api/v1/me", nil, "Authorization", "Bearer "+secret).Status)
	}
	for _, secret := range []string{login.secret, login.code} {
		a.logIn(username, secret)
		a.want(http.StatusUnauthorized, "PROPFIND", a.files("/"), nil)
		requireNoToken(secret)
	}

	a.takeLogin(a.poll(http.StatusOK, login))
	a.want(http.StatusMultiStatus, "PROPFIND", a.files("/"), nil)
	a.post(http.StatusNotFound, login.endpoint, url.Values{"token": {a.login.Password}})
	requireNoToken(a.login.Password)
}

func TestADeviceGetsNoPictureOrAccountButItsOwn(t *testing.T) {
	t.Parallel()
	a := newApp(t, androidAgent)
	other := a.owner.NewPhone(nil)
	other.Put("a.png", apptest.Noise())
	fileID := other.List("")["a.png"].FileID
	preview := "/index.php/core/preview?fileId=" + fileID
	a.login = other
	a.requirePicture(preview)

	a.scanCode()
	for _, address := range []string{
		preview, "/index.php/core/preview.png?file=/a.png", "/index.php/apps/files/api/v1/thumbnail/64/64/a.png",
		"/ocs/v2.php/cloud/users/" + other.Username, "/remote.php/dav/files/" + other.Username + "/a.png",
	} {
		a.want(http.StatusNotFound, "GET", address, nil)
	}
	require.NotContains(t, string(a.want(http.StatusOK, "GET", "/ocs/v2.php/cloud/user", nil).Body), a.owner.Email)
}
