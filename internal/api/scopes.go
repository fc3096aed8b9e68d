package api

import (
	"strings"

	"albumen/internal/account"
)

var (
	anyToken  = []account.Scope{account.ReadScope, account.UploadScope, account.FullScope}
	reading   = []account.Scope{account.ReadScope, account.FullScope}
	uploading = []account.Scope{account.UploadScope, account.FullScope}
	noToken   = []account.Scope{}
)

// scopes declares which API tokens each operation is for, as the OpenAPI document shows. One that isn't here needs a full token.
var scopes = map[string][]account.Scope{
	"getMe": anyToken, "listAlbums": anyToken, "getAlbum": anyToken, "getMedium": anyToken, "lookUpMedia": anyToken,
	"checkUploads": anyToken, "listAlbumHistories": anyToken,

	"listMedia": reading, "listMonths": reading, "listOnThisDay": reading, "listTrash": reading, "lookUpDates": reading,
	"listThings": reading, "listLines": reading, "listFacets": reading, "listSavedSearches": reading,
	"searchMedia": reading, "listPlaces": reading, "listClusters": reading, "createDownload": reading,
	"listMembers": reading, "listAlbumInvitations": reading, "listDeviceFiles": reading, "getDeviceFile": reading,
	"listReactions": reading, "countReactions": reading,
	"getUnedited":   reading,
	"followChanges": reading, "listNews": reading, "countUnreadNews": reading,
	"getSidecar":   reading,
	"lookUpStacks": reading, "listDuplicates": reading, "getClutter": reading, "listClutter": reading, "listLargest": reading,
	"listPeople": reading, "getPerson": reading, "listSuggestions": reading,
	"listFaces": reading, "getPortrait": reading,
	"lookUpDetails": reading, "listTags": reading, "findTowns": reading, "listPartners": reading,

	"reserveUploads": uploading, "getUpload": uploading, "cancelUpload": uploading, "completeUploads": uploading,
	"describeUploads": uploading, "createAlbum": uploading, "addToAlbum": uploading, "uploadFile": uploading,
	"putSidecar": uploading,

	// A token that leaks must not be able to outlive its revocation, or lock anyone out.
	"logOut": noToken, "confirm": noToken, "changePassword": noToken, "deleteMe": noToken, "getSecurity": noToken,
	"listSessions": noToken, "endSession": noToken, "endOtherSessions": noToken,
	"listTokens": noToken, "createToken": noToken, "revokeToken": noToken,
	"listDevices": noToken, "createDevice": noToken, "grantDevice": noToken,
	"updateDevice": noToken, "renewDevicePassword": noToken, "removeDevice": noToken,
	"setUpTotp": noToken, "enableTotp": noToken, "disableTotp": noToken, "renewRecoveryCodes": noToken,
	"connectProvider": noToken, "disconnectProvider": noToken, "confirmByProvider": noToken,
	"createInvitation": noToken, "updateUser": noToken, "deleteUser": noToken, "createPasswordReset": noToken,
	"changeEmail": noToken, "previewDeleteMe": noToken, "previewDeleteUser": noToken, "finishReview": noToken,
	"getPeopleSetting": noToken, "switchPeople": noToken,
	"chooseBackupPlace": noToken, "chooseNotificationUrl": noToken,
}

func (op operation) scopes() []account.Scope {
	if listed, ok := scopes[op.id]; ok {
		return listed
	}
	return []account.Scope{account.FullScope}
}

// permit checks what can be checked before the request is read.
func (op operation) permit(who account.Principal) error {
	return who.Permit(account.Needs{Scopes: op.scopes(), Admin: strings.Contains(op.route, " /admin/")})
}
