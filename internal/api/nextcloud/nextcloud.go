// Package nextcloud answers what the Nextcloud apps ask before and beside their WebDAV requests, so that they can back up to Albumen.
// It makes Albumen an upload target for them, and no more of a Nextcloud than that.
package nextcloud

import (
	"encoding/json"
	"net/http"

	"github.com/go-chi/chi/v5"

	"albumen/internal/api/dav"
	"albumen/internal/kit/fault"
)

// The release of Nextcloud whose protocol is spoken. The apps refuse an old one, or call it outdated.
const (
	major   = 33
	release = "33.0.0"
)

// Server answers the apps.
type Server struct {
	*dav.Server
	Origin func(*http.Request) string // the address at which the client reaches this installation
}

type object = map[string]any

// Route adds the server's paths to a router.
func (s *Server) Route(router chi.Router) {
	router.Get("/status.php", status)
	router.Get("/index.php/204", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	router.Post("/index.php/login/v2", s.beginLogin)
	router.Post(pollPath, s.poll)
	s.routePictures(router)
	s.routeOCS(router)

	// Anything else must not get the web app's page, which an app would take for a success. In particular, the apps ask
	// whether they should wipe their local data after a refused password, and a 404 tells them not to.
	unserved := func(w http.ResponseWriter, r *http.Request) { s.Refuse(w, r, fault.Missing("feature on this server")) }
	for _, prefix := range []string{"/index.php", "/remote.php"} {
		router.HandleFunc(prefix, unserved)
		router.HandleFunc(prefix+"/*", unserved)
	}
}

func status(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, object{
		"installed": true, "maintenance": false, "needsDbUpgrade": false, "extendedSupport": false,
		"version": release + ".0", "versionstring": release, "edition": "", "productname": "Albumen",
	})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the client may be gone
}
