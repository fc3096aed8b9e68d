package access_test

import (
	"slices"

	"albumen/internal/testkit/apptest"
)

// guestKey is every visitor's in the matrix. At another link it makes someone else.
const guestKey = "the key of a visitor's browser"

func asGuest(arguments JSON) JSON {
	arguments["token"], arguments["X-Guest-Key"] = "$myLink", guestKey
	return arguments
}

var reactionRows = []row{
	may(albumOwner|reading|members, "listReactions", JSON{"id": "$album"}),
	may(albumOwner|reading|members, "listReactions", JSON{"id": "$album", "mediaId": "$photo", "kind": "heart"}),
	may(albumOwner|reading, "listReactions", JSON{"id": "$inner", "mediaId": "$photo"}),
	may(nobody, "listReactions", JSON{"id": "$album", "mediaId": "$trashed"}),
	may(albumOwner|reading|members, "countReactions", JSON{"id": "$album", "ids": list("$photo", "$private", "$trashed")}),
	may(owning|members, "giveHeart", JSON{"id": "$album", "mediaId": "$photo"}),
	may(nobody, "giveHeart", JSON{"id": "$album", "mediaId": "$private"}),
	may(nobody, "giveHeart", JSON{"id": "$myAlbum", "mediaId": "$photo"}),
	may(owning|members, "takeHeart", JSON{"id": "$album", "mediaId": "$photo"}),
	may(owning|members, "addComment", JSON{"id": "$album", "mediaId": "$photo", "text": "New"}),
	may(owning, "addComment", JSON{"id": "$album", "mediaId": "$photo", "text": "New", "linkId": "$linkId"}),
	may(owning|viewer, "removeReaction", JSON{"id": "$album", "reactionId": "$viewersComment"}),
	may(owning, "removeReaction", JSON{"id": "$album", "reactionId": "$visitorsComment", "allFrom": "link"}),
	may(nobody, "removeReaction", JSON{"id": "$myAlbum", "reactionId": "$viewersComment"}),

	may(visitors|stranger, "listLinkedReactions", asGuest(JSON{})),
	may(visitors, "listLinkedReactions", asGuest(JSON{"mediaId": "$photo"})),
	may(visitors|stranger, "countLinkedReactions", asGuest(JSON{"ids": list("$photo", "$private", "$trashed")})),
	may(visitors, "giveLinkedHeart", asGuest(JSON{"mediaId": "$photo", "name": "Guest"})),
	may(nobody, "giveLinkedHeart", asGuest(JSON{"mediaId": "$private", "name": "Guest"})),
	may(visitors, "takeLinkedHeart", asGuest(JSON{"mediaId": "$photo"})),
	may(visitors, "addLinkedComment", asGuest(JSON{"mediaId": "$photo", "name": "Guest", "text": "New"})),
	may(nobody, "addLinkedComment", asGuest(JSON{"mediaId": "$trashed", "name": "Guest", "text": "New"})),
	may(linkVisitor, "removeLinkedReaction", asGuest(JSON{"reactionId": "$visitorsComment"})),
	may(nobody, "removeLinkedReaction", asGuest(JSON{"reactionId": "$viewersComment"})),
}

// addReactions lets all links allow reactions, and has people talk about the shared photo.
func (w *world) addReactions(owner, member *apptest.User, open apptest.Link) {
	w.Exec("UPDATE links SET reactions = 1")
	comments := "/media/" + w.names["photo"].(string) + "/comments"
	inAlbum, inInner := "/albums/"+w.names["album"].(string)+comments, "/albums/"+w.names["inner"].(string)+comments
	guest := w.Visitor()
	apptest.GiveGuestKey(guest.Client, guestKey)
	w.names["viewersComment"] = member.Must("POST", inAlbum, JSON{"text": "Members' secret"})["id"]
	w.names["visitorsComment"] = guest.Must("POST", open.Path+comments, JSON{"name": "Guest", "text": "Visitor's secret"})["id"]
	owner.Must("POST", inAlbum, JSON{"text": "Replied secret", "linkId": open.ID})
	owner.Must("POST", inInner, JSON{"text": "Remarked secret"})
	owner.Must("PATCH", open.Settings, JSON{"label": "Secret link"})
	const readers = albumOwner | reading | members
	w.secrets = slices.Concat(w.secrets, []secret{
		{"a member's comment", "Members' secret", readers},
		{"a visitor's comment", "Visitor's secret", readers | linkVisitor},
		{"the owner's reply", "Replied secret", readers | linkVisitor},
		{"a comment in the inner album", "Remarked secret", albumOwner | reading},
		{"a link's label", "Secret link", albumOwner | reading},
	})
}
