package main

import (
	"fmt"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

const developed = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
	<rdf:Description xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" crs:Exposure2012="+0.5"/></rdf:RDF>`

// realPhoto uploads one, for the operations that decode. The files of a generated library are no pictures.
func (t *tour) realPhoto(user *client.Client) (mediaID string) {
	t.prepare(func() (err error) {
		mediaID, err = user.Upload(t.ctx, "a.png", apptest.Noise(), "")
		if err == nil {
			_, err = rig.Await(t.ctx, user, mediaID, 2*time.Millisecond)
		}
		return err
	})
	return mediaID
}

func (t *tour) details(user *client.Client) {
	ids := column(t.call(user, "listMedia", nil), "id")
	if t.err != nil {
		return
	}
	t.call(user, "setDates", t.call(user, "lookUpDates", object{"ids": ids}))
	stars := object{"ids": ids, "details": []string{"rating"}}
	t.call(user, "setDetails", t.call(user, "lookUpDetails", stars))
	t.call(user, "revertDetails", stars)
	t.call(user, "getUnedited", nil, t.realPhoto(user))
	t.call(user, "listTags", nil)
	t.call(user, "findTowns", nil, "q=san")
	t.call(user, "putSidecar", object{"xmp": []byte(developed)}, ids[0])
	t.call(user, "getSidecar", nil, ids[0])
	t.call(user, "deleteEarlierFiles", nil, ids[0])
}

// people has only three, who are marked by hand. The benchmark people has 100,000 faces.
func (t *tour) people(user *client.Client) {
	ids := []string{t.realPhoto(user), t.realPhoto(user), t.realPhoto(user)}
	box := object{"x": 0.2, "y": 0.2, "width": 0.4, "height": 0.4}
	for i, name := range []string{"Mother", "Father", "Aunt"} {
		t.call(user, "markFace", object{"name": name, "box": box}, ids[i])
	}
	face := first(t.call(user, "listFaces", nil, ids[0]), "id")
	t.time("getPortrait", func() error { return get(t.ctx, user, fmt.Sprint("/media/", ids[0], "/faces/", face, "/portrait")) })
	people := column(t.call(user, "listPeople", nil), "id")
	if t.err != nil {
		return
	}
	t.call(user, "getPerson", nil, people[0])
	t.call(user, "editPerson", object{"name": "Grandmother"}, people[0])
	t.call(user, "listSuggestions", nil)
	t.call(user, "keepPeopleApart", object{"personId": people[1]}, people[0])
	t.call(user, "mergePeople", object{"personIds": people[2:3]}, people[0])
	t.call(user, "removeFromPerson", object{"ids": ids[:1]}, people[0])
	t.call(user, "getPeopleSetting", nil)

	// Turning people on again would have the whole library read again, beside the operations that follow.
	newcomer, _ := t.newUser()
	t.call(newcomer, "switchPeople", object{"on": false})
}
