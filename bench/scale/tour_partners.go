package main

import (
	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

// partners shares the large library, and ends that again so that it doesn't weigh on the other operations.
func (t *tour) partners(owner *client.Client) {
	partner, them := t.newUser()
	ownerID := t.call(owner, "getMe", nil)["id"]
	t.call(owner, "offerLibrary", object{"email": them["email"]})
	t.call(partner, "listPartners", nil)
	t.call(partner, "acceptPartner", nil, ownerID)
	t.call(owner, "updatePartner", object{"since": "2016-04-14", "canEdit": true}, them["id"])
	t.call(owner, "endPartner", nil, them["id"])
	t.call(partner, "deleteMe", object{"password": rig.Password})
}
