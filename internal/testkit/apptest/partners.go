package apptest

import (
	"maps"
	"net/http"
)

// ShareLibrary offers the user's library to a partner on these terms, which may be nil, and has them accept.
func (u *User) ShareLibrary(partner *User, terms JSON) {
	u.t.Helper()
	offer := JSON{"email": partner.Email}
	maps.Copy(offer, terms)
	u.Must(http.MethodPost, "/partners", offer)
	partner.Must(http.MethodPost, "/partners/"+u.ID+"/accept", nil)
}
