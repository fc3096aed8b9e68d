package api

import (
	"cmp"
	"net/http"
)

// origin is the address at which a request's client reaches this installation.
func (s *Server) origin(r *http.Request) string {
	scheme := "http://"
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || r.Header.Get("Origin") == "https://"+r.Host {
		scheme = "https://"
	}
	return cmp.Or(s.Config.PublicURL, scheme+r.Host)
}
