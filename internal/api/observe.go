package api

import (
	"cmp"
	"log/slog"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"albumen/internal/api/dav"
	"albumen/internal/kit/clientip"
	"albumen/internal/kit/id"
	"albumen/internal/kit/logging"
	"albumen/internal/ops/metrics"
)

const requestIDHeader = "X-Request-Id"

var (
	plainID = regexp.MustCompile(`^[\w-]{8,64}$`)
	// Other methods are counted as one, or a client could create any number of metrics by inventing them.
	usualMethods = append([]string{
		http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions,
	}, dav.Methods...)
)

// observe counts and logs a request by its route's pattern. Its path and query may hold a token or a signature.
func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requestID := r.Header.Get(requestIDHeader)
		if !plainID.MatchString(requestID) {
			requestID = id.New()
		}
		w.Header().Set(requestIDHeader, requestID)
		r = r.WithContext(logging.ForRequest(r.Context(), requestID))
		recorded, began := middleware.NewWrapResponseWriter(w, r.ProtoMajor), time.Now()
		defer func() { s.record(r, cmp.Or(recorded.Status(), http.StatusOK), time.Since(began)) }()
		next.ServeHTTP(recorded, r)
	})
}

func (s *Server) record(r *http.Request, status int, took time.Duration) {
	const clientLeft = 499 // as nginx calls it: whatever failed then was no fault of ours
	if status >= http.StatusInternalServerError && r.Context().Err() != nil {
		status = clientLeft
	}
	method, route := r.Method, cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "site")
	if !slices.Contains(usualMethods, method) {
		method = "OTHER"
	}
	metrics.Requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	metrics.RequestSeconds.WithLabelValues(method, route).Observe(took.Seconds())

	level := slog.LevelDebug // a grid of tiles would drown everything else
	if strings.HasPrefix(route, "/api/") || status >= http.StatusBadRequest {
		level = slog.LevelInfo
	}
	s.Log.LogAttrs(r.Context(), level, "request", slog.String("method", method), slog.String("route", route), slog.Int("status", status),
		slog.Float64("ms", float64(took.Microseconds())/1000), slog.String("client", clientip.Of(r).String()))
}
