package api

import (
	"context"

	"albumen/internal/library"
)

// Dates gives media a date each.
type Dates struct {
	Items []library.MediumDate `json:"items" maxItems:"500"`
}

func (s *Server) routeDates() {
	route(s, operation{
		id: "lookUpDates", route: "POST /media/dates/lookup",
		summary: "Read the dates of one's own media, leaving out the unknown",
	},
		func(ctx context.Context, r request, in *body[Selection]) (*body[Dates], error) {
			dates, err := s.Library.Dates(ctx, r.caller(), in.Body.IDs)
			return answer(Dates{dates}, err)
		})
	route(s, operation{id: "setDates", route: "POST /media/dates", summary: "Give media a date each, or put back those that were read"},
		func(ctx context.Context, r request, in *body[Dates]) (*none, error) {
			return nil, s.Library.SetDates(ctx, r.caller(), in.Body.Items)
		})
}
