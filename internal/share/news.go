package share

import (
	"cmp"
	"context"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// News is derived from invitations, albums and reactions whenever it is asked for. With no log,
// it can't hold anything that was deleted since, or that the caller can no longer see.

const (
	// newsLifetime doesn't apply to invitations, which stay until they are answered.
	newsLifetime = 30 * 24 * time.Hour
	mostNews     = 100
)

// The kinds of news.
const (
	AlbumInvited   = "albumInvitation"
	PartnerInvited = "partnerInvitation"
	Added          = "added"
	Commented      = "comment"
	Hearted        = "heart"
)

// NewsItem is an invitation, or what one person did in one album at one sitting.
type NewsItem struct {
	Kind       string    `json:"kind" enum:"albumInvitation,partnerInvitation,added,comment,heart"`
	At         time.Time `json:"at" doc:"Of the latest that it stands for"`
	Unread     bool      `json:"unread"`
	Name       string    `json:"name" doc:"Of who did it. Empty for guests' uploads"`
	Email      string    `json:"email,omitempty" doc:"Of who invites"`
	Visitor    bool      `json:"visitor" doc:"They came through a link, and may have given any name"`
	AlbumID    string    `json:"albumId,omitempty"`
	AlbumTitle string    `json:"albumTitle,omitempty"`
	Count      int       `json:"count" doc:"Of media, comments or hearts"`
	Videos     int       `json:"videos" doc:"How many of the added media are videos"`
	Text       string    `json:"text,omitempty" doc:"The latest comment"`
	MediaIDs   []string  `json:"mediaIds" doc:"The latest few that it is about"`

	author, userID string
	first          time.Time
}

// News lists what others have done that the caller can see, the latest first.
func (s *Shares) News(ctx context.Context, caller library.Caller) (_ []NewsItem, err error) {
	defer fault.While(&err, "reading what is new")
	items, err := s.gatherNews(ctx, caller, false)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(items, func(a, b NewsItem) int {
		return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.Kind+a.AlbumID+a.author, b.Kind+b.AlbumID+b.author))
	})
	// However much has happened since, an invitation still waits for its answer.
	activities := 0
	items = slices.DeleteFunc(items, func(item NewsItem) bool {
		if item.isInvitation() {
			return false
		}
		activities++
		return activities > mostNews
	})
	return describeNews(s.db.Primary(ctx), items)
}

func (item *NewsItem) isInvitation() bool {
	return item.Kind == AlbumInvited || item.Kind == PartnerInvited
}

// CountUnread counts the unread items of News, at less cost.
func (s *Shares) CountUnread(ctx context.Context, caller library.Caller) (_ int, err error) {
	defer fault.While(&err, "counting what is new")
	items, err := s.gatherNews(ctx, caller, true)
	unread := slices.DeleteFunc(items, func(item NewsItem) bool { return !item.Unread })
	return min(len(unread), mostNews), err
}

// MarkRead notes that the caller has seen the news until a time. It never goes back, so a stale page undoes nothing.
func (s *Shares) MarkRead(ctx context.Context, caller library.Caller, until time.Time) (err error) {
	defer fault.While(&err, "marking the news as read")
	readAt := min(until.UnixMilli(), db.Now())
	moved, err := s.db.Exec(ctx, "UPDATE users SET news_read_at = ? WHERE id = ? AND news_read_at < ?", readAt, caller.UserID, readAt)
	if moved > 0 {
		s.db.Announce(hint.User(caller.UserID))
	}
	return err
}

func (s *Shares) gatherNews(ctx context.Context, caller library.Caller, skipRead bool) ([]NewsItem, error) {
	conn := s.db.Primary(ctx)
	readAt, err := db.Value[int64](conn, "SELECT news_read_at FROM users WHERE id = ?", caller.UserID)
	if err != nil {
		return nil, err
	}
	items, err := s.invitationsAsNews(ctx, caller)
	if err != nil {
		return nil, err
	}
	for i := range items {
		items[i].Unread = items[i].At.UnixMilli() > readAt
	}
	since := db.After(-newsLifetime)
	if skipRead {
		since = max(since, readAt)
	}
	activities, err := activitiesSince(conn, caller, since, readAt)
	return append(items, activities...), err
}

func (s *Shares) invitationsAsNews(ctx context.Context, caller library.Caller) ([]NewsItem, error) {
	invitations, err := s.Invitations(ctx, caller)
	if err != nil {
		return nil, err
	}
	items := []NewsItem{}
	for _, i := range invitations {
		items = append(items, NewsItem{
			Kind: AlbumInvited, At: i.InvitedAt, Name: i.OwnerName, Email: i.OwnerEmail, AlbumID: i.AlbumID, AlbumTitle: i.Title,
			MediaIDs: []string{},
		})
	}
	offers, err := library.OpenOffers(s.db.Primary(ctx), caller.UserID)
	for _, o := range offers {
		items = append(items, NewsItem{
			Kind: PartnerInvited, At: o.At, Name: o.OwnerName, Email: o.OwnerEmail, MediaIDs: []string{}, author: o.OwnerID,
		})
	}
	return items, err
}
