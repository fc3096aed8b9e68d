package api

import (
	"context"

	"albumen/internal/library"
)

// Placements say where media stand among the stacks.
type Placements struct {
	Items []library.Placed `json:"items" maxItems:"500"`
}

// Stack is what one list holds of a stack.
type Stack struct {
	Media []MediumSummary `json:"media" doc:"The top first"`
}

// StackLookup names media in a list.
type StackLookup struct {
	IDs     []string      `json:"ids" maxItems:"100"`
	AlbumID string        `json:"albumId,omitempty"`
	Shelf   library.Shelf `json:"shelf,omitempty" enum:"library,favourites,archive,trash"`

	Household   bool `json:"household,omitempty" doc:"As in GET /media"`
	WithoutMine bool `json:"withoutMine,omitempty"`
}

func (s *Server) routeStacks() {
	earlier := func(before []library.Placed, err error) (*body[Placements], error) {
		return answer(Placements{before}, err)
	}

	route(s, operation{id: "lookUpStacks", route: "POST /stacks/lookup", summary: "Read what a list holds of each medium's stack"},
		func(ctx context.Context, r request, in *body[StackLookup]) (*body[Items[Stack]], error) {
			list := library.List{AlbumID: in.Body.AlbumID, Shelf: in.Body.Shelf}
			list.Household, list.WithoutMine = in.Body.Household, in.Body.WithoutMine
			stacks, err := s.Library.Stacks(ctx, r.caller(), list, in.Body.IDs)
			p := s.presenter(ctx, r)
			return present(p, stacks, err, itemsOf(p.stack))
		})
	route(s, operation{id: "stackMedia", route: "POST /stacks", summary: "Make one stack of media, and return where they stood"},
		func(ctx context.Context, r request, in *body[Selection]) (*body[Placements], error) {
			return earlier(s.Library.Stack(ctx, r.caller(), in.Body.IDs))
		})
	route(s, operation{id: "unstackMedia", route: "POST /stacks/remove", summary: "Unstack media, and return where they stood"},
		func(ctx context.Context, r request, in *body[Selection]) (*body[Placements], error) {
			return earlier(s.Library.Unstack(ctx, r.caller(), in.Body.IDs))
		})
	route(s, operation{id: "putOnTop", route: "POST /media/{id}/top", summary: "Choose a stack's top, and return where its media stood"},
		func(ctx context.Context, r request, in *byID) (*body[Placements], error) {
			return earlier(s.Library.PutOnTop(ctx, r.caller(), in.ID))
		})
	route(s, operation{id: "placeMedia", route: "POST /stacks/place", summary: "Put media back where they stood among the stacks"},
		func(ctx context.Context, r request, in *body[Placements]) (*body[Placements], error) {
			return earlier(s.Library.Place(ctx, r.caller(), in.Body.Items))
		})
}

func (p *presenter) stack(members *[]library.Summary) Stack {
	return Stack{Media: itemsOf(p.summary)(members).Items}
}
