package api

import (
	"context"
	"time"

	"albumen/internal/library"
)

// Selection names media.
type Selection struct {
	IDs []string `json:"ids" maxItems:"500"`
}

// MediaEdit changes all the media that it names.
type MediaEdit struct {
	Selection
	library.Edit
}

type mediaQuery struct {
	library.List
	library.Paging
	library.Jump
}

type dayQuery struct {
	Date time.Time `query:"date" timeFormat:"2006-01-02" required:"true" doc:"Today, where the user is"`
	library.Whose
	library.Paging
}

func (s *Server) routeMedia() {
	route(s, operation{id: "listMedia", route: "GET /media", summary: "List a shelf or an album by capture time"},
		func(ctx context.Context, r request, in *mediaQuery) (*body[library.Page[MediumSummary]], error) {
			if err := s.guardExport(ctx, r); err != nil {
				return nil, err
			}
			page, err := s.Library.Media(ctx, r.caller(), in.List, in.Paging, in.Jump)
			p := s.presenter(ctx, r)
			return present(p, page, err, pageOf(p.summary))
		})
	route(s, operation{id: "listMonths", route: "GET /media/months", summary: "Count a shelf or an album by month"},
		func(ctx context.Context, r request, in *library.List) (*body[Items[library.MonthCount]], error) {
			months, err := s.Library.Months(ctx, r.caller(), *in)
			return answer(Items[library.MonthCount]{months}, err)
		})
	route(s, operation{id: "listOnThisDay", route: "GET /media/on-this-day", summary: "List what was taken on this day in earlier years"},
		func(ctx context.Context, r request, in *dayQuery) (*body[library.Page[MediumSummary]], error) {
			page, err := s.Library.OnThisDay(ctx, r.caller(), in.Whose, in.Date, in.Paging)
			p := s.presenter(ctx, r)
			return present(p, page, err, pageOf(p.summary))
		})
	route(s, operation{id: "getMedium", route: "GET /media/{id}", summary: "Read a medium in full"},
		func(ctx context.Context, r request, in *byID) (*body[Medium], error) {
			medium, err := s.Library.Medium(ctx, r.caller(), in.ID)
			p := s.presenter(ctx, r)
			return present(p, medium, err, p.medium)
		})
	route(s, operation{id: "lookUpMedia", route: "POST /media/lookup", summary: "Read several media in full, leaving out the unknown"},
		func(ctx context.Context, r request, in *body[Selection]) (*body[Items[Medium]], error) {
			found, err := s.Library.LookUp(ctx, r.caller(), in.Body.IDs)
			p := s.presenter(ctx, r)
			return present(p, found, err, itemsOf(p.medium))
		})
	route(s, operation{
		id: "deleteEarlierFiles", route: "DELETE /media/{id}/earlier-files",
		summary: "Delete for good the files that this one replaced when it was retagged",
	},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Library.DeleteEarlierFiles(ctx, r.caller(), in.ID)
		})
	route(s, operation{id: "editMedia", route: "POST /media/edit", summary: "Change what is known of media, never their originals"},
		func(ctx context.Context, r request, in *body[MediaEdit]) (*none, error) {
			return nil, s.Library.Edit(ctx, r.caller(), in.Body.IDs, in.Body.Edit)
		})
}
