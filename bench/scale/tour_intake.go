package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/testkit/apptest"
)

func (t *tour) devices(user *client.Client) {
	t.time("uploadFile", func() error {
		return t.send(http.MethodPost, t.URL+"/api/v1/files?name=a.png", apptest.Noise(), nil, func(request *http.Request) {
			request.Header.Set("Authorization", "Bearer "+user.Token())
		})
	})

	device := t.call(user, "createDevice", object{"name": "Phone"})
	t.prepare(func() error {
		folder, err := url.Parse(fmt.Sprint(device["url"]))
		if err != nil {
			return err
		}
		return t.send(http.MethodPut, t.URL+folder.JoinPath("a.aae").Path, []byte("edits"), nil, func(request *http.Request) {
			request.SetBasicAuth(fmt.Sprint(device["username"]), fmt.Sprint(device["password"]))
		})
	})
	t.call(user, "getDeviceFile", nil, first(t.call(user, "listDeviceFiles", nil), "id"))
	t.call(user, "updateDevice", object{"name": "Old phone"}, device["id"])
	t.call(user, "renewDevicePassword", nil, device["id"])
	t.call(user, "listDevices", nil)
	t.call(user, "removeDevice", nil, device["id"])

	var flow struct{ Login string }
	var code string
	t.prepare(func() error {
		asNobody := func(*http.Request) {}
		if err := t.send(http.MethodPost, t.URL+"/index.php/login/v2", nil, &flow, asNobody); err != nil {
			return err
		}
		page, err := url.Parse(flow.Login)
		if err != nil {
			return err
		}
		code = page.Query().Get("code")
		return nil
	})
	t.call(user, "grantDevice", object{"name": "Tablet", "code": code})
}

// send makes a request whose body isn't JSON. It reads the answer into out, unless that is nil.
func (t *tour) send(method, address string, content []byte, out any, authorise func(*http.Request)) error {
	request, err := http.NewRequestWithContext(t.ctx, method, address, bytes.NewReader(content))
	if err != nil {
		return err
	}
	authorise(request)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s", method, address, response.Status)
	}
	if out == nil {
		return nil
	}
	return json.NewDecoder(response.Body).Decode(out)
}

// folders connects one with a single photo to the user's library. The benchmark folders has large ones.
func (t *tour) folders(admin, user *client.Client, root string) {
	path := filepath.Join(root, id.New())
	t.prepare(func() error {
		return errors.Join(os.Mkdir(path, 0o700), os.WriteFile(filepath.Join(path, "a.png"), apptest.Noise(), 0o600))
	})
	t.call(admin, "browseFolders", nil, "path="+url.QueryEscape(root))
	folder := t.call(admin, "connectFolder", object{"path": path, "userId": t.call(user, "getMe", nil)["id"]})["id"]
	t.awaitScans(admin)
	t.call(admin, "scanFolder", nil, folder)
	t.awaitScans(admin)

	t.prepare(func() error { return os.Rename(path, path+"-moved") })
	t.call(admin, "moveFolder", object{"path": path + "-moved"}, folder)
	t.awaitScans(admin)
	t.call(admin, "disconnectFolder", nil, folder)
	t.awaitScans(admin)
	for _, name := range []string{"listMissingFiles", "forgetMissingFiles", "removeFolder"} {
		t.call(admin, name, nil, folder)
	}
}

func (t *tour) awaitScans(admin *client.Client) {
	for slices.Contains(column(t.call(admin, "listFolders", nil), "state"), any(string(library.Scanning))) {
		time.Sleep(20 * time.Millisecond)
	}
}
