package api

import (
	"context"

	"albumen/internal/library"
	"albumen/internal/library/people"
)

// OtherPeople names people besides the one in the path.
type OtherPeople struct {
	PersonIDs []string `json:"personIds" maxItems:"100"`
}

// OtherPerson names a person besides the one in the path.
type OtherPerson struct {
	PersonID string `json:"personId" maxLength:"100"`
}

type personQuery struct {
	ID string `path:"id" maxLength:"100"`
	library.Whose
}

type peopleQuery struct {
	library.Whose
	Hidden bool `query:"hidden" doc:"The hidden people, in place of the others"`
	library.Paging
}

type suggestionsQuery struct {
	PersonID string `query:"personId" maxLength:"100" doc:"Ask only about this person"`
}

type portraitRequest struct {
	ID      string `path:"id" maxLength:"100"`
	FaceID  string `path:"faceId" maxLength:"100"`
	Version string `query:"version" maxLength:"100" doc:"With the portrait's version, a browser may keep the answer"`
}

type portraitResponse struct {
	ContentType  string `header:"Content-Type"`
	CacheControl string `header:"Cache-Control"`
	Body         []byte `contentType:"image/jpeg"`
}

func (s *Server) routePeople() {
	route(s, operation{id: "listPeople", route: "GET /people", summary: "List the caller's people: the named, then the most photographed"},
		func(ctx context.Context, r request, in *peopleQuery) (*body[library.Page[people.Person]], error) {
			return answer(s.Library.People(ctx, r.caller(), in.Whose, in.Hidden, in.Paging))
		})
	route(s, operation{id: "listSuggestions", route: "GET /people/suggestions", summary: "List unnamed people who may be named ones"},
		func(ctx context.Context, r request, in *suggestionsQuery) (*body[Items[people.Suggestion]], error) {
			round, err := s.Library.Suggestions(ctx, r.caller(), in.PersonID)
			return answer(Items[people.Suggestion]{round}, err)
		})
	route(s, operation{id: "getPerson", route: "GET /people/{id}", summary: "Read a person"},
		func(ctx context.Context, r request, in *personQuery) (*body[people.Person], error) {
			return answer(s.Library.Person(ctx, r.caller(), in.Whose, in.ID))
		})
	route(s, operation{id: "editPerson", route: "PATCH /people/{id}", summary: "Name or hide a person, or name one of a partner's"},
		func(ctx context.Context, r request, in *byIDWith[people.PersonEdit]) (*body[people.Person], error) {
			return answer(s.Library.EditPerson(ctx, r.caller(), in.ID, in.Body))
		})
	route(s, operation{id: "mergePeople", route: "POST /people/{id}/merge", summary: "Make others this person; safe to repeat"},
		func(ctx context.Context, r request, in *byIDWith[OtherPeople]) (*body[people.Person], error) {
			return answer(s.Library.MergePeople(ctx, r.caller(), in.ID, in.Body.PersonIDs))
		})
	route(s, operation{id: "keepPeopleApart", route: "POST /people/{id}/apart", summary: "Say that another is not this person"},
		func(ctx context.Context, r request, in *byIDWith[OtherPerson]) (*body[people.Person], error) {
			return answer(s.Library.KeepPeopleApart(ctx, r.caller(), in.ID, in.Body.PersonID))
		})
	route(s, operation{id: "removeFromPerson", route: "POST /people/{id}/remove", summary: "Say that this person is not in these media"},
		func(ctx context.Context, r request, in *byIDWith[Selection]) (*body[people.Person], error) {
			return answer(s.Library.RemoveFromPerson(ctx, r.caller(), in.ID, in.Body.IDs))
		})
	route(s, operation{id: "getPeopleSetting", route: "GET /me/people", summary: "Learn whether the caller has people on"},
		func(ctx context.Context, r request, _ *none) (*body[library.PeopleSetting], error) {
			return answer(s.Library.PeopleSetting(ctx, r.caller()))
		})
	route(s, operation{id: "switchPeople", route: "PUT /me/people", summary: "Turn people off, which erases them, or on again"},
		func(ctx context.Context, r request, in *body[library.PeopleSetting]) (*none, error) {
			return nil, s.Library.SwitchPeople(ctx, r.caller(), in.Body)
		})
	s.routeFaces()
}

func (s *Server) routeFaces() {
	route(s, operation{id: "listFaces", route: "GET /media/{id}/faces", summary: "List who is in the caller's or a partner's medium"},
		func(ctx context.Context, r request, in *byID) (*body[Items[people.Face]], error) {
			faces, err := s.Library.Faces(ctx, r.caller(), in.ID)
			return answer(Items[people.Face]{faces}, err)
		})
	route(s, operation{id: "markFace", route: "POST /media/{id}/faces", summary: "Say whose a face is, or add one; safe to repeat"},
		func(ctx context.Context, r request, in *byIDWith[people.Marking]) (*body[Items[people.Face]], error) {
			faces, err := s.Library.MarkFace(ctx, r.caller(), in.ID, in.Body)
			return answer(Items[people.Face]{faces}, err)
		})
	route(s, operation{id: "getPortrait", route: "GET /media/{id}/faces/{faceId}/portrait", summary: "Read a face as a small square JPEG"},
		func(ctx context.Context, r request, in *portraitRequest) (*portraitResponse, error) {
			content, err := s.Library.Portrait(ctx, r.caller(), s.Uploads.Store, in.ID, in.FaceID)
			response := &portraitResponse{ContentType: "image/jpeg", CacheControl: "no-store", Body: content}
			if in.Version != "" {
				response.CacheControl = "private, max-age=604800, immutable"
			}
			return response, err
		})
}
