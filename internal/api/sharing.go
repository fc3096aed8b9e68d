package api

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"albumen/internal/share"
)

// routeSharing declares everything of links, members and partners, with the two routes that aren't operations.
func (s *Server) routeSharing(router chi.Router) {
	s.routeLinks()
	s.routeMembers()
	s.routePartners()
	s.routeSelectionLinks()
	s.routeVisits()
	s.routeLinkedAlbums()
	s.routeGuestUploads()
	s.routeReactions()
	s.routeLinkedReactions()
	for _, method := range []string{http.MethodGet, http.MethodHead} {
		router.MethodFunc(method, share.PagePrefix+"{token}", s.serveLinkPage)
		router.MethodFunc(method, share.FilesPrefix+"*", s.serveLinkedFile)
	}
}
