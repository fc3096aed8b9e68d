package api

import (
	"context"
	"net/http"

	"albumen/internal/library"
	"albumen/internal/share"
)

// Twice the longest comment with each character escaped, so that one that is merely too long is told so.
const maxReactionBody = 48 << 10

// MemberComment is a comment by an album's owner or a member.
type MemberComment struct {
	share.NewComment
	LinkID string `json:"linkId,omitempty" maxLength:"100" doc:"For the owner: the link whose visitors see it too"`
}

// VisitorName is who a visitor says that they are.
type VisitorName struct {
	Name string `json:"name" doc:"At most 50 characters"`
}

// VisitorComment is a comment by a link's visitor.
type VisitorComment struct {
	share.NewComment
	VisitorName
}

// AlbumMedium names a medium in an album.
type AlbumMedium struct {
	ID      string `path:"id" maxLength:"100"`
	MediaID string `path:"mediaId" maxLength:"100"`
}

// LinkMedium names a medium that a link shows.
type LinkMedium struct {
	LinkAccess
	MediaID string `path:"mediaId" maxLength:"100"`
}

type (
	reactionPage struct {
		ID string `path:"id" maxLength:"100"`
		share.ReactionsIn
		library.Paging
	}
	memberComment struct {
		AlbumMedium
		Body MemberComment
	}
	reactionRemoval struct {
		ID         string `path:"id" maxLength:"100"`
		ReactionID string `path:"reactionId" maxLength:"100"`
		share.Sweep
	}

	linkedReactionPage struct {
		LinkAccess
		share.ReactionsIn
		library.Paging
	}
	linkMediumWith[T any] struct {
		LinkMedium
		Body T
	}
	linkedReaction struct {
		LinkAccess
		ReactionID string `path:"reactionId" maxLength:"100"`
	}
)

func (r request) writerIn(albumID string) share.Writer {
	return share.Writer{Caller: r.caller(), AlbumID: albumID}
}

func (v visitor) writer(name string) share.Writer {
	return share.Writer{Caller: v.Caller, AlbumID: v.Caller.Link.AlbumID, Name: name, From: v.address}
}

func (s *Server) routeReactions() {
	route(s, operation{id: "listReactions", route: "GET /albums/{id}/reactions", summary: "List comments or hearts, the newest first"},
		func(ctx context.Context, r request, in *reactionPage) (*body[library.Page[share.Reaction]], error) {
			return answer(s.Shares.Reactions(ctx, r.caller(), in.ID, in.ReactionsIn, in.Paging))
		})
	route(s, operation{
		id: "countReactions", route: "POST /albums/{id}/reactions/counts",
		summary: "Count the hearts and comments of those media that the album shows",
	},
		func(ctx context.Context, r request, in *byIDWith[Selection]) (*body[Items[share.ReactionCount]], error) {
			counts, err := s.Shares.CountReactions(ctx, r.caller(), in.ID, in.Body.IDs)
			return answer(Items[share.ReactionCount]{counts}, err)
		})
	route(s, operation{id: "giveHeart", route: "PUT /albums/{id}/media/{mediaId}/heart", summary: "Give a heart; safe to repeat"},
		func(ctx context.Context, r request, in *AlbumMedium) (*none, error) {
			return nil, s.Shares.GiveHeart(ctx, r.writerIn(in.ID), in.MediaID)
		})
	route(s, operation{id: "takeHeart", route: "DELETE /albums/{id}/media/{mediaId}/heart", summary: "Take a heart back; safe to repeat"},
		func(ctx context.Context, r request, in *AlbumMedium) (*none, error) {
			return nil, s.Shares.TakeHeart(ctx, r.writerIn(in.ID), in.MediaID)
		})
	route(s, operation{
		id: "addComment", route: "POST /albums/{id}/media/{mediaId}/comments",
		summary: "Comment, or reply to a link's visitors; safe to repeat with a key", status: http.StatusCreated, maxBody: maxReactionBody,
	},
		func(ctx context.Context, r request, in *memberComment) (*body[share.Reaction], error) {
			return answer(s.Shares.Comment(ctx, r.writerIn(in.ID), in.MediaID, in.Body.LinkID, in.Body.NewComment))
		})
	route(s, operation{id: "removeReaction", route: "DELETE /albums/{id}/reactions/{reactionId}", summary: "Remove a heart or a comment"},
		func(ctx context.Context, r request, in *reactionRemoval) (*none, error) {
			return nil, s.Shares.RemoveReaction(ctx, r.writerIn(in.ID), in.ReactionID, in.Sweep)
		})
}

func (s *Server) routeLinkedReactions() {
	routeVisit(s, operation{
		id: "listLinkedReactions", route: "GET /links/{token}/reactions", summary: "List a link's comments or hearts, the newest first",
	},
		func(ctx context.Context, v visitor, in *linkedReactionPage) (*body[library.Page[share.Reaction]], error) {
			return answer(s.Shares.Reactions(ctx, v.Caller, v.Caller.Link.AlbumID, in.ReactionsIn, in.Paging))
		})
	routeVisit(s, operation{
		id: "countLinkedReactions", route: "POST /links/{token}/reactions/counts",
		summary: "Count a link's hearts and comments on those media that it shows",
	},
		func(ctx context.Context, v visitor, in *linkWith[Selection]) (*body[Items[share.ReactionCount]], error) {
			counts, err := s.Shares.CountReactions(ctx, v.Caller, v.Caller.Link.AlbumID, in.Body.IDs)
			return answer(Items[share.ReactionCount]{counts}, err)
		})
	routeVisit(s, operation{
		id: "giveLinkedHeart", route: "PUT /links/{token}/media/{mediaId}/heart",
		summary: "Give a heart as a visitor; safe to repeat", maxBody: maxReactionBody,
	},
		func(ctx context.Context, v visitor, in *linkMediumWith[VisitorName]) (*none, error) {
			return nil, s.Shares.GiveHeart(ctx, v.writer(in.Body.Name), in.MediaID)
		})
	routeVisit(s, operation{
		id: "takeLinkedHeart", route: "DELETE /links/{token}/media/{mediaId}/heart", summary: "Take a visitor's heart back; safe to repeat",
	},
		func(ctx context.Context, v visitor, in *LinkMedium) (*none, error) {
			return nil, s.Shares.TakeHeart(ctx, v.writer(""), in.MediaID)
		})
	routeVisit(s, operation{
		id: "addLinkedComment", route: "POST /links/{token}/media/{mediaId}/comments",
		summary: "Comment as a visitor; safe to repeat with a key", status: http.StatusCreated, maxBody: maxReactionBody,
	},
		func(ctx context.Context, v visitor, in *linkMediumWith[VisitorComment]) (*body[share.Reaction], error) {
			return answer(s.Shares.Comment(ctx, v.writer(in.Body.Name), in.MediaID, "", in.Body.NewComment))
		})
	routeVisit(s, operation{
		id: "removeLinkedReaction", route: "DELETE /links/{token}/reactions/{reactionId}", summary: "Take a visitor's own comment back",
	},
		func(ctx context.Context, v visitor, in *linkedReaction) (*none, error) {
			return nil, s.Shares.RemoveReaction(ctx, v.writer(""), in.ReactionID, share.Sweep{})
		})
}
