// Package hint names what a transaction has changed, so that open pages can read it again.
// A transaction passes a hint to Announce. Unlike an event, a hint may be lost, and nothing but freshness depends on it.
package hint

// Subject is the kind of thing that a hint is about, which decides who is told.
type Subject string

// The subjects.
const (
	AboutUser       Subject = "user"
	AboutAlbum      Subject = "album"
	AboutMembers    Subject = "members"
	AboutInside     Subject = "inside"
	AboutPosition   Subject = "position"
	AboutLink       Subject = "link"
	AboutLibrary    Subject = "library"
	AboutEverything Subject = "everything"
)

// Hint says that something has changed, and not how.
type Hint struct {
	About     Subject `json:"about"`
	ID        string  `json:"id,omitempty"`
	MediumID  string  `json:"mediumId,omitempty"`
	Day       string  `json:"day,omitempty"` // the latest capture date among the changed media of a library, as in time.DateOnly
	Reactions bool    `json:"reactions,omitempty"`
}

// Everything stands for hints that were lost.
var Everything = Hint{About: AboutEverything}

// User is for one user.
func User(userID string) Hint { return Hint{About: AboutUser, ID: userID} }

// Album is for all who see an album.
func Album(albumID string) Hint { return Hint{About: AboutAlbum, ID: albumID} }

// Members is for an album's owner and members, and for no visitor.
func Members(albumID string) Hint { return Hint{About: AboutMembers, ID: albumID} }

// Inside is for those who see which albums are inside one.
func Inside(albumID string) Hint { return Hint{About: AboutInside, ID: albumID} }

// Position is for those who see an album and also where one of its media was taken.
func Position(albumID, mediumID string) Hint {
	return Hint{About: AboutPosition, ID: albumID, MediumID: mediumID}
}

// Link is for a link's visitors.
func Link(linkID string) Hint { return Hint{About: AboutLink, ID: linkID} }

// Library is for a user's partners.
func Library(ownerID string) Hint { return Hint{About: AboutLibrary, ID: ownerID} }

// Until narrows a library's hint to the partners who see that day, the latest on which a changed medium was taken.
func (h Hint) Until(day string) Hint {
	h.Day = day
	return h
}

// OfReactions says that only hearts or comments have changed.
func (h Hint) OfReactions() Hint {
	h.Reactions = true
	return h
}
