package api

import (
	"context"
	"slices"
	"time"

	"albumen/internal/library"
	"albumen/internal/share"
)

// News is what others have done.
type News struct {
	Items []share.NewsItem `json:"items"`
	Tiles []Cover          `json:"tiles" doc:"Of those of the items' media that are ready"`
}

// Unread counts the items of the news that are unread.
type Unread struct {
	Count int `json:"count" doc:"At most 100"`
}

// NewsRead says how far the news has been seen.
type NewsRead struct {
	Until time.Time `json:"until" doc:"The time of the latest item that was shown"`
}

func (s *Server) routeNews() {
	route(s, operation{id: "listNews", route: "GET /news", summary: "List invitations, and what others have done in shared albums"},
		func(ctx context.Context, r request, _ *none) (*body[News], error) {
			items, err := s.Shares.News(ctx, r.caller())
			if err != nil {
				return nil, err
			}
			var ids []string
			for _, item := range items {
				ids = append(ids, item.MediaIDs...)
			}
			slices.Sort(ids)
			media, err := s.Library.LookUp(ctx, r.caller(), slices.Compact(ids))
			p := s.presenter(ctx, r)
			return present(p, media, err, func(media *[]library.Full) News { return News{Items: items, Tiles: p.tiles(*media)} })
		})
	route(s, operation{id: "countUnreadNews", route: "GET /news/unread", summary: "Count the news that is unread"},
		func(ctx context.Context, r request, _ *none) (*body[Unread], error) {
			count, err := s.Shares.CountUnread(ctx, r.caller())
			return answer(Unread{count}, err)
		})
	route(s, operation{id: "markNewsRead", route: "POST /news/read", summary: "Mark the news as read, on all devices"},
		func(ctx context.Context, r request, in *body[NewsRead]) (*none, error) {
			return nil, s.Shares.MarkRead(ctx, r.caller(), in.Body.Until)
		})
}

func (p *presenter) tiles(media []library.Full) []Cover {
	tiles := []Cover{}
	for i := range media {
		if tile := p.cover(&media[i].Summary); tile != nil {
			tiles = append(tiles, *tile)
		}
	}
	return tiles
}
