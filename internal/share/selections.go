package share

import (
	"context"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// NewSelectionLink names some media to share without making an album.
type NewSelectionLink struct {
	IDs   []string `json:"ids" minItems:"1" maxItems:"500"`
	Title string   `json:"title" maxLength:"255" doc:"What its visitors see as the heading"`
}

// Selection is some media with the link that they were picked for.
type Selection struct {
	Album library.Album
	Link  Link
}

// ShareSelection makes a link to some media. While an open link to the very same ones exists it returns that, so it is safe to repeat.
func (s *Shares) ShareSelection(ctx context.Context, caller library.Caller, wanted NewSelectionLink) (made Selection, err error) {
	defer fault.While(&err, "sharing a selection")
	err = s.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		made.Link, err = s.linkFor(tx, caller, wanted)
		if err != nil {
			return err
		}
		return library.Add(tx, caller, made.Link.albumID, wanted.IDs)
	})
	if err != nil {
		return Selection{}, err
	}
	made.Album, err = s.library.Album(ctx, caller, made.Link.albumID)
	return made, err
}

func (s *Shares) linkFor(tx *db.Tx, caller library.Caller, wanted NewSelectionLink) (Link, error) {
	earlier, err := library.SelectionsOf(tx.Conn, caller.UserID, wanted.IDs)
	if err != nil {
		return Link{}, err
	}
	// One whose settings were changed is meant for other people.
	link, err := s.readLink(tx.Conn, `l.album_id IN (?) AND l.password_hash = '' AND l.expires_at IS NULL
		AND l.downloads = 1 AND l.positions = 0 AND l.upload_cap = 0`, earlier)
	if !fault.Is(err, fault.NotFound) {
		return link, err
	}
	albumID, err := library.CreateSelection(tx, caller.UserID, wanted.Title, wanted.IDs)
	if err != nil {
		return Link{}, err
	}
	linkID := id.New()
	if err := insertLink(tx, albumID, linkID); err != nil {
		return Link{}, err
	}
	return s.readLink(tx.Conn, "l.id = ?", linkID)
}

// Selections lists the caller's links to selections, the newest first.
func (s *Shares) Selections(ctx context.Context, caller library.Caller, paging library.Paging) (_ library.Page[Selection], err error) {
	defer fault.While(&err, "listing the links to selections")
	albums, err := s.library.Selections(ctx, caller, paging)
	if err != nil {
		return library.Page[Selection]{}, err
	}
	var albumIDs []string
	for _, album := range albums.Items {
		albumIDs = append(albumIDs, album.ID)
	}
	links, err := s.readLinks(s.db.Primary(ctx), "l.album_id IN (?) ORDER BY l.id", albumIDs)
	page := library.Page[Selection]{NextCursor: albums.NextCursor}
	for _, album := range albums.Items {
		for _, link := range links {
			if link.albumID == album.ID {
				page.Items = append(page.Items, Selection{Album: album, Link: link})
			}
		}
	}
	return page, err
}
