package main

import (
	"bytes"
	"fmt"
	"time"

	"github.com/pquerna/otp/totp"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/testkit/apptest"
)

// Operations on a selection get 100 media.

func (t *tour) library(user *client.Client) {
	for _, name := range []string{"getServer", "getMe", "listMonths", "listAlbums", "listPlaces", "listClusters", "heartbeat"} {
		t.call(user, name, nil)
	}
	t.call(user, "listAlbumHistories", nil)
	t.call(user, "listOnThisDay", nil, "date=2030-06-15")
	t.call(user, "searchMedia", nil, "q=beach")
	ids := column(t.call(user, "listMedia", nil), "id")
	selection := object{"ids": ids}
	full := t.call(user, "lookUpMedia", selection)
	t.call(user, "getMedium", nil, first(full, "id"))
	t.call(user, "listLines", nil, first(full, "id"))
	search := object{"title": "Tour", "parameters": "q=beach", "coverId": first(full, "id")}
	saved := t.call(user, "saveSearch", search)["id"]
	t.call(user, "replaceSavedSearch", search, saved)
	for _, name := range []string{"listSavedSearches", "listFacets", "listThings"} {
		t.call(user, name, nil)
	}
	t.call(user, "removeSavedSearch", nil, saved)
	t.call(user, "checkUploads", object{"sha256s": column(full, "sha256")})
	t.call(user, "editMedia", object{"ids": ids, "shiftSeconds": 60, "caption": "At the sea"})
	t.call(user, "describeUploads", object{"items": []object{{"id": first(full, "id"), "caption": "From a sidecar"}}})
	t.call(user, "createDownload", selection)
	whole := object{"ids": []string{t.realPhoto(user), t.realPhoto(user)}} // a ZIP checks each file's hash
	t.fetch("getDownload", t.call(user, "createDownload", whole)["url"])

	for _, name := range []string{"listDuplicates", "getClutter", "listLargest"} {
		t.call(user, name, nil)
	}
	t.call(user, "listClutter", nil, "kind=noAlbum")
	if t.err != nil {
		return
	}
	// This library has no duplicates. The scenario tidying times these three with some.
	t.call(user, "setDistinct", object{"ids": ids[:2], "distinct": true})
	t.call(user, "mergeDuplicates", object{"groups": []object{{"mediaIds": ids[:2]}}})
	t.call(user, "unmergeDuplicates", selection)
	t.call(user, "stackMedia", selection)
	t.call(user, "lookUpStacks", object{"ids": ids[:1]})
	t.call(user, "putOnTop", nil, ids[0])
	t.call(user, "placeMedia", t.call(user, "unstackMedia", selection))

	album := t.call(user, "createAlbum", object{"title": "Tour"})["id"]
	t.call(user, "addToAlbum", selection, album)
	t.call(user, "getAlbum", nil, album)
	t.call(user, "updateAlbum", object{"title": "Renamed"}, album)
	t.call(user, "removeFromAlbum", selection, album)
	t.call(user, "deleteAlbum", nil, album)

	t.upload(user, ownUploads)
	t.call(user, "trashMedia", selection)
	t.call(user, "restoreMedia", selection)
	t.call(user, "trashMedia", selection)
	t.call(user, "deleteMedia", selection)
	t.call(user, "trashMedia", object{"ids": column(t.call(user, "listMedia", nil), "id")})
	t.call(user, "deleteTrashed", object{"ids": []any{first(t.call(user, "listTrash", nil), "id")}})
	t.call(user, "emptyTrash", nil)
}

// uploadOperations names the steps of an upload.
type uploadOperations struct{ reserve, list, get, pause, cancel, complete, receipts string }

var (
	ownUploads = uploadOperations{
		reserve: "reserveUploads", list: "listUploads", get: "getUpload",
		cancel: "cancelUpload", complete: "completeUploads", receipts: "getReceipts",
	}
	guestUploads = uploadOperations{
		reserve: "reserveGuestUploads", list: "listGuestUploads", get: "getGuestUpload", pause: "pauseGuestUploads",
		cancel: "cancelGuestUpload", complete: "completeGuestUploads", receipts: "getGuestReceipts",
	}
)

// upload serves for users and guests, whose paths begin with the link.
func (t *tour) upload(user *client.Client, names uploadOperations, link ...any) {
	data := apptest.Noise()
	files := []client.File{client.FileOf("a.png", data), client.FileOf("b.png", apptest.Noise())}
	reserved := t.call(user, names.reserve, object{"files": files}, link...)
	if t.err != nil {
		return
	}
	ids := column(reserved, "uploadId")
	t.call(user, names.list, nil, link...)
	t.call(user, names.get, nil, append(link, ids[0])...)
	if names.pause != "" {
		t.call(user, names.pause, object{"uploadIds": ids[1:]}, link...)
	}
	t.call(user, names.cancel, nil, append(link, ids[1])...)
	part := first(reserved, "parts").([]any)[0].(object)
	target := client.Part{URL: part["url"].(string), Size: int64(len(data)), Headers: map[string]string{}}
	for name, value := range part["headers"].(object) {
		target.Headers[name] = value.(string)
	}
	t.time("PUT", func() error { return user.PutPart(t.ctx, target, bytes.NewReader(data)) })
	t.call(user, names.complete, object{"uploadIds": ids[:1]}, link...)
	t.call(user, names.receipts, object{"ids": ids[:1]}, link...)
}

func (t *tour) sharing(owner *client.Client) {
	album := t.call(owner, "createAlbum", object{"title": "Shared"})["id"]
	selection := object{"ids": column(t.call(owner, "listMedia", nil), "id")}
	t.call(owner, "addToAlbum", selection, album)
	link := t.call(owner, "createLink", object{"uploadCapBytes": 1e9}, album)
	t.call(owner, "listLinks", nil, album)
	visitor, token := client.New(t.URL), link["token"]
	t.call(visitor, "getLinkedAlbum", nil, token)
	t.call(visitor, "listLinkedAdditions", nil, token)
	t.call(visitor, "renewLinkPass", nil, token)
	t.call(visitor, "listLinkedAlbums", nil, token)
	t.call(visitor, "listLinkedMonths", nil, token)
	t.call(visitor, "getLinkedMedium", nil, token, first(t.call(visitor, "listLinkedMedia", nil, token), "id"))
	t.call(visitor, "lookUpLinkedMedia", selection, token)
	t.call(visitor, "createLinkedDownload", object{}, token)
	t.fetch("getLinkCard", fmt.Sprint("/api/v1/links/", token, "/card.jpg"))
	t.upload(visitor, guestUploads, token)
	t.call(owner, "updateLink", object{"password": rig.Password}, album, link["id"])
	t.call(visitor, "unlockLink", object{"password": rig.Password}, token)
	t.call(owner, "revokeLink", nil, album, link["id"])

	member, them := t.newUser()
	for _, answer := range []string{"declineAlbumInvitation", "acceptAlbumInvitation"} {
		t.call(owner, "inviteMember", object{"email": them["email"], "role": "viewer"}, album)
		t.call(member, "listAlbumInvitations", nil)
		t.call(member, answer, nil, album)
	}
	t.keeping(owner, member, album)
	t.sharedAlbums(owner, member, album)
	t.call(owner, "listMembers", nil, album)
	t.call(owner, "getMember", nil, album, them["id"])
	t.call(owner, "updateMember", object{"role": "contributor"}, album, them["id"])
	t.call(owner, "handOverAlbum", object{"userId": them["id"]}, album)
	t.call(member, "removeMember", nil, album, t.call(owner, "getMe", nil)["id"])
	t.call(member, "deleteMe", object{"password": rig.Password})
}

func (t *tour) account(email string) {
	user := client.New(t.URL)
	tokens := t.call(user, "logIn", object{"email": email, "password": rig.Password})
	user.SetToken(fmt.Sprint(t.call(user, "refresh", object{"refreshToken": tokens["refreshToken"]})["accessToken"]))
	t.call(user, "updateMe", object{"name": "Renamed"})
	t.call(user, "confirm", object{"password": rig.Password})
	t.call(user, "revokeToken", nil, t.call(user, "createToken", object{"name": "Tour", "scope": "read"})["id"])
	for _, name := range []string{"getSecurity", "listTokens", "listSessions", "previewDeleteMe", "finishReview", "logOut"} {
		t.call(user, name, nil)
	}

	// These end sessions, so they get an account of their own. None reads the library.
	user, _ = t.newUser()
	t.call(user, "changeEmail", object{"email": id.New() + "@example.com"})
	code, _ := totp.GenerateCode(fmt.Sprint(t.call(user, "setUpTotp", nil)["secret"]), time.Now()) // a wrong code fails the next call
	t.call(user, "enableTotp", object{"code": code})
	for _, name := range []string{"renewRecoveryCodes", "disableTotp", "endOtherSessions"} {
		t.call(user, name, nil)
	}
	t.call(user, "changePassword", object{"currentPassword": rig.Password, "newPassword": rig.Password + "!"})
	t.call(user, "endSession", nil, first(t.call(user, "listSessions", nil), "id"))
}

func (t *tour) admin(admin *client.Client) {
	for _, name := range []string{"getOverview", "listUsers", "listInvitations", "listFailures", "listDeadLetters", "listFindings"} {
		t.call(admin, name, nil)
	}
	t.call(admin, "getRecognition", nil)
	t.call(admin, "cancelInstallation", nil)
	t.call(admin, "confirm", object{"password": rig.Password})
	t.backups(admin)
	invitation := t.call(admin, "createInvitation", object{})
	t.call(admin, "checkInvitation", object{"token": invitation["token"]})
	t.call(admin, "withdrawInvitation", nil, invitation["id"])
	t.call(admin, "renderAgain", object{"media": "failed"})
	t.call(admin, "retryDeadLetters", object{})
	user, them := t.newUser()
	t.call(admin, "updateUser", object{"limitBytes": 1}, them["id"])
	reset := t.call(admin, "createPasswordReset", nil, them["id"])["token"]
	t.call(user, "checkReset", object{"token": reset})
	t.call(user, "resetPassword", object{"token": reset, "password": rig.Password})
	t.call(admin, "previewDeleteUser", nil, them["id"])
	t.call(admin, "deleteUser", nil, them["id"])
}
