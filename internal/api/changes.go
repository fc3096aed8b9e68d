package api

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"albumen/internal/library"
	"albumen/internal/ops/metrics"
	"albumen/internal/share/feed"
)

const (
	eventStream = "text/event-stream"
	// eventDeadline ends the stream of a client that has stopped reading.
	eventDeadline = 5 * time.Second
)

// Following is a request for the change feed.
type Following struct {
	Seconds int `query:"seconds" default:"3600" minimum:"0" maximum:"3600" doc:"After how long the stream ends"`
}

type linkFollowing struct {
	LinkAccess
	Following
}

func (s *Server) routeChanges() {
	route(s, operation{id: "followChanges", route: "GET /changes", summary: "Follow hints that something has changed"},
		func(_ context.Context, r request, in *Following) (*huma.StreamResponse, error) {
			return s.stream(r.caller(), *in, func(ctx context.Context, token string) (library.Caller, error) {
				who, err := s.Accounts.Authenticate(ctx, token)
				return library.CallerOf(who), err
			})
		})
	routeVisit(s, operation{id: "followLinkedChanges", route: "GET /links/{token}/changes", summary: "Follow such hints for a link"},
		func(_ context.Context, v visitor, in *linkFollowing) (*huma.StreamResponse, error) {
			return s.stream(v.Caller, in.Following, func(ctx context.Context, pass string) (library.Caller, error) {
				visit, err := s.Shares.Visit(ctx, in.Token, pass, "")
				return visit.Caller, err
			})
		})
	for _, path := range []string{"/changes", "/links/{token}/changes"} {
		answer := s.api.OpenAPI().Paths[Prefix+path].Get.Responses["200"]
		answer.Description = "Server-sent events. The data of each is some of the words own, shared and reactions"
		answer.Content = map[string]*huma.MediaType{eventStream: {Schema: &huma.Schema{Type: huma.TypeString}}}
	}
}

// stream answers with a caller's events, for as long as identify accepts the request's bearer token.
func (s *Server) stream(
	caller library.Caller, asked Following, identify func(ctx context.Context, token string) (library.Caller, error),
) (*huma.StreamResponse, error) {
	listener, err := s.Feed.Listen(caller)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(answer huma.Context) {
		r, w := humachi.Unwrap(answer)
		_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		conn, err := takeConnection(w)
		if err != nil {
			listener.Close()
			s.Log.WarnContext(r.Context(), "can't begin a stream of events", "error", err)
			return
		}
		go serveEvents(conn, listener, time.Duration(asked.Seconds)*time.Second,
			func(ctx context.Context) (library.Caller, error) { return identify(ctx, strings.TrimSpace(token)) })
	}}, nil
}

// takeConnection sends the headers, and ends the request. A request that stayed open would keep its buffers and its
// grown stack, which makes a listener cost several times as much, and would count as slow in the metrics.
func takeConnection(w http.ResponseWriter) (net.Conn, error) {
	w.Header().Set("Content-Type", eventStream)
	w.Header().Set("X-Accel-Buffering", "no")       // any nginx then passes each event on at once
	w.Header().Set("Transfer-Encoding", "identity") // net/http then uses no chunks: the body ends with the connection
	w.WriteHeader(http.StatusOK)
	conn, _, err := http.NewResponseController(w).Hijack()
	return conn, err
}

func serveEvents(conn net.Conn, listener *feed.Listener, longest time.Duration, identify feed.Identify) {
	metrics.Listeners.Inc()
	defer metrics.Listeners.Dec()
	defer conn.Close()
	defer listener.Close()
	ctx, cancel := context.WithTimeout(context.Background(), longest)
	defer cancel()
	go func() {
		_, _ = conn.Read(make([]byte, 1)) // a client sends nothing more, so this returns when it leaves
		cancel()
	}()
	listener.Stream(ctx, identify, func(kinds feed.Kinds) error { return writeEvent(conn, kinds) })
}

func writeEvent(conn net.Conn, kinds feed.Kinds) error {
	event := ": keep-alive\n\n"
	if kinds != 0 {
		event = "data: " + kinds.String() + "\n\n"
	}
	if err := conn.SetWriteDeadline(time.Now().Add(eventDeadline)); err != nil {
		return err
	}
	_, err := io.WriteString(conn, event)
	return err
}
