package share

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// A reaction is a heart or a comment on one medium in one album. The album's owner and members see them all.
// A link's visitors see those that name their link: what was said through it, and what the owner has replied.
// Where a link includes the albums inside, they see those of all its albums together.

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
	where, args, err := p.sees(conn)
	if err != nil {
		return page, err
	}
	where, args = where+" AND r.kind = ?", append(args, cmp.Or(in.Kind, comment))
	index := "reactions_album"
	if p.Link != nil {
		index = "reactions_link"
	}
	if in.MediaID != "" {
		index = "reactions_medium"
		if _, err := p.albumOf(conn, in.MediaID); err != nil {
			return page, err
		}
		where, args = where+" AND r.media_id = ?", append(args, in.MediaID)
	}
	after, err := paging.After()
	if err != nil {
		return page, err
	}
	if after != "" {
		var at int64
		var lastID string
		if _, err := fmt.Sscan(after, &at, &lastID); err != nil {
			return page, library.ErrBadCursor
		}
		where, args = where+" AND r.created_at <= ? AND (r.created_at < ? OR r.id < ?)", append(args, at, at, lastID)
	}
	const newestFirst = " ORDER BY r.created_at DESC, r.id DESC LIMIT ?"
	found, err := s.readReactions(conn, p, conn.UseIndex(index), where+newestFirst, append(args, paging.Limit+1)...)
	if err != nil {
		return page, err
	}
	page = library.PageOf(found, paging.Limit, func(r *Reaction) string { return fmt.Sprintf("%d %s", r.CreatedAt.UnixMilli(), r.ID) })
	mediaIDs := make([]string, len(page.Items))
	for i, r := range page.Items {
		mediaIDs[i] = r.MediaID
	}
	albums, err := p.albumsOf(conn, mediaIDs)
	page.Items = slices.DeleteFunc(page.Items, func(r Reaction) bool { return albums[r.MediaID] == "" })
	return page, err
}

func (s *Shares) readReactions(conn db.Conn, p participant, useIndex, where string, args ...any) ([]Reaction, error) {
	var found []Reaction
	err := conn.Each(func(row db.Scanner) error {
		var r Reaction
		var author, email string
		err := row.Scan(&r.ID, &r.MediaID, &r.Text, &r.AuthorName, &email, &r.AuthorRole, &author, &r.linkID, db.AsTime(&r.CreatedAt))
		r.Mine, r.OnLink = author == p.author, r.linkID != ""
		if p.Link != nil && email != "" {
			r.AuthorName = publicName(r.AuthorName, email)
		}
		found = append(found, r)
		return err
	}, `SELECT r.id, r.media_id, r.body, COALESCE(u.name, r.name), COALESCE(u.email, ''),
		CASE WHEN r.user_id IS NULL THEN 'visitor' WHEN r.user_id = `+library.OwnerOfAlbum("r.album_id")+` THEN 'owner' ELSE 'member' END,
		r.author, r.link_id, r.created_at FROM reactions r `+useIndex+` LEFT JOIN users u ON u.id = r.user_id WHERE `+where, args...)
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

// CountReactions counts what the caller may see on each of some media. It leaves out those that can't be reacted to here.
func (s *Shares) CountReactions(ctx context.Context, caller library.Caller, albumID string, ids []string) (_ []ReactionCount, err error) {
	defer fault.While(&err, "counting the reactions in album %s", albumID)
	conn := s.db.Primary(ctx)
	p, err := takePart(conn, caller, albumID)
	if err != nil {
		return nil, err
	}
	albums, err := p.albumsOf(conn, ids)
	if err != nil {
		return nil, err
	}
	where, args, err := p.sees(conn)
	if err != nil {
		return nil, err
	}
	byMedium := map[string]ReactionCount{}
	err = conn.Each(func(row db.Scanner) error {
		var c ReactionCount
		err := row.Scan(&c.MediaID, &c.Hearts, &c.Comments, &c.Hearted)
		byMedium[c.MediaID] = c
		return err
	}, `SELECT r.media_id, COUNT(DISTINCT CASE WHEN r.kind = 'heart' THEN r.author END), SUM(r.kind = 'comment'),
		MAX(r.kind = 'heart' AND r.author = ?)
		FROM reactions r`+conn.UseIndex("reactions_medium")+"WHERE r.media_id IN (?) AND "+where+" GROUP BY r.media_id",
		append([]any{p.author, ids}, args...)...)
	counts := []ReactionCount{}
	for _, mediaID := range slices.Sorted(maps.Keys(albums)) {
		count := byMedium[mediaID]
		count.MediaID = mediaID
		counts = append(counts, count)
	}
	return counts, err
}
