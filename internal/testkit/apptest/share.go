package apptest

import "net/http"

// Admit invites a user to an album, and has them accept.
func (u *User) Admit(albumID string, member *User, role string) {
	u.t.Helper()
	u.Must(http.MethodPost, "/albums/"+albumID+"/members", JSON{"email": member.Email, "role": role})
	member.Must(http.MethodPost, "/albums/"+albumID+"/accept", nil)
}

// Link is a share link.
type Link struct {
	ID, Token string
	Path      string // in the API, for its visitors
	Settings  string // in the API, for its owner
}

// NewLink makes a link to an album.
func (u *User) NewLink(albumID string, settings JSON) Link {
	u.t.Helper()
	made := u.Must(http.MethodPost, "/albums/"+albumID+"/links", settings)
	linkID, token := made["id"].(string), made["token"].(string)
	return Link{ID: linkID, Token: token, Path: "/links/" + token, Settings: "/albums/" + albumID + "/links/" + linkID}
}
