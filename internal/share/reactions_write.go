package share

import (
	"cmp"
	"context"
	"net/netip"
	"strings"

	"albumen/internal/account/revocation"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// Writer is who reacts, and in which album.
type Writer struct {
	library.Caller
	AlbumID string
	Name    string // that a visitor gave
	From    netip.Addr
}

// NewComment is what someone has typed.
type NewComment struct {
	Text string `json:"text" doc:"Plain text of at most 2,000 characters and 100 lines"`
	Key  string `json:"key,omitempty" maxLength:"100" doc:"Random. Sent again with the same text, it makes no second comment"`
}

// draft is a reaction that is about to be saved.
type draft struct{ id, kind, albumID, mediaID, linkID, name, text string }

// react runs a change of an album's reactions. Those run one at a time, which keeps the limits exact and the hearts single.
func (s *Shares) react(ctx context.Context, w Writer, kind string, change func(*db.Tx, participant) error) error {
	// Checked twice, so that those who may not react neither wait for the writer nor use up anyone's rate.
	p, err := takePart(s.db.Primary(ctx), w.Caller, w.AlbumID)
	if err != nil {
		return err
	}
	if p.author == "" {
		return fault.New(fault.Invalid, "guest_key_required",
			"Send a secret of your own as X-Guest-Key. It tells which reactions are yours.")
	}
	if err := s.reactionRates.take(w, kind); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := library.HoldAlbum(tx, w.AlbumID); err != nil {
			return err
		}
		p, err := takePart(tx.Conn, w.Caller, w.AlbumID)
		if err != nil {
			return err
		}
		return change(tx, p)
	})
}

// GiveHeart gives a medium the writer's heart, unless it has it.
func (s *Shares) GiveHeart(ctx context.Context, w Writer, mediaID string) (err error) {
	defer fault.While(&err, "giving medium %s a heart", mediaID)
	name, err := w.checkedName()
	if err != nil {
		return err
	}
	return s.react(ctx, w, heart, func(tx *db.Tx, p participant) error {
		albumID, err := p.albumOf(tx.Conn, mediaID)
		if err != nil {
			return err
		}
		given, err := p.heartsOn(tx.Conn, mediaID)
		if err != nil || len(given) > 0 {
			return err
		}
		return p.add(tx, draft{id: id.New(), kind: heart, albumID: albumID, mediaID: mediaID, linkID: p.linkID, name: name})
	})
}

// TakeHeart takes the writer's heart back, if the medium has it.
func (s *Shares) TakeHeart(ctx context.Context, w Writer, mediaID string) (err error) {
	defer fault.While(&err, "taking a heart from medium %s", mediaID)
	return s.react(ctx, w, heart, func(tx *db.Tx, p participant) error {
		if _, err := p.albumOf(tx.Conn, mediaID); err != nil {
			return err
		}
		given, err := p.heartsOn(tx.Conn, mediaID)
		if err != nil {
			return err
		}
		return removeReactions(tx, "id IN (?)", given)
	})
}

func (p participant) heartsOn(conn db.Conn, mediaID string) ([]string, error) {
	where, args, err := p.sees(conn)
	if err != nil {
		return nil, err
	}
	return db.Column[string](conn, "SELECT r.id FROM reactions r"+conn.UseIndex("reactions_medium")+
		"WHERE r.media_id = ? AND r.kind = 'heart' AND r.author = ? AND "+where, append([]any{mediaID, p.author}, args...)...)
}

// Comment adds a comment. Only the owner may give a toLinkID, which makes it a reply that this link's visitors see.
func (s *Shares) Comment(ctx context.Context, w Writer, mediaID, toLinkID string, typed NewComment) (saved Reaction, err error) {
	defer fault.While(&err, "commenting on medium %s", mediaID)
	name, err := w.checkedName()
	if err != nil {
		return saved, err
	}
	text, err := checkedComment(typed.Text)
	if err != nil {
		return saved, err
	}
	err = s.react(ctx, w, comment, func(tx *db.Tx, p participant) error {
		albumID, err := p.albumOf(tx.Conn, mediaID)
		if err != nil {
			return err
		}
		d := draft{kind: comment, albumID: albumID, mediaID: mediaID, linkID: cmp.Or(p.linkID, toLinkID), name: name, text: text}
		// A repeated request comes to the same ID, and nobody else's request can.
		request := []string{p.author, p.albumID, mediaID, d.linkID, cmp.Or(typed.Key, id.Secret()), text}
		d.id = id.Digest(strings.Join(request, "\x00"))[:id.Length]
		if err := s.addOnce(tx, p, d); err != nil {
			return err
		}
		found, err := s.readReactions(tx.Conn, p, "", "r.id = ?", d.id)
		if err != nil {
			return err
		}
		saved = found[0]
		return nil
	})
	return saved, err
}

func (s *Shares) addOnce(tx *db.Tx, p participant, d draft) error {
	repeated, err := tx.Exists("SELECT 1 FROM reactions WHERE id = ?", d.id)
	if err != nil || repeated {
		return err
	}
	removed, err := tx.Exists("SELECT 1 FROM revocations WHERE kind = ? AND subject = ?", string(revocation.Comment), d.id)
	if err != nil {
		return err
	}
	if removed {
		return fault.New(fault.Conflict, "comment_removed", "That comment arrived earlier, and has been removed since.")
	}
	if d.linkID != p.linkID {
		if err := s.checkReply(tx.Conn, p, d.linkID); err != nil {
			return err
		}
	}
	return p.add(tx, d)
}

func (s *Shares) checkReply(conn db.Conn, p participant, linkID string) error {
	if !p.isOwner {
		return fault.New(fault.Forbidden, "forbidden", "Only the album's owner can write to a link's visitors.")
	}
	link, err := s.reactionLink(conn, p, linkID)
	if err == nil && (link == nil || !link.Open) {
		return fault.New(fault.Conflict, "link_closed",
			"That link's visitors wouldn't get the reply: it has ended, or allows no comments on this album.")
	}
	return err
}

func (p participant) add(tx *db.Tx, d draft) error {
	if err := p.checkRoom(tx.Conn, d); err != nil {
		return err
	}
	if d.albumID != p.albumID {
		if err := library.HoldAlbum(tx, d.albumID); err != nil {
			return err
		}
	}
	// Neither a tie nor an instance whose clock lags may reorder a conversation.
	latest, err := db.Value[int64](tx.Conn, "SELECT COALESCE(MAX(created_at), 0) FROM reactions WHERE album_id = ? AND kind = ?",
		d.albumID, d.kind)
	if err != nil {
		return err
	}
	announceReactions(tx, d.albumID, d.linkID)
	return tx.Exec(`INSERT INTO reactions (id, album_id, media_id, kind, link_id, user_id, author, name, body, created_at)
		VALUES (?, ?, ?, ?, ?, NULLIF(?, ''), ?, ?, ?, ?)`,
		d.id, d.albumID, d.mediaID, d.kind, d.linkID, p.UserID, p.author, d.name, d.text, max(db.Now(), latest+1))
}

// announceReactions tells open pages of a change. Visitors hear only of their own link's.
func announceReactions(tx *db.Tx, albumID string, linkIDs ...string) {
	tx.Announce(hint.Members(albumID).OfReactions())
	for _, linkID := range linkIDs {
		if linkID != "" {
			tx.Announce(hint.Link(linkID).OfReactions())
		}
	}
}
