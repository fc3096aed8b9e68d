package api

import (
	"cmp"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"albumen/internal/kit/clientip"
	"albumen/internal/share/download"
	"albumen/internal/store/blob"
)

func (s *Server) routeInPlace(router chi.Router) {
	router.Get(download.InPlacePrefix+"{id}", s.serveInPlace)
	router.Head(download.InPlacePrefix+"{id}", s.serveInPlace)
}

func (s *Server) serveInPlace(w http.ResponseWriter, r *http.Request) {
	var address netip.Addr
	if s.Config.BindURLsToIP {
		address = clientip.Of(r)
	}
	file, err := s.Downloads.OpenInPlace(r.Context(), chi.URLParam(r, "id"), r.URL.Query(), address)
	if err != nil {
		w.Header().Set("Cache-Control", "no-store")
		s.problem(r.Context(), "original in place", err).Write(w)
		return
	}
	defer file.Close()
	blob.SetHeaders(w.Header(), blob.Download{ContentType: cmp.Or(file.MIME, "application/octet-stream"), FileName: file.Name})
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", strconv.Quote(r.URL.Query().Get("h")))
	w.Header().Set("X-Accel-Buffering", "no")
	http.ServeContent(w, r, "", time.Time{}, file)
}
