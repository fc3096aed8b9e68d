package access_test

import (
	"encoding/json"
	"maps"
	"regexp"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// addPartners shares the owner's library from 2020 on, and gives it photos that no partner may learn of.
// It follows the world's names and secrets.
func (w *world) addPartners(people map[callers]*apptest.User, own map[callers]JSON) {
	owner := people[albumOwner]
	taken := func(seed int, day string) []byte {
		return fixture.JPEG(w.t, fixture.Options{Seed: seed, Taken: day + "T12:00:00", Lat: 48.86, Lon: 2.35})
	}
	archived := owner.Add("archived secret.jpg", taken(11, "2023-06-01"), "")
	early := owner.Add("early secret.jpg", taken(12, "2011-06-01"), "")
	owner.Must("POST", "/media/edit", JSON{"ids": list(archived.ID), "archived": true})
	for _, is := range []callers{viewingPartner, editingPartner, formerPartner} {
		owner.ShareLibrary(people[is], JSON{"since": "2020-01-01", "canEdit": is != viewingPartner})
	}
	owner.Must("POST", "/partners", JSON{"email": people[invitee].Email})

	// Two of them have borrowed the private photo, for an album that a partner's partner has joined and shows in their timeline.
	third := people[partnersPartner]
	for _, is := range []callers{viewingPartner, formerPartner} {
		albumID := own[is]["myAlbum"].(string)
		people[is].Must("POST", "/albums/"+albumID+"/media", JSON{"ids": list(w.names["private"])})
		people[is].Admit(albumID, third, "viewer")
		third.Must("PUT", "/albums/"+albumID+"/timeline", JSON{"shown": true})
	}
	people[editingPartner].ShareLibrary(third, JSON{"canEdit": true})
	owner.Must("DELETE", "/partners/"+people[formerPartner].ID, nil)

	maps.Copy(w.names, JSON{
		"archived": archived.ID, "archivedHash": archived.SHA256, "early": early.ID, "owner": owner.ID,
		"partner": people[viewingPartner].ID, "borrowing": own[viewingPartner]["myAlbum"],
	})
	const owners = albumOwner | tokens
	w.secrets = append(w.secrets, []secret{
		{"the archived photo", archived.ID, owners},
		{"the photo from before sharing begins", early.ID, owners},
		{"the city of those two", "Paris", albumOwner | reading},
		// A count names its month.
		{"the archived photo's month", `"2023-06`, owners},
		{"the early photo's month", `"2011-06`, owners},
		{"the shared photos' month", `"2024-06`, owners | members | visitors | partners},
	}...)
}

var sharedWithPartners = regexp.MustCompile(`"\$(photo|private|person|otherPerson)"`)

// namesWhatPartnersSee reports whether a partner may be told that they lack the right, and not only that there is no such thing.
func (r row) namesWhatPartnersSee() bool {
	arguments, _ := json.Marshal(r.arguments) // they are literals
	return sharedWithPartners.Match(arguments)
}

var partnerRows = []row{
	may(users|reading, "listPartners", nil),
	may(users|fullToken, "offerLibrary", JSON{"email": "$bystanderEmail"}),
	may(owning, "updatePartner", JSON{"userId": "$partner", "canEdit": true}),
	may(nobody, "updatePartner", JSON{"userId": "$owner", "canEdit": true}),
	may(partners|invitee, "acceptPartner", JSON{"userId": "$owner"}),
	may(nobody, "acceptPartner", JSON{"userId": "$partner"}),
	may(partners|invitee, "endPartner", JSON{"userId": "$owner"}),
	may(owning, "endPartner", JSON{"userId": "$partner"}),

	// Each gets an answer, in which the secrets are looked for.
	may(users|reading, "listMedia", JSON{"household": true}),
	may(users|reading, "listMedia", JSON{"household": true, "withoutMine": true, "stacked": true, "month": "2011-06"}),
	may(users|reading, "listMedia", JSON{"household": true, "shelf": "archive"}),
	may(users|reading, "listMedia", JSON{"household": true, "shelf": "trash"}),
	may(users|reading, "listMedia", JSON{"household": true, "shelf": "favourites"}),
	may(users|reading, "listMonths", JSON{"household": true}),
	may(users|reading, "listMonths", JSON{"household": true, "shelf": "archive"}),
	may(users|reading, "listOnThisDay", JSON{"household": true, "date": "2030-06-01"}),
	may(users|reading, "lookUpStacks", JSON{"household": true, "ids": list("$photo", "$archived", "$early", "$trashed")}),
	may(users|reading, "lookUpDates", JSON{"ids": list("$archived", "$early")}),
	may(users|reading, "lookUpDetails", JSON{"ids": list("$archived", "$early"), "details": list("taken")}),
	may(users|tokens, "lookUpMedia", JSON{"ids": list("$archived", "$early")}),
	may(users|tokens, "checkUploads", JSON{"sha256s": list("$archivedHash")}),

	may(albumOwner|tokens, "getMedium", JSON{"id": "$archived"}),
	may(albumOwner|tokens, "getMedium", JSON{"id": "$early"}),
	may(albumOwner|reading, "getUnedited", JSON{"id": "$archived"}),
	may(albumOwner|reading, "createDownload", JSON{"ids": list("$archived")}),
	may(owning, "saveMedia", JSON{"ids": list("$early")}),
	may(owning, "editMedia", JSON{"ids": list("$archived"), "archived": false}),
	may(owning, "editMedia", JSON{"ids": list("$early"), "takenLocal": "2024-01-01"}),
	may(owning, "editMedia", JSON{"ids": list("$photo"), "archived": true}),
	may(owning|editingPartner, "editMedia", JSON{"ids": list("$photo"), "addTags": list("new"), "lat": 1, "lon": 1}),
	may(owning|editingPartner, "setDetails", JSON{"items": list(JSON{"id": "$photo", "caption": "New"})}),
	may(owning|editingPartner, "revertDetails", JSON{"ids": list("$photo"), "details": list("caption")}),
	may(albumOwner|uploading, "addToAlbum", JSON{"id": "$myAlbum", "ids": list("$archived")}),
	may(viewingPartner|partnersPartner, "listMedia", JSON{"albumId": "$borrowing"}),
	may(viewingPartner|partnersPartner, "listMonths", JSON{"albumId": "$borrowing"}),
	may(viewingPartner|partnersPartner, "getAlbum", JSON{"id": "$borrowing"}),
}
