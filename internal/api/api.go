// Package api maps HTTP to the features. It holds no SQL and no rules.
package api

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"albumen/internal/account"
	"albumen/internal/account/presence"
	"albumen/internal/api/dav"
	"albumen/internal/api/nextcloud"
	"albumen/internal/config"
	"albumen/internal/intake/device"
	"albumen/internal/intake/folder"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/clientip"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/ops/admin"
	"albumen/internal/ops/nightly"
	"albumen/internal/ops/verify"
	"albumen/internal/share"
	"albumen/internal/share/download"
	"albumen/internal/share/feed"
	"albumen/internal/share/keep"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/disk"
)

// Prefix begins the path of every operation.
const Prefix = "/api/v1"

// Server is the HTTP face of an installation.
type Server struct {
	Config config.Config
	Log    *slog.Logger
	Ready  func(context.Context) error
	Site   Site
	Files  http.Handler // the disk store's URLs; nil with S3
	Signer blob.Signer

	Accounts  *account.Accounts
	Presence  *presence.Presence
	Admin     *admin.Admin
	Library   *library.Library
	Uploads   *upload.Uploads
	Devices   *device.Devices
	Folders   *folder.Folders
	Downloads *download.Downloads
	Keeper    *keep.Keeper
	Shares    *share.Shares
	Feed      *feed.Feed
	Verifier  *verify.Verifier
	Nightly   *nightly.Nightly

	Recognition *admin.Recognition

	api huma.API
}

// Handler serves everything on the public address.
func (s *Server) Handler() http.Handler {
	router := chi.NewRouter()
	router.Use(clientip.Behind(s.Config.Proxies()), s.observe, s.recoverPanics, s.refuseOtherSites())
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	router.Get("/readyz", s.readiness)
	if s.Config.Role == "worker" {
		return router
	}
	if s.Files != nil {
		router.Handle(disk.URLPrefix+"*", s.Files)
	}
	router.Handle("/api/*", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		missing := fault.New(fault.NotFound, "no_such_operation", "The API has no %s at this path. See %s/openapi.json.", r.Method, Prefix)
		fault.ProblemOf(missing).Write(w)
	}))
	webDAV := &dav.Server{Devices: s.Devices, Log: s.Log}
	webDAV.Route(router)
	(&nextcloud.Server{Server: webDAV, Origin: s.origin}).Route(router)
	router.NotFound(s.Site.ServeHTTP)
	s.declare(router)
	return router
}

// Document returns the OpenAPI document.
func Document() *huma.OpenAPI {
	var s Server
	s.declare(chi.NewRouter())
	return s.api.OpenAPI()
}

func (s *Server) declare(router chi.Router) {
	settings := huma.DefaultConfig("Albumen", "1")
	settings.Info.Description = "The API of Albumen, a self-hosted photo and video album."
	settings.OpenAPIPath = Prefix + "/openapi"
	// The $schema fields are noise, and the docs page loads third-party scripts.
	settings.CreateHooks, settings.SchemasPath, settings.DocsPath = nil, "", ""
	settings.Components.SecuritySchemes = map[string]*huma.SecurityScheme{bearer: {Type: "http", Scheme: "bearer"}}
	s.api = humachi.New(router, settings)

	s.routeAuth()
	s.routeMe()
	s.routeCredentials()
	s.routeProvider()
	s.routeAdmin()
	s.routeRecognition()
	s.routeFindings()
	s.routeBackups()
	s.routeUploads()
	s.routeSingleFile()
	s.routeDevices()
	s.routeFolders()
	s.routeInPlace(router)
	s.routeImports()
	s.routeSidecars()
	s.routeEdits()
	s.routeDetails()
	s.routeMedia()
	s.routeDates()
	s.routeStacks()
	s.routeDuplicates()
	s.routeClutter()
	s.routeTrash()
	s.routeAlbums()
	s.routeKeeping()
	s.routeFinding()
	s.routePeople()
	s.routeSavedSearches()
	s.routeDownloads(router)
	s.routeSharing(router)
	s.routeChanges()
	s.routeNews()
	describeFields(s.api.OpenAPI().Components.Schemas)
}

func (s *Server) readiness(w http.ResponseWriter, r *http.Request) {
	if err := s.Ready(r.Context()); err != nil {
		s.Log.WarnContext(r.Context(), "not ready", "reason", err)
		answer := "not ready"
		if why := fault.From(err); why != nil {
			answer += ". " + why.Detail
		}
		http.Error(w, answer, http.StatusServiceUnavailable)
		return
	}
	_, _ = w.Write([]byte("ready\n"))
}
