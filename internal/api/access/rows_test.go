package access_test

import (
	"slices"

	"albumen/internal/media/sidecar"
	"albumen/internal/testkit/apptest"
)

// The callers of the access matrix. Everything is about one album and its owner.
const (
	anonymous      callers = 1 << iota // has only a revoked link
	linkVisitor                        // the link allows downloads and uploads
	lockedOut                          // has a link, and not its password
	unlocked                           // has that link's pass
	stranger                           // has an account, and a link to an album of their own
	devicePassword                     // the owner's, which opens no operation
	invitee                            // hasn't answered
	viewer
	contributor
	removedMember
	viewingPartner // the partners are no members
	editingPartner
	formerPartner
	partnersPartner // of the editing one
	admin           // no member
	readToken       // the tokens are the owner's
	uploadToken
	fullToken
	albumOwner

	everyone = albumOwner<<1 - 1
	nobody   = callers(0)

	visitors  = linkVisitor | unlocked
	members   = viewer | contributor
	partners  = viewingPartner | editingPartner
	users     = stranger | invitee | members | removedMember | partners | formerPartner | partnersPartner | admin | albumOwner
	tokens    = readToken | uploadToken | fullToken
	owning    = albumOwner | fullToken
	reading   = readToken | fullToken
	uploading = uploadToken | fullToken
)

// accessRows says who succeeds at each operation; everyone else must be refused, with nothing changed.
// Arguments go to the path, the query or the body as the OpenAPI document says. newWorld explains the $names.
var accessRows = slices.Concat(albumRows, partnerRows, reactionRows, findingRows)

var albumRows = []row{
	// Anyone, with whatever credential the request itself holds.
	may(everyone, "getServer", nil),
	may(everyone, "signUp", JSON{"email": "new@example.com", "password": apptest.Password}),
	may(everyone, "checkInvitation", JSON{"token": "guessed"}).asFarAs("invalid_invitation"),
	may(everyone, "logIn", JSON{"email": "$bystanderEmail", "password": apptest.Password}),
	may(everyone, "refresh", JSON{"refreshToken": "$bystanderRefresh"}),
	may(everyone, "checkReset", JSON{"token": "guessed"}).asFarAs("invalid_reset"),
	may(everyone, "resetPassword", JSON{"token": "guessed", "password": apptest.Password}).asFarAs("invalid_reset"),
	may(everyone, "startProvider", nil).asFarAs("no_provider"),
	may(everyone, "logInByProvider", JSON{"code": "c", "state": "s"}).asFarAs("no_provider"),
	may(everyone, "getDownload", JSON{"token": "$bystanderDownload"}),
	may(nobody, "getDownload", JSON{"token": "$removedDownload"}),

	// The caller's own account.
	may(users|tokens, "getMe", nil),
	may(users|fullToken, "updateMe", JSON{"name": "Other"}),
	may(users|fullToken, "heartbeat", nil),
	may(users|reading, "followChanges", JSON{"seconds": 0}),
	may(users|reading, "listNews", nil),
	may(users|reading, "countUnreadNews", nil),
	may(users|fullToken, "markNewsRead", JSON{"until": "2020-01-01T00:00:00Z"}),
	may(users, "logOut", nil),
	may(users, "confirm", JSON{"password": apptest.Password}),
	may(users, "changePassword", JSON{"currentPassword": apptest.Password, "newPassword": "another password"}),
	may(users, "changeEmail", JSON{"email": "corrected@example.com"}),
	may(users, "previewDeleteMe", nil),
	may(users, "deleteMe", JSON{"password": apptest.Password}),
	may(users, "getSecurity", nil),
	may(users, "finishReview", nil),
	may(users, "listSessions", nil),
	may(users, "endOtherSessions", nil),
	may(albumOwner, "endSession", JSON{"id": "$session"}),
	may(users, "listTokens", nil),
	may(users, "createToken", JSON{"name": "New", "scope": "full"}),
	may(albumOwner, "revokeToken", JSON{"id": "$apiToken"}),
	may(users, "listDevices", nil),
	may(users, "createDevice", JSON{"name": "Phone"}),
	may(albumOwner|contributor, "createDevice", JSON{"name": "Phone", "albumId": "$album"}),
	may(albumOwner|contributor, "grantDevice", JSON{"name": "Phone", "code": "$privateHash", "albumId": "$album"}),
	may(albumOwner, "updateDevice", JSON{"id": "$device", "albumId": "$album"}),
	may(nobody, "updateDevice", JSON{"id": "$device", "albumId": "$bystanderAlbum"}),
	may(albumOwner, "renewDevicePassword", JSON{"id": "$device"}),
	may(albumOwner, "removeDevice", JSON{"id": "$device"}),
	may(users|reading, "listDeviceFiles", nil),
	may(albumOwner|reading, "getDeviceFile", JSON{"id": "$deviceFile"}),
	may(users, "setUpTotp", nil),
	may(users, "enableTotp", JSON{"code": "000000"}).asFarAs("totp_not_set_up"),
	may(users, "disableTotp", nil),
	may(users, "renewRecoveryCodes", nil).asFarAs("totp_not_set_up"),
	may(users, "connectProvider", JSON{"code": "c", "state": "s"}).asFarAs("no_provider"),
	may(users, "confirmByProvider", JSON{"code": "c", "state": "s"}).asFarAs("no_provider"),
	may(users, "disconnectProvider", nil),

	// The caller's own library. Each gets an answer, which must hold nothing of the owner's.
	may(users|reading, "listMedia", nil),
	may(users|reading, "listMedia", JSON{"shelf": "trash"}),
	may(users|reading, "listMonths", nil),
	may(users|reading, "listOnThisDay", JSON{"date": "2030-06-01"}),
	may(users|reading, "searchMedia", JSON{"q": "secret"}),
	may(users|reading, "searchMedia", JSON{"placeId": 1}),
	may(users|reading, "searchMedia", JSON{"q": "secret", "order": "relevance", "unlikely": true, "explain": true}),
	may(albumOwner|reading|partners, "searchMedia", JSON{"like": "$photo"}).asFarAs("not_recognised"),
	may(albumOwner|reading|partners, "listLines", JSON{"id": "$photo"}),
	may(users|reading, "listThings", nil),
	may(users|reading, "listFacets", nil),
	may(users|reading, "listTags", nil),
	may(users|reading, "findTowns", nil),
	may(users|reading, "lookUpDetails", JSON{"ids": list("$photo", "$private"), "details": list("label", "hierarchy", "position")}),
	may(users|reading, "listSavedSearches", nil),
	may(users|fullToken, "saveSearch", JSON{"title": "Mine", "parameters": "q=mine"}),
	may(albumOwner|fullToken, "saveSearch", JSON{"title": "Mine", "parameters": "q=mine", "coverId": "$photo"}),
	may(albumOwner|fullToken, "replaceSavedSearch", JSON{"id": "$savedSearch", "title": "Mine", "parameters": "q=a", "coverId": "$photo"}),
	may(albumOwner|fullToken, "removeSavedSearch", JSON{"id": "$savedSearch"}),
	may(users|reading, "listPlaces", nil),
	may(users|reading, "listClusters", JSON{"bounds": "-180,-85,180,85"}),
	may(users|tokens, "listAlbums", nil),
	may(users|tokens, "listAlbumHistories", nil),
	may(users|reading, "listAlbumInvitations", nil),
	may(users|fullToken, "emptyTrash", nil),
	may(users|reading, "listTrash", nil),
	may(users|fullToken, "deleteTrashed", JSON{"ids": list("$trashed", "$photo")}),
	may(users|reading, "lookUpDates", JSON{"ids": list("$photo", "$private", "$trashed")}),
	may(users|tokens, "lookUpMedia", JSON{"ids": list("$photo", "$private", "$trashed", "$contribution")}),
	may(users|tokens, "checkUploads", JSON{"sha256s": list("$privateHash")}),
	may(users|uploading, "reserveUploads", JSON{"files": "$privateFiles"}),
	may(users|uploading, "completeUploads", JSON{"uploadIds": list("$upload", "$private")}),
	may(users|uploading, "uploadFile", JSON{"name": "a.png"}),
	may(albumOwner|uploading|contributor, "uploadFile", JSON{"name": "a.png", "albumId": "$album"}),
	may(users|fullToken, "listUploads", nil),
	may(users|fullToken, "getReceipts", JSON{"ids": list("$photo", "$private", "$trashed", "$contribution")}),
	may(users|uploading, "createAlbum", JSON{"title": "New"}),

	// Media.
	may(albumOwner|tokens|members|partners, "getMedium", JSON{"id": "$photo"}),
	may(albumOwner|tokens|members, "getMedium", JSON{"id": "$contribution"}),
	may(albumOwner|tokens|partners, "getMedium", JSON{"id": "$private"}),
	may(albumOwner|tokens, "getMedium", JSON{"id": "$trashed"}),
	may(removedMember, "getMedium", JSON{"id": "$withdrawn"}),
	may(owning|editingPartner, "editMedia", JSON{"ids": list("$photo"), "caption": "New"}),
	may(contributor, "editMedia", JSON{"ids": list("$contribution"), "caption": "New"}),
	may(owning, "describeUploads", JSON{"items": list(JSON{"id": "$photo", "caption": "New"})}),
	may(owning, "deleteEarlierFiles", JSON{"id": "$photo"}),
	may(owning, "setDetails", JSON{"items": list(JSON{"id": "$photo", "rating": 2})}),
	may(owning, "revertDetails", JSON{"ids": list("$photo"), "details": list("label")}),
	may(owning, "putSidecar", JSON{"id": "$photo", "xmp": sidecar.Details{Caption: "New"}.XMP()}),
	may(albumOwner|reading|editingPartner, "getUnedited", JSON{"id": "$photo"}),
	may(albumOwner|reading, "getSidecar", JSON{"id": "$photo"}),
	may(owning, "describeUploads", JSON{"items": list(JSON{"id": "$photo", "stack": JSON{"stackId": "a", "choice": "top"}})}),
	may(owning|editingPartner, "setDates", JSON{"items": list(JSON{"id": "$photo", "takenLocal": "2001-01-01T00:00:00"})}),
	may(users|reading, "lookUpStacks", JSON{"ids": list("$photo", "$private", "$trashed")}),
	may(albumOwner|reading|members, "lookUpStacks", JSON{"ids": list("$photo", "$private"), "albumId": "$album"}),
	may(users|reading, "listDuplicates", nil),
	may(users|reading, "getClutter", nil),
	may(users|reading, "listClutter", JSON{"kind": "noAlbum"}),
	may(users|reading, "listLargest", nil),
	may(owning, "mergeDuplicates", JSON{"groups": list(JSON{"mediaIds": list("$photo", "$private")})}),
	may(nobody, "mergeDuplicates", JSON{"groups": list(JSON{"mediaIds": list("$photo", "$contribution")})}),
	may(users|fullToken, "unmergeDuplicates", JSON{"ids": list("$trashed")}),
	may(owning, "setDistinct", JSON{"ids": list("$photo", "$private"), "distinct": true}),
	may(owning, "stackMedia", JSON{"ids": list("$photo", "$private")}),
	may(nobody, "stackMedia", JSON{"ids": list("$photo", "$contribution")}),
	may(owning, "unstackMedia", JSON{"ids": list("$photo")}),
	may(owning, "putOnTop", JSON{"id": "$photo"}).asFarAs("not_stacked"),
	may(owning, "placeMedia", JSON{"items": list(JSON{"id": "$photo", "stackId": "a", "choice": "top"})}),
	may(owning, "trashMedia", JSON{"ids": list("$mine", "$photo")}),
	may(contributor, "trashMedia", JSON{"ids": list("$contribution")}),
	may(owning, "restoreMedia", JSON{"ids": list("$trashed")}),
	may(owning, "deleteMedia", JSON{"ids": list("$trashed")}),
	may(albumOwner|reading|members, "createDownload", JSON{"albumId": "$album"}),
	may(albumOwner|reading|members|partners, "createDownload", JSON{"ids": list("$mine", "$photo")}),
	may(albumOwner|reading|partners, "createDownload", JSON{"ids": list("$photo", "$private")}),
	may(albumOwner|uploading|contributor, "reserveUploads", JSON{"albumId": "$album", "files": "$newFiles"}),
	may(albumOwner|uploading, "getUpload", JSON{"id": "$upload"}),
	may(albumOwner|uploading, "cancelUpload", JSON{"id": "$upload"}),
	may(nobody, "getUpload", JSON{"id": "$guestUpload"}),

	// People are for their owner and their partners, even in a photo that an album shares.
	may(users|reading, "listPeople", nil),
	may(users|reading, "listSuggestions", nil),
	may(albumOwner|reading, "listSuggestions", JSON{"personId": "$person"}),
	may(users|reading, "searchMedia", JSON{"personId": "$person"}),
	may(albumOwner|reading, "getPerson", JSON{"id": "$person"}),
	may(owning|editingPartner, "editPerson", JSON{"id": "$person", "name": "New"}),
	may(owning, "mergePeople", JSON{"id": "$person", "personIds": list("$otherPerson")}),
	may(owning, "keepPeopleApart", JSON{"id": "$person", "personId": "$otherPerson"}),
	may(owning, "removeFromPerson", JSON{"id": "$person", "ids": list("$photo")}),
	may(albumOwner|reading|partners, "listFaces", JSON{"id": "$photo"}),
	may(contributor, "listFaces", JSON{"id": "$contribution"}),
	may(albumOwner|reading|partners, "getPortrait", JSON{"id": "$photo", "faceId": "$face"}),
	may(owning, "markFace", JSON{"id": "$photo", "faceId": "$face", "personId": "$otherPerson"}),
	may(owning, "markFace", JSON{"id": "$mine", "personId": "$person"}),
	may(users, "getPeopleSetting", nil),
	may(users, "switchPeople", JSON{"on": false}),

	// Albums.
	may(albumOwner|tokens|members, "getAlbum", JSON{"id": "$album"}),
	may(albumOwner|tokens, "getAlbum", JSON{"id": "$inner"}),
	may(albumOwner|reading|members, "listMedia", JSON{"albumId": "$album"}),
	may(albumOwner|reading, "listMedia", JSON{"albumId": "$inner"}),
	may(albumOwner|reading|members, "listMonths", JSON{"albumId": "$album"}),
	may(albumOwner|uploading, "createAlbum", JSON{"title": "New", "parentId": "$album"}),
	may(owning, "updateAlbum", JSON{"id": "$album", "title": "New", "coverId": "$contribution"}),
	may(owning, "updateAlbum", JSON{"id": "$myAlbum", "parentId": "$album"}),
	may(nobody, "updateAlbum", JSON{"id": "$myAlbum", "coverId": "$photo"}),
	may(owning, "deleteAlbum", JSON{"id": "$album"}),
	may(owning|contributor, "addToAlbum", JSON{"id": "$album", "ids": list("$mine")}),
	may(owning, "addToAlbum", JSON{"id": "$album", "ids": list("$private")}),
	may(albumOwner|uploading|partners, "addToAlbum", JSON{"id": "$myAlbum", "ids": list("$photo")}),
	may(contributor, "addToAlbum", JSON{"id": "$myAlbum", "ids": list("$contribution")}),
	may(owning, "removeFromAlbum", JSON{"id": "$album", "ids": list("$photo")}),
	may(owning|contributor, "removeFromAlbum", JSON{"id": "$album", "ids": list("$contribution")}),

	// What anyone who sees a photo or an album can keep of it.
	may(owning|members|partners, "editMedia", JSON{"ids": list("$mine", "$photo"), "favourite": true}),
	may(owning|partners, "editMedia", JSON{"ids": list("$photo", "$private"), "favourite": true}),
	may(owning, "editMedia", JSON{"ids": list("$photo"), "favourite": true, "archived": true}),
	may(owning|members|partners, "saveMedia", JSON{"ids": list("$photo")}),
	may(owning|partners, "saveMedia", JSON{"ids": list("$photo", "$private")}),
	may(owning, "saveMedia", JSON{"ids": list("$trashed")}),
	may(owning|members, "showAlbum", JSON{"id": "$album", "shown": true}),
	may(owning, "showAlbum", JSON{"id": "$inner", "shown": true}),
	may(owning, "moveInAlbum", JSON{"id": "$album", "ids": list("$contribution"), "beforeId": "$photo"}),
	may(nobody, "moveInAlbum", JSON{"id": "$album", "ids": list("$private")}),
	may(nobody, "moveInAlbum", JSON{"id": "$album", "ids": list("$photo"), "beforeId": "$private"}),
	may(albumOwner|reading|members, "createDownload", JSON{"albumId": "$album", "includeInside": true}),

	// Members.
	may(owning|members, "choosePositions", JSON{"id": "$album", "shown": false}),
	may(albumOwner|reading|members, "listMembers", JSON{"id": "$album"}),
	may(owning|members, "getMember", JSON{"id": "$album", "userId": "$viewer"}),
	may(nobody, "getMember", JSON{"id": "$album", "userId": "$bystander"}),
	may(owning, "inviteMember", JSON{"id": "$album", "email": "$bystanderEmail", "role": "viewer"}),
	may(owning, "updateMember", JSON{"id": "$album", "userId": "$viewer", "role": "contributor"}),
	may(owning|viewer, "removeMember", JSON{"id": "$album", "userId": "$viewer"}),
	may(owning, "handOverAlbum", JSON{"id": "$album", "userId": "$viewer"}),
	may(nobody, "handOverAlbum", JSON{"id": "$album", "userId": "$bystander"}),
	may(invitee|members, "acceptAlbumInvitation", JSON{"id": "$album"}),
	may(invitee, "declineAlbumInvitation", JSON{"id": "$album"}),

	// Links, and their visitors.
	may(owning, "listLinks", JSON{"id": "$album"}),
	may(owning, "createLink", JSON{"id": "$album"}),
	may(owning, "updateLink", JSON{"id": "$album", "linkId": "$linkId", "showPositions": true}),
	may(nobody, "updateLink", JSON{"id": "$myAlbum", "linkId": "$linkId", "uploadCapBytes": 0}),
	may(owning, "revokeLink", JSON{"id": "$album", "linkId": "$linkId"}),
	may(nobody, "revokeLink", JSON{"id": "$myAlbum", "linkId": "$linkId"}),
	may(visitors|lockedOut|stranger, "unlockLink", JSON{"token": "$myLink", "password": "sesame"}),
	may(visitors|stranger, "getLinkedAlbum", JSON{"token": "$myLink"}),
	may(visitors|stranger, "renewLinkPass", JSON{"token": "$myLink"}),
	may(visitors|stranger, "listLinkedAdditions", JSON{"token": "$myLink", "after": 1}),
	may(users|fullToken, "listSelectionLinks", nil),
	may(users|fullToken, "createSelectionLink", JSON{"ids": list("$mine"), "title": "New"}),
	may(owning|editingPartner, "createSelectionLink", JSON{"ids": list("$mine", "$photo"), "title": "New"}),
	may(visitors|stranger, "listLinkedAlbums", JSON{"token": "$myLink"}),
	may(visitors, "listLinkedMedia", JSON{"token": "$myLink", "albumId": "$album"}),
	may(nobody, "listLinkedMedia", JSON{"token": "$myLink", "albumId": "$inner"}),
	may(nobody, "listLinkedMonths", JSON{"token": "$myLink", "albumId": "$inner"}),
	may(nobody, "createLinkedDownload", JSON{"token": "$myLink", "albumId": "$inner"}),
	may(visitors|stranger, "getLinkCard", JSON{"token": "$myLink"}),
	may(visitors|stranger, "listLinkedMedia", JSON{"token": "$myLink"}),
	may(visitors|stranger, "listLinkedMonths", JSON{"token": "$myLink"}),
	may(visitors|stranger, "followLinkedChanges", JSON{"token": "$myLink", "seconds": 0}),
	may(visitors|stranger, "lookUpLinkedMedia", JSON{"token": "$myLink", "ids": list("$photo", "$private", "$trashed", "$withdrawn")}),
	may(visitors, "getLinkedMedium", JSON{"token": "$myLink", "id": "$photo"}),
	may(nobody, "getLinkedMedium", JSON{"token": "$myLink", "id": "$private"}),
	may(nobody, "getLinkedMedium", JSON{"token": "$myLink", "id": "$trashed"}),
	may(visitors|stranger, "createLinkedDownload", JSON{"token": "$myLink"}),
	may(visitors, "createLinkedDownload", JSON{"token": "$myLink", "ids": list("$photo")}),
	may(nobody, "createLinkedDownload", JSON{"token": "$myLink", "ids": list("$photo", "$private")}),
	may(visitors|stranger, "reserveGuestUploads", JSON{"token": "$myLink", "files": "$privateFiles"}),
	may(visitors|stranger, "completeGuestUploads", JSON{"token": "$myLink", "uploadIds": list("$upload", "$private")}),
	may(visitors|stranger, "listGuestUploads", JSON{"token": "$myLink"}),
	may(visitors|stranger, "getGuestReceipts", JSON{"token": "$myLink", "ids": list("$photo", "$private", "$trashed")}),
	may(visitors|stranger, "pauseGuestUploads", JSON{"token": "$myLink", "uploadIds": list("$upload")}),
	may(linkVisitor, "getGuestUpload", JSON{"token": "$myLink", "id": "$guestUpload"}),
	may(linkVisitor, "cancelGuestUpload", JSON{"token": "$myLink", "id": "$guestUpload"}),
	may(nobody, "getGuestUpload", JSON{"token": "$myLink", "id": "$upload"}),
	may(nobody, "cancelGuestUpload", JSON{"token": "$myLink", "id": "$upload"}),

	// Admins. Their answers too must hold nothing of the owner's library.
	may(admin, "listUsers", nil),
	may(admin, "updateUser", JSON{"id": "$bystander", "disabled": true}),
	may(admin, "previewDeleteUser", JSON{"id": "$bystander"}),
	may(admin, "deleteUser", JSON{"id": "$bystander"}),
	may(admin, "createPasswordReset", JSON{"id": "$bystander"}),
	may(admin, "listInvitations", nil),
	may(admin, "createInvitation", nil),
	may(admin, "withdrawInvitation", JSON{"id": "$signUpInvitation"}),
	may(admin, "getOverview", nil),
	may(admin, "getBackup", nil),
	may(admin, "chooseBackupPlace", nil),
	may(admin, "backUpNow", nil).asFarAs("no_backup_place"),
	may(admin, "chooseNotificationUrl", JSON{"url": ""}),
	may(admin, "testNotification", nil).asFarAs("no_notification_url"),
	may(admin, "getRecognition", nil),
	may(admin, "installModels", nil),
	may(admin, "cancelInstallation", nil),
	may(admin, "listFailures", nil),
	may(admin, "listFindings", nil),
	may(admin, "browseFolders", nil),
	may(admin, "listFolders", nil),
	may(admin, "connectFolder", JSON{"path": "/photos", "userId": "$bystander"}).asFarAs("no_folder_roots"),
	may(admin, "moveFolder", JSON{"id": "$folder", "path": "/photos"}).asFarAs("no_folder_roots"),
	may(admin, "scanFolder", JSON{"id": "$folder"}),
	may(admin, "disconnectFolder", JSON{"id": "$folder"}),
	may(admin, "removeFolder", JSON{"id": "$folder"}).asFarAs("folder_connected"),
	may(admin, "listMissingFiles", JSON{"id": "$folder"}),
	may(admin, "forgetMissingFiles", JSON{"id": "$folder"}),
	may(admin, "renderAgain", JSON{"media": "failed"}),
	may(admin, "listDeadLetters", nil),
	may(admin, "retryDeadLetters", JSON{"ids": list("1")}),
}
