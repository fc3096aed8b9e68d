package api

import (
	"fmt"
	"slices"
	"strings"

	"albumen/internal/account"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
)

var (
	anyToken  = []account.Scope{account.ReadScope, account.UploadScope, account.FullScope}
	reading   = []account.Scope{account.ReadScope, account.FullScope}
	uploading = []account.Scope{account.UploadScope, account.FullScope}
	noToken   = []account.Scope{}
)

// scopes says which API tokens may call an operation. One that isn't here needs a full token.
var scopes = map[string][]account.Scope{
	"getMe": anyToken, "listAlbums": anyToken, "getAlbum": anyToken, "getMedium": anyToken, "lookUpMedia": anyToken,
	"checkUploads": anyToken, "listAlbumHistories": anyToken,

	"listMedia": reading, "listMonths": reading, "listOnThisDay": reading, "listTrash": reading, "lookUpDates": reading,
	"searchMedia": reading, "listPlaces": reading, "listClusters": reading, "createDownload": reading, "listMembers": reading, "listAlbumInvitations": reading,

	"reserveUploads": uploading, "getUpload": uploading, "cancelUpload": uploading, "completeUploads": uploading,
	"describeUploads": uploading, "createAlbum": uploading, "addToAlbum": uploading,

	// A token that leaks must not be able to outlive its revocation, or lock anyone out.
	"logOut": noToken, "confirm": noToken, "changePassword": noToken, "deleteMe": noToken, "getSecurity": noToken,
	"listSessions": noToken, "endSession": noToken, "endOtherSessions": noToken,
	"listTokens": noToken, "createToken": noToken, "revokeToken": noToken,
	"setUpTotp": noToken, "enableTotp": noToken, "disableTotp": noToken, "renewRecoveryCodes": noToken,
	"connectProvider": noToken, "disconnectProvider": noToken, "confirmByProvider": noToken,
	"createInvitation": noToken, "updateUser": noToken, "deleteUser": noToken, "createPasswordReset": noToken,
	"changeEmail": noToken, "previewDeleteMe": noToken, "previewDeleteUser": noToken, "finishReview": noToken,
}

func (op operation) scopes() []account.Scope {
	if listed, ok := scopes[op.id]; ok {
		return listed
	}
	return []account.Scope{account.FullScope}
}

// permit checks what can be checked before the request is read.
func (op operation) permit(who account.Principal) error {
	switch allowed := op.scopes(); {
	case who.Scope != "" && len(allowed) == 0:
		return fault.New(fault.Forbidden, "insufficient_scope", "No API token can do this. Log in instead.")
	case who.Scope != "" && !slices.Contains(allowed, who.Scope):
		return fault.New(fault.Forbidden, "insufficient_scope", "This API token's scope is %s, and this needs %s.", who.Scope, allowed[0])
	case !who.Admin && strings.Contains(op.route, " /admin/"):
		return account.ErrNotAdmin
	}
	return nil
}

// withhold cuts an answer down to what an uploader needs. It names what stays, so new fields and answers start out hidden.
func withhold(answer any) error {
	switch answer := answer.(type) {
	case *body[Medium]:
		answer.Body = answer.Body.receipt()
	case *body[Items[Medium]]:
		for i, medium := range answer.Body.Items {
			answer.Body.Items[i] = medium.receipt()
		}
	case *body[Album]:
		answer.Body = answer.Body.label()
	case *body[library.Page[Album]]:
		for i, album := range answer.Body.Items {
			answer.Body.Items[i] = album.label()
		}
	case *none, *body[Me], *body[Items[upload.Item]], *body[MissingParts], *body[library.Checked], *body[library.Page[library.AlbumHistory]]:
	default:
		return fmt.Errorf("no rule says what an upload token may see of %T", answer)
	}
	return nil
}

// receipt shows that a file arrived whole, and nothing of what it shows or where it was taken.
func (m Medium) receipt() Medium {
	return Medium{
		MediumSummary: MediumSummary{ID: m.ID, OwnerID: m.OwnerID, Name: m.Name, Kind: m.Kind, State: m.State, TakenLocal: m.TakenLocal},
		Size:          m.Size, SHA256: m.SHA256, MIME: m.MIME, UTCOffset: m.UTCOffset, UploadedAt: m.UploadedAt, Failure: m.Failure,
		Keywords: []string{}, AlbumIDs: m.AlbumIDs,
	}
}

// label is enough to choose an album to upload into, and to know who will see it.
func (a Album) label() Album {
	return Album{
		ID: a.ID, Title: a.Title, ParentID: a.ParentID, Sort: a.Sort, Count: a.Count, Role: a.Role,
		Version: a.Version, CreatedAt: a.CreatedAt, MemberCount: a.MemberCount, LinkCount: a.LinkCount,
	}
}
