package main

import (
	"net/http"
	"net/http/httptest"

	"albumen/internal/cli/client"
)

// backups needs an admin who has just confirmed. It chooses no place, since a backup would run beside all later timings.
func (t *tour) backups(admin *client.Client) {
	hook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer hook.Close()
	t.call(admin, "getBackup", nil)
	t.call(admin, "chooseBackupPlace", object{})
	t.call(admin, "chooseNotificationUrl", object{"url": hook.URL})
	t.call(admin, "testNotification", nil)
	t.call(admin, "chooseNotificationUrl", object{"url": ""})
}
