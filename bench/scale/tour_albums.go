package main

import "albumen/internal/cli/client"

// sharedAlbums has a member show their positions, and the owner link to a photo and move it within that link's album.
func (t *tour) sharedAlbums(owner, member *client.Client, album any) {
	t.call(member, "choosePositions", object{"shown": true}, album)
	ids := []string{t.realPhoto(owner)}
	made := t.call(owner, "createSelectionLink", object{"ids": ids, "title": "A photo"})
	t.call(owner, "listSelectionLinks", nil)
	t.call(owner, "moveInAlbum", object{"ids": ids}, made["albumId"])
	t.call(owner, "revokeLink", nil, made["albumId"], made["link"].(map[string]any)["id"])
}
