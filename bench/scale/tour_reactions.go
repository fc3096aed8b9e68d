package main

import (
	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/testkit/apptest"
)

func (t *tour) reactions(owner *client.Client) {
	album := t.call(owner, "createAlbum", object{"title": "Talked about"})["id"]
	listed := t.call(owner, "listMedia", nil)
	selection, medium := object{"ids": column(listed, "id")}, first(listed, "id")
	t.call(owner, "addToAlbum", selection, album)
	link := t.call(owner, "createLink", object{"allowReactions": true}, album)

	visitor, token := client.New(t.URL), link["token"]
	apptest.GiveGuestKey(visitor, id.Secret())
	t.call(visitor, "giveLinkedHeart", object{"name": "Tour"}, token, medium)
	asked := t.call(visitor, "addLinkedComment", object{"name": "Tour", "text": "Where is this?"}, token, medium)
	t.call(owner, "giveHeart", nil, album, medium)
	reply := t.call(owner, "addComment", object{"text": "At the sea", "linkId": link["id"]}, album, medium)

	t.call(owner, "listReactions", nil, album)
	t.call(owner, "countReactions", selection, album)
	t.call(visitor, "listLinkedReactions", nil, token)
	t.call(visitor, "countLinkedReactions", selection, token)

	t.call(visitor, "takeLinkedHeart", nil, token, medium)
	t.call(visitor, "removeLinkedReaction", nil, token, asked["id"])
	t.call(owner, "takeHeart", nil, album, medium)
	t.call(owner, "removeReaction", nil, album, reply["id"])
	t.call(owner, "deleteAlbum", nil, album)
}
