package api

import (
	"net/http"
	"net/netip"
	"time"

	"albumen/internal/kit/clientip"
	"albumen/internal/library"
	"albumen/internal/store/blob"
)

func (s *Server) serveLinkedFile(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if err := s.sendLinkedFile(w, r); err != nil {
		s.problem(r.Context(), "linked file", err).Write(w)
	}
}

func (s *Server) sendLinkedFile(w http.ResponseWriter, r *http.Request) error {
	var address netip.Addr
	if s.Config.BindURLsToIP {
		address = clientip.Of(r)
	}
	m, use, err := s.Shares.FileAt(r.Context(), r.URL, address)
	if err != nil {
		return err
	}
	file, err := s.Downloads.OpenBlanked(r.Context(), m)
	if err != nil {
		return err
	}
	defer file.Close()
	served := blob.Download{ContentType: file.MIME}
	if use == library.ToSave {
		served.FileName = file.Name
	}
	blob.SetHeaders(w.Header(), served)
	w.Header().Set("X-Accel-Buffering", "no")
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}
