package api

import (
	"context"
	"net/http"

	"albumen/internal/account/presence"
	"albumen/internal/share"
)

// Member is one of an album's people.
type Member struct {
	share.Member
	presence.Status
}

// Members is an album's people, the owner first.
type Members struct {
	Items   []Member `json:"items"`
	Version int64    `json:"version" doc:"The album's, to send with a change"`
	Limit   int      `json:"limit" doc:"The most members besides the owner, counting invitations"`
	Above   []string `json:"above,omitempty" doc:"The names of those who view it through an album around it"`
}

type byMember struct {
	ID     string `path:"id" maxLength:"100"`
	UserID string `path:"userId" maxLength:"100"`
}

type memberRemoval struct {
	ID      string `path:"id" maxLength:"100"`
	UserID  string `path:"userId" maxLength:"100"`
	Version int64  `query:"version" doc:"The album's, as last read. If it has moved on, the answer is 409 album_changed"`
}

type memberChange struct {
	ID     string `path:"id" maxLength:"100"`
	UserID string `path:"userId" maxLength:"100"`
	Body   share.RoleChange
}

func (s *Server) routeMembers() {
	route(s, operation{id: "listMembers", route: "GET /albums/{id}/members", summary: "List an album's people"},
		func(ctx context.Context, r request, in *byID) (*body[Members], error) {
			return s.members(ctx, r, in.ID)
		})
	route(s, operation{id: "getMember", route: "GET /albums/{id}/members/{userId}", summary: "Read a member, and count their media"},
		func(ctx context.Context, r request, in *byMember) (*body[share.Contribution], error) {
			return answer(s.Shares.Contribution(ctx, r.caller(), in.ID, in.UserID))
		})
	route(s, operation{
		id: "inviteMember", route: "POST /albums/{id}/members",
		summary: "Invite a user to an album", status: http.StatusCreated,
	},
		func(ctx context.Context, r request, in *byIDWith[share.NewMember]) (*body[Members], error) {
			if err := s.Shares.Invite(ctx, r.caller(), in.ID, in.Body); err != nil {
				return nil, err
			}
			return s.members(ctx, r, in.ID)
		})
	route(s, operation{id: "updateMember", route: "PATCH /albums/{id}/members/{userId}", summary: "Change what a member may do"},
		func(ctx context.Context, r request, in *memberChange) (*none, error) {
			return nil, s.Shares.SetRole(ctx, r.caller(), in.ID, in.UserID, in.Body)
		})
	route(s, operation{
		id: "removeMember", route: "DELETE /albums/{id}/members/{userId}",
		summary: "Remove a member and their media from an album, or leave it",
	},
		func(ctx context.Context, r request, in *memberRemoval) (*none, error) {
			return nil, s.Shares.Remove(ctx, r.caller(), in.ID, in.UserID, in.Version)
		})
	route(s, operation{
		id: "handOverAlbum", route: "POST /albums/{id}/owner",
		summary: "Make a member the owner, and stay as a contributor",
	},
		func(ctx context.Context, r request, in *byIDWith[share.NewOwner]) (*none, error) {
			return nil, s.Shares.HandOver(ctx, r.caller(), in.ID, in.Body)
		})
	route(s, operation{
		id: "choosePositions", route: "PUT /albums/{id}/positions",
		summary: "Show or hide the caller's positions among an album's people",
	},
		func(ctx context.Context, r request, in *byIDWith[share.PositionChoice]) (*none, error) {
			return nil, s.Shares.ChoosePositions(ctx, r.caller(), in.ID, in.Body)
		})

	route(s, operation{
		id: "listAlbumInvitations", route: "GET /albums/invitations",
		summary: "List the albums that the caller is invited to",
	},
		func(ctx context.Context, r request, _ *none) (*body[Items[share.AlbumInvitation]], error) {
			invitations, err := s.Shares.Invitations(ctx, r.caller())
			return answer(Items[share.AlbumInvitation]{invitations}, err)
		})
	route(s, operation{id: "acceptAlbumInvitation", route: "POST /albums/{id}/accept", summary: "Accept an invitation to an album"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Shares.Answer(ctx, r.caller(), in.ID, true)
		})
	route(s, operation{id: "declineAlbumInvitation", route: "POST /albums/{id}/decline", summary: "Decline an invitation to an album"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Shares.Answer(ctx, r.caller(), in.ID, false)
		})
}

func (s *Server) members(ctx context.Context, r request, albumID string) (*body[Members], error) {
	roster, err := s.Shares.Roster(ctx, r.caller(), albumID)
	if err != nil {
		return nil, err
	}
	statuses, err := s.Presence.Of(ctx, roster.Watchable())
	out := Members{Version: roster.Version, Limit: s.Shares.MemberLimit, Above: roster.Above}
	for _, member := range roster.People() {
		out.Items = append(out.Items, Member{member, statuses[member.UserID]})
	}
	return answer(out, err)
}
