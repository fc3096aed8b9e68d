package api

import (
	"context"
	"net/http"
	"net/netip"
	"time"

	"albumen/internal/kit/clientip"
	"albumen/internal/library"
	"albumen/internal/share"
	"albumen/internal/store/blob"
)

// LinkedSelection names some of a link's media. They travel in the archive's URL, which proxies limit to 8 KB.
type LinkedSelection struct {
	IDs []string `json:"ids,omitempty" maxItems:"250" doc:"Without it, the whole album"`
}

func (s *Server) routeLinkedDownloads() {
	routeVisit(s, operation{id: "createLinkedDownload", route: "POST /links/{token}/downloads", summary: "Prepare a ZIP of a link's album, or of a selection"},
		func(ctx context.Context, v visitor, in *linkWith[LinkedSelection]) (*body[Download], error) {
			archive, err := s.Downloads.OpenForVisitor(ctx, v.Caller, v.address, in.Body.IDs)
			if err != nil {
				return nil, err
			}
			changes, err := archive.Changes(ctx)
			url := s.Shares.FileURL(v.Visit, share.File{Use: share.ToArchive, MediaIDs: in.Body.IDs}, v.viewer.IP)
			return answer(Download{URL: url, Changes: changes}, err)
		})
}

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
	visit, wanted, err := s.Shares.FileAt(r.Context(), r.URL, address)
	if err != nil {
		return err
	}
	if wanted.Use == share.ToArchive {
		archive, err := s.Downloads.OpenForVisitor(r.Context(), visit.Caller, clientip.Of(r), wanted.MediaIDs)
		if err == nil {
			s.sendArchive(w, r, archive)
		}
		return err
	}
	m, err := s.Library.Medium(r.Context(), visit.Caller, wanted.MediaIDs[0])
	if err != nil {
		return err
	}
	if !m.Grant.Allows(wanted.Use) {
		return share.ErrBadFileURL
	}
	file, err := s.Downloads.OpenBlanked(r.Context(), m.Medium)
	if err != nil {
		return err
	}
	defer file.Close()
	served := blob.Download{ContentType: file.MIME}
	if wanted.Use == library.ToSave {
		served.FileName = file.Name
	}
	blob.SetHeaders(w.Header(), served)
	w.Header().Set("X-Accel-Buffering", "no")
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}
