package api

import (
	"context"
	"net/netip"
	"strings"
	"time"

	"albumen/internal/intake/upload"
	"albumen/internal/library"
	"albumen/internal/share"
)

// LinkAccess is how a request names a link and proves its right to it.
type LinkAccess struct {
	Token    string `path:"token" maxLength:"100"`
	GuestKey string `header:"X-Guest-Key" minLength:"16" maxLength:"200" doc:"A secret that marks the visitor's uploads and reactions"`
}

func (l LinkAccess) access() LinkAccess { return l }

// LinkedAlbum is what a link shows.
type LinkedAlbum struct {
	Title           string     `json:"title"`
	Description     string     `json:"description"`
	Sender          string     `json:"sender" doc:"The owner's name; empty if it would give away their email address"`
	Sort            string     `json:"sort" enum:"newest,oldest,manual"`
	Count           int        `json:"count"`
	Total           int        `json:"total" doc:"With the media of the albums inside it that the link includes"`
	IncludeInside   bool       `json:"includeInside"`
	Cover           *Cover     `json:"cover"`
	ExpiresAt       *time.Time `json:"expiresAt"`
	AllowDownloads  bool       `json:"allowDownloads"`
	ShowPositions   bool       `json:"showPositions"`
	AllowUploads    bool       `json:"allowUploads"`
	AllowReactions  bool       `json:"allowReactions"`
	UploadBytesLeft int64      `json:"uploadBytesLeft" doc:"Under the link's cap"`
}

// LinkPassword unlocks a link.
type LinkPassword struct {
	Password string `json:"password" maxLength:"1024"`
}

// GuestReservation declares a guest's files.
type GuestReservation struct {
	Files []upload.File `json:"files" maxItems:"500"`
}

type (
	linkPage struct {
		LinkedList
		library.Paging
		library.Jump
	}
	linkThing struct {
		LinkAccess
		ID string `path:"id" maxLength:"100"`
	}
	linkWith[T any] struct {
		LinkAccess
		Body T
	}
)

// visitor is a request that came through a link.
type visitor struct {
	share.Visit
	*presenter
	address netip.Addr
}

// routeVisit registers an operation of a link. Its handler runs only while the link works, and once its password was given.
func routeVisit[In interface{ access() LinkAccess }, Out any](
	s *Server, op operation, handle func(context.Context, visitor, *In) (*Out, error),
) {
	op.public = true
	route(s, op, func(ctx context.Context, r request, in *In) (*Out, error) {
		link := (*in).access()
		_, pass, _ := strings.Cut(r.http.Header.Get("Authorization"), " ")
		visit, err := s.Shares.Visit(ctx, link.Token, pass, link.GuestKey)
		if err != nil {
			return nil, err
		}
		p := s.presenter(ctx, r)
		p.visit = &visit
		return handle(ctx, visitor{visit, p, r.Address}, in)
	})
}

func (s *Server) routeVisits() {
	s.routeReturningVisitors()
	route(s, operation{id: "unlockLink", route: "POST /links/{token}/unlock", summary: "Trade a link's password for a pass", public: true},
		func(ctx context.Context, r request, in *linkWith[LinkPassword]) (*body[share.Pass], error) {
			return answer(s.Shares.Unlock(ctx, in.Token, in.Body.Password, r.Address))
		})
	routeVisit(s, operation{id: "getLinkedAlbum", route: "GET /links/{token}", summary: "Read a link's album, and what the link allows"},
		func(ctx context.Context, v visitor, _ *LinkAccess) (*body[LinkedAlbum], error) {
			album, err := s.Shares.Album(ctx, v.Visit)
			if err != nil {
				return nil, err
			}
			sender, err := s.Shares.Sender(ctx, v.Visit)
			if err != nil {
				return nil, err
			}
			left, err := s.Shares.UploadBytesLeft(ctx, v.Visit)
			return present(v.presenter, album, err, func(a *library.Branch) LinkedAlbum { return v.linkedAlbum(a, sender, left) })
		})
	routeVisit(s, operation{id: "listLinkedMedia", route: "GET /links/{token}/media", summary: "List a link's media, each in full"},
		func(ctx context.Context, v visitor, in *linkPage) (*body[library.Page[Medium]], error) {
			page, err := s.Shares.Media(ctx, v.Visit, in.AlbumID, in.Paging, in.Jump)
			return present(v.presenter, page, err, pageOf(v.medium))
		})
	routeVisit(s, operation{id: "listLinkedMonths", route: "GET /links/{token}/months", summary: "Count a link's media by month"},
		func(ctx context.Context, v visitor, in *LinkedList) (*body[Items[library.MonthCount]], error) {
			months, err := s.Shares.Months(ctx, v.Visit, in.AlbumID)
			return answer(Items[library.MonthCount]{months}, err)
		})
	routeVisit(s, operation{id: "getLinkedMedium", route: "GET /links/{token}/media/{id}", summary: "Read one of a link's media"},
		func(ctx context.Context, v visitor, in *linkThing) (*body[Medium], error) {
			medium, err := s.Library.Medium(ctx, v.Caller, in.ID)
			return present(v.presenter, medium, err, v.medium)
		})
	routeVisit(s, operation{
		id: "lookUpLinkedMedia", route: "POST /links/{token}/media/lookup",
		summary: "Read several of a link's media, leaving out the unknown",
	},
		func(ctx context.Context, v visitor, in *linkWith[Selection]) (*body[Items[Medium]], error) {
			found, err := s.Library.LookUp(ctx, v.Caller, in.Body.IDs)
			return present(v.presenter, found, err, itemsOf(v.medium))
		})
	routeVisit(s, operation{id: "getLinkCard", route: "GET /links/{token}/card.jpg", summary: "Get the picture with which a link unfurls"},
		func(ctx context.Context, v visitor, _ *LinkAccess) (*picture, error) {
			card, err := s.Shares.Card(ctx, v.Visit)
			return &picture{ContentType: "image/jpeg", Body: card}, err
		})
}

type picture struct {
	ContentType string `header:"Content-Type"`
	Body        []byte `contentType:"image/jpeg"`
}

func (v visitor) linkedAlbum(a *library.Branch, sender string, bytesLeft int64) LinkedAlbum {
	return LinkedAlbum{
		Title: a.Title, Description: a.Description, Sort: a.Sort, Count: a.Count, Cover: v.cover(a.Cover),
		Sender: sender, Total: a.Total, IncludeInside: v.IncludeInside,
		ExpiresAt: v.ExpiresAt, AllowDownloads: v.AllowDownloads, ShowPositions: v.ShowPositions,
		AllowUploads: v.UploadCapBytes > 0, UploadBytesLeft: bytesLeft, AllowReactions: v.AllowReactions,
	}
}

func (s *Server) routeGuestUploads() {
	routeVisit(s, operation{
		id: "reserveGuestUploads", route: "POST /links/{token}/uploads",
		summary: "Reserve room under a link's cap, and get URLs to PUT files to", maxBody: 4 << 20,
	},
		func(ctx context.Context, v visitor, in *linkWith[GuestReservation]) (*body[Items[upload.Item]], error) {
			if err := s.Shares.CountReserving(v.Visit, v.address); err != nil {
				return nil, err
			}
			items, err := s.Uploads.Reserve(ctx, v.Caller, v.Caller.Link.AlbumID, in.Body.Files)
			return answer(Items[upload.Item]{items}, err)
		})
	routeVisit(s, operation{
		id: "getGuestUpload", route: "GET /links/{token}/uploads/{id}",
		summary: "Get fresh URLs for a guest's missing parts",
	},
		func(ctx context.Context, v visitor, in *linkThing) (*body[MissingParts], error) {
			if err := s.Shares.CountReserving(v.Visit, v.address); err != nil {
				return nil, err
			}
			parts, err := s.Uploads.Resume(ctx, v.Caller, in.ID)
			return answer(MissingParts{parts}, err)
		})
	routeVisit(s, operation{id: "cancelGuestUpload", route: "DELETE /links/{token}/uploads/{id}", summary: "Release a guest's reservation"},
		func(ctx context.Context, v visitor, in *linkThing) (*none, error) {
			if err := s.Shares.CountCancelling(v.Visit); err != nil {
				return nil, err
			}
			return nil, s.Uploads.Cancel(ctx, v.Caller, in.ID)
		})
	routeVisit(s, operation{id: "pauseGuestUploads", route: "POST /links/{token}/uploads/pause", summary: "Let uploads give way to others"},
		func(ctx context.Context, v visitor, in *linkWith[Completion]) (*none, error) {
			if err := s.Shares.CountReserving(v.Visit, v.address); err != nil {
				return nil, err
			}
			return nil, s.Uploads.Pause(ctx, v.Caller, in.Body.UploadIDs)
		})
	routeVisit(s, operation{
		id: "completeGuestUploads", route: "POST /links/{token}/uploads/complete",
		summary: "Turn a guest's uploads into media; safe to repeat",
	},
		func(ctx context.Context, v visitor, in *linkWith[Completion]) (*body[Items[upload.Item]], error) {
			items, err := s.Uploads.Complete(ctx, v.Caller, in.Body.UploadIDs)
			return answer(Items[upload.Item]{items}, err)
		})
}
