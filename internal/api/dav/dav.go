// Package dav serves a device's folder over WebDAV, with the extensions that ownCloud's and Nextcloud's clients use.
//
// It doesn't build on a WebDAV library: those hold a whole listing in memory, and can't answer 507 or 415 to a PUT.
package dav

import (
	"encoding/xml"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"albumen/internal/intake/device"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/clientip"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/patient"
	"albumen/internal/store/blob"
)

// Root is where every device finds its own folder.
const Root = "/dav/"

// The same folder as Nextcloud's clients name it, and the place of their chunks. The user name follows two of these.
const (
	nextcloudRoot   = "/remote.php/dav/"
	nextcloudFiles  = nextcloudRoot + "files/"
	nextcloudChunks = nextcloudRoot + "uploads/"
	ownCloudFiles   = "/remote.php/webdav/"
)

// Methods are those that WebDAV and Nextcloud add to HTTP's.
var Methods = []string{"PROPFIND", "PROPPATCH", "MKCOL", "COPY", "MOVE", "SEARCH", "REPORT"}

const allowed = "OPTIONS, GET, HEAD, PUT, DELETE, PROPFIND, PROPPATCH, MKCOL, COPY, MOVE"

var errMethod = fault.New(http.StatusMethodNotAllowed, "method_not_allowed", "This server doesn't do that at this path.")

func init() {
	for _, method := range Methods {
		chi.RegisterMethod(method)
	}
}

// Server answers devices.
type Server struct {
	Devices *device.Devices
	Log     *slog.Logger
}

// Route adds the server's paths to a router.
func (s *Server) Route(router chi.Router) {
	for _, root := range []string{Root, nextcloudRoot, ownCloudFiles} {
		router.Handle(strings.TrimSuffix(root, "/"), s.Authenticated(serve))
		router.Handle(root+"*", s.Authenticated(serve))
	}
}

// Request is a request of a device that has logged in.
type Request struct {
	*http.Request
	Writer http.ResponseWriter
	Folder *device.Folder

	log *slog.Logger
}

// Authenticated checks a device's login before it handles a request, and answers whatever error that returns.
func (s *Server) Authenticated(handle func(Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		blob.SetHeaders(w.Header(), blob.Download{})
		w.Header().Del("Content-Type")
		username, password, given := r.BasicAuth()
		if !given {
			// Many apps ask without a password first, which is no failed attempt.
			s.Refuse(w, r, device.ErrWrongLogin)
			return
		}
		folder, err := s.Devices.Open(r.Context(), username, password, clientip.Of(r))
		if err != nil {
			s.Refuse(w, r, err)
			return
		}
		if err := handle(Request{Request: r, Writer: w, Folder: folder, log: s.Log}); err != nil {
			drain(w, r)
			s.Refuse(w, r, err)
		}
	}
}

// drain reads the rest of a refused photo, because many apps read no answer until they have sent everything.
func drain(w http.ResponseWriter, r *http.Request) {
	const worthReading = 64 << 20
	if r.Header.Get("Expect") == "" && r.ContentLength <= worthReading {
		_, _ = io.CopyN(io.Discard, patient.Body(w, r), worthReading) // the answer is sent either way
	}
}

// Refuse answers with an error, in the form from which the Nextcloud apps show the message.
func (s *Server) Refuse(w http.ResponseWriter, r *http.Request, err error) {
	if fault.From(err) == nil && errors.Is(err, blob.ErrNotFound) {
		err = fault.Missing("file")
	}
	problem := fault.ProblemOf(err)
	if problem.Status >= http.StatusInternalServerError && r.Context().Err() == nil {
		s.Log.ErrorContext(r.Context(), "a device's request failed", "method", r.Method, "error", err)
	}
	switch {
	case problem.Code == upload.QuotaExceeded:
		problem.Status = http.StatusInsufficientStorage
	case problem.Status == http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", `Basic realm="Albumen", charset="UTF-8"`)
	case problem.Status == http.StatusMethodNotAllowed:
		w.Header().Set("Allow", allowed)
	case problem.RetryAfterSeconds > 0:
		w.Header().Set("Retry-After", strconv.Itoa(problem.RetryAfterSeconds))
	}
	w.Header().Set("Content-Type", xmlType)
	w.WriteHeader(problem.Status)
	body := xml.Header + `<d:error xmlns:d="DAV:" xmlns:s="http://sabredav.org/ns">` +
		"<s:exception>" + escape(problem.Code) + "</s:exception><s:message>" + escape(problem.Detail) + "</s:message></d:error>\n"
	_, _ = io.WriteString(w, body) // the client may be gone
}

func serve(r Request) error {
	switch r.Method {
	case http.MethodOptions:
		r.Writer.Header().Set("DAV", "1")
		r.Writer.Header().Set("Allow", allowed)
		return nil
	case "SEARCH", "REPORT":
		// The Nextcloud apps' tabs for media and favourites stay empty.
		return r.multistatus(nil, func(*listing) error { return nil })
	}
	target, err := r.locate(r.URL.Path)
	if err != nil {
		return err
	}
	switch target.root {
	case nextcloudRoot:
		return r.serveBareRoot()
	case nextcloudChunks + r.Folder.Username + "/":
		return r.serveChunks(target)
	default:
		return r.serveFiles(target)
	}
}

// location is a URL's path: one of the roots, and the names under it.
type location struct {
	root string
	path device.Path
}

// locate knows only the device's own user name, so any other is a path that doesn't exist.
func (r Request) locate(urlPath string) (location, error) {
	own := r.Folder.Username + "/"
	for _, root := range []string{Root, ownCloudFiles, nextcloudFiles + own, nextcloudChunks + own} {
		if rest, found := strings.CutPrefix(urlPath+"/", root); found {
			path, err := device.ParsePath(rest)
			return location{root: root, path: path}, err
		}
	}
	if strings.TrimRight(urlPath, "/")+"/" == nextcloudRoot {
		return location{root: nextcloudRoot}, nil
	}
	return location{}, device.ErrNoEntry
}

// serveBareRoot answers the apps that look at the top of Nextcloud's tree to see that their password works.
func (r Request) serveBareRoot() error {
	switch r.Method {
	case http.MethodGet, http.MethodHead:
		return nil
	case "PROPFIND":
		return r.propfind(func(list *listing) error { return list.add(nextcloudRoot, device.Entry{Kind: device.Subfolder}) })
	default:
		return errMethod
	}
}
