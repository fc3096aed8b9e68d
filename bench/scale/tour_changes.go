package main

import (
	"fmt"
	"net/http"
	"time"

	"albumen/internal/cli/client"
)

// changes times how long a stream takes to open. The benchmark feed times its events.
func (t *tour) changes(user *client.Client) {
	album := t.call(user, "createAlbum", object{"title": "Followed"})["id"]
	token := t.call(user, "createLink", object{}, album)["token"]
	t.time("followChanges", func() error { return user.Do(t.ctx, http.MethodGet, "/changes?seconds=0", nil, nil) })
	t.fetch("followLinkedChanges", fmt.Sprint("/api/v1/links/", token, "/changes?seconds=0"))
	t.call(user, "listNews", nil)
	t.call(user, "countUnreadNews", nil)
	t.call(user, "markNewsRead", object{"until": time.Now()})
	t.call(user, "deleteAlbum", nil, album)
}
