package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"albumen/internal/kit/clientip"
	"albumen/internal/share/download"
	"albumen/internal/store/blob"
)

// Download is an archive that is ready to be fetched.
type Download struct {
	URL string `json:"url" doc:"Streams a ZIP, or one edited photo. It needs no header, and can be started for 15 minutes"`

	Changes []download.DownloadChange `json:"changes,omitempty" doc:"What won't come as originals, since its position is hidden"`
}

type downloadToken struct {
	Token string `query:"token" maxLength:"100" required:"true"`
}

// LinkedSelection names some of a link's media.
type LinkedSelection struct {
	IDs     []string `json:"ids,omitempty" maxItems:"250" doc:"Without it, the whole album, with those inside that the link includes"`
	AlbumID string   `json:"albumId,omitempty" maxLength:"100" doc:"An album inside the link's own, instead of that"`
	Edited  bool     `json:"edited,omitempty" doc:"As for a user's download. A cropped photo always comes edited"`
}

const archivePath = "/downloads/archive"

func (s *Server) routeDownloads(router chi.Router) {
	route(s, operation{
		id: "createDownload", route: "POST /downloads",
		summary: "Prepare a ZIP of a selection or an album", maxBody: 2 << 20,
	},
		func(ctx context.Context, r request, in *body[download.Wanted]) (*body[Download], error) {
			return downloadOf(s.Downloads.Prepare(ctx, r.caller(), r.Address, in.Body))
		})
	routeVisit(s, operation{
		id: "createLinkedDownload", route: "POST /links/{token}/downloads",
		summary: "Prepare a ZIP of a link's album, or of a selection",
	},
		func(ctx context.Context, v visitor, in *linkWith[LinkedSelection]) (*body[Download], error) {
			wanted := download.Wanted{IDs: in.Body.IDs, Edited: in.Body.Edited}
			if len(wanted.IDs) == 0 {
				wanted.AlbumID, wanted.IncludeInside = cmp.Or(in.Body.AlbumID, v.Caller.Link.AlbumID), true
			}
			return downloadOf(s.Downloads.Prepare(ctx, v.Caller, v.address, wanted))
		})
	route(s, operation{id: "getDownload", route: "GET " + archivePath, summary: "Stream a prepared ZIP", public: true},
		func(ctx context.Context, r request, in *downloadToken) (*huma.StreamResponse, error) {
			archive, err := s.Downloads.Redeem(ctx, in.Token, r.Address)
			if err != nil {
				return nil, err
			}
			return &huma.StreamResponse{Body: func(ctx huma.Context) {
				r, w := humachi.Unwrap(ctx)
				s.sendArchive(w, r, archive)
			}}, nil
		})
	router.Head(Prefix+archivePath, s.describeArchive)
}

func downloadOf(prepared download.Prepared, err error) (*body[Download], error) {
	return answer(Download{URL: Prefix + archivePath + "?token=" + prepared.Token, Changes: prepared.Changes}, err)
}

func fileOf(archive *download.Archive) blob.Download {
	return blob.Download{ContentType: archive.MIME, FileName: archive.Name}
}

// describeArchive answers a download manager's HEAD request, and reads no original.
func (s *Server) describeArchive(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	archive, err := s.Downloads.Redeem(r.Context(), r.URL.Query().Get("token"), clientip.Of(r))
	if err != nil {
		s.problem(r.Context(), "download", err).Write(w)
		return
	}
	blob.SetHeaders(w.Header(), fileOf(archive))
}

func (s *Server) sendArchive(w http.ResponseWriter, r *http.Request, archive *download.Archive) {
	out := &attachment{response: w, file: fileOf(archive)}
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
	_ = http.NewResponseController(a.response).SetWriteDeadline(time.Now().Add(longestPause)) // if this fails, a pause just has no limit
	n, err := a.response.Write(bytes)
	a.abandoned = err != nil
	return n, err
}
