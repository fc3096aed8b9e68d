package nextcloud

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"albumen/internal/api/dav"
	"albumen/internal/intake/device"
	"albumen/internal/store/blob"
)

// largestTile is the size up to which an app gets the tile, whose short edge is 320 pixels, and not the preview.
const largestTile = 512

func (s *Server) routePictures(router chi.Router) {
	byQuery := s.Authenticated(func(r dav.Request) error {
		query := r.URL.Query()
		entry, err := entryOf(r, query.Get("fileId"), query.Get("file"))
		if err != nil {
			return err
		}
		return sendPicture(r, entry, query.Get("x"))
	})
	router.Get("/index.php/core/preview", byQuery)
	router.Get("/index.php/core/preview.png", byQuery)
	router.Get("/index.php/apps/files/api/v1/thumbnail/{x}/{y}/*", s.Authenticated(func(r dav.Request) error {
		const namesBeforePath = 9
		names := strings.SplitN(r.URL.Path, "/", namesBeforePath+1)
		entry, err := entryOf(r, "", names[len(names)-1])
		if err != nil {
			return err
		}
		return sendPicture(r, entry, chi.URLParam(r.Request, "x"))
	}))
}

// entryOf finds a file by its number, which may be followed by the rest of its ID, or else by its path.
func entryOf(r dav.Request, fileID, path string) (device.Entry, error) {
	if fileID != "" {
		digits, _, _ := strings.Cut(fileID, "oc")
		entryID, _ := strconv.ParseInt(digits, 10, 64) // 0 names no entry
		return r.Folder.ByID(r.Context(), entryID)
	}
	parsed, err := device.ParsePath(path)
	if err != nil {
		return device.Entry{}, err
	}
	return r.Folder.Stat(r.Context(), parsed)
}

func sendPicture(r dav.Request, entry device.Entry, width string) error {
	pixels, _ := strconv.Atoi(width) // with none, the tile is sent
	picture, err := r.Folder.Picture(r.Context(), entry, pixels > largestTile)
	if err != nil {
		return err
	}
	defer picture.Close()
	blob.SetHeaders(r.Writer.Header(), blob.Download{ContentType: "image/jpeg"})
	http.ServeContent(r.Writer, r.Request, "", time.Time{}, picture)
	return nil
}
