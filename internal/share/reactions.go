package share

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// A reaction is a heart or a comment on one medium in one album. The album's owner and members see them all.
// A link's visitors see those that name their link: what was said through it, and what the owner has replied.

// The kinds of reaction.
const (
	heart   = "heart"
	comment = "comment"
)

// ReactionsIn is what every list of reactions is narrowed by.
type ReactionsIn struct {
	Kind    string `query:"kind" enum:"comment,heart" default:"comment"`
	MediaID string `query:"mediaId" maxLength:"100" doc:"Without it, those of the whole album"`
}

// Reaction is a heart or a comment, as one caller may see it.
type Reaction struct {
	ID         string        `json:"id"`
	MediaID    string        `json:"mediaId"`
	Text       string        `json:"text" doc:"Plain text. A heart has none"`
	AuthorName string        `json:"authorName" doc:"A visitor can give any, so show authorRole with it"`
	AuthorRole string        `json:"authorRole" enum:"owner,member,visitor"`
	Mine       bool          `json:"mine"`
	OnLink     bool          `json:"onLink" doc:"It was said through a link, or in reply to a link's visitors"`
	Link       *ReactionLink `json:"link,omitempty" doc:"Shown to the owner, until the link is revoked"`
	CreatedAt  time.Time     `json:"createdAt"`

	linkID string
}

// ReactionLink is the link whose visitors see a reaction.
type ReactionLink struct {
	ID        string    `json:"id"`
	Label     string    `json:"label"`
	CreatedAt time.Time `json:"createdAt"`
	Open      bool      `json:"open" doc:"Whether its visitors would get a reply"`
}

// ReactionCount is what a tile shows.
type ReactionCount struct {
	MediaID  string `json:"mediaId"`
	Hearts   int    `json:"hearts"`
	Comments int    `json:"comments"`
	Hearted  bool   `json:"hearted" doc:"One of the hearts is the caller's"`
}

// participant is a caller who may read an album's reactions.
type participant struct {
	library.Caller
	albumID string
	isOwner bool
	linkID  string // empty for a user
	author  string // empty for a visitor who sent no key
}

// takePart checks that a caller may read and write an album's reactions.
func takePart(conn db.Conn, caller library.Caller, albumID string) (participant, error) {
	roles, err := library.Roles(conn, caller, library.AnAlbum, []string{albumID})
	if err != nil {
		return participant{}, err
	}
	if roles[albumID] == library.Stranger {
		return participant{}, library.ErrNoAlbum
	}
	p := participant{Caller: caller, albumID: albumID, isOwner: roles[albumID] == library.Owner, author: authorOf(caller)}
	if caller.Link == nil {
		return p, nil
	}
	p.linkID = caller.Link.ID
	allowed, err := conn.Exists("SELECT 1 FROM links WHERE id = ? AND reactions = 1", p.linkID)
	if err == nil && !allowed {
		err = fault.New(fault.Forbidden, "reactions_off", "This link doesn't allow hearts and comments.")
	}
	return p, err
}

// authorOf tells one author from another. A visitor is someone else at each link.
func authorOf(caller library.Caller) string {
	switch {
	case caller.Link == nil:
		return caller.UserID
	case caller.Link.Guest == "":
		return ""
	default:
		return id.Digest(caller.Link.ID + caller.Link.Guest)
	}
}

// sees is the condition on `reactions r` for what a participant may read and count.
func (p participant) sees() (where string, args []any) {
	where, args = "r.album_id = ? AND "+library.InSight("r.album_id", "r.media_id"), []any{p.albumID}
	if p.Link != nil {
		where, args = where+" AND r.link_id = ?", append(args, p.linkID)
	}
	return where, args
}

// onVisibleMedia drops the items whose medium the participant may not see.
func onVisibleMedia[T any](conn db.Conn, p participant, items []T, mediaID func(T) string) ([]T, error) {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = mediaID(item)
	}
	roles, err := library.Roles(conn, p.Caller, library.AMedium, ids)
	return slices.DeleteFunc(items, func(item T) bool { return roles[mediaID(item)] == library.Stranger }), err
}

// Reactions reads a page of the comments or the hearts that the caller may see, the newest first.
func (s *Shares) Reactions(
	ctx context.Context, caller library.Caller, albumID string, in ReactionsIn, paging library.Paging,
) (page library.Page[Reaction], err error) {
	defer fault.While(&err, "reading the reactions in album %s", albumID)
	conn := s.db.Primary(ctx)
	p, err := takePart(conn, caller, albumID)
	if err != nil {
		return page, err
	}
	where, args := p.sees()
	where, args = where+" AND r.kind = ?", append(args, cmp.Or(in.Kind, comment))
	if in.MediaID != "" {
		if err := library.RequireInSight(conn, caller, albumID, in.MediaID); err != nil {
			return page, err
		}
		where, args = where+" AND r.media_id = ?", append(args, in.MediaID)
	}
	after, err := paging.After()
	if err != nil {
		return page, err
	}
	if after != "" {
		before, err := strconv.ParseInt(after, 10, 64)
		if err != nil {
			return page, library.ErrBadCursor
		}
		where, args = where+" AND r.created_at < ?", append(args, before)
	}
	found, err := s.readReactions(conn, p, where+" ORDER BY r.created_at DESC LIMIT ?", append(args, paging.Limit+1)...)
	if err != nil {
		return page, err
	}
	page = library.PageOf(found, paging.Limit, func(r *Reaction) string { return strconv.FormatInt(r.CreatedAt.UnixMilli(), 10) })
	page.Items, err = onVisibleMedia(conn, p, page.Items, func(r Reaction) string { return r.MediaID })
	return page, err
}

func (s *Shares) readReactions(conn db.Conn, p participant, where string, args ...any) ([]Reaction, error) {
	var found []Reaction
	err := conn.Each(func(row db.Scanner) error {
		var r Reaction
		var author string
		err := row.Scan(&r.ID, &r.MediaID, &r.Text, &r.AuthorName, &r.AuthorRole, &author, &r.linkID, db.AsTime(&r.CreatedAt))
		r.Mine, r.OnLink = author == p.author, r.linkID != ""
		found = append(found, r)
		return err
	}, `SELECT r.id, r.media_id, r.body, COALESCE((SELECT name FROM users WHERE id = r.user_id), r.name),
		CASE WHEN r.user_id IS NULL THEN 'visitor' WHEN r.user_id = `+library.OwnerOfAlbum("r.album_id")+` THEN 'owner' ELSE 'member' END,
		r.author, r.link_id, r.created_at FROM reactions r WHERE `+where, args...)
	if err != nil || !p.isOwner {
		return found, err
	}
	links := map[string]*ReactionLink{"": nil}
	for i, r := range found {
		if _, known := links[r.linkID]; !known {
			links[r.linkID], err = s.reactionLink(conn, p, r.linkID)
			if err != nil {
				return nil, err
			}
		}
		found[i].Link = links[r.linkID]
	}
	return found, nil
}

// reactionLink describes one of the owner's links. It returns nil for one that is revoked or someone else's.
func (s *Shares) reactionLink(conn db.Conn, owner participant, linkID string) (*ReactionLink, error) {
	link, err := s.readLink(conn, "l.id = ?", linkID)
	if fault.Is(err, fault.NotFound) || err == nil && link.ownerID != owner.UserID {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading link %s: %w", linkID, err)
	}
	roles, err := library.Roles(conn, link.visit("").Caller, library.AnAlbum, []string{owner.albumID})
	open := link.AllowReactions && roles[owner.albumID] != library.Stranger
	return &ReactionLink{ID: link.ID, Label: link.Label, CreatedAt: link.CreatedAt, Open: open}, err
}

// CountReactions counts what the caller may see on each of some media. It leaves out those that have nothing.
func (s *Shares) CountReactions(ctx context.Context, caller library.Caller, albumID string, ids []string) (_ []ReactionCount, err error) {
	defer fault.While(&err, "counting the reactions in album %s", albumID)
	conn := s.db.Primary(ctx)
	p, err := takePart(conn, caller, albumID)
	if err != nil {
		return nil, err
	}
	where, args := p.sees()
	counts, err := db.All(conn, func(c *ReactionCount) []any { return []any{&c.MediaID, &c.Hearts, &c.Comments, &c.Hearted} },
		`SELECT r.media_id, SUM(r.kind = 'heart'), SUM(r.kind = 'comment'), MAX(r.kind = 'heart' AND r.author = ?)
		FROM reactions r`+conn.UseIndex("reactions_medium")+"WHERE r.media_id IN (?) AND "+where+" GROUP BY r.media_id",
		append([]any{p.author, ids}, args...)...)
	if err != nil {
		return nil, err
	}
	return onVisibleMedia(conn, p, append([]ReactionCount{}, counts...), func(c ReactionCount) string { return c.MediaID })
}
