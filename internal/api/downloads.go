package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"albumen/internal/share/download"
	"albumen/internal/store/blob"
)

// Download is an archive that is ready to be fetched.
type Download struct {
	URL string `json:"url" doc:"Streams a ZIP. It needs no header, and can be started for 15 minutes"`

	Changes []download.DownloadChange `json:"changes,omitempty" doc:"What a link's visitor won't get as originals, in the ZIP or alone"`
}

type downloadToken struct {
	Token string `query:"token" maxLength:"100" required:"true"`
}

func (s *Server) routeDownloads() {
	route(s, operation{id: "createDownload", route: "POST /downloads", summary: "Prepare a ZIP of a selection or an album", maxBody: 2 << 20},
		func(ctx context.Context, r request, in *body[download.Wanted]) (*body[Download], error) {
			token, err := s.Downloads.Create(ctx, r.caller(), in.Body)
			return answer(Download{URL: Prefix + "/downloads/archive?token=" + token}, err)
		})
	route(s, operation{id: "getDownload", route: "GET /downloads/archive", summary: "Stream a prepared ZIP", public: true},
		func(ctx context.Context, _ request, in *downloadToken) (*huma.StreamResponse, error) {
			return s.streamArchive(s.Downloads.Redeem(ctx, in.Token))
		})
}

// streamArchive answers with an archive, unless opening it failed.
func (s *Server) streamArchive(archive *download.Archive, err error) (*huma.StreamResponse, error) {
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humachi.Unwrap(ctx)
		s.sendArchive(w, r, archive)
	}}, nil
}

func (s *Server) sendArchive(w http.ResponseWriter, r *http.Request, archive *download.Archive) {
	out := &attachment{response: w, file: blob.Download{ContentType: "application/zip", FileName: archive.Name}}
	if r.Method == http.MethodHead {
		blob.SetHeaders(w.Header(), out.file) // streaming would read every original, only to discard it
		return
	}
	err := archive.Stream(r.Context(), out)
	if err == nil {
		return
	}
	if !out.begun {
		s.problem(r.Context(), "download", err).Write(w)
		return
	}
	if !out.abandoned {
		_ = s.problem(r.Context(), "download", err) // only the log can be told now
	}
	panic(http.ErrAbortHandler) // a clean end would pass a short archive off as whole
}

// attachment sends its headers with the first byte, so that an error before that is still a problem in JSON.
type attachment struct {
	response         http.ResponseWriter
	file             blob.Download
	begun, abandoned bool
}

func (a *attachment) Write(bytes []byte) (int, error) {
	const longestPause = 10 * time.Minute
	if !a.begun {
		blob.SetHeaders(a.response.Header(), a.file)
		a.response.Header().Set("X-Accel-Buffering", "no") // or nginx spools it to its disk
		a.begun = true
	}
	_ = http.NewResponseController(a.response).SetWriteDeadline(time.Now().Add(longestPause)) // without one, it only waits longer
	n, err := a.response.Write(bytes)
	a.abandoned = err != nil
	return n, err
}
