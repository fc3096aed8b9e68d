package share

import (
	"strings"
	"time"
	"unicode/utf8"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/kit/throttle"
	"albumen/internal/store/db"
)

const (
	maxCommentLength = 2000
	maxCommentLines  = 100
	maxNameLength    = 50

	// Each link counts by itself, apart from the members. So visitors can't use up others' room, or tell how much of it is used.
	maxOnMedium = 1000   // hearts, and as many comments
	maxInAlbum  = 20_000 // reactions by one user, or through one link
)

func checkedComment(typed string) (string, error) {
	kept := text.Paragraphs(typed)
	switch {
	case kept == "":
		return "", fault.New(fault.Invalid, "comment_empty", "A comment needs some text.")
	case utf8.RuneCountInString(kept) > maxCommentLength || strings.Count(kept, "\n") >= maxCommentLines:
		return "", fault.New(fault.Invalid, "comment_too_long",
			"A comment has at most %d characters and %d lines. Send it in parts.", maxCommentLength, maxCommentLines)
	}
	return kept, nil
}

// checkedName returns a visitor's name. A user needs none.
func (w Writer) checkedName() (string, error) {
	if w.Link == nil {
		return "", nil
	}
	name := text.Line(w.Name)
	if name == "" || utf8.RuneCountInString(name) > maxNameLength {
		return "", fault.New(fault.Invalid, "invalid_visitor_name", "Give a name of 1 to %d characters.", maxNameLength)
	}
	return name, nil
}

func (p participant) checkRoom(conn db.Conn, d draft) error {
	onMedium, err := db.Value[int](conn, "SELECT COUNT(*) FROM reactions"+conn.UseIndex("reactions_medium")+
		"WHERE media_id = ? AND album_id = ? AND kind = ? AND link_id = ?", d.mediaID, d.albumID, d.kind, d.linkID)
	if err != nil {
		return err
	}
	if onMedium >= maxOnMedium {
		return fault.New(fault.Conflict, "medium_reactions_full", "A photo or video takes at most %d %ss.", maxOnMedium, d.kind)
	}
	where, args := "user_id = ? AND album_id = ?", []any{p.UserID, p.albumID}
	if p.Link != nil {
		where, args = "link_id = ?", []any{p.linkID}
	}
	inAlbum, err := db.Value[int](conn, "SELECT COUNT(*) FROM reactions WHERE "+where, args...)
	if err == nil && inAlbum >= maxInAlbum {
		return fault.New(fault.Conflict, "album_reactions_full",
			"An album takes at most %d hearts and comments from one member or one link.", maxInAlbum)
	}
	return err
}

// reactionRates holds the limits for each kind of reaction.
type reactionRates map[string]struct{ byWriter, byLink *throttle.Limit }

func newReactionRates(on bool) reactionRates {
	return reactionRates{
		comment: {throttle.New(on, 60, 10*time.Second), throttle.New(on, 300, 5*time.Second)},
		heart:   {throttle.New(on, 300, 500*time.Millisecond), throttle.New(on, 1500, 200*time.Millisecond)},
	}
}

// take counts a visitor by their network, since a new key costs nothing. One who is over their limit uses up none of the link's.
func (rates reactionRates) take(w Writer, kind string) error {
	rate := rates[kind]
	if w.Link == nil {
		return rate.byWriter.Take(w.UserID)
	}
	if err := rate.byWriter.Take(throttle.Network(w.From) + w.Link.ID); err != nil {
		return err
	}
	return rate.byLink.Take(w.Link.ID)
}
